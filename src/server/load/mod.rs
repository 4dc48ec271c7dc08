//! The load generator. It starts a server of its own on loopback, so it cannot be aimed at any other.

mod clients;

use std::{
    fmt, fs,
    io::{self, BufRead, BufReader},
    net::SocketAddr,
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::{Arc, OnceLock},
    time::Duration,
};

use axum::http::Uri;
use serde::Serialize;
use tokio::{
    sync::{Semaphore, mpsc},
    task::JoinSet,
    time::{Instant, sleep_until},
};

use super::{metrics::memory_bytes, system};
use crate::{
    bots::Level,
    protocol::socket::{Speed, TableSettings},
    rules::{Rules, Seed, below},
    table::OnTimeout,
};
use clients::LoadTable;

/// Tables that are being set up at one time.
const MAX_OPENING: usize = 32;
const STEPS_IN_A_HAND: usize = 60;
/// The time between the last table becoming ready and the start.
const START_DELAY: Duration = Duration::from_secs(1);

#[derive(Debug, clap::Args)]
pub struct Options {
    /// Tables of four connections
    #[arg(long, value_name = "N", default_value_t = 2500, value_parser = clap::value_parser!(u32).range(1..=6000))]
    tables: u32,
    /// The time between one table's moves
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..=20_000))]
    move_millis: u64,
    /// How long to measure
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// Further tables, each of one person and three expert bots
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(0..=2000))]
    bot_tables: u32,
    /// Where the server's temporary store goes, which decides what disk is measured
    #[arg(long, value_name = "DIR", default_value = ".")]
    scratch: PathBuf,
}

/// A latency runs from the sending of an action until every connection at its table has read the result.
#[derive(Debug, Serialize)]
pub struct Report {
    tables: u32,
    connections: u32,
    moves: usize,
    moves_per_second: f64,
    /// What the tables of four people would have made with no delay.
    planned_per_second: f64,
    p50_ms: f64,
    p99_ms: f64,
    max_ms: f64,
    /// These two are known on Linux.
    server_peak_mb: Option<f64>,
    server_cores: Option<f64>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Report { tables, connections, moves, moves_per_second, planned_per_second, .. } = self;
        writeln!(f, "{tables} tables, {connections} connections")?;
        writeln!(f, "{moves} moves: {moves_per_second:.0} a second, of {planned_per_second:.0} planned")?;
        write!(
            f,
            "action to broadcast: median {:.1} ms, p99 {:.1} ms, longest {:.1} ms",
            self.p50_ms, self.p99_ms, self.max_ms
        )?;
        match self.server_peak_mb.zip(self.server_cores) {
            Some((peak, cores)) => write!(f, "\nserver: {peak:.0} MB at most, {cores:.2} cores on average"),
            None => Ok(()),
        }
    }
}

/// The server under load. Dropping this kills it and removes its store.
struct ServerProcess {
    process: Child,
    folder: PathBuf,
}

impl ServerProcess {
    fn start(options: &Options) -> io::Result<(ServerProcess, SocketAddr)> {
        let folder = options.scratch.join(format!("pinochle-load-{}", std::process::id()));
        fs::create_dir(&folder).map_err(|why| io::Error::other(format!("{}: {why}", folder.display())))?;
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["serve", "--json", "--port", "0", "--data"]).arg(&folder);
        for limit in ["--max-connections", "--connections-per-address", "--tables-per-address"] {
            command.args([limit, "100000"]);
        }
        let process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map_err(|why| {
            fs::remove_dir(&folder).ok();
            io::Error::other(format!("the server did not start: {why}"))
        })?;
        let mut server = ServerProcess { process, folder };
        let line = server.process.stdout.take().and_then(|out| BufReader::new(out).lines().next()?.ok());
        let address = line.and_then(|line| {
            let printed: serde_json::Value = serde_json::from_str(&line).ok()?;
            printed["address"].as_str()?.parse::<Uri>().ok()?.authority()?.as_str().parse().ok()
        });
        Ok((server, address.ok_or_else(|| io::Error::other("the server did not start"))?))
    }

    fn cpu_seconds(&self) -> Option<f64> {
        const TICKS_A_SECOND: f64 = 100.0;
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.id())).ok()?;
        let user_and_system = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
        user_and_system.map(|ticks| Some(ticks.parse::<f64>().ok()? / TICKS_A_SECOND)).sum()
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
        fs::remove_dir_all(&self.folder).ok();
    }
}

