//! The servers under load, with a temporary store.

use std::{
    fs,
    io::{self, BufRead, BufReader},
    net::SocketAddr,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use axum::http::Uri;

use crate::server::metrics::memory_bytes;

/// Dropping this kills them, and removes their folder.
pub struct Servers {
    processes: Vec<Child>,
    pub addresses: Vec<SocketAddr>,
    folder: PathBuf,
}

impl Servers {
    pub fn start(count: usize, scratch: &Path, database: Option<&str>) -> io::Result<Servers> {
        let folder = scratch.join(format!("pinochle-load-{}", std::process::id()));
        fs::create_dir(&folder).map_err(|why| io::Error::other(format!("{}: {why}", folder.display())))?;
        let mut command = Command::new(std::env::current_exe()?);
        command
            .args(["serve", "--json", "--port", "0", "--data"])
            .arg(&folder)
            .env_remove("PINOCHLE_DATABASE");
        command
            .envs(database.map(|url| ("PINOCHLE_DATABASE", url)))
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        for limit in ["--max-connections", "--connections-per-address", "--tables-per-address"] {
            command.args([limit, "100000"]);
        }
        let mut servers = Servers { processes: Vec::new(), addresses: Vec::new(), folder };
        for _ in 0..count {
            let mut process = command
                .spawn()
                .map_err(|why| io::Error::other(format!("the server did not start: {why}")))?;
            let line = process.stdout.take().and_then(|out| BufReader::new(out).lines().next()?.ok());
            servers.processes.push(process);
            let address = line.and_then(|line| {
                let printed: serde_json::Value = serde_json::from_str(&line).ok()?;
                printed["address"].as_str()?.parse::<Uri>().ok()?.authority()?.as_str().parse().ok()
            });
            servers.addresses.push(address.ok_or_else(|| io::Error::other("the server did not start"))?);
        }
        Ok(servers)
    }

    pub fn cpu_seconds(&self) -> Option<f64> {
        self.processes.iter().map(|process| cpu_seconds(process.id().into(), "")).sum()
    }

    pub fn peak_bytes(&self) -> Option<u64> {
        self.processes.iter().map(|process| memory_bytes(&process.id().to_string(), "VmHWM")).sum()
    }
}

impl Drop for Servers {
    fn drop(&mut self) {
        for process in &mut self.processes {
            process.kill().and_then(|()| process.wait()).ok();
        }
        fs::remove_dir_all(&self.folder).ok();
    }
}

/// The processor time of a process on this machine, if it is Linux and the process's name ends with `name`.
pub fn cpu_seconds(process: i64, name: &str) -> Option<f64> {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let (_, fields) = stat.rsplit_once(") ").filter(|(start, _)| start.ends_with(name))?;
    fields.split(' ').skip(11).take(2).map(|ticks| Some(ticks.parse::<f64>().ok()? / TICKS_A_SECOND)).sum()
}
