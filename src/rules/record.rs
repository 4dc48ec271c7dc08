//! The game record: one JSON format for saves, the server's store, replays and tests.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser::SerializeStruct};
use serde_json::Value;

use super::{Action, BySeat, Cards, Rules, Seat, decode_text, text::plain};

const FORMAT: &str = "pinochle-record";
const VERSION: u64 = 1;
pub const MAX_RECORD_BYTES: usize = 1 << 20;

/// Well-formed deals and actions. [`Game::replay`](super::Game::replay) checks that they are legal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub rules: Rules,
    pub hands: Vec<HandRecord>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct HandRecord {
    pub dealer: Seat,
    pub deal: BySeat<Cards>,
    pub actions: Vec<Action>,
}

/// What is wrong with a record, and where. Indexes count from 0.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
pub struct RecordError {
    pub hand: Option<usize>,
    pub action: Option<usize>,
    pub message: String,
}

impl RecordError {
    pub fn new(message: impl Into<String>) -> RecordError {
        RecordError { hand: None, action: None, message: message.into() }
    }

    pub(super) fn in_hand(hand: usize, message: String) -> RecordError {
        RecordError { hand: Some(hand), action: None, message }
    }

    pub(super) fn in_action(hand: usize, action: usize, message: String) -> RecordError {
        RecordError { hand: Some(hand), action: Some(action), message }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.hand, self.action) {
            (Some(hand), Some(action)) => {
                write!(f, "hand {}, action {}: {}", hand + 1, action + 1, self.message)
            }
            (Some(hand), None) => write!(f, "hand {}: {}", hand + 1, self.message),
            _ => f.write_str(&self.message),
        }
    }
}

impl Record {
    /// Reads a file as people save and type it.
    pub fn read(bytes: &[u8]) -> Result<Record, RecordError> {
        if bytes.len() > MAX_RECORD_BYTES {
            return Err(RecordError::new("the file is over 1 MiB, too large for a game record"));
        }
        let text =
            decode_text(bytes).ok_or_else(|| RecordError::new("the file is not text in UTF-8 or UTF-16"))?;
        if text.trim().is_empty() {
            return Err(RecordError::new("the file is empty"));
        }
        let json = serde_json::from_str(&text)
            .map_err(|why| RecordError::new(format!("not one JSON record: {why}")))?;
        Record::from_json(&json)
    }

    fn from_json(json: &Value) -> Result<Record, RecordError> {
        if !json["format"].as_str().is_some_and(|format| format.trim().eq_ignore_ascii_case(FORMAT)) {
            return Err(RecordError::new(format!("not a game record: \"format\" must be \"{FORMAT}\"")));
        }
        match plain(&json["version"]).parse().ok() {
            Some(VERSION) => {}
            Some(newer) if newer > VERSION => {
                return Err(RecordError::new(format!(
                    "version {newer} is newer than this program, which reads version {VERSION}"
                )));
            }
            _ => return Err(RecordError::new(format!("\"version\" must be the number {VERSION}"))),
        }
        let rules = Rules::from_json(&json["rules"]).map_err(|why| RecordError::new(why.to_string()))?;
        let hands = json["hands"].as_array().ok_or_else(|| RecordError::new("\"hands\" must be a list"))?;
        let mut record = Record { rules, hands: Vec::new() };
        for hand in hands {
            if let Err(unreadable) = record.read_hand(hand) {
                // An illegal move before the unreadable one is the first fault.
                return Err(super::Game::replay(&record).err().unwrap_or(unreadable));
            }
        }
        Ok(record)
    }

    /// Adds a hand, or as much of it as can be read.
    fn read_hand(&mut self, json: &Value) -> Result<(), RecordError> {
        let index = self.hands.len();
        let bad = |message: &str| RecordError::in_hand(index, message.into());
        let dealer = plain(&json["dealer"]).parse().ok().and_then(|seat: u8| Seat::try_from(seat).ok());
        let dealer = dealer.ok_or_else(|| bad("\"dealer\" must be 0, 1, 2 or 3"))?;
        let mut deal = BySeat::default();
        for seat in Seat::ALL {
            let hands = json["deal"].as_array().filter(|hands| hands.len() == 4);
            let cards = hands.and_then(|hands| hands[seat.index()].as_str());
            let cards = cards.ok_or_else(|| bad("\"deal\" must be a list of four strings of cards"))?;
            deal[seat] = cards.parse().map_err(|why| bad(&format!("seat {seat}: {why}")))?;
        }
        let actions = json["actions"].as_array().ok_or_else(|| bad("\"actions\" must be a list"))?;
        let hand = self.hands.push_mut(HandRecord { dealer, deal, actions: Vec::new() });
        for (number, action) in actions.iter().enumerate() {
            let bad = |message| RecordError::in_action(index, number, message);
            let text = action.as_str().ok_or_else(|| bad("an action must be a string".into()))?;
            hand.actions.push(text.parse().map_err(|why: super::ParseError| bad(why.to_string()))?);
        }
        Ok(())
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Record", 4)?;
        record.serialize_field("format", FORMAT)?;
        record.serialize_field("version", &VERSION)?;
        record.serialize_field("rules", &self.rules)?;
        record.serialize_field("hands", &self.hands)?;
        record.end()
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Record, D::Error> {
        Record::from_json(&Value::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
