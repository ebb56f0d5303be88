//! A minimal JSON-RPC client for a `maplint server` process.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use serde_json::{Value, json};

use crate::process::build_command;

/// The timeout for one message. Only a deadlock reaches it.
const TIMEOUT: Duration = Duration::from_secs(60);

pub struct Client {
    pub child: Child,
    messages: Receiver<Value>,
    /// Received messages that no `wait_for_message` call has matched yet.
    pub pending_messages: VecDeque<Value>,
    last_id: u64,
}

pub fn path_to_uri(path: &Path) -> String {
    lsp_types::Url::from_file_path(path).unwrap().into()
}

impl Client {
    pub fn spawn() -> Self {
        let mut child =
            build_command(&["server", "--stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                output.read_line(&mut header).unwrap();
                let mut body = vec![0; header.strip_prefix("Content-Length:").unwrap().trim().parse().unwrap()];
                if output.read_exact(&mut body).is_err() || sender.send(serde_json::from_slice(&body).unwrap()).is_err()
                {
                    break;
                }
                header.clear();
            }
        });
        Self { child, messages, pending_messages: VecDeque::new(), last_id: 0 }
    }

    pub fn start(capabilities: Value) -> Self {
        let mut client = Self::spawn();
        client.initialize(json!({ "capabilities": capabilities }));
        client
    }

    pub fn initialize(&mut self, params: Value) -> Value {
        let server_capabilities = self.request_result("initialize", params)["capabilities"].take();
        self.notify("initialized", json!({}));
        server_capabilities
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: impl AsRef<[u8]>) {
        self.write(&[format!("Content-Length: {}\r\n\r\n", body.as_ref().len()).as_bytes(), body.as_ref()].concat());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// Sends a request, and returns the response object, which may be an error.
    pub fn send_request(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        self.send(json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params }).to_string());
        self.wait_for_response(self.last_id)
    }

    pub fn request_result(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.send_request(method, params.clone());
        assert_eq!(response["error"], Value::Null, "{method} {params}");
        response["result"].take()
    }

    pub fn wait_for_response(&mut self, id: impl Into<Value>) -> Value {
        let id = id.into();
        self.wait_for_message(|message| message.get("id") == Some(&id) && message.get("method").is_none())
    }

    pub fn wait_for_message(&mut self, predicate: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.pending_messages.iter().position(&predicate) {
            return self.pending_messages.remove(index).unwrap();
        }
        loop {
            match self.messages.recv_timeout(TIMEOUT) {
                Ok(message) if predicate(&message) => return message,
                Ok(message) => self.pending_messages.push_back(message),
                Err(error) => panic!("{error}; the last message was {:?}", self.pending_messages.back()),
            }
        }
    }

    /// Returns the parameters of the first `publishDiagnostics` that match `predicate`, and discards earlier ones.
    pub fn wait_for_diagnostics(&mut self, predicate: impl Fn(&Value) -> bool) -> Value {
        loop {
            let params =
                self.wait_for_message(|message| message["method"] == "textDocument/publishDiagnostics")["params"]
                    .take();
            if predicate(&params) {
                return params;
            }
        }
    }

    pub fn open_document(&mut self, uri: &str, language: &str, text: &str) {
        let item = json!({ "uri": uri, "languageId": language, "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
    }

    pub fn change_document(&mut self, uri: &str, version: usize, change: Value) {
        let document = json!({ "uri": uri, "version": version });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
    }

    pub fn close_document(&mut self, uri: &str) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    }

    pub fn pull_diagnostics(&mut self, uri: &str) -> Value {
        self.request_result("textDocument/diagnostic", json!({ "textDocument": { "uri": uri } }))["items"].take()
    }

    /// Returns the exit status. `Child::wait` alone would close the server's input, which also makes it exit.
    pub fn wait_for_exit(&mut self) -> i32 {
        let end = std::iter::repeat_with(|| self.messages.recv_timeout(TIMEOUT)).find_map(Result::err);
        assert_eq!(end, Some(RecvTimeoutError::Disconnected));
        self.child.wait().unwrap().code().unwrap()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub fn get_items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Returns the string property `member` of each item of `list`.
pub fn collect_strings<'a>(list: &'a Value, member: &str) -> Vec<&'a str> {
    get_items(list).iter().map(|item| item[member].as_str().unwrap_or_default()).collect()
}
