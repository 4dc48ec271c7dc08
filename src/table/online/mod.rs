//! What the page and the server say to each other: one JSON value a WebSocket text message.
//!
//! These types go into the page's wasm, so they stay flat and externally tagged. `docs/server.md`
//! describes the protocol; within one version, messages and fields are only ever added.

mod checker;
mod draw;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use checker::{Checker, Verdict};
pub use draw::{Digest, Draw, Reveal, commitment, mix, pledge};

use super::{OnTimeout, Snapshot};
use crate::{
    bots::Level,
    rules::{Action, Rules, Seat, Seed, word_enum},
};

pub const PROTOCOL: u32 = 1;
/// The socket's address, relative to the server's.
pub const SOCKET_PATH: &str = "socket?protocol=1";
pub const MAX_NAME_CHARS: usize = 24;
pub const MAX_CHAT_CHARS: usize = 200;
/// A clock is off, or within this range.
pub const TURN_SECONDS: std::ops::RangeInclusive<u32> = 1..=3600;

word_enum!(
    /// How long bots wait before they move, so that people can follow.
    Speed { Slow = "slow", Normal = "normal", Fast = "fast", Instant = "instant" }
);

word_enum!(
    /// Ready chat lines, which each page shows in its reader's language.
    Phrase {
        Hello = "hello",
        GoodLuck = "good-luck",
        WellPlayed = "well-played",
        Thanks = "thanks",
        Sorry = "sorry",
        OneMoment = "one-moment",
        GoodGame = "good-game",
        Goodbye = "goodbye",
    }
);

/// What a table's host chooses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub rules: Rules,
    /// 0 for no clock.
    pub turn_seconds: u32,
    pub on_timeout: OnTimeout,
    pub level: Level,
    pub speed: Speed,
}

/// From a client. A connection starts with `Open`, `Quick` or `Join`, and stays at that table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Opens a private table, as its host.
    Open {
        name: String,
        settings: Settings,
    },
    /// Joins strangers who wait for a game under the same rules.
    Quick {
        name: String,
        rules: Rules,
    },
    /// Returns to the token's seat. Anyone else takes a free seat in the lobby, or watches.
    Join {
        code: String,
        name: String,
        token: Option<String>,
        watch: bool,
    },
    /// Takes a free seat: in the lobby, or as a spectator between hands. In the lobby the host may take
    /// anyone's, and the two change places.
    Sit(Seat),
    /// The host frees a seat in the lobby. Its person stays to watch.
    Unseat(Seat),
    Rename(String),
    /// The host changes the settings. During a game only the speed and the level may differ.
    Configure(Settings),
    /// Starts a game, with bots in the empty seats: see [`Room::may_start`].
    Start,
    Act {
        step: u32,
        action: Action,
    },
    /// Has read the meld or the score of this step.
    Proceed(u32),
    /// Wants another game, which starts when everyone who is there does.
    Rematch,
    Say(String),
    Phrase(Phrase),
    /// The hash of a nonce for the draw with this commitment. [`Checker`] makes this and the next.
    Pledge {
        commitment: Digest,
        pledge: Digest,
    },
    Nonce(Seed),
    /// Frees the seat in the lobby; later, hands it to a bot until the token returns. The socket closes.
    Leave,
    /// Asks for a `Pong`.
    Ping,
    Pong,
}

/// From the server. A client ignores any that it cannot read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    /// Comes first. The recent chat and this game's finished hands follow, then the room.
    Welcome {
        code: String,
        token: String,
    },
    /// Everything that this viewer may see, sent after every change. It is the acknowledgement too: an
    /// action that it shows is on disk.
    Room(Box<Room>),
    /// A hand that is over, sent once, before the room that shows its score.
    Hand(Box<Reveal>),
    Chat(Chat),
    Refused {
        reason: Reason,
        message: String,
    },
    /// Must be answered with `Pong`. It comes whenever the client has been quiet for 15 seconds.
    Ping,
    Pong,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    /// The viewer's [`Member::id`].
    pub you: u32,
    pub host: Option<u32>,
    /// The people in seats, then the spectators. A seat that none of them has is a bot's.
    pub members: Vec<Member>,
    pub settings: Settings,
    /// Whether quick play fills this table.
    pub quick: bool,
    /// Whether the viewer's `Start` would be taken: the host's, or anyone's after quick play's short wait.
    pub may_start: bool,
    /// The game that `table` shows, counted from 1. It is 0 in the lobby.
    pub game: u32,
    /// None in the lobby.
    pub table: Option<Snapshot>,
    /// The seat that may act now, for clients that do not know the rules.
    pub turn: Option<Seat>,
    /// The making of the next deal.
    pub draw: Draw,
}

impl Room {
    /// The viewer's seat; none for a spectator.
    pub fn seat(&self) -> Option<Seat> {
        self.members.iter().find(|member| member.id == self.you)?.seat
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: u32,
    /// Unlike any other at the table: the server numbers equal names.
    pub name: String,
    pub seat: Option<Seat>,
    pub away: bool,
    /// Whether they have asked for another game.
    pub rematch: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chat {
    /// The speaker's [`Member::id`].
    pub from: u32,
    pub name: String,
    pub phrase: Option<Phrase>,
    /// Empty with a phrase.
    pub text: String,
}

word_enum!(
    /// Why a request is refused, or a connection closed.
    Reason {
        // The connection stays open, and nothing has changed.
        BadMessage = "bad-message",
        BadSettings = "bad-settings",
        NameTooLong = "name-too-long",
        ChatTooLong = "chat-too-long",
        TooFast = "too-fast",
        NotHost = "not-host",
        NotSeated = "not-seated",
        SeatTaken = "seat-taken",
        NotNow = "not-now",
        Stale = "stale",
        NotYourTurn = "not-your-turn",
        Illegal = "illegal",
        Storage = "storage",
        // The connection closes. The client should connect again.
        Restarting = "restarting",
        Silent = "silent",
        ServerFull = "server-full",
        TooManyConnections = "too-many-connections",
        // The connection closes, and a new one would fare no better.
        Protocol = "protocol",
        TooLarge = "too-large",
        NoSuchTable = "no-such-table",
        TableFull = "table-full",
        TooManyTables = "too-many-tables",
        TooManyGuesses = "too-many-guesses",
        Replaced = "replaced",
    }
);

impl Reason {
    /// Whether the server closes the connection after this refusal.
    pub fn closes(self) -> bool {
        self as u8 >= Reason::Restarting as u8
    }

    /// Whether the client should stop, and not connect again by itself.
    pub fn is_final(self) -> bool {
        self as u8 >= Reason::Protocol as u8
    }
}
