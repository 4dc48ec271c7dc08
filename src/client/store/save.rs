use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::{Deserialize, Serialize};

use super::{
    envelope::{DecodeError, Stored, decode, encode},
    finished::Finished,
    storage::Store,
};
use crate::{
    bots::Level,
    rules::{Game, HandRecord, Record, Seed},
    table::{Millis, Timing},
};

/// What kind of game a save holds. Its id tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Game,
    /// A game that goes on from some other game's position, and that the statistics leave out.
    Practice,
    /// The guided first hand. It and those below are single hands, with no clock.
    Lesson,
    /// The deal of this day, counted from 1970.
    Daily(u32),
    /// A scene of the course, or a puzzle. The tab keeps which.
    Exercise,
}

const PRACTICE: &str = "practice-";
const EXERCISE: &str = "exercise-";

impl Mode {
    pub fn of(id: &str) -> Mode {
        match id.strip_prefix("daily-").and_then(|day| day.parse().ok()) {
            Some(day) => Mode::Daily(day),
            None if id == "lesson" => Mode::Lesson,
            None if id.starts_with(PRACTICE) => Mode::Practice,
            None if id.starts_with(EXERCISE) => Mode::Exercise,
            None => Mode::Game,
        }
    }

    /// The id for a new save. None if it has to be random, and there is no `random` value.
    pub fn new_id(self, random: Option<Seed>) -> Option<String> {
        let random = || random.map(|seed| seed.to_string()[..12].to_owned());
        match self {
            Mode::Game => random(),
            Mode::Practice => Some(format!("{PRACTICE}{}", random()?)),
            Mode::Exercise => Some(format!("{EXERCISE}{}", random()?)),
            Mode::Lesson => Some("lesson".into()),
            Mode::Daily(day) => Some(format!("daily-{day}")),
        }
    }

    pub fn is_single_hand(self) -> bool {
        matches!(self, Mode::Lesson | Mode::Daily(_) | Mode::Exercise)
    }

    /// Far from the small numbers that people pick as seeds.
    pub fn daily_seed(day: u32) -> u64 {
        crate::protocol::api::daily_seed(day)
    }
}

/// A solo game: its record, and what is not the game itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Save {
    pub id: String,
    pub saved_at: Millis,
    /// Rises with every move and every undo, to at least the date. So later play has the higher revision,
    /// on another device too.
    #[serde(default)]
    pub revision: u64,
    /// The player's name; the bots' come from the language.
    pub name: String,
    pub level: Level,
    pub seed: Seed,
    /// The time that was left for the decision under way.
    pub clock: Option<Millis>,
    /// None follows the settings.
    pub timing: Option<SavedTiming>,
    /// Whether the player has read the meld or the score at which the record ends.
    #[serde(default)]
    pub is_read: bool,
    #[serde(rename = "marks")]
    pub assists: Assists,
    pub record: Record,
}

/// A game's own clock. Like a setting, it gives way when the address says something new.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedTiming {
    pub value: Timing,
    /// What the address said of the clock.
    pub over: String,
}

/// What made the game easier.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Assists {
    pub hints: bool,
    pub undo: bool,
    /// A bot moved for the player, whose time had run out.
    pub autoplay: bool,
    /// The rule of thumb moved for a stronger bot, whose worker was down.
    #[serde(default)]
    pub weaker_bots: bool,
}

impl Save {
    pub fn new(id: String, record: Record, level: Level, seed: Seed, date: Millis) -> Save {
        let (name, assists) = (String::new(), Assists::default());
        Save {
            id,
            saved_at: date,
            revision: date,
            name,
            level,
            seed,
            clock: None,
            timing: None,
            is_read: false,
            assists,
            record,
        }
    }

    pub fn mode(&self) -> Mode {
        Mode::of(&self.id)
    }

    pub fn game(&self) -> Result<Game, DecodeError> {
        Game::replay(&self.record)?.ok_or_else(|| DecodeError::Damaged("it has no hand".into()))
    }

    /// Saves without a revision are ordered by how far they have come.
    fn age_order(&self) -> (u64, usize, usize) {
        (
            self.revision,
            self.record.hands.len(),
            self.record.hands.last().map_or(0, |hand| hand.actions.len()),
        )
    }

    /// Whether all of this save's moves are in the other one.
    fn leads_to(&self, other: &Save) -> bool {
        let is_in = |(own, theirs): (&HandRecord, &HandRecord)| {
            own.deal == theirs.deal && theirs.actions.starts_with(&own.actions)
        };
        self.record.hands.len() <= other.record.hands.len()
            && self.record.hands.iter().zip(&other.record.hands).all(is_in)
    }

    /// Stores a save from elsewhere under `table|id`, unless later play is stored or the game has been finished.
    /// Returns false if storage refused it.
    pub fn merge_into(&self, store: &mut Store, name: &str) -> bool {
        let stored = store.read::<Save>(name);
        let is_over = self.game().is_ok_and(|game| game.winner().is_some());
        if stored.as_ref().is_some_and(|stored| stored.age_order() >= self.age_order())
            || !is_over && Finished::includes(store, &self.id)
        {
            return true;
        }
        // The game was played on in two places. The earlier play is kept as a game of its own.
        let branch = stored.filter(|stored| !stored.leads_to(self) && !stored.mode().is_single_hand());
        branch.is_none_or(|stored| {
            let id = format!("{PRACTICE}{}-{}", stored.id, stored.revision);
            store.write(&format!("{}{id}", name.trim_end_matches(&stored.id)), &Save { id, ..stored })
        }) && store.write(name, self)
    }

    /// The part of an address that opens this game in another tab.
    pub fn to_fragment(&self) -> String {
        format!("#save={}", BASE64_URL_SAFE_NO_PAD.encode(encode(self)))
    }

    /// None if the fragment is not of a save.
    pub fn from_fragment(fragment: &str) -> Option<Result<Save, DecodeError>> {
        let read = |text| decode(str::from_utf8(&BASE64_URL_SAFE_NO_PAD.decode(text)?)?);
        fragment.strip_prefix("save=").map(read)
    }
}

impl Stored for Save {
    const KIND: &str = "save";

    fn check(&self) -> Result<(), DecodeError> {
        self.game().map(drop)
    }
}
