//! Runs the `maplint` binary. No other module knows its path.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const EXECUTABLE: &str = env!("CARGO_BIN_EXE_maplint");

/// The result of a process that has exited.
pub struct CommandOutput {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl CommandOutput {
    pub fn parse_json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {}{}", self.stdout, self.stderr))
    }

    /// Asserts that the exit status is `expected_status`, and returns the standard error.
    #[track_caller]
    pub fn expect_status(self, expected_status: i32) -> String {
        assert_eq!(self.status, expected_status, "{}{}", self.stdout, self.stderr);
        self.stderr
    }
}

pub fn build_command(arguments: &[&str]) -> Command {
    let mut command = Command::new(EXECUTABLE);
    command.args(arguments);
    command
}

pub fn run_in_directory(directory: &Path, arguments: &[&str]) -> CommandOutput {
    capture_output(build_command(arguments).current_dir(directory), b"")
}

/// Returns the output for the polygon map `source`, which is passed on standard input as `arena.xp2`.
pub fn run_on_polygon_map(arguments: &str, source: &str) -> CommandOutput {
    Project::new(&[]).run_with_input(&format!("{arguments} --isolated --stdin-filename arena.xp2 -"), source)
}

fn capture_output(command: &mut Command, input: &[u8]) -> CommandOutput {
    command.env_remove("CLICOLOR_FORCE");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The write fails if the command rejects its arguments and exits without reading.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    CommandOutput {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

/// A temporary working directory. A `&str` of arguments is split at spaces.
pub struct Project(TempDir);

impl Project {
    /// Creates the directory with `files`, each a relative path and its content.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::Builder::new().prefix("maps").tempdir().unwrap());
        for (name, content) in files {
            project.write_file(name, content);
        }
        project
    }

    pub fn get_path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write_file(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.get_path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Replaces a file atomically, so that a process that watches it never reads partial content.
    pub fn replace_file(&self, name: &str, content: &str) {
        self.write_file(".new", content);
        fs::rename(self.get_path(".new"), self.get_path(name)).unwrap();
    }

    pub fn read_file(&self, name: &str) -> Vec<u8> {
        fs::read(self.get_path(name)).unwrap()
    }

    pub fn read_text(&self, name: &str) -> String {
        String::from_utf8(self.read_file(name)).unwrap()
    }

    pub fn count_files(&self) -> usize {
        self.0.path().read_dir().unwrap().count()
    }

    pub fn build_command(&self, arguments: &str) -> Command {
        let mut command = build_command(&[]);
        command.args(arguments.split(' ').filter(|argument| !argument.is_empty())).current_dir(self.0.path());
        command
    }

    pub fn run_command(&self, arguments: &str) -> CommandOutput {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_arguments(&self, arguments: &[&str]) -> CommandOutput {
        run_in_directory(self.0.path(), arguments)
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> CommandOutput {
        capture_output(&mut self.build_command(arguments), input.as_bytes())
    }

    /// Returns each finding of `maplint check` as `path:line severity rule`.
    pub fn list_findings(&self, arguments: &str) -> Vec<String> {
        let findings = self.run_command(&format!("check --output-format json {arguments}")).parse_json();
        let format_finding = |finding: &Value| {
            format!("{}:{} {} {}", finding["path"], finding["line"], finding["severity"], finding["rule"])
                .replace('"', "")
        };
        findings.as_array().unwrap().iter().map(format_finding).collect()
    }
}

#[cfg(unix)]
impl Project {
    pub fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.get_path(name), std::os::unix::fs::PermissionsExt::from_mode(mode)).unwrap();
    }

    /// Runs maplint from a shell, after the shell commands in `setup`.
    pub fn run_in_shell(&self, setup: &str, arguments: &str) -> std::process::Output {
        let script = format!("{setup}; exec \"$0\" {arguments}");
        Command::new("sh").args(["-c", &script, EXECUTABLE]).current_dir(self.0.path()).output().unwrap()
    }

    /// Like `run_command`, but as `nobody` if the tests run as root, which bypasses file permissions.
    pub fn run_unprivileged(&self, arguments: &str) -> CommandOutput {
        use std::os::unix::fs::MetadataExt;
        use std::os::unix::process::CommandExt;

        const NOBODY: u32 = 65534;
        if self.0.path().metadata().unwrap().uid() != 0 {
            return self.run_command(arguments);
        }
        // `nobody` may have no access to the build directory. `cp` writes the copy: if another thread forked while this
        // process had the copy open for writing, executing it would fail with ETXTBSY.
        let bin_directory = Self::new(&[]);
        let executable = bin_directory.get_path("maplint");
        assert!(Command::new("cp").arg(EXECUTABLE).arg(&executable).status().unwrap().success());
        bin_directory.set_mode("", 0o755);
        bin_directory.set_mode("maplint", 0o755);
        self.set_mode("", 0o777);
        let mut command = Command::new(executable);
        capture_output(command.args(arguments.split(' ')).current_dir(self.0.path()).uid(NOBODY).gid(NOBODY), b"")
    }
}
