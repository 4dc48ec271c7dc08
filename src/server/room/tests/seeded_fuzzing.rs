//! Runs the fuzz targets on seeded inputs.

use rand_chacha::ChaCha20Rng;

use super::fuzzing;
use crate::rules::{Record, Seed, below};

const CLIENT_MESSAGES: &str = include_str!("../../../../tests/data/server-requests-v1.jsonl");
const SERVER_MESSAGES: &str = include_str!("../../../../tests/data/server-notices-v1.jsonl");
const RECORDS: &str = include_str!("../../../../tests/data/house-rules.jsonl");

fn pick<'a>(choices: &[&'a str], rng: &mut ChaCha20Rng) -> &'a str {
    choices[below(rng, choices.len())]
}

/// Usually replaces a word with an edge case, which keeps the JSON valid. Sometimes damages the bytes.
fn mutate(text: &str, rng: &mut ChaCha20Rng) -> Vec<u8> {
    let words = "0 1 3 -1 9990 4294967295 2147483647 1e99 null true [] {} AS 9H give pass timeout я \\ud800";
    let mut bytes = text.as_bytes().to_vec();
    let at = below(rng, bytes.len());
    let is_separator = |byte: &u8| !byte.is_ascii_alphanumeric();
    let start = bytes[..at].iter().rposition(is_separator).map_or(0, |before| before + 1);
    let end = bytes[at..].iter().position(is_separator).map_or(bytes.len(), |length| at + length);
    match below(rng, 8) {
        0 => bytes.truncate(at),
        1 => bytes[at] = below(rng, 256) as u8,
        2 => drop(bytes.drain(start..end)),
        _ => drop(bytes.splice(start..end, pick(&words.split(' ').collect::<Vec<_>>(), rng).bytes())),
    }
    bytes
}

#[test]
fn no_messages_or_failures_break_a_table() {
    let (from_client, from_server): (Vec<_>, Vec<_>) =
        (CLIENT_MESSAGES.lines().collect(), SERVER_MESSAGES.lines().collect());
    let events: Vec<_> =
        r#"j j j j w d q z f k t t p p p p p p "start" "start" "rematch" "reopen""#.split(' ').collect();
    let mut played = 0;
    for seed in 0..400 {
        let rng = &mut Seed::from_number(seed).stream(0);
        let mut script = vec![seed as u8];
        for _ in 0..200 {
            script.extend([b'\n', b"000112345"[below(rng, 9)]]);
            script.extend(match below(rng, 8) {
                0 => pick(&from_client, rng).into(),
                1 | 2 => mutate(pick(&from_client, rng), rng),
                3 => mutate(pick(&from_server, rng), rng),
                _ => pick(&events, rng).into(),
            });
        }
        played += usize::from(fuzzing::wire(&script) > 0);
    }
    assert!(played > 100, "only {played} scripts finished a hand");
}

#[test]
fn no_damage_to_a_record_breaks_its_reader() {
    let lines = RECORDS.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let rng = &mut Seed::from_number(0).stream(0);
    for record in lines.map(|line| line["record"].to_string()) {
        assert!(Record::from_bytes(record.as_bytes()).is_ok());
        (0..100).for_each(|_| fuzzing::record(&mutate(&record, rng)));
    }
}
