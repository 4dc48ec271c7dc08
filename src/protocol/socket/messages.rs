use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::{
    deal::{DealReveal, Digest},
    refusal::Refusal,
    room::{RoomView, TableSettings},
};
use crate::{
    protocol::api::PlayerId,
    rules::{Action, Rules, Seat, Seed, text_enum},
};

/// A connection starts with `Open`, `Quick` or `Join`, and then stays at that table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClientMessage {
    /// Opens a private table, with the sender as its host.
    Open {
        name: String,
        settings: TableSettings,
        /// A lasting player's secret. Revision 2.
        #[serde(skip_serializing_if = "Option::is_none")]
        key: Option<String>,
    },
    /// Joins strangers who are waiting for a game with the same rules.
    Quick {
        name: String,
        rules: Rules,
        /// A random number that the client keeps. Sending it again gives up the seat in the earlier lobby.
        #[serde(skip_serializing_if = "Option::is_none")]
        client_id: Option<u64>,
        /// A lasting player's secret. Revision 2.
        #[serde(skip_serializing_if = "Option::is_none")]
        key: Option<String>,
    },
    /// Returns to the token's seat. Anyone else takes a free seat in the lobby, or watches.
    Join {
        code: String,
        name: String,
        token: Option<String>,
        watch: bool,
        /// A lasting player's secret. Revision 2.
        #[serde(skip_serializing_if = "Option::is_none")]
        key: Option<String>,
    },
    /// Takes one of [`RoomView::open_seats`]. Between games the host may name any seat, and changes places
    /// with its occupant.
    Sit(Seat),
    /// The host frees one of [`RoomView::freeable_seats`]. Its occupant becomes a spectator.
    Unseat(Seat),
    /// Between games, the host removes the member with this id from the table. Revision 1.
    Remove(u32),
    /// After a game, the host returns the table to its lobby. Revision 1.
    Reopen,
    /// The host lists the table in the lobby, or takes it off. Revision 2.
    Publish(bool),
    /// A spectator asks for the next open seat, or no longer does. Revision 2.
    Reserve(bool),
    /// Whether a player with a key wants to see typed lines at this public table. Revision 2.
    FreeChat(bool),
    Rename(String),
    /// A player shows another picture at this table. Revision 2.
    Picture(u8),
    /// The host changes the settings. During a game only the speed and the level may change.
    Configure(TableSettings),
    /// Starts a game, with bots in the empty seats: see [`RoomView::may_start`].
    Start,
    Act {
        step: u32,
        action: Action,
    },
    /// The sender has read the meld or the score of this step.
    Proceed(u32),
    /// Asks for another game, which starts when every connected player has asked.
    Rematch,
    Say(String),
    Phrase(Phrase),
    /// A phrase, or else a text, that is safe to resend: a line with the same `id` as the sender's
    /// previous one is acknowledged but not shown again. Revision 1.
    Chat {
        id: u32,
        phrase: Option<Phrase>,
        #[serde(default)]
        text: String,
    },
    /// The hash of the sender's nonce for the deal with this commitment.
    Pledge {
        commitment: Digest,
        pledge: Digest,
    },
    Nonce(Seed),
    /// Closes the socket. In the lobby the seat is freed; later a bot plays it until the token returns
    /// or someone else takes it.
    Leave,
    /// Asks for a `Pong`.
    Ping,
    Pong,
}

impl ClientMessage {
    /// The place for a player's key, if this is a connection's first message.
    pub fn key_mut(&mut self) -> Option<&mut Option<String>> {
        use ClientMessage::*;
        if let Open { key, .. } | Quick { key, .. } | Join { key, .. } = self { Some(key) } else { None }
    }
}

/// A client ignores any message that it cannot read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ServerMessage {
    /// Comes first. The recent chat and this game's finished hands follow, then the room.
    Welcome {
        code: String,
        token: String,
    },
    /// Everything that this viewer may see, sent after every change. Any action that it shows is on disk.
    Room(#[serde(deserialize_with = "checked_room")] Box<RoomView>),
    /// A finished hand, sent once, before the room that shows its score.
    Hand(#[serde(deserialize_with = "checked_reveal")] Box<DealReveal>),
    Chat(ChatLine),
    /// The client's chat line with this id has been delivered.
    ChatAck(u32),
    Refused {
        reason: Refusal,
        message: String,
    },
    /// Must be answered with `Pong`. Sent whenever the client has been quiet for 15 seconds.
    Ping,
    Pong,
}

text_enum! {
    /// Ready-made chat lines, which each page shows in its reader's language.
    pub enum Phrase { Hello, GoodLuck, WellPlayed, Thanks, Sorry, OneMoment, GoodGame, Goodbye }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    /// The sender's member id.
    pub from: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<PlayerId>,
    pub name: String,
    pub phrase: Option<Phrase>,
    /// Empty if there is a phrase.
    pub text: String,
}

const WRONG_SEATS: &str = "the seats do not match the number of players";

fn checked_room<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Box<RoomView>, D::Error> {
    let room = Box::<RoomView>::deserialize(deserializer)?;
    room.fits_seating().then_some(room).ok_or_else(|| Error::custom(WRONG_SEATS))
}

fn checked_reveal<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Box<DealReveal>, D::Error> {
    let reveal = Box::<DealReveal>::deserialize(deserializer)?;
    let fits = reveal.nonces.as_slice().len() == reveal.record.rules.seating().players();
    fits.then_some(reveal).ok_or_else(|| Error::custom(WRONG_SEATS))
}
