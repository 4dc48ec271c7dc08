//! The load generator. It starts servers of its own on loopback, so it cannot be aimed at any other.

mod clients;
mod database;
mod event;
mod servers;

use std::{
    fmt, io,
    path::PathBuf,
    sync::{Arc, OnceLock},
    time::Duration,
};

use serde::Serialize;
use tokio::{
    sync::{Semaphore, mpsc},
    task::JoinSet,
    time::{Instant, sleep_until},
};

use super::{
    store::{PostgresUrl, UrlParser},
    system,
};
use crate::{
    bots::Level,
    protocol::socket::{Speed, TableSettings},
    rules::{Rules, Seed, below},
    table::OnTimeout,
};
use clients::LoadTable;
use database::{Schema, WorkForAMove};
use event::EventReport;
use servers::Servers;

/// Tables that are being set up at one time.
const MAX_OPENING: usize = 32;
const STEPS_IN_A_HAND: usize = 60;
/// The time between the last table becoming ready and the start.
const START_DELAY: Duration = Duration::from_secs(1);

#[derive(Debug, clap::Args)]
pub struct Options {
    /// Tables with a connection in every seat
    #[arg(long, value_name = "N", default_value_t = 2500, value_parser = clap::value_parser!(u32).range(1..=6000))]
    tables: u32,
    /// The time between one table's moves
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..=20_000))]
    move_millis: u64,
    /// How long to measure
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// Further tables, each of one person and expert bots
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(0..=2000))]
    bot_tables: u32,
    /// In place of the tables, a club's evening of this many players
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=200))]
    #[arg(conflicts_with_all = ["tables", "bot_tables", "move_millis", "seconds"])]
    event: Option<u8>,
    /// Play that evening as duplicate
    #[arg(long, requires = "event")]
    duplicate: bool,
    /// Where the server's temporary store goes, which decides what disk is measured
    #[arg(long, value_name = "DIR", default_value = ".")]
    scratch: PathBuf,
    /// Use a temporary schema of this PostgreSQL database, in place of SQLite
    #[arg(long, value_name = "URL", value_parser = UrlParser)]
    database: Option<PostgresUrl>,
    /// Servers on that database. Connections go to them in turn
    #[arg(long, value_name = "N", default_value_t = 1, requires = "database", value_parser = clap::value_parser!(u8).range(1..=8))]
    servers: u8,
    /// Measure SQLite first, and then every number of servers up to --servers
    #[arg(long, requires = "database")]
    compare: bool,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Measurement {
    Tables(Report),
    Event(EventReport),
}

impl fmt::Display for Measurement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Measurement::Tables(report) => report.fmt(f),
            Measurement::Event(report) => report.fmt(f),
        }
    }
}

/// A latency runs from the sending of an action until every connection at its table has read the result.
#[derive(Debug, Serialize)]
pub struct Report {
    store: &'static str,
    servers: usize,
    tables: u32,
    connections: u32,
    moves: usize,
    moves_per_second: f64,
    /// What the tables of people would have made with no delay.
    planned_per_second: f64,
    p50_ms: f64,
    p99_ms: f64,
    max_ms: f64,
    /// These two are known on Linux, and are of all servers together.
    server_peak_mb: Option<f64>,
    server_cores: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    database_per_move: Option<WorkForAMove>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Report { tables, connections, moves, moves_per_second, planned_per_second, .. } = self;
        writeln!(f, "{tables} tables, {connections} connections; {}, servers: {}", self.store, self.servers)?;
        writeln!(f, "{moves} moves: {moves_per_second:.0} a second, of {planned_per_second:.0} planned")?;
        write!(
            f,
            "action to broadcast: median {:.1} ms, p99 {:.1} ms, longest {:.1} ms",
            self.p50_ms, self.p99_ms, self.max_ms
        )?;
        if let Some((peak, cores)) = self.server_peak_mb.zip(self.server_cores) {
            write!(f, "\nserver: {peak:.0} MB at most, {cores:.2} cores on average")?;
        }
        let Some(WorkForAMove { commits, wal_bytes, cpu_micros }) = self.database_per_move else {
            return Ok(());
        };
        write!(f, "\ndatabase, for a move: {commits:.2} commits, {wal_bytes:.0} bytes of WAL")?;
        cpu_micros.map_or(Ok(()), |micros| write!(f, ", {micros:.0} µs of processor time"))
    }
}

