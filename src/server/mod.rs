//! The server: the site, and online tables.
//!
//! Each WebSocket is a task (`socket`), and so is each table (`room_task`, around a pure `room`). Sockets
//! find tables through the `registry`, and reach those of other servers through a `relay`. All tasks share the `services`: the store, the bots and the limits.

mod addresses;
mod api;
mod bot_names;
mod bot_pool;
mod club;
mod config;
mod event_task;
mod events;
mod heartbeat;
mod http;
mod limits;
pub mod load;
mod local_tables;
mod logs;
mod metrics;
pub mod moderation;
mod monitoring;
mod peers;
mod rate_limit;
mod rating;
mod registry;
mod relay;
mod room;
mod room_task;
mod services;
mod site;
mod socket;
mod store;
mod system;

use std::{
    io::{self, Write},
    net::{IpAddr, SocketAddr},
    panic::{self, AssertUnwindSafe},
    sync::Arc,
    time::Duration,
};

use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    time::{sleep, timeout},
};

pub use config::Config;
use limits::Resource;
use metrics::Metrics;
use registry::Registry;
use services::Services;
use store::{Contact, Store, StoreError};
pub use store::{Location, backup};

use crate::{protocol::socket::Digest, rules::Seed};

const DEFAULT_PORT: u16 = 8080;
/// How long a shutdown waits for each of its steps.
const SHUTDOWN_STEP: Duration = Duration::from_secs(3);

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("cannot keep tables in {0}: {1}")]
    Store(String, StoreError),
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
    let metrics = config.metrics_address.map(listen).transpose()?;
    let (peers, contact) = listen_for_peers(&config).await?.unzip();
    let secret = Digest::of(contact.as_ref().map_or("", |contact| &contact.secret));
    let registry = start(config, contact).await?;
    let (services, listening) = (&registry.services, listener.local_addr()?);
    let address_of = |listener: &Option<TcpListener>| Some(listener.as_ref()?.local_addr().ok()?.to_string());
    tracing::info!(
        address = addresses::own(listening),
        store = %services.config.store,
        peer_address = address_of(&peers),
        metrics_address = address_of(&metrics),
        version = env!("CARGO_PKG_VERSION"),
        "serving"
    );
    // The server is still of use if nobody reads this.
    io::stdout().write_all(announcement(listening, json).as_bytes()).ok();

    let http = |routes: axum::Router| {
        move |stream, peer| http::serve(services.clone(), routes.clone(), stream, peer)
    };
    let mut tables = std::pin::pin!(registry.local.supervise());
    tokio::select! {
        () = accept(Some(listener), http(http::routes(registry.clone(), listening))) => {}
        () = accept(metrics, http(http::metrics_route(services.clone()))) => {}
        () = accept(peers, |stream, _| peers::serve(registry.clone(), secret, stream)) => {}
        () = event_task::run(registry.clone()) => {}
        () = &mut tables => return Ok(()),
        () = stop => {}
    }
    services.stopping.cancel();
    timeout(SHUTDOWN_STEP, tables).await.ok();
    timeout(SHUTDOWN_STEP, services.store.close()).await.ok();
    let disconnected = async {
        while services.limits.held(Resource::WebSocket) > 0 {
            sleep(Duration::from_millis(10)).await;
        }
    };
    timeout(SHUTDOWN_STEP, disconnected).await.ok();
    tracing::info!("stopped");
    Ok(())
}

async fn start(config: Config, contact: Option<Contact>) -> Result<Arc<Registry>, ServeError> {
    let (metrics, lease) = (Arc::new(Metrics::new()), Duration::from_millis(config.lease_millis));
    let store = Store::open(&config.store, contact, lease, config.timeouts(), metrics.clone()).await;
    let store = store.map_err(|why| ServeError::Store(config.store.to_string(), why))?;
    Ok(Registry::new(Arc::new(Services::start(config, store, metrics)?)))
}

/// None on SQLite, where a server is alone.
async fn listen_for_peers(config: &Config) -> Result<Option<(TcpListener, Contact)>, ServeError> {
    let Some(database) = &config.store.database else { return Ok(None) };
    let not_found = |why: io::Error| ServeError::Store(database.to_string(), why.into());
    let listener = listen(match config.peer_address {
        Some(address) => address,
        None => (peers::own_ip(database).await.map_err(not_found)?, 0).into(),
    })?;
    let secret = Seed::random().map_err(|why| io::Error::other(why.to_string()))?.to_string();
    let address = listener.local_addr()?;
    Ok(Some((listener, Contact { address, secret })))
}

/// Gives each connection a task. It never returns.
async fn accept<F>(listener: Option<TcpListener>, serve: impl Fn(TcpStream, IpAddr) -> F)
where
    F: Future<Output: Send> + Send + 'static,
{
    let Some(listener) = listener else { return std::future::pending().await };
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => drop(tokio::spawn(serve(stream, peer.ip()))),
            // Usually the process is out of file descriptors, and some will come free.
            Err(why) => {
                tracing::warn!(%why, "a connection cannot be accepted");
                sleep(Duration::from_millis(250)).await;
            }
        }
    }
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
