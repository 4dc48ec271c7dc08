//! The JSON of the routes under `api/`, which `docs/players.md` describes. Fields are only added.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::{Points, Record, Rules, text_enum};

/// 128 random bits, in hexadecimal. It is public; the player's key is the secret.
pub type PlayerId = String;

/// A picture is a number below this.
pub const PICTURES: u8 = 24;
/// What a game shows in place of a player who has been deleted.
const FORMER_PLAYER: &str = "a former player";

text_enum! {
    /// Why a request is refused.
    pub enum Reason { BadRequest, BadKey, Banned, NotYours, NotFound, NotNow, TooLarge, TooFast, TooMany, Storage }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Failure {
    pub error: ErrorBody,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ErrorBody {
    pub reason: Reason,
    pub message: String,
}

/// What a player can change. A new player needs only the name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerChange {
    pub name: Option<String>,
    pub picture: Option<u8>,
    pub free_chat: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Credentials {
    pub id: PlayerId,
    pub key: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub rating: i64,
    pub games: i64,
    pub provisional: bool,
}

/// Someone as a list shows them. A guest has only a name, and a bot not even that.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Participant {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<PlayerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Rating>,
    /// Whether they have been deleted since.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub former: bool,
    /// In a rated game, why its result was not theirs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missed: Option<Missed>,
}

impl Participant {
    /// Stands for a player who has been deleted.
    pub fn former() -> Participant {
        Participant { name: FORMER_PLAYER.into(), former: true, ..Participant::default() }
    }
}

text_enum! {
    /// `Left` counts as a loss, and `Start` as no rated game.
    pub enum Missed { Start, Left }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    pub picture: u8,
    /// By preset.
    pub ratings: BTreeMap<String, Rating>,
    /// By preset, the latest ratings, oldest first, each with its time.
    pub rating_history: BTreeMap<String, Vec<(i64, i64)>>,
    pub games: i64,
    pub wins: i64,
    pub bids: i64,
    pub bids_made: i64,
    /// How many different players they have finished a game with.
    pub met: i64,
    pub best_melds: Vec<BestMeld>,
    /// The most frequent first.
    pub partners: Vec<Partner>,
    /// Only for the player themselves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own: Option<OwnProfile>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BestMeld {
    pub points: i64,
    pub game: String,
    pub played_at: i64,
    /// As in a [`GameSummary`].
    #[serde(default)]
    pub rules: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Partner {
    pub player: Participant,
    pub games: i64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct OwnProfile {
    pub free_chat: bool,
    pub muted: Vec<Participant>,
    pub blocked: Vec<Participant>,
    /// Those they have lately played with, who can be invited.
    pub recent: Vec<Participant>,
}

text_enum! {
    /// How a player keeps another away. The names are those of the routes, and are stored.
    pub enum Relation { Mutes, Blocks }
}

/// The tables that wait for a player.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Waiting {
    /// The codes of the tables at which they have a seat.
    pub seats: Vec<String>,
    pub invitations: Vec<Invitation>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Invitation {
    pub table: String,
    /// The inviter's name. A request leaves it out.
    #[serde(default)]
    pub from: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GameSummary {
    pub id: String,
    /// In milliseconds since 1970.
    pub played_at: i64,
    /// A preset, and any options that differ from it.
    pub rules: String,
    pub public: bool,
    pub rated: bool,
    pub seats: Vec<Participant>,
    pub totals: Vec<Points>,
    /// None for an event's game that was tied, or cut short.
    pub winner: Option<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct History {
    pub games: Vec<GameSummary>,
    /// Pass it as `?next=` for the following page.
    pub next: Option<String>,
}

text_enum! {
    pub enum TableStage { Lobby, Playing, Over }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PublicTable {
    pub code: String,
    pub rules: Rules,
    pub stage: TableStage,
    pub quick: bool,
    pub rated: bool,
    /// By seat; none for an empty seat or a bot's.
    pub players: Vec<Option<Participant>>,
    pub totals: Vec<Points>,
    /// The connected people who have a seat, or wait for one.
    pub people: usize,
    /// The open seats that nobody waits for.
    pub free_seats: usize,
}

/// `T` is a [`PublicTable`], or JSON that may be of a later release's.
#[derive(Debug, Serialize, Deserialize)]
pub struct Tables<T> {
    pub online: i64,
    pub tables: Vec<T>,
}

text_enum! {
    pub enum Period { Month, AllTime }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Leaderboard {
    pub leaders: Vec<Leader>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Leader {
    pub player: Participant,
    /// The rating points won this month.
    pub gain: i64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct DailyEntry {
    pub record: Record,
}

/// Where a player's first result of a day stands.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct DailyStanding {
    pub lead: i64,
    /// Equal leads share a place.
    pub place: i64,
    pub players: i64,
}

/// Of a player's name, or of a line of chat at a table.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub player: Option<PlayerId>,
    pub table: Option<String>,
    pub line: Option<String>,
}

/// The seed of the deal of this day, counted from 1970.
pub fn daily_seed(day: u32) -> u64 {
    1_000_000_000 + u64::from(day)
}