/// Passes each measurement to `report`. Fails if any connection drops or any request is refused.
pub fn run(
    options: &Options,
    rules: Rules,
    report: impl Fn(&Measurement) -> io::Result<()>,
) -> io::Result<()> {
    let connections = options.connections(&rules);
    if let Some(files) = system::raise_file_limit().filter(|&files| files < u64::from(connections) + 100) {
        return Err(io::Error::other(format!(
            "{connections} connections need more than this system's {files} open files"
        )));
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    if options.compare || options.database.is_none() {
        report(&runtime.block_on(run_on(options, rules, 1, None))?)?;
    }
    let Some(database) = &options.database else { return Ok(()) };
    for servers in if options.compare { 1 } else { options.servers }..=options.servers {
        report(&runtime.block_on(async {
            let in_database = |why| io::Error::other(format!("{database}: {why}"));
            let mut schema = Schema::create(database).await.map_err(in_database)?;
            let measured = run_on(options, rules, servers.into(), Some(&mut schema)).await;
            schema.remove().await.map_err(in_database).and(measured)
        })?)?;
    }
    Ok(())
}

impl Options {
    fn connections(&self, rules: &Rules) -> u32 {
        self.event.map_or(rules.seating().players() as u32 * self.tables + self.bot_tables, u32::from)
    }
}

async fn run_on(
    options: &Options,
    rules: Rules,
    servers: usize,
    schema: Option<&mut Schema>,
) -> io::Result<Measurement> {
    let stop = system::stop_signal()?;
    let servers = Servers::start(servers, &options.scratch, schema.as_ref().map(|schema| &*schema.url))?;
    let store = if schema.is_some() { "PostgreSQL" } else { "SQLite" };
    let measuring = async {
        match options.event {
            Some(players) => event::measure(players.into(), options.duplicate, rules, &servers, store)
                .await
                .map(Measurement::Event),
            None => measure(options, rules, &servers, store, schema).await.map(Measurement::Tables),
        }
    };
    tokio::select! {
        report = measuring => report,
        () = stop => Err(io::Error::other("interrupted")),
    }
}

async fn measure(
    options: &Options,
    rules: Rules,
    servers: &Servers,
    store: &'static str,
    mut schema: Option<&mut Schema>,
) -> io::Result<Report> {
    let (mut playing, start) = open_tables(options, rules, servers).await;
    sleep_until(start).await;
    let mut counters = async || match &mut schema {
        Some(schema) => schema.counters().await.map(Some).map_err(io::Error::other),
        None => Ok(None),
    };
    let (cpu_before, database_before) = (servers.cpu_seconds(), counters().await?);
    // The tables stay connected until the last has finished, so that the load stays constant.
    let mut finished = Vec::new();
    while let Some(table) = playing.join_next().await {
        finished.push(table??);
    }
    let (cpu_after, database_after) = (servers.cpu_seconds(), counters().await?);

    let mut latencies: Vec<Duration> = finished.into_iter().flat_map(|table| table.latencies).collect();
    latencies.sort_unstable();
    let (moves, seconds) = (latencies.len(), options.seconds as f64);
    let last = moves.checked_sub(1).ok_or_else(|| io::Error::other("no move was made in that time"))?;
    let percentile = |percent: usize| latencies[(last * percent).div_ceil(100)].as_secs_f64() * 1000.0;
    Ok(Report {
        store,
        servers: servers.addresses.len(),
        tables: options.tables + options.bot_tables,
        connections: options.connections(&rules),
        moves,
        moves_per_second: moves as f64 / seconds,
        planned_per_second: f64::from(options.tables) * 1000.0 / options.move_millis as f64,
        p50_ms: percentile(50),
        p99_ms: percentile(99),
        max_ms: percentile(100),
        server_peak_mb: servers.peak_bytes().map(|bytes| bytes as f64 / 1e6),
        server_cores: cpu_after.zip(cpu_before).map(|(after, before)| (after - before) / seconds),
        database_per_move: database_after
            .zip(database_before)
            .map(|(after, before)| after.since(&before, moves)),
    })
}

/// Returns, once every table is ready, the tables' tasks and the time at which they start to play.
async fn open_tables(
    options: &Options,
    rules: Rules,
    servers: &Servers,
) -> (JoinSet<io::Result<LoadTable>>, Instant) {
    let (turn_seconds, on_timeout) = (600, OnTimeout::Autoplay);
    let settings =
        TableSettings { rules, turn_seconds, on_timeout, level: Level::Expert, speed: Speed::Normal };
    let (length, interval) =
        (Duration::from_secs(options.seconds), Duration::from_millis(options.move_millis));
    let (opening, start) = (Arc::new(Semaphore::new(MAX_OPENING)), Arc::new(OnceLock::new()));
    let (ready, mut unready) = mpsc::channel::<()>(1);
    let (mut playing, rng) = (JoinSet::new(), &mut Seed::from_number(0).stream(0));
    for people in
        (0..options.tables).map(|_| rules.seating().players()).chain((0..options.bot_tables).map(|_| 1))
    {
        // Each table moves at a random offset in the interval, and starts at a random point of its hand.
        let phase = interval * below(rng, 1 << 16) as u32 / (1 << 16);
        let steps = if people > 1 { below(rng, STEPS_IN_A_HAND) as u32 } else { 0 };
        let (opening, start, ready) = (opening.clone(), start.clone(), ready.clone());
        let mut addresses = servers.addresses.clone();
        addresses.rotate_left(playing.len() % servers.addresses.len());
        playing.spawn(async move {
            let permit = opening.acquire().await;
            let mut table = LoadTable::open(&addresses, settings, people).await?;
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
    (playing, *start.get_or_init(|| Instant::now() + START_DELAY))
}
