//! A PostgreSQL of the test's own, on loopback.

use std::{
    fs,
    net::TcpListener,
    os::unix::{fs::chown, process::CommandExt},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::atomic::{AtomicU16, Ordering},
};

use tempfile::TempDir;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65_534;

pub struct Postgres {
    folder: TempDir,
    pub port: u16,
    /// Lines for `postgresql.conf`.
    pub settings: String,
}

fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// Below the ports that the system hands out, so that it stays free through a restart.
fn free_port() -> u16 {
    static NEXT: AtomicU16 = AtomicU16::new(0);
    let first = 15_000 + (std::process::id() % 100) as u16 * 150;
    let mut ports = std::iter::repeat_with(|| first + NEXT.fetch_add(1, Ordering::Relaxed));
    ports.find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

impl Postgres {
    /// Tests end processes and never the machine, so syncs would only slow them.
    pub fn new() -> Postgres {
        Postgres::with("fsync = off\nshared_buffers = 16MB")
    }

    pub fn with(settings: &str) -> Postgres {
        let postgres =
            Postgres { folder: TempDir::new().unwrap(), port: free_port(), settings: settings.into() };
        postgres.give(postgres.folder.path());
        postgres.run("initdb", "--no-sync --auth trust --username pinochle --encoding UTF8 --no-locale");
        postgres.start();
        postgres
    }

    pub fn url(&self) -> String {
        format!("postgres://pinochle@127.0.0.1:{}/postgres", self.port)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Makes the database's user the owner of a file.
    pub fn give(&self, file: &Path) {
        chown(file, is_root().then_some(NOBODY), None).unwrap();
    }

    pub fn start(&self) {
        let Postgres { port, settings, .. } = self;
        let place = format!("port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''");
        fs::write(self.file("postgresql.conf"), format!("{place}\n{settings}\n")).unwrap();
        self.run("pg_ctl", "start --silent --log log");
    }

    /// `mode` is `fast`, or `immediate` for a crash.
    pub fn stop(&self, mode: &str) {
        self.run("pg_ctl", &format!("stop --silent --mode {mode}"));
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).env("PGDATA", self.folder.path()).current_dir(self.folder.path());
        if is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command.stdout(Stdio::null());
        command
    }

    fn run(&self, program: &str, arguments: &str) {
        let status = self.command(program, arguments).status();
        let status =
            status.unwrap_or_else(|why| panic!("{program}: {why}; scripts/test installs PostgreSQL"));
        assert!(status.success(), "{program} {arguments}: {:?}", fs::read_to_string(self.file("log")));
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.command("pg_ctl", "stop --silent --mode immediate").stderr(Stdio::null()).status().ok();
    }
}
