//! The server: the site, and online tables.
//!
//! Each connection is a task (`socket`), and so is each table (`keeper`), around a pure `room`. Tables
//! share the `store`'s thread and the bots' `pool`, and are found through the `hall`.

mod bucket;
mod code;
mod config;
#[cfg(test)]
mod fuzzing;
mod gate;
mod hall;
mod http;
mod keeper;
pub mod load;
mod logs;
mod metrics;
mod pool;
mod room;
#[cfg(test)]
mod simulation;
mod site;
mod socket;
mod store;
mod system;

use std::{
    io::{self, Write},
    net::SocketAddr,
    path::PathBuf,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use axum::extract::ws::Utf8Bytes;
use tokio::{
    net::{TcpListener, TcpSocket},
    time::{Instant, sleep, timeout},
};

pub use config::Config;
use gate::{Gate, Kind};
use metrics::Metrics;
use room::{Link, Refused, Room};
use store::{Database, StoreError};

use crate::{
    rules::Seed,
    table::{
        Millis,
        online::{Notice, Reason},
    },
};

const USUAL_PORT: u16 = 8080;
/// How long a shutdown waits for clients to hear of it.
const GOODBYE_TIME: Duration = Duration::from_secs(3);

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("cannot keep tables in {}: {}", .0.display(), .1)]
    Store(PathBuf, StoreError),
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What all connections and tables share.
struct Server {
    config: Config,
    started: Instant,
    hall: Mutex<hall::Hall>,
    gate: Arc<Gate>,
    store: store::Store,
    pool: pool::Pool,
    metrics: Arc<Metrics>,
    links: AtomicU64,
}

impl Server {
    fn now(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }

    fn new_link(&self) -> Link {
        self.links.fetch_add(1, Ordering::Relaxed)
    }

    fn encode(&self, notice: &Notice) -> Utf8Bytes {
        if let Notice::Refused { reason, .. } = notice {
            self.metrics.count_refusal(*reason);
        }
        serde_json::to_string(notice).expect("a notice has only string keys").into()
    }
}

/// Serves until the process is asked to stop.
pub fn run(config: Config, json: bool) -> Result<(), ServeError> {
    let _logs = logs::start(json)?;
    tokio::runtime::Runtime::new()?.block_on(serve(config, json))
}

async fn serve(config: Config, json: bool) -> Result<(), ServeError> {
    let stop = system::stop_signal()?;
    if let Some(files) = system::raise_file_limit().filter(|&files| files < config.max_connections.into()) {
        tracing::warn!(files, "the system's limit on open files is below --max-connections");
    }
    let listener = match (listen((config.bind, config.port.unwrap_or(USUAL_PORT)).into()), config.port) {
        (Err(_), None) => listen((config.bind, 0).into()),
        (listener, _) => listener,
    }?;
    let server = start(config)?;
    let address = format!("http://{}/", listener.local_addr()?);
    tracing::info!(
        address,
        tables = server.gate.held(Kind::Table),
        version = env!("CARGO_PKG_VERSION"),
        "serving"
    );
    let line = if json {
        serde_json::json!({"address": address}).to_string()
    } else {
        format!("Pinochle is at {address}")
    };
    writeln!(io::stdout(), "{line}").ok();

    tokio::select! {
        () = http::accept(server.clone(), listener) => {}
        () = stop => {}
    }
    let goodbye = async {
        server.close_hall().await;
        while server.gate.held(Kind::Socket) > 0 {
            sleep(Duration::from_millis(10)).await;
        }
    };
    timeout(GOODBYE_TIME, goodbye).await.ok();
    server.store.close().await;
    tracing::info!("stopped");
    Ok(())
}

/// Opens the store, and resumes every table in it.
fn start(config: Config) -> Result<Arc<Server>, ServeError> {
    let in_store = |why| ServeError::Store(config.data.clone(), why);
    let database = Database::open(&config.data).map_err(in_store)?;
    let mut rooms = Vec::new();
    let resumed = database.read(|log| {
        let entropy = Seed::random().map_err(|why| why.to_string())?;
        rooms.push((log.code, Room::resume(&log.entries, log.age, config.patience(), entropy, 0)?));
        Ok(())
    });
    resumed.map_err(in_store)?;

    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let bot_threads = config.bot_threads.map_or((cores - 1).max(1), |threads| threads.get().into());
    let metrics = Arc::new(Metrics::new());
    let server = Arc::new(Server {
        started: Instant::now(),
        hall: Mutex::default(),
        gate: Gate::new(&config),
        store: database.start(metrics.clone())?,
        pool: pool::Pool::new(bot_threads, metrics.clone()).map_err(io::Error::other)?,
        metrics,
        links: AtomicU64::new(0),
        config,
    });
    rooms.into_iter().for_each(|(code, room)| server.resume(code, room));
    Ok(server)
}

fn listen(address: SocketAddr) -> Result<TcpListener, ServeError> {
    // After a restart every client comes back at once.
    const BACKLOG: u32 = 4096;
    let listen = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this would let two servers share a port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    listen().map_err(|why| ServeError::Listen(address, why))
}

fn restarting() -> Refused {
    Refused::new(Reason::Restarting, "the server is restarting; your table will be here when it is back")
}

/// A panic in one task must not lock the others out.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
