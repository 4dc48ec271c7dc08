//! A server process of the test's own, on loopback.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, waitid};

use crate::store::Store;

/// Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// For tests in which no lease may expire, however slow the machine.
pub const LONG_LEASE: &str = "--lease-millis 600000";

/// The program under test, or the one that `PINOCHLE_PROGRAM` names.
pub fn program() -> Command {
    let mut command =
        Command::new(std::env::var("PINOCHLE_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_pinochle").into()));
    command.env_remove("PINOCHLE_DATABASE");
    command
}

/// What a command that must fail prints.
pub fn failure_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

pub struct Server {
    pub process: Child,
    pub address: String,
    /// What the server printed after its first line.
    pub output: BufReader<ChildStdout>,
    _store: Option<Store>,
}

impl Server {
    pub fn new(options: &str) -> Server {
        let store = Store::new();
        let mut server = Server::at(&store, options);
        server._store = Some(store);
        server
    }

    pub fn at(store: &Store, options: &str) -> Server {
        let mut command = store.command(&format!("serve --port 0 {options}"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        let line = output.by_ref().lines().next().expect("no address").unwrap();
        assert!(line.contains("http://127.0.0.1:"), "{line}");
        Server { process, address: line.split('/').nth(2).unwrap().into(), output, _store: None }
    }

    /// The whole answer, head and all.
    pub fn get(&self, path: &str) -> String {
        self.get_with(path, "")
    }

    pub fn get_with(&self, path: &str, header_lines: &str) -> String {
        self.send("GET", path, header_lines, "")
    }

    pub fn send(&self, method: &str, path: &str, header_lines: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let length =
            if body.is_empty() { String::new() } else { format!("content-length: {}\r\n", body.len()) };
        let head =
            format!("{method} {path} HTTP/1.1\r\nhost: localhost\r\n{header_lines}{length}connection: close");
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut answer = String::new();
        // A server that refuses a request may reset the connection after its answer.
        stream.read_to_string(&mut answer).ok();
        answer
    }

    pub fn await_metric(&self, line: &str) {
        self.await_answer("/metrics", |answer| answer.lines().any(|found| found == line));
    }

    pub fn await_answer(&self, path: &str, is_wanted: impl Fn(&str) -> bool) {
        let started = Instant::now();
        while !is_wanted(&self.get(path)) {
            assert!(started.elapsed() < TIMEOUT, "{path} still answers {}", self.get(path));
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    pub fn signal(&self, signal: Signal) {
        let pid = Pid::from_child(&self.process);
        kill_process(pid, signal).unwrap();
        // On a busy machine, some threads run on for a while after the signal is sent.
        if signal == Signal::STOP {
            waitid(WaitId::Pid(pid), WaitIdOptions::STOPPED).unwrap();
        }
    }

    /// Asks the server to stop, and returns its log.
    pub fn stop(&mut self) -> String {
        self.signal(Signal::TERM);
        let log = std::io::read_to_string(self.process.stderr.take().unwrap()).unwrap();
        assert!(self.process.wait().unwrap().success(), "{log}");
        log
    }

    /// As `kill -9`.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}
