//! An online table as one viewer sees it.

use serde::{Deserialize, Serialize};

use super::deal::DealCommitment;
use crate::{
    bots::Level,
    rules::{Rules, Seat, text_enum},
    table::{OnTimeout, Snapshot},
};

text_enum! {
    /// How long bots wait before they move, so that people can follow.
    pub enum Speed { Slow, Normal, Fast, Instant }
}

/// What a table's host chooses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableSettings {
    pub rules: Rules,
    /// 0 for no clock.
    pub turn_seconds: u32,
    pub on_timeout: OnTimeout,
    pub level: Level,
    pub speed: Speed,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: u32,
    /// Unique at the table: the server numbers equal names.
    pub name: String,
    pub seat: Option<Seat>,
    /// Whether they are disconnected.
    pub away: bool,
    /// Whether they have asked for another game.
    pub rematch: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomView {
    /// The viewer's [`Member::id`].
    pub you: u32,
    pub host: Option<u32>,
    /// The seated people, then the spectators. Bots fill the other seats.
    pub members: Vec<Member>,
    pub settings: TableSettings,
    /// Whether quick play fills this table.
    pub quick: bool,
    /// Whether the viewer may start a game: the host may, and anyone may after quick play's short wait.
    pub may_start: bool,
    /// How many games have started here. `table` shows the last.
    pub game: u32,
    /// None in the lobby.
    pub table: Option<Snapshot>,
    /// The seat that may act now, for clients that do not know the rules.
    pub turn: Option<Seat>,
    /// The next deal.
    pub draw: DealCommitment,
}

impl RoomView {
    /// The viewer's seat; none for a spectator.
    pub fn seat(&self) -> Option<Seat> {
        self.members.iter().find(|member| member.id == self.you)?.seat
    }

    /// Whether every list has one value for each seat, and every seat named exists under the rules.
    pub(super) fn fits_seating(&self) -> bool {
        let players = self.settings.rules.seating().players();
        let mut seats = self.members.iter().filter_map(|member| member.seat).chain(self.turn);
        self.draw.pledges.as_slice().len() == players
            && seats.all(|seat| seat.index() < players)
            && self.table.as_ref().is_none_or(Snapshot::fits_seating)
    }
}
