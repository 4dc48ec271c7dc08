//! Opening a link or a file, and naming what is wrong with one.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde_json::Value;

use super::study::Study;
use crate::{
    coach::link::{LinkError, SharedHand},
    rules::{ByTeam, Game, MAX_RECORD_BYTES, Record, RecordError, Seat, decode_text},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trouble {
    /// The message `trouble.` and this word names the cause.
    pub cause: &'static str,
    pub numbers: Vec<u64>,
    /// The record reader's own words, which are English.
    pub detail: Option<String>,
}

impl Trouble {
    pub fn new(cause: &'static str) -> Trouble {
        Trouble { cause, numbers: Vec::new(), detail: None }
    }
}

pub fn link(fragment: &str) -> Result<Study, Trouble> {
    match fragment.split_once('=') {
        Some(("hand", packed)) => match SharedHand::unpack(packed) {
            Ok(shared) => {
                Study::new(shared.record(), shared.totals, shared.seat).ok_or(Trouble::new("no-hands"))
            }
            Err(LinkError::CutShort) => Err(Trouble::new("link-cut")),
            Err(LinkError::Altered) => Err(Trouble::new("link-altered")),
            Err(LinkError::Newer(version)) => {
                Err(Trouble { numbers: vec![version.into()], ..Trouble::new("newer") })
            }
        },
        Some(("record", text)) => {
            // Whole groups of four characters can be read wherever the link was cut.
            let whole_groups = &text.as_bytes()[..text.len() / 4 * 4];
            let bytes = URL_SAFE_NO_PAD.decode(text).or_else(|_| URL_SAFE_NO_PAD.decode(whole_groups));
            file(&bytes.map_err(|_| Trouble::new("link-altered"))?).map_err(|trouble| match trouble.cause {
                "empty" | "file-cut" => Trouble::new("link-cut"),
                "not-text" | "not-json" => Trouble::new("link-altered"),
                _ => trouble,
            })
        }
        _ => Err(Trouble::new("link-unknown")),
    }
}

pub fn file(bytes: &[u8]) -> Result<Study, Trouble> {
    let record = Record::read(bytes).and_then(|record| Game::replay(&record).map(|_| record));
    let record = record.map_err(|error| diagnose(bytes, error))?;
    Study::new(record, ByTeam::default(), Seat::ALL[0]).ok_or(Trouble::new("no-hands"))
}

/// Sorts a refusal into the causes that have words in every language.
fn diagnose(bytes: &[u8], error: RecordError) -> Trouble {
    if bytes.len() > MAX_RECORD_BYTES {
        return Trouble::new("too-large");
    }
    let Some(text) = decode_text(bytes) else { return Trouble::new("not-text") };
    let place = [error.hand, error.action].into_iter().flatten().map(|index| index as u64 + 1).collect();
    let detailed = |cause, numbers| Trouble { cause, numbers, detail: Some(error.message.clone()) };
    let json = match serde_json::from_str::<Value>(&text) {
        Ok(json) => json,
        Err(_) if text.trim().is_empty() => return Trouble::new("empty"),
        Err(why) if why.is_eof() => return Trouble::new("file-cut"),
        Err(why) => return detailed("not-json", vec![why.line() as u64]),
    };
    let is_record =
        json["format"].as_str().is_some_and(|name| name.trim().eq_ignore_ascii_case("pinochle-record"));
    match (error.hand, error.action, json["version"].as_u64()) {
        (Some(_), Some(_), _) => detailed("bad-action", place),
        (Some(_), None, _) => detailed("bad-hand", place),
        _ if !is_record => Trouble::new("not-record"),
        (.., Some(version @ 2..)) => Trouble { numbers: vec![version], ..Trouble::new("newer") },
        _ => detailed("bad-heading", place),
    }
}
