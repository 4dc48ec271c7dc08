//! An event's state. This is a stored format: add to it, and change nothing.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use crate::{
    bots::Level,
    protocol::{
        api::{Participant, PlayerId},
        clubs::{ClubMember, Correction, EventSettings, PlayedHand},
        socket::{Digest, Speed, TableSettings},
    },
    rules::{Seat, Seed},
    server::room::{Assignment, Plan, Report},
    table::OnTimeout,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub id: String,
    pub club: String,
    /// Counts its changes.
    pub revision: i64,
    pub settings: EventSettings,
    /// Everyone who has ever checked in or been chosen as a partner, in that order.
    pub entrants: Vec<Entrant>,
    pub rounds: Vec<Round>,
    pub started_at: Option<i64>,
    /// When it was made, a round last opened or ended, or a pause ended.
    pub since: i64,
    pub is_paused: bool,
    pub is_finished: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub id: PlayerId,
    pub is_in: bool,
    pub partner: Option<PlayerId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// The secret of a duplicate round's deals.
    pub seed: Option<Seed>,
    pub is_closed: bool,
    /// The people's tables, then those of bots alone.
    pub tables: Vec<RoundTable>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RoundTable {
    pub code: String,
    /// The level of a table of bots alone.
    pub bots: Option<Level>,
    pub seats: Vec<Option<PlayerId>>,
    /// Those who had a seat here earlier in the round.
    pub former: Vec<(Seat, PlayerId)>,
    /// None until the round has ended; for bots alone, until they have finished too.
    pub hands: Option<Vec<PlayedHand>>,
    /// By the hand's number, from 0.
    pub corrections: BTreeMap<usize, Correction>,
}

/// What an event needs to know of the world around it.
pub struct Facts {
    pub now: i64,
    pub members: Vec<ClubMember>,
    /// Those who have played in the event and are no longer members, unless they have been deleted.
    pub others: Vec<Participant>,
    /// By table code.
    pub reports: HashMap<String, Report>,
    /// The source of new tables' codes, seats and deals.
    pub entropy: Seed,
}

impl Facts {
    pub fn member(&self, id: &str) -> Option<&ClubMember> {
        self.members.iter().find(|member| member.player.id.as_deref() == Some(id))
    }

    pub fn is_here(&self, id: &str) -> bool {
        self.member(id).is_some_and(|member| member.here)
    }

    pub fn player(&self, id: &str) -> Participant {
        let mut known = self.members.iter().map(|member| &member.player).chain(&self.others);
        known.find(|player| player.id.as_deref() == Some(id)).cloned().unwrap_or_else(Participant::former)
    }

    pub fn is_over(&self, table: &RoundTable) -> bool {
        table.hands.is_some() || self.reports.get(&table.code).is_some_and(|report| report.is_over)
    }
}

impl Round {
    pub fn of_people(&self) -> impl Iterator<Item = &RoundTable> {
        self.tables.iter().filter(|table| table.bots.is_none())
    }
}

impl RoundTable {
    pub fn seats_player(&self, id: &str) -> bool {
        self.seats.iter().flatten().any(|seated| seated == id)
    }
}

impl Event {
    pub fn new(id: String, club: String, settings: EventSettings, now: i64) -> Event {
        Event {
            id,
            club,
            revision: 0,
            settings,
            entrants: Vec::new(),
            rounds: Vec::new(),
            started_at: None,
            since: now,
            is_paused: false,
            is_finished: false,
        }
    }

    pub fn open_round(&self) -> Option<&Round> {
        self.rounds.last().filter(|round| !round.is_closed)
    }

    pub fn entrant(&self, id: &str) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| entrant.id == id)
    }

    pub fn checked_in(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(|entrant| entrant.is_in)
    }

    /// Every table of every round, with what it has to do.
    pub fn tables(&self) -> impl Iterator<Item = (&RoundTable, Assignment)> {
        (1..).zip(&self.rounds).flat_map(move |(number, round)| {
            (1..).zip(&round.tables).map(move |(table_number, table)| {
                let is_reference = table.bots.is_some();
                let plan = Plan {
                    seats: table.seats.clone(),
                    is_paused: self.is_paused && !round.is_closed && !is_reference,
                    is_closed: round.is_closed && !is_reference,
                };
                let (event, seed, revision) = (self.id.clone(), round.seed, self.revision);
                (
                    table,
                    Assignment {
                        event,
                        round: number,
                        table: table_number,
                        seed,
                        is_reference,
                        revision,
                        plan,
                    },
                )
            })
        })
    }

    pub fn table_settings(&self, table: &RoundTable) -> TableSettings {
        let EventSettings { hands, turn_seconds, level, speed, .. } = self.settings;
        let mut rules = self.settings.rules();
        rules.hands.0 = Some(hands as _);
        let (level, speed) = table.bots.map_or((level, speed), |level| (level, Speed::Instant));
        TableSettings { rules, turn_seconds, on_timeout: OnTimeout::Autoplay, level, speed }
    }

    /// The id under which a table's game is kept, once it has a result with a hand in it.
    pub fn game_id(&self, table: &RoundTable) -> Option<String> {
        table.hands.as_ref().filter(|hands| !hands.is_empty())?;
        Some(Digest::of(format!("pinochle game {} {}", self.id, table.code)).to_id())
    }
}
