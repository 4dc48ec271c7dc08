use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::{Deserialize, Serialize};

use super::{
    envelope::{DecodeError, Stored, decode, encode},
    storage::Store,
};
use crate::{
    bots::Level,
    rules::{Game, Record, Seed},
    table::Millis,
};

/// A solo game: its record, and what is not the game itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Save {
    /// Tells this game from every other.
    pub id: String,
    pub saved_at: Millis,
    /// The player's name; the bots' come from the language.
    pub name: String,
    pub level: Level,
    pub seed: Seed,
    /// The time that was left for the decision under way.
    pub clock: Option<Millis>,
    #[serde(rename = "marks")]
    pub assists: Assists,
    pub record: Record,
}

/// The help that the player had.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Assists {
    pub hints: bool,
    pub undo: bool,
    /// A bot moved for the player, whose time had run out.
    pub autoplay: bool,
}

impl Save {
    /// None where the browser gives no random numbers.
    pub fn new_id() -> Option<String> {
        Some(Seed::random().ok()?.to_string().chars().take(12).collect())
    }

    fn progress(&self) -> (usize, usize) {
        (self.record.hands.len(), self.record.hands.last().map_or(0, |hand| hand.actions.len()))
    }

    /// Whether every player has had a turn.
    pub fn is_begun(&self) -> bool {
        self.progress() >= (1, self.record.rules.seating().players())
    }

    pub fn game(&self) -> Result<Game, DecodeError> {
        Game::replay(&self.record)?.ok_or_else(|| DecodeError::Damaged("it has no hand".into()))
    }

    /// Stores a save from elsewhere, unless the stored one has come as far. Returns false if storage refused it.
    pub fn merge_into(&self, store: &mut Store, name: &str) -> bool {
        store.read::<Save>(name).is_some_and(|stored| stored.progress() >= self.progress())
            || store.write(name, self)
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
