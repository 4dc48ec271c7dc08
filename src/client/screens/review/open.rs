//! Opening a link or a file for review.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use super::session::ReviewSession;
use crate::{
    formats::link::{LinkError, SharedHand},
    protocol::{self, api::Participant},
    rules::{Game, Record, RecordError, RecordErrorKind, Seat, Standing},
    ui::review::OpenError,
};

/// What a server adds to the record of a game that it keeps.
#[derive(serde::Deserialize)]
struct Players {
    seats: Vec<Participant>,
}

pub fn fragment(record: &Record) -> String {
    format!("record={}", BASE64_URL_SAFE_NO_PAD.encode(record.to_json()))
}

pub fn link(fragment: &str) -> Result<ReviewSession, OpenError> {
    match fragment.split_once('=') {
        Some(("hand", text)) => match SharedHand::decode(text) {
            Ok(shared) => {
                ReviewSession::new(shared.record(), shared.standing, shared.seat).ok_or(OpenError::NoHands)
            }
            Err(LinkError::CutShort) => Err(OpenError::LinkCut),
            Err(LinkError::Altered) => Err(OpenError::LinkAltered),
            Err(LinkError::Newer(version)) => Err(OpenError::LinkNewer(version.into())),
        },
        Some(("record", text)) => {
            // A link in a message often takes the sentence's last sign with it.
            let text = text.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '=']);
            // Whole groups of four characters can be read wherever the link was cut.
            let whole_groups = &text.as_bytes()[..text.len() / 4 * 4];
            let bytes =
                BASE64_URL_SAFE_NO_PAD.decode(text).or_else(|_| BASE64_URL_SAFE_NO_PAD.decode(whole_groups));
            let bytes = bytes.or(Err(OpenError::LinkAltered))?;
            file(&String::from_utf8_lossy(&bytes)).map_err(|error| match error {
                OpenError::Record(RecordErrorKind::Empty | RecordErrorKind::Truncated { .. }, ..) => {
                    OpenError::LinkCut
                }
                OpenError::Record(RecordErrorKind::NewerVersion(version), ..) => {
                    OpenError::LinkNewer(version)
                }
                // The game writes only legal records into links.
                OpenError::Record(..) => OpenError::LinkAltered,
                error => error,
            })
        }
        _ => Err(OpenError::LinkUnknown),
    }
}

pub fn file(text: &str) -> Result<ReviewSession, OpenError> {
    let record = Record::from_json(text).and_then(|record| Game::replay(&record).map(|_| record));
    let record =
        record.map_err(|RecordError { kind, hand, action }| OpenError::Record(kind, hand, action))?;
    let standing = Standing::start(&record.rules);
    let mut session = ReviewSession::new(record, standing, Seat::FIRST).ok_or(OpenError::NoHands)?;
    session.players = protocol::from_json::<Players>(text).map(|game| game.seats).unwrap_or_default();
    Ok(session)
}
