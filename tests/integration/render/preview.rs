//! `maplint preview`: the HTTP server.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use serde_json::Value;

use super::maps::{MARKUP_INJECTION, NAMED_LEVEL};
use crate::process::Project;

struct Server {
    project: Project,
    process: Child,
    stdout_lines: Lines<BufReader<ChildStdout>>,
    address: String,
    token: String,
}

impl Server {
    fn start(level: &str) -> Self {
        let project = Project::new(&[("a.level", level), ("secret.level", NAMED_LEVEL)]);
        let mut command = project.build_command("preview a.level --no-open");
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut stdout_lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let url = stdout_lines.next().unwrap().unwrap();
        let ["http:", "", address, token, ""] = url.split('/').collect::<Vec<_>>()[..] else { panic!("{url}") };
        Self { project, process, stdout_lines, address: address.into(), token: token.into() }
    }

    fn send_raw(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    /// Sends the request `line`, with `TOKEN` replaced by the access token.
    fn send_with_host(&self, host: &str, line: &str) -> String {
        self.send_raw(&format!(
            "{} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n",
            line.replace("TOKEN", &self.token)
        ))
    }

    fn send_request(&self, line: &str) -> String {
        self.send_with_host(&self.address, line)
    }

    fn poll_update(&self, next: &str) -> Value {
        serde_json::from_str(self.send_request(&format!("GET /TOKEN/{next}")).split_once("\r\n\r\n").unwrap().1)
            .unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn parse_status(response: &str) -> &str {
    response.split(' ').nth(1).unwrap()
}

#[test]
fn listens_on_loopback_with_a_unique_token() {
    let server = Server::start(NAMED_LEVEL);
    let other_server = Server::start(NAMED_LEVEL);
    assert!(server.address.starts_with("127.0.0.1:"));
    assert_eq!(server.token.len(), 32);
    assert_eq!(parse_status(&server.send_request("GET /TOKEN/")), "200");
    assert_eq!(parse_status(&server.send_request(&format!("GET /{}/", other_server.token))), "404");
}

#[test]
fn unknown_routes_and_invalid_parameters_are_rejected() {
    let server = Server::start(NAMED_LEVEL);
    let paths = ["/", "//", "/next/0/0", "/TOKENa/", "/a.level", "/TOKEN/secret.level", "/TOKEN/../secret.level"];
    for path in paths {
        assert_eq!(parse_status(&server.send_request(&format!("GET {path}"))), "404", "{path}");
    }
    for line in ["PUT /TOKEN/", "GET /TOKEN/reveal/0/0", "GET /TOKEN", "GET /wrong/next/0/0", "POST /wrong/reveal/0/0"]
    {
        assert_eq!(parse_status(&server.send_request(line)), "404", "{line}");
    }
    for line in ["GET /TOKEN/next/x/0", "POST /TOKEN/reveal/-1/0", "POST /TOKEN/reveal/0/99999999999"] {
        assert_eq!(parse_status(&server.send_request(line)), "400", "{line}");
    }
}

#[test]
fn a_foreign_host_header_is_rejected() {
    let server = Server::start(NAMED_LEVEL);
    let replace_host_name = |name: &str| server.address.replace("127.0.0.1", name);
    assert_eq!(parse_status(&server.send_with_host(&replace_host_name("localhost"), "GET /TOKEN/")), "200");
    for host in [replace_host_name("maps.example"), replace_host_name("127.0.0.1.example"), "127.0.0.1".into()] {
        assert_eq!(parse_status(&server.send_with_host(&host, "GET /TOKEN/next/0/0")), "403", "{host}");
    }
    assert_eq!(parse_status(&server.send_raw(&format!("GET /{}/ HTTP/1.0\r\n\r\n", server.token))), "403");
}

#[test]
fn idle_and_malformed_connections_do_not_block_requests() {
    let server = Server::start(NAMED_LEVEL);
    let _idle_connections: Vec<_> = (0..20).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    assert_eq!(parse_status(&server.send_raw("\0 nonsense\r\n\r\n")), "400");
    assert_eq!(parse_status(&server.send_request("GET /TOKEN/")), "200");
}

#[test]
fn every_response_has_the_security_headers() {
    let server = Server::start(NAMED_LEVEL);
    let mut responses = vec![server.send_with_host("127.0.0.1", "GET /TOKEN/")];
    for line in ["GET /TOKEN/", "GET /TOKEN/next/0/0", "GET /TOKEN/next/x/0", "PUT /TOKEN/", "GET /"] {
        responses.push(server.send_request(line));
    }
    for response in responses {
        let (headers, _) = response.split_once("\r\n\r\n").unwrap();
        for expected in ["no-store", "frame-ancestors 'none'", "no-referrer", "nosniff"] {
            assert!(headers.contains(expected), "{expected} in {headers}");
        }
    }
}

#[test]
fn map_text_is_sent_only_as_json() {
    let server = Server::start(&NAMED_LEVEL.replace("Arena", MARKUP_INJECTION));
    let page = server.send_request("GET /TOKEN/");
    assert!(!page.contains("</text>") && page.contains("default-src 'none'") && page.contains("no-referrer"));
    let update = server.send_request("GET /TOKEN/next/0/0");
    assert!(update.contains("content-type: application/json") && update.contains("nosniff"));
    assert_eq!(server.poll_update("next/0/0")["model"]["title"], MARKUP_INJECTION);
}

#[test]
fn publishes_saves_and_prints_clicked_positions() {
    let mut server = Server::start(NAMED_LEVEL);
    let first = server.poll_update("next/0/0");
    server.project.replace_file("a.level", &NAMED_LEVEL.replace("Arena", "Renamed"));
    assert_eq!(server.poll_update(first["next"].as_str().unwrap())["model"]["title"], "Renamed");
    assert_eq!(parse_status(&server.send_request("POST /TOKEN/reveal/5/0")), "204");
    assert_eq!(server.stdout_lines.next().unwrap().unwrap(), "a.level:6:1");
}

#[test]
fn a_missing_map_or_a_port_in_use_is_an_error() {
    let server = Server::start(NAMED_LEVEL);
    assert!(server.project.run_command("preview missing.level --no-open").expect_status(2).contains("missing.level"));
    let port = server.address.rsplit(':').next().unwrap();
    assert!(
        server
            .project
            .run_command(&format!("preview a.level --no-open --port {port}"))
            .expect_status(2)
            .contains("cannot listen")
    );
}
