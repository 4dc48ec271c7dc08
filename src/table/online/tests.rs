use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::*;
use crate::{
    bots,
    rules::{BySeat, Game, testing::seat},
    table::{Player, Table, Timing},
};

/// Whether everything in `old` is in `new`, which may have more fields.
fn is_kept(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| is_kept(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_kept(old, new))
        }
        _ => old == new,
    }
}

fn assert_read_and_written<T: Serialize + DeserializeOwned>(lines: &str) {
    for line in lines.lines() {
        let written = serde_json::to_value(serde_json::from_str::<T>(line).unwrap()).unwrap();
        assert!(is_kept(&serde_json::from_str(line).unwrap(), &written), "{line} became {written}");
    }
}

#[test]
fn the_messages_of_protocol_1_keep_their_form() {
    assert_read_and_written::<Request>(include_str!("../../../tests/data/server-requests-v1.jsonl"));
    assert_read_and_written::<Notice>(include_str!("../../../tests/data/server-notices-v1.jsonl"));
}

#[test]
fn the_hashes_are_as_documented() {
    let (one, two) = (Seed([1; 32]), Seed([2; 32]));
    assert_eq!(
        commitment(&one).to_string(),
        "70b1d28f3d0d78b59cef59761110e5b17f205325e1bc75a908300314d4926150"
    );
    assert_eq!(pledge(&two).to_string(), "2c1fcaa8bb9fecb4558585c06f083ceefaf98aeb05b0450b7aa4b7d7e66730d8");
    let mixed = mix(&one, &BySeat([None, Some(two), None, None]));
    assert_eq!(mixed.to_string(), "219bb3448ede2690ba7c82f80bcc71ef7b2b7b7724f5beb22898592b8e8deefe");
}

const SERVER: Seed = Seed([1; 32]);
const OWN: Seed = Seed([2; 32]);
const FRIEND: Seed = Seed([3; 32]);
const OTHER: Seed = Seed([4; 32]);

/// What a server does after it has committed to `SERVER`, and has had the nonces of seats 0 and 1.
#[derive(Clone, Copy)]
struct Conduct {
    /// The draw that it shows once it knows the client's nonce.
    then: fn(Draw) -> Draw,
    seed: Seed,
    nonces: [Option<Seed>; 4],
    /// The seed from which it really deals, if not from the mix.
    deals: Option<Seed>,
    /// Whether it reveals the mix's deal although it dealt another.
    covers_up: bool,
}

const HONEST: Conduct = Conduct {
    then: |draw| draw,
    seed: SERVER,
    nonces: [Some(OWN), Some(FRIEND), None, None],
    deals: None,
    covers_up: false,
};

fn verdict(conduct: Conduct) -> Verdict {
    let (rules, on_timeout) = (Rules::default(), OnTimeout::Autoplay);
    let mut room = Room {
        you: 1,
        host: None,
        members: vec![Member {
            id: 1,
            name: "Anna".into(),
            seat: Some(seat(0)),
            away: false,
            rematch: false,
        }],
        settings: Settings { rules, turn_seconds: 0, on_timeout, level: Level::Easy, speed: Speed::Instant },
        quick: false,
        may_start: false,
        game: 0,
        table: None,
        turn: None,
        draw: Draw { commitment: commitment(&SERVER), pledges: BySeat::default(), closed: false },
    };
    let mut checker = Checker::default();
    let pledged = Request::Pledge { commitment: room.draw.commitment, pledge: pledge(&OWN) };
    assert_eq!(checker.see(&room, true, OWN), Some(pledged));
    room.draw.pledges = BySeat(HONEST.nonces.map(|nonce| nonce.as_ref().map(pledge)));
    assert_eq!(checker.see(&room, false, OTHER), None, "the nonce stays secret while the draw is open");
    room.draw.closed = true;
    assert_eq!(checker.see(&room, false, OTHER), Some(Request::Nonce(OWN)));
    room.draw = (conduct.then)(room.draw);
    checker.see(&room, false, OTHER);

    let mixed = mix(&conduct.seed, &BySeat(conduct.nonces));
    let game = |seed: Seed| Game::new(rules, mixed.first_dealer(), seed.deal(0, &rules));
    let dealt = conduct.deals.unwrap_or(mixed);
    let timing = Timing { turn: None, pause: None, on_timeout };
    let table = Table::new(game(dealt), BySeat::<Player>::default(), timing, 0, 0);
    (room.game, room.table) = (1, Some(table.snapshot(Some(seat(0)), 0)));
    checker.see(&room, false, OTHER);
    // A reload comes between the deal and its check.
    let mut checker: Checker = serde_json::from_str(&serde_json::to_string(&checker).unwrap()).unwrap();

    let mut told = game(if conduct.covers_up { mixed } else { dealt });
    while let Some(view) = told.hand().view_on_turn() {
        told.act(bots::quick(&view).unwrap()).unwrap();
    }
    let reveal = Reveal {
        game: 1,
        hand: 0,
        seed: conduct.seed,
        nonces: BySeat(conduct.nonces),
        record: told.record(),
    };
    let verdict = checker.verify(&reveal);
    assert_eq!(checker.verify(&reveal), verdict);
    assert!(matches!(Checker::default().verify(&reveal), Verdict::Unwitnessed | Verdict::Failed));
    verdict
}

#[test]
fn an_honest_deal_is_fair_unless_a_nonce_is_missing() {
    assert_eq!(verdict(HONEST), Verdict::Fair);
    assert_eq!(verdict(Conduct { nonces: [Some(OWN), None, None, None], ..HONEST }), Verdict::Committed);
    assert_eq!(verdict(Conduct { nonces: [None, Some(FRIEND), None, None], ..HONEST }), Verdict::Committed);
}

#[test]
fn a_server_that_chooses_the_deal_is_caught() {
    let with_third = [Some(OWN), Some(FRIEND), Some(OTHER), None];
    let pledge_late = |mut draw: Draw| {
        draw.pledges[seat(2)] = Some(pledge(&OTHER));
        draw
    };
    for (cheat, conduct) in [
        ("another seed", Conduct { seed: OTHER, ..HONEST }),
        (
            "a new commitment",
            Conduct { then: |draw| Draw { commitment: commitment(&OTHER), ..draw }, seed: OTHER, ..HONEST },
        ),
        ("another seat's nonce changed", Conduct { nonces: [Some(OWN), Some(OTHER), None, None], ..HONEST }),
        ("a nonce for a bot", Conduct { nonces: with_third, ..HONEST }),
        ("a late pledge", Conduct { then: pledge_late, nonces: with_third, ..HONEST }),
        ("other cards", Conduct { deals: Some(OTHER), ..HONEST }),
        ("other cards, covered up", Conduct { deals: Some(OTHER), covers_up: true, ..HONEST }),
    ] {
        assert_eq!(verdict(conduct), Verdict::Failed, "{cheat}");
    }
}
