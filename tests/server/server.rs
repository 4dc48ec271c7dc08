//! A server process of the test's own, on loopback.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_pinochle");
/// Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(60);

pub struct Server {
    pub process: Child,
    pub address: String,
    /// What the server printed after its first line.
    pub output: BufReader<ChildStdout>,
    _data: Option<TempDir>,
}

impl Server {
    pub fn new(options: &str) -> Server {
        let data = TempDir::new().unwrap();
        let mut server = Server::at(data.path(), options);
        server._data = Some(data);
        server
    }

    pub fn at(data: &Path, options: &str) -> Server {
        let mut command = Command::new(PROGRAM);
        command.args(["serve", "--port", "0", "--data"]).arg(data).args(options.split_whitespace());
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        let line = output.by_ref().lines().next().expect("no address").unwrap();
        assert!(line.contains("http://127.0.0.1:"), "{line}");
        Server { process, address: line.split('/').nth(2).unwrap().into(), output, _data: None }
    }

    /// The whole answer, head and all.
    pub fn get(&self, path: &str) -> String {
        self.get_with(path, "")
    }

    pub fn get_with(&self, path: &str, header_lines: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nhost: localhost\r\n{header_lines}connection: close\r\n\r\n")
            .unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    pub fn await_metric(&self, line: &str) {
        let started = Instant::now();
        while !self.get("/metrics").lines().any(|found| found == line) {
            assert!(started.elapsed() < TIMEOUT, "no {line} in {}", self.get("/metrics"));
            std::thread::sleep(Duration::from_millis(50));
        }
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
