use serde::{Deserialize, Serialize};

use super::event::EventSettings;
use crate::{
    protocol::api::{Participant, PlayerId},
    rules::Rules,
};

pub const MAX_CLUB_NAME_CHARS: usize = 60;

#[derive(Debug, Serialize, Deserialize)]
pub struct NewClub {
    pub name: String,
    #[serde(default)]
    pub rules: Rules,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Created {
    pub id: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ClubList {
    pub clubs: Vec<ClubSummary>,
}

/// All that the holder of a club's link learns before joining.
#[derive(Debug, Serialize, Deserialize)]
pub struct ClubSummary {
    /// Only for a member.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub name: String,
    pub members: i64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ClubMember {
    pub player: Participant,
    pub organiser: bool,
    /// Whether they have had the club open in the last minute or so.
    pub here: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Club {
    pub id: String,
    pub name: String,
    /// What admits a new member. It is the id, until it is replaced.
    pub link: String,
    pub rules: Rules,
    /// Whether the caller is one.
    pub organiser: bool,
    pub members: Vec<ClubMember>,
    pub tables: Vec<ClubTable>,
    /// Those that are not finished, soonest first.
    pub events: Vec<EventSummary>,
    /// The latest finished ones, newest first.
    pub past: Vec<EventSummary>,
    /// The current season's number, from 1.
    pub season: i64,
    pub now: i64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ClubTable {
    pub code: String,
    pub playing: bool,
    pub players: Vec<Participant>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct EventSummary {
    pub id: String,
    pub settings: EventSettings,
    /// When its first round opened.
    pub started_at: Option<i64>,
    /// Who has checked in; once it is finished, who has won.
    pub players: Vec<PlayerId>,
}

/// Only an organiser may make one, except that anyone may remove themselves or add a table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "kebab-case")]
pub enum ClubChange {
    Rename(String),
    Rules(Box<Rules>),
    /// Stops the link with this value from working, and makes another.
    ReplaceLink(String),
    /// Starts the season of this number, if it is the next.
    StartSeason(i64),
    Promote(PlayerId),
    Demote(PlayerId),
    /// Makes this member an organiser in the caller's place.
    HandOver(PlayerId),
    Remove(PlayerId),
    /// Lists a table at which the caller sits.
    AddTable(String),
}
