//! Keeps the socket to the server open, and notices when it has died.

use crate::{
    client::{context::Context, io::Effect},
    protocol::socket::{ClientMessage, Refusal, SOCKET_PATH},
    table::Millis,
};

/// The server sends something at least every 15 seconds, so a socket that is quiet for this long is dead.
const SILENCE_LIMIT: Millis = 40_000;
/// How long a new socket, or one that is being tested, has to answer.
const ANSWER_TIME: Millis = 6000;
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
}

impl Connection {
    pub fn new() -> Connection {
        Connection { state: ConnectionState::Retry { at: 0 }, failures: 0 }
    }

    pub fn is_joined(&self) -> bool {
        matches!(self.state, ConnectionState::Open { is_joined: true, .. })
    }

    /// Connects when that is due.
    pub fn advance(&mut self, cx: &mut Context) {
        match self.state {
            ConnectionState::Open { dead_at: at, .. } | ConnectionState::Retry { at } if at > cx.now() => {
                cx.wake_at(Some(at))
            }
            ConnectionState::Refused(_) => {}
            _ => {
                cx.effects.push(Effect::Connect(cx.address.server.replacen("http", "ws", 1) + SOCKET_PATH));
                // A slow network gets longer each time, or it would never get through.
                self.failures += u32::from(matches!(self.state, ConnectionState::Open { .. }));
                let dead_at = cx.now() + (ANSWER_TIME << self.failures.min(3));
                self.state = ConnectionState::Open { dead_at, is_joined: false };
                cx.wake_at(Some(dead_at));
            }
        }
    }

    pub fn received(&mut self, now: Millis) {
        if let ConnectionState::Open { dead_at, .. } = &mut self.state {
            *dead_at = now + SILENCE_LIMIT;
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

    /// Tests the socket at once, as after a phone's sleep.
    pub fn test(&mut self, cx: &mut Context) {
        match &mut self.state {
            ConnectionState::Open { dead_at, is_joined: true } => {
                *dead_at = (*dead_at).min(cx.now() + ANSWER_TIME);
                cx.effects.push(Effect::Send(ClientMessage::Ping));
            }
            ConnectionState::Retry { at } => *at = cx.now(),
            _ => {}
        }
    }
}
