//! The `cfinite` binary, run as a user runs it.

mod as_typed;
mod check;
mod factor;
mod formats;
mod games;
mod guess;
mod hard_cases;
mod holonomic;
mod identify;
mod input;
mod limits;
mod manual;
mod paper;
mod parameters;
mod period;
mod plots;
mod prove;
mod real_games;
mod released;
mod show;
mod terms;

use serde_json::Value;
use snapbox::cmd::{Command, cargo_bin};

/// A finished run.
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

/// Runs the command with arguments split as a shell splits them.
fn run(line: &str) -> Run {
    run_with_input(line, "")
}

fn run_with_input(line: &str, input: impl AsRef<[u8]>) -> Run {
    let output = Command::new(cargo_bin!("cfinite"))
        .args(shlex::split(line).expect("the quotes are balanced"))
        .stdin(input.as_ref())
        .timeout(std::time::Duration::from_secs(120))
        .output()
        .unwrap();
    Run {
        status: output.status.code().unwrap_or_else(|| panic!("a signal ended `{line:.200}`")),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Run {
    /// Standard output, given that the status is as expected and standard error is empty.
    #[track_caller]
    fn output(self, status: i32) -> String {
        assert_eq!((self.status, &*self.stderr), (status, ""), "{}", self.stdout);
        self.stdout
    }

    #[track_caller]
    fn json(self, status: i32) -> Value {
        serde_json::from_str(&self.output(status)).unwrap()
    }

    /// Standard error, given that the status is 2 and standard output is empty.
    #[track_caller]
    fn refusal(self) -> String {
        assert_eq!((self.status, &*self.stdout), (2, ""), "{}", self.stderr);
        self.stderr
    }
}

#[track_caller]
fn text(line: &str) -> String {
    run(line).output(0)
}

#[track_caller]
fn answer(line: &str) -> Value {
    run(&format!("{line} --format json")).json(0)
}

#[track_caller]
fn honest_no(line: &str) -> Value {
    run(&format!("{line} --format json")).json(1)
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text:.2000}");
    }
}

#[track_caller]
fn assert_refused(line: &str, parts: &[&str]) {
    assert_has(&run(line).refusal(), parts);
}

/// A temporary folder of files.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Writes a file, and gives its path in quotes.
    fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.0.path().join(name);
        std::fs::write(&path, content).unwrap();
        format!("'{}'", path.display())
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}
