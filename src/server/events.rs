//! What passes between a connection and its table, on one server or across two.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio::{
    sync::{mpsc, oneshot},
    time::Instant,
};

use super::room::{Assignment, ConnectionId, JoinRequest, Refused};
use crate::protocol::{
    api::{Participant, PlayerId},
    socket::ClientMessage,
};

/// Events that may wait for one table. Beyond that, their senders wait.
const INBOX_CAPACITY: usize = 32;
/// Deliveries that may wait for a client before its table drops it.
const OUTBOX_CAPACITY: usize = 256;

pub type Inbox = mpsc::Sender<Event>;
/// A connection closes when its outbox is dropped.
pub type Outbox = mpsc::Sender<Delivery>;
/// A table that stops drops it unanswered. The request may then be made again.
pub type Reply = oneshot::Sender<Result<(), Refused>>;

pub fn inbox() -> (Inbox, mpsc::Receiver<Event>) {
    mpsc::channel(INBOX_CAPACITY)
}

pub fn outbox() -> (Outbox, mpsc::Receiver<Delivery>) {
    mpsc::channel(OUTBOX_CAPACITY)
}

/// Encoded messages for one connection.
#[derive(Serialize, Deserialize)]
pub struct Delivery {
    pub messages: Vec<Box<RawValue>>,
    /// Whether one of them is a room update.
    pub has_room: bool,
}

/// What someone who is not at a table can ask of it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Join(JoinRequest),
    /// The client with this id has asked for quick play again.
    Withdraw(u64),
    /// This player's key has been replaced, or the player deleted.
    Revoke {
        player: PlayerId,
        is_deleted: bool,
    },
    /// From a club's event, with the names and pictures of the players.
    Assign(Box<Assignment>, Vec<Participant>),
}

pub enum Event {
    Request(Request, Outbox, Reply),
    /// A message, and when it was read from the socket.
    Message(ConnectionId, Box<ClientMessage>, Instant),
    Disconnect(ConnectionId),
    /// The store's status has changed, or the server is stopping.
    Wake,
}
