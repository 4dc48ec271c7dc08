//! What all sockets and tables share.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use axum::extract::ws::Utf8Bytes;
use tokio::time::Instant;

use super::{
    bot_pool::BotPool,
    config::Config,
    limits::Limits,
    metrics::Metrics,
    room::ConnectionId,
    store::{Database, Store},
};
use crate::{protocol::socket::ServerMessage, table::Millis};

pub struct Services {
    pub config: Config,
    pub limits: Arc<Limits>,
    pub store: Store,
    pub bots: BotPool,
    pub metrics: Arc<Metrics>,
    started: Instant,
    next_connection_id: AtomicU64,
}

impl Services {
    /// Starts the store's thread and the bots' threads.
    pub fn start(config: Config, database: Database) -> io::Result<Services> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let bot_threads = config.bot_threads.map_or((cores - 1).max(1), |threads| threads.get().into());
        let metrics = Arc::new(Metrics::new());
        Ok(Services {
            limits: Limits::new(&config),
            store: database.start(metrics.clone())?,
            bots: BotPool::new(bot_threads, metrics.clone()).map_err(io::Error::other)?,
            metrics,
            config,
            started: Instant::now(),
            next_connection_id: AtomicU64::new(0),
        })
    }

    /// The time since the server started.
    pub fn now(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }

    /// The instant at which [`Services::now`] reaches `time`.
    pub fn instant(&self, time: Millis) -> Instant {
        self.started + Duration::from_millis(time)
    }

    pub fn new_connection_id(&self) -> ConnectionId {
        self.next_connection_id.fetch_add(1, Ordering::Relaxed)
    }

    /// A message's text. Every message sent passes through here, so refusals are counted here too.
    pub fn encode(&self, message: &ServerMessage) -> Utf8Bytes {
        if let ServerMessage::Refused { reason, .. } = message {
            self.metrics.count_refusal(*reason);
        }
        serde_json::to_string(message).expect("a message has only string keys").into()
    }
}
