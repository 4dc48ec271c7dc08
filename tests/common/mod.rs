//! Runs the `pinochle` program as a user does.
#![allow(dead_code, reason = "each test file uses a part")]

use std::{
    io::Write,
    process::{Command, Stdio},
    thread,
};

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_pinochle");

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Output {
    /// The JSON value on each line of standard output.
    pub fn lines(&self) -> Vec<Value> {
        json_lines(&self.out)
    }

    /// Standard output of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    /// The one JSON value printed by a run that must have succeeded.
    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    #[track_caller]
    pub fn assert_fails(&self, status: i32, cause: &str) {
        assert!(self.status == status && self.err.contains(cause), "{self:?}");
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The program with these arguments: `words` split at spaces, then `more` as they are.
pub fn command(words: &str, more: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(words.split_whitespace()).args(more).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn finish(command: &mut Command, input: &str) -> Output {
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    // The write fails if the program stops reading early, which is its right.
    thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(words: &str, more: &[&str], input: &str) -> Output {
    finish(&mut command(words, more), input)
}