/// Fails if any connection drops or any request is refused.
pub fn run(options: &Options, rules: Rules) -> io::Result<Report> {
    let connections = 4 * options.tables + options.bot_tables;
    if let Some(files) = system::raise_file_limit().filter(|&files| files < u64::from(connections) + 100) {
        return Err(io::Error::other(format!(
            "{connections} connections need more than this system's {files} open files"
        )));
    }
    let (server, address) = ServerProcess::start(options)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (mut latencies, cpu_seconds) = runtime.block_on(async {
        let stop = system::stop_signal()?;
        tokio::select! {
            measured = measure(options, rules, &server, address) => measured,
            () = stop => Err(io::Error::other("interrupted")),
        }
    })?;
    latencies.sort_unstable();
    let last =
        latencies.len().checked_sub(1).ok_or_else(|| io::Error::other("no move was made in that time"))?;
    let percentile = |percent: usize| latencies[(last * percent).div_ceil(100)].as_secs_f64() * 1000.0;
    Ok(Report {
        tables: options.tables + options.bot_tables,
        connections,
        moves: latencies.len(),
        moves_per_second: latencies.len() as f64 / options.seconds as f64,
        planned_per_second: f64::from(options.tables) * 1000.0 / options.move_millis as f64,
        p50_ms: percentile(50),
        p99_ms: percentile(99),
        max_ms: percentile(100),
        server_peak_mb: memory_bytes(&server.process.id().to_string(), "VmHWM")
            .map(|bytes| bytes as f64 / 1e6),
        server_cores: cpu_seconds.map(|seconds| seconds / options.seconds as f64),
    })
}

/// The latency of every move, and the server's processor time meanwhile.
async fn measure(
    options: &Options,
    rules: Rules,
    server: &ServerProcess,
    address: SocketAddr,
) -> io::Result<(Vec<Duration>, Option<f64>)> {
    let (turn_seconds, on_timeout) = (600, OnTimeout::Autoplay);
    let settings =
        TableSettings { rules, turn_seconds, on_timeout, level: Level::Expert, speed: Speed::Normal };
    let (length, interval) =
        (Duration::from_secs(options.seconds), Duration::from_millis(options.move_millis));
    let (opening, start) = (Arc::new(Semaphore::new(MAX_OPENING)), Arc::new(OnceLock::new()));
    let (ready, mut unready) = mpsc::channel::<()>(1);
    let (mut playing, rng) = (JoinSet::new(), &mut Seed::from_number(0).stream(0));
    for people in (0..options.tables).map(|_| 4).chain((0..options.bot_tables).map(|_| 1)) {
        // Each table moves at a random offset in the interval, and starts at a random point of its hand.
        let phase = interval * below(rng, 1 << 16) as u32 / (1 << 16);
        let steps = if people == 4 { below(rng, STEPS_IN_A_HAND) as u32 } else { 0 };
        let (opening, start, ready) = (opening.clone(), start.clone(), ready.clone());
        playing.spawn(async move {
            let permit = opening.acquire().await;
            let mut table = LoadTable::open(address, settings, people).await?;
            table.warm_up(steps).await?;
            drop((permit, ready));
            while start.get().is_none() {
                table.idle(Instant::now() + START_DELAY / 2).await?;
            }
            let start: Instant = *start.wait();
            table.play(start + phase, interval, start + length).await
        });
    }
    drop(ready);
    unready.recv().await;
    sleep_until(*start.get_or_init(|| Instant::now() + START_DELAY)).await;
    let cpu_before = server.cpu_seconds();
    // The tables stay connected until the last has finished, so that the load stays constant.
    let mut finished = Vec::new();
    while let Some(table) = playing.join_next().await {
        finished.push(table??);
    }
    let cpu_seconds = server.cpu_seconds().zip(cpu_before).map(|(after, before)| after - before);
    Ok((finished.into_iter().flat_map(|table| table.latencies).collect(), cpu_seconds))
}
