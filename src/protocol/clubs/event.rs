use serde::{Deserialize, Serialize};

use super::standings::Standing;
use crate::{
    bots::Level,
    protocol::{
        api::{Participant, PlayerId},
        socket::{Digest, Speed},
    },
    rules::{BySide, Points, Rules, Seat, Seed, Suit, text_enum},
};

pub const MAX_CORRECTED_SCORE: Points = 20_000;

text_enum! {
    pub enum Partners { Rotating, Fixed }
}

/// This is a stored format too.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EventSettings {
    /// A request may leave them out, for the club's.
    pub rules: Option<Rules>,
    pub rounds: usize,
    /// In each round.
    pub hands: usize,
    pub partners: Partners,
    pub duplicate: bool,
    pub starts_at: Option<i64>,
    pub weekly: bool,
    /// The time zone whose clock a weekly event follows, such as `Europe/Riga`.
    pub zone: String,
    /// 0 for no clock.
    pub turn_seconds: u32,
    /// From the end of one round until the next opens by itself.
    pub break_seconds: u32,
    pub level: Level,
    pub speed: Speed,
}

impl Default for EventSettings {
    fn default() -> EventSettings {
        EventSettings {
            rules: None,
            rounds: 4,
            hands: 4,
            partners: Partners::Rotating,
            duplicate: false,
            starts_at: None,
            weekly: false,
            zone: "UTC".into(),
            turn_seconds: 60,
            break_seconds: 60,
            level: Level::Normal,
            speed: Speed::Normal,
        }
    }
}

impl EventSettings {
    pub fn rules(&self) -> Rules {
        self.rules.unwrap_or_default()
    }

    pub fn has_partners(&self) -> bool {
        self.rules().seating().partner(Seat::FIRST).is_some()
    }

    pub fn has_fixed_partners(&self) -> bool {
        self.partners == Partners::Fixed && self.has_partners()
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct EventView {
    pub id: String,
    pub club: String,
    pub club_name: String,
    pub settings: EventSettings,
    /// Whether the caller is one.
    pub organiser: bool,
    /// Counts its changes.
    pub revision: i64,
    pub now: i64,
    pub started_at: Option<i64>,
    pub finished: bool,
    pub paused: bool,
    /// How many rounds have opened.
    pub round: usize,
    pub under_way: bool,
    /// When the next round opens by itself, if nothing changes.
    pub next_round_at: Option<i64>,
    /// The club's members.
    pub people: Vec<Entrant>,
    /// Those of the latest round.
    pub tables: Vec<EventTable>,
    /// The code of the table that waits for the caller.
    pub seat: Option<String>,
    pub standings: Vec<Standing>,
    /// The games of the rounds that have ended.
    pub games: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Entrant {
    pub player: Participant,
    pub here: bool,
    pub checked_in: bool,
    pub partner: Option<PlayerId>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct EventTable {
    pub code: String,
    pub players: Vec<PlayerId>,
    /// None for a bot's.
    pub seats: Vec<Option<PlayerId>>,
    /// The players who are not connected.
    pub away: Vec<PlayerId>,
    /// Those who have lost their seat here. In this round they can return only to it.
    pub former: Vec<(Seat, PlayerId)>,
    pub started: bool,
    pub over: bool,
    pub hands_played: usize,
}

/// A round that has ended.
#[derive(Debug, Serialize, Deserialize)]
pub struct RoundView {
    pub settings: EventSettings,
    pub organiser: bool,
    /// Of a duplicate round.
    pub seed: Option<Seed>,
    pub commitment: Option<Digest>,
    /// The people's tables, then any of bots alone.
    pub tables: Vec<TableResults>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TableResults {
    /// The level of a table of bots alone.
    pub bots: Option<Level>,
    pub seats: Vec<Participant>,
    pub game: Option<String>,
    /// One for each hand of the round.
    pub hands: Vec<HandResult>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct HandResult {
    /// None if the round ended first.
    pub played: Option<PlayedHand>,
    pub correction: Option<Correction>,
    /// Who made the correction.
    pub corrector: Option<Participant>,
    /// By side, in a duplicate round.
    pub matchpoints: Option<Vec<Matchpoints>>,
}

impl HandResult {
    pub fn score(&self) -> Option<BySide<Points>> {
        self.correction.as_ref().map(|it| it.score).or(self.played.as_ref().map(|hand| hand.score))
    }
}

/// This is a stored format too.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PlayedHand {
    /// Its place in the game's record, where void hands count.
    pub index: usize,
    pub declarer: Seat,
    pub bid: Points,
    pub trump: Option<Suit>,
    pub score: BySide<Points>,
    /// By seat, the player for whom it counts.
    pub players: Vec<Option<PlayerId>>,
}

/// This is a stored format too.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    pub score: BySide<Points>,
    pub by: PlayerId,
    pub at: i64,
}

/// Two for each result beaten, and one for each equalled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Matchpoints {
    pub won: u32,
    /// The most that could be won.
    pub top: u32,
}

/// A member may check in, check out and choose a partner for themselves. The rest is an organiser's.
/// Rounds, tables and hands are numbered from 1, and seats from 0.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "kebab-case")]
pub enum EventChange {
    CheckIn(PlayerId),
    CheckOut(PlayerId),
    Pair {
        player: PlayerId,
        partner: Option<PlayerId>,
    },
    /// Once it has started, only the number of rounds, the break and `weekly` may change.
    Configure(Box<EventSettings>),
    /// Opens this round, if it is the next and none is under way.
    OpenRound(usize),
    EndRound(usize),
    Pause(bool),
    /// With no player, a bot takes the seat.
    Seat {
        round: usize,
        table: usize,
        seat: Seat,
        player: Option<PlayerId>,
    },
    /// With no score, the correction is withdrawn.
    Correct {
        round: usize,
        table: usize,
        hand: usize,
        score: Option<BySide<Points>>,
    },
    /// Ends the event now. A weekly one is followed by next week's.
    Finish,
    /// Removes an event that has not started, and any that would follow it.
    Cancel,
}
