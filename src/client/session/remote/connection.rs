//! Keeps the socket to the server open, and notices when it has died.

use crate::{
    client::{context::Context, io::Effect},
    protocol::socket::{ClientMessage, Refusal, SOCKET_PATH},
    table::Millis,
};

/// The server sends something at least every 15 seconds, so a socket that is quiet for this long is dead.
const SILENCE_LIMIT: Millis = 40_000;
/// A message with no reply by then is followed by a ping, which has its own limit. Together they are under 3 s.
const REPLY_TIME: Millis = 700;
const PING_TIME: Millis = 2000;
const CONNECT_TIME: Millis = 6000;
const LONGEST_RETRY: Millis = 5000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ConnectionState {
    /// Connecting or connected, and given up at `dead_at` unless the server sends something.
    Open {
        dead_at: Millis,
        is_joined: bool,
    },
    Retry {
        at: Millis,
    },
    /// Closed for good.
    Refused(Refusal),
}

pub struct Connection {
    pub state: ConnectionState,
    failures: u32,
    ping_at: Option<Millis>,
    has_pinged: bool,
}

impl Connection {
    pub fn new() -> Connection {
        Connection { state: ConnectionState::Retry { at: 0 }, failures: 0, ping_at: None, has_pinged: false }
    }

    pub fn is_joined(&self) -> bool {
        matches!(self.state, ConnectionState::Open { is_joined: true, .. })
    }

    /// Pings or connects when that is due.
    pub fn advance(&mut self, cx: &mut Context) {
        let now = cx.now();
        if let ConnectionState::Open { dead_at, is_joined: true } = &mut self.state {
            if self.ping_at.take_if(|at| *at <= now).is_some() {
                (*dead_at, self.has_pinged) = ((*dead_at).min(now + PING_TIME), true);
                cx.effects.push(Effect::Send(ClientMessage::Ping));
            }
            cx.wake_at(self.ping_at);
        }
        match self.state {
            ConnectionState::Open { dead_at: at, .. } | ConnectionState::Retry { at } if at > now => {
                cx.wake_at(Some(at))
            }
            ConnectionState::Refused(_) => {}
            _ => {
                cx.effects.push(Effect::Connect(cx.address.server.replacen("http", "ws", 1) + SOCKET_PATH));
                // A slow network gets longer each time, or it would never get through.
                self.failures +=
                    u32::from(matches!(self.state, ConnectionState::Open { is_joined: false, .. }));
                let dead_at = now + (CONNECT_TIME << self.failures.min(3));
                self.state = ConnectionState::Open { dead_at, is_joined: false };
                cx.wake_at(Some(dead_at));
            }
        }
    }

    /// The server should send something soon. If it does not, the socket is tested.
    pub fn expect_reply(&mut self, now: Millis) {
        if !self.has_pinged {
            self.ping_at.get_or_insert(now + REPLY_TIME);
        }
    }

    pub fn received(&mut self, now: Millis) {
        if let ConnectionState::Open { dead_at, .. } = &mut self.state {
            (*dead_at, self.ping_at, self.has_pinged) = (now + SILENCE_LIMIT, None, false);
        }
    }

    pub fn joined(&mut self, now: Millis) {
        (self.state, self.failures) =
            (ConnectionState::Open { dead_at: now + SILENCE_LIMIT, is_joined: true }, 0);
    }

    pub fn closed(&mut self, now: Millis) {
        if !matches!(self.state, ConnectionState::Refused(_)) {
            self.state =
                ConnectionState::Retry { at: now + (250 << self.failures.min(8)).min(LONGEST_RETRY) };
            self.failures += 1;
        }
    }

    /// Tests the socket or retries at once, as after a phone's sleep.
    pub fn wake(&mut self, now: Millis) {
        match &mut self.state {
            ConnectionState::Retry { at } => *at = now,
            _ => self.ping_at = Some(now),
        }
    }
}
