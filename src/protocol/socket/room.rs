//! An online table as one viewer sees it.

use serde::{Deserialize, Serialize};

use super::deal::DealCommitment;
use crate::{
    bots::Level,
    protocol::api::{PlayerId, Rating},
    rules::{Rules, Seat, text_enum},
    table::{Millis, OnTimeout, Snapshot, Stage},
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
    /// Whether they left on purpose. Others may then take their seat.
    #[serde(default)]
    pub left: bool,
    /// While they are away during a game, the time until a bot plays their seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot_in: Option<Millis>,
    /// Whether this spectator waits for a seat.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub waiting: bool,
    /// These three are known of a lasting player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<PlayerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Rating>,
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
    /// A server of revision 0 sends none of the fields below, and refuses the messages marked "Revision 1".
    /// Read the fields through the methods, which work with either revision.
    #[serde(default)]
    pub revision: u32,
    #[serde(default)]
    pub may_sit: Vec<Seat>,
    #[serde(default)]
    pub may_unseat: Vec<Seat>,
    pub played: Option<Seat>,
    /// From here on, revision 2. Whether the table is listed in the lobby.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub public: bool,
    /// Whether games at this table are rated.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rated: bool,
    /// Whether the viewer's rating depends on the game under way.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub at_stake: bool,
    /// Whether typed chat is kept from the viewer.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub phrases_only: bool,
    /// The id under which the game is kept, once it is decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<EventPlace>,
}

/// Where a table stands in a club's event.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventPlace {
    pub id: String,
    /// Both are numbered from 1.
    pub round: usize,
    pub table: usize,
    /// If so, `draw` has the commitment for the whole round, and no `hand` is sent.
    pub duplicate: bool,
    pub paused: bool,
    /// Whether the round has ended.
    pub closed: bool,
}

impl RoomView {
    /// The viewer's seat; none for a spectator.
    pub fn seat(&self) -> Option<Seat> {
        self.viewer()?.seat
    }

    pub fn viewer(&self) -> Option<&Member> {
        self.members.iter().find(|member| member.id == self.you)
    }

    /// The seats that the viewer may take now: empty ones, and those of people who left.
    pub fn open_seats(&self) -> Vec<Seat> {
        if self.revision > 0 {
            return self.may_sit.clone();
        }
        let may_move = self.table.as_ref().is_none_or(|table| {
            table.stage == Stage::Over || table.stage == Stage::Score && self.seat().is_none()
        });
        let is_empty = |seat| self.members.iter().all(|member| member.seat != Some(seat));
        self.settings.rules.seating().seats().filter(|&seat| may_move && is_empty(seat)).collect()
    }

    /// The other people's seats that the viewer, as host, may free now: all of them between games, and
    /// during a game those that a bot has taken over.
    pub fn freeable_seats(&self) -> Vec<Seat> {
        if self.revision > 0 {
            return self.may_unseat.clone();
        }
        let others = self.members.iter().filter(|member| member.id != self.you);
        others.filter_map(|member| member.seat).filter(|_| self.is_host_between_games()).collect()
    }

    /// The seat in which the viewer was dealt the game's latest hand. The game's result is theirs only
    /// if there is one. It can differ from [`RoomView::seat`], since seats change after a game.
    pub fn played_seat(&self) -> Option<Seat> {
        if self.revision > 0 { self.played } else { self.table.as_ref().and(self.seat()) }
    }

    pub fn is_duplicate(&self) -> bool {
        self.event.as_ref().is_some_and(|place| place.duplicate)
    }

    pub fn may_remove(&self) -> bool {
        self.revision > 0 && self.is_host_between_games()
    }

    pub fn may_reopen(&self) -> bool {
        self.may_remove() && self.table.is_some()
    }

    fn is_host_between_games(&self) -> bool {
        self.host == Some(self.you) && self.may_start
    }

    /// Whether every list has one value for each seat, and every seat named exists under the rules.
    pub(super) fn fits_seating(&self) -> bool {
        let players = self.settings.rules.seating().players();
        let offered = self.may_sit.iter().chain(&self.may_unseat).copied();
        let mut seats = self
            .members
            .iter()
            .filter_map(|member| member.seat)
            .chain(self.turn)
            .chain(self.played)
            .chain(offered);
        self.draw.pledges.as_slice().len() == players
            && seats.all(|seat| seat.index() < players)
            && self.table.as_ref().is_none_or(Snapshot::fits_seating)
    }
}
