//! What all sockets and tables share.

use std::{
    io,
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use parking_lot::Mutex;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::{
    bot_pool::BotPool, config::Config, events::Delivery, limits::Limits, metrics::Metrics,
    rate_limit::RateLimit, room::ConnectionId, store::Store,
};
use crate::{protocol::socket::ServerMessage, table::Millis};

pub struct Services {
    pub config: Config,
    pub limits: Arc<Limits>,
    pub store: Store,
    pub bots: BotPool,
    pub metrics: Arc<Metrics>,
    pub stopping: CancellationToken,
    started: Instant,
    next_connection_id: AtomicU64,
    peer_warnings: Mutex<RateLimit>,
}

impl Services {
    /// Starts the bots' threads.
    pub fn start(config: Config, store: Store, metrics: Arc<Metrics>) -> io::Result<Services> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let bot_threads = config.bot_threads.map_or((cores - 1).max(1), |threads| threads.get().into());
        Ok(Services {
            limits: Limits::new(&config),
            store,
            bots: BotPool::new(bot_threads, metrics.clone()).map_err(io::Error::other)?,
            metrics,
            config,
            stopping: CancellationToken::new(),
            started: Instant::now(),
            next_connection_id: AtomicU64::new(0),
            peer_warnings: Mutex::new(RateLimit::new(1, 10_000)),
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

    /// Every message sent is encoded here, so refusals are counted here too.
    pub fn delivery(&self, messages: &[ServerMessage]) -> Delivery {
        let encode = |message: &ServerMessage| {
            if let ServerMessage::Refused { reason, .. } = message {
                self.metrics.count_refusal(*reason);
            }
            serde_json::value::to_raw_value(message).expect("a message has only string keys")
        };
        Delivery {
            messages: messages.iter().map(encode).collect(),
            has_room: messages.iter().any(|message| matches!(message, ServerMessage::Room(_))),
        }
    }

    /// Thousands of clients may be waiting for the same server, so few of these are logged.
    pub fn warn_of_peer(&self, address: SocketAddr, why: &io::Error) {
        if self.peer_warnings.lock().take(self.now()) {
            tracing::warn!(%address, %why, "another server cannot be reached; if it is running, see --peer-address");
        }
    }
}
