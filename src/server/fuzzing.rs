//! What the fuzzers run: the seeded ones below, and the coverage-guided ones in `.fuzz`.

use super::{
    room::Wish,
    simulation::{Simulation, settings},
};
use crate::{
    rules::{Game, Record},
    table::{
        OnTimeout,
        online::{Checker, Notice, Request},
    },
};

/// Runs a script against a table. A line is a client's digit, then a wire message or one letter for an event.
/// Gives the number of deals that the first client checked, which tells how far the script got.
pub fn wire(script: &[u8]) -> usize {
    let (flags, script) = script.split_first().unwrap_or((&0, &[]));
    let rules = ["basic,target=100", "standard,target=300", "double-deck,target=500"][usize::from(flags % 3)];
    let on_timeout = OnTimeout::ALL[usize::from(flags >> 2 & 1)];
    let mut table = Simulation::open(settings(rules, 30, on_timeout), flags >> 3 & 3 == 0, 2);
    for line in script.split(|&byte| byte == b'\n').take(400) {
        let Some((who, message)) = line.split_first().filter(|_| !table.expired) else { continue };
        let client = usize::from(*who) % table.clients.len();
        match message {
            b"j" => drop(table.join(client, Wish::SitOrWatch)),
            b"w" => drop(table.join(client, Wish::Watch)),
            b"d" => table.disconnect(client),
            b"z" => table.clients[client].asleep ^= true,
            b"f" => table.disk_is_full ^= true,
            b"k" => table.crash(5000),
            b"t" => table.wait([100, 1000, 3000, 16_000, 34_000, 61_000][client]),
            b"p" => {
                for turn in 0..24 {
                    table.play(turn % table.clients.len());
                    table.wait(500);
                }
            }
            _ => match serde_json::from_slice::<Request>(message) {
                Ok(request) => _ = table.send(client, request),
                Err(_) => notice(message),
            },
        }
    }
    table.assert_stored();
    table.clients[0].verdicts.len()
}

/// The page reads what any server sends it.
fn notice(message: &[u8]) {
    let mut checker = Checker::default();
    match serde_json::from_slice(message) {
        Ok(Notice::Room(room)) => _ = checker.see(&room, true, room.draw.commitment),
        Ok(Notice::Hand(reveal)) => _ = checker.verify(&reveal),
        _ => {}
    }
}

/// A record is refused with a message, or it is written and read back as the same game.
pub fn record(bytes: &[u8]) {
    match Record::read(bytes).and_then(|record| Game::replay(&record)) {
        Ok(Some(game)) => {
            let written = serde_json::to_vec(&game.record()).expect("JSON");
            assert_eq!(Record::read(&written).and_then(|record| Game::replay(&record)), Ok(Some(game)));
        }
        Ok(None) => {}
        Err(error) => assert!(!error.message.is_empty()),
    }
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha20Rng;

    use crate::rules::{Seed, below};

    const REQUESTS: &str = include_str!("../../tests/data/server-requests-v1.jsonl");
    const NOTICES: &str = include_str!("../../tests/data/server-notices-v1.jsonl");
    const RECORDS: &str = include_str!("../../tests/data/house-rules.jsonl");

    fn pick<'a>(choices: &[&'a str], rng: &mut ChaCha20Rng) -> &'a str {
        choices[below(rng, choices.len())]
    }

    /// Changes a word for an awkward one, which mostly keeps the JSON whole, or else damages the bytes.
    fn mutate(text: &str, rng: &mut ChaCha20Rng) -> Vec<u8> {
        let words =
            "0 1 3 -1 9990 4294967295 2147483647 1e99 null true [] {} AS 9H give pass timeout я \\ud800";
        let mut bytes = text.as_bytes().to_vec();
        let at = below(rng, bytes.len());
        let is_sign = |byte: &u8| !byte.is_ascii_alphanumeric();
        let start = bytes[..at].iter().rposition(is_sign).map_or(0, |sign| sign + 1);
        let end = bytes[at..].iter().position(is_sign).map_or(bytes.len(), |length| at + length);
        match below(rng, 8) {
            0 => bytes.truncate(at),
            1 => bytes[at] = below(rng, 256) as u8,
            2 => drop(bytes.drain(start..end)),
            _ => drop(bytes.splice(start..end, pick(&words.split(' ').collect::<Vec<_>>(), rng).bytes())),
        }
        bytes
    }

    #[test]
    fn no_messages_or_mishaps_break_a_table() {
        let (requests, notices): (Vec<_>, Vec<_>) = (REQUESTS.lines().collect(), NOTICES.lines().collect());
        let events: Vec<_> =
            r#"j j j j w d z f k t t p p p p p "start" "start" "rematch""#.split(' ').collect();
        let mut played = 0;
        for seed in 0..400 {
            let rng = &mut Seed::from_number(seed).stream(0);
            let mut script = vec![seed as u8];
            for _ in 0..200 {
                script.extend([b'\n', b"000112345"[below(rng, 9)]]);
                script.extend(match below(rng, 8) {
                    0 => pick(&requests, rng).into(),
                    1 | 2 => mutate(pick(&requests, rng), rng),
                    3 => mutate(pick(&notices, rng), rng),
                    _ => pick(&events, rng).into(),
                });
            }
            played += usize::from(super::wire(&script) > 0);
        }
        assert!(played > 100, "only {played} scripts finished a hand");
    }

    #[test]
    fn no_damage_to_a_record_breaks_its_reader() {
        let lines = RECORDS.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let rng = &mut Seed::from_number(0).stream(0);
        for record in lines.map(|line| line["record"].to_string()) {
            assert!(crate::rules::Record::read(record.as_bytes()).is_ok());
            (0..100).for_each(|_| super::record(&mutate(&record, rng)));
        }
    }
}
