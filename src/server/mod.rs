//! The server: the site, and online tables.
//!
//! Each WebSocket is a task (`socket`), and so is each table (`room_task`, around a pure `room`). Sockets
//! find tables through the `registry`. All tasks share the `services`: the store, the bots and the limits.

mod addresses;
mod bot_names;
mod bot_pool;
mod config;
mod heartbeat;
mod http;
mod limits;
pub mod load;
mod logs;
mod metrics;
mod rate_limit;
mod registry;
mod room;
mod room_task;
mod services;
mod site;
mod socket;
mod store;
mod system;

use std::{
    io::{self, Write},
    net::SocketAddr,
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use tokio::{
    net::{TcpListener, TcpSocket},
    time::{sleep, timeout},
};

pub use config::Config;
use limits::Resource;
use registry::Registry;
use room::Room;
use services::Services;
use store::{Database, StoreError};

use crate::rules::Seed;

const DEFAULT_PORT: u16 = 8080;
/// How long a shutdown waits for its clients to be told.
const SHUTDOWN_TIME: Duration = Duration::from_secs(3);

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("cannot keep tables in {}: {}", .0.display(), .1)]
    Store(PathBuf, StoreError),
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Serves until the process is asked to stop.
pub fn run(config: Config, json: bool) -> Result<(), ServeError> {
    let no_thread = || io::Error::other("cannot start a thread: the system is at a limit");
    let logs = catch_panic(|| logs::start(json)).ok_or_else(no_thread)??;
    let runtime = catch_panic(tokio::runtime::Runtime::new).ok_or_else(no_thread)??;
    let outcome = runtime.block_on(serve(config, json));
    drop(runtime);
    catch_panic(|| drop(logs));
    outcome
}

/// Runs a library call without letting it panic or print a panic's message. tokio and tracing-appender
/// panic if a thread cannot start, and the latter also if both outputs are stuck at the end.
fn catch_panic<T>(call: impl FnOnce() -> T) -> Option<T> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    panic::set_hook(hook);
    outcome.ok()
}

/// What the server prints once it is listening.
fn announcement(listening: SocketAddr, json: bool) -> String {
    let (own, shared) = (addresses::own(listening), addresses::shared(listening));
    if json {
        return format!("{}\n", serde_json::json!({"address": own, "shared_addresses": shared}));
    }
    let mut text = format!("Pinochle is at {own}\n");
    text.extend(
        shared
            .iter()
            .filter(|&address| *address != own)
            .map(|address| format!("Others can open {address}\n")),
    );
    text
}

async fn serve(config: Config, json: bool) -> Result<(), ServeError> {
    let stop = system::stop_signal()?;
    if let Some(files) = system::raise_file_limit().filter(|&files| files < config.max_connections.into()) {
        tracing::warn!(files, "the system's limit on open files is below --max-connections");
    }
    let listener = match (listen((config.bind, config.port.unwrap_or(DEFAULT_PORT)).into()), config.port) {
        (Err(_), None) => listen((config.bind, 0).into()),
        (listener, _) => listener,
    }?;
    let registry = start(config)?;
    let services = &registry.services;
    let listening = listener.local_addr()?;
    tracing::info!(
        address = addresses::own(listening),
        tables = services.limits.held(Resource::Table),
        version = env!("CARGO_PKG_VERSION"),
        "serving"
    );
    // The server is still of use if nobody reads this.
    io::stdout().write_all(announcement(listening, json).as_bytes()).ok();

    tokio::select! {
        () = http::accept(registry.clone(), listener, listening) => {}
        () = stop => {}
    }
    let disconnect_all = async {
        registry.close().await;
        while services.limits.held(Resource::WebSocket) > 0 {
            sleep(Duration::from_millis(10)).await;
        }
    };
    timeout(SHUTDOWN_TIME, disconnect_all).await.ok();
    services.store.close().await;
    tracing::info!("stopped");
    Ok(())
}

/// Opens the store, and resumes every table in it.
fn start(config: Config) -> Result<Arc<Registry>, ServeError> {
    let in_store = |why| ServeError::Store(config.data.clone(), why);
    let database = Database::open(&config.data).map_err(in_store)?;
    let mut rooms = Vec::new();
    let resumed = database.read(|log| {
        let entropy = Seed::random().map_err(|why| why.to_string())?;
        let room = Room::resume(&log.entries, log.age, config.timeouts(), entropy, 0);
        rooms.push((log.code, room.map_err(|why| why.to_string())?));
        Ok(())
    });
    resumed.map_err(in_store)?;

    let registry = Registry::new(Arc::new(Services::start(config, database)?));
    rooms.into_iter().for_each(|(code, room)| registry.resume(code, room));
    Ok(registry)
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
