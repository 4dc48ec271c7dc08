use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::*;
use crate::{
    bots::{self, Level},
    rules::{BySeat, Game, Rules, Seed, testing::seat},
    table::{OnTimeout, Player, Table, Timing},
};

const SERVER_MESSAGES: &str = include_str!("../../../tests/data/server-notices-v1.jsonl");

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
    assert_read_and_written::<ClientMessage>(include_str!("../../../tests/data/server-requests-v1.jsonl"));
    assert_read_and_written::<ServerMessage>(SERVER_MESSAGES);
}

#[test]
fn a_message_with_the_wrong_number_of_seats_is_not_read() {
    let example = |kind| SERVER_MESSAGES.lines().rfind(|line| line.starts_with(kind)).unwrap();
    for (kind, list) in [
        (r#"{"room""#, "/room/draw/pledges"),
        (r#"{"room""#, "/room/table/players"),
        (r#"{"room""#, "/room/table/reading"),
        (r#"{"room""#, "/room/table/sheet/0/meld"),
        (r#"{"hand""#, "/hand/nonces"),
    ] {
        let mut message: Value = serde_json::from_str(example(kind)).unwrap();
        message.pointer_mut(list).and_then(Value::as_array_mut).unwrap().pop();
        let error = serde_json::from_value::<ServerMessage>(message).unwrap_err();
        assert_eq!(error.to_string(), "the seats do not match the number of players", "{list}");
    }
}

#[test]
fn each_refusal_has_the_consequence_that_the_manual_gives() {
    let manual = include_str!("../../../docs/server.md");
    for refusal in Refusal::ALL {
        let row = match (refusal.closes(), refusal.is_final()) {
            (false, _) => "| the connection stays open",
            (true, false) => "| it closes; connect again",
            (true, true) => "| it closes; do not retry",
        };
        let row = manual.lines().find(|line| line.starts_with(row)).unwrap();
        assert!(row.contains(&format!("`{refusal}`")), "{refusal}");
    }
}

#[test]
fn a_room_from_a_server_of_revision_0_offers_only_what_that_server_can_do() {
    let rooms = SERVER_MESSAGES.lines().filter_map(|line| match serde_json::from_str(line).unwrap() {
        ServerMessage::Room(room) => Some(*room),
        _ => None,
    });
    let [lobby, playing, over] = rooms.collect::<Vec<_>>().try_into().unwrap();
    let empty = vec![seat(1), seat(3)];
    assert_eq!([&lobby, &playing, &over].map(RoomView::open_seats), [empty.clone(), vec![], empty]);
    assert_eq!([&lobby, &over].map(RoomView::played_seat), [None, Some(seat(2))]);
    let host = RoomView { you: 1, may_start: true, ..over };
    assert_eq!((host.freeable_seats(), host.may_remove(), host.may_reopen()), (vec![seat(2)], false, false));
}

#[test]
fn a_checker_stored_by_the_first_release_is_read_whole() {
    let stored = json!({"witnessed": [{
        "game": 1, "hand": 0, "nonce": OWN, "altered": false, "actions": ["bid 100"], "verdict": "committed",
        "draw": {"commitment": commitment(&SERVER), "pledges": [pledge(&OWN), null, null, null], "closed": true},
        "dealt": {"seat": 0, "cards": "AS KS"},
    }]});
    assert_read_and_written::<DealChecker>(&stored.to_string());
}

#[test]
fn codes_are_read_as_people_type_them() {
    for typed in ["10ABC-XK3PD", " lo abc xk3pd\n", "IОАВС–ХКЗРD"] {
        assert_eq!(typed.parse::<TableCode>().unwrap().to_string(), "10ABC-XK3PD");
    }
    for typed in ["", "10ABC-XK2P", "10ABC-XK2PDD", "10ABC-XK2PU", "10ABC-XK2PЖ"] {
        assert!(typed.parse::<TableCode>().is_err(), "{typed}");
    }
}

#[test]
fn the_hashes_are_as_documented() {
    let (one, two) = (Seed::from_bytes([1; 32]), Seed::from_bytes([2; 32]));
    assert_eq!(json!(commitment(&one)), "70b1d28f3d0d78b59cef59761110e5b17f205325e1bc75a908300314d4926150");
    assert_eq!(json!(pledge(&two)), "2c1fcaa8bb9fecb4558585c06f083ceefaf98aeb05b0450b7aa4b7d7e66730d8");
    let seed = deal_seed(&one, &[None, Some(two), None, None].into());
    assert_eq!(json!(seed), "219bb3448ede2690ba7c82f80bcc71ef7b2b7b7724f5beb22898592b8e8deefe");
}

const SERVER: Seed = Seed::from_bytes([1; 32]);
const OWN: Seed = Seed::from_bytes([2; 32]);
const FRIEND: Seed = Seed::from_bytes([3; 32]);
const OTHER: Seed = Seed::from_bytes([4; 32]);

/// What a server does after it has committed to `SERVER`, and has had the nonces of seats 0 and 1.
#[derive(Clone, Copy)]
struct ServerBehaviour {
    /// The commitment that it shows once it knows the client's nonce.
    then: fn(DealCommitment) -> DealCommitment,
    seed: Seed,
    nonces: [Option<Seed>; 4],
    /// The seed from which it really deals, if not the agreed one.
    deals: Option<Seed>,
    /// Whether it reveals the agreed deal although it dealt another.
    covers_up: bool,
}

const HONEST: ServerBehaviour = ServerBehaviour {
    then: |draw| draw,
    seed: SERVER,
    nonces: [Some(OWN), Some(FRIEND), None, None],
    deals: None,
    covers_up: false,
};

fn verdict(server: ServerBehaviour) -> DealVerdict {
    let (rules, on_timeout) = (Rules::default(), OnTimeout::Autoplay);
    let mut room = RoomView {
        you: 1,
        host: None,
        members: vec![Member {
            id: 1,
            name: "Anna".into(),
            seat: Some(seat(0)),
            away: false,
            rematch: false,
            left: false,
            bot_in: None,
            waiting: false,
            player: None,
            picture: None,
            rating: None,
        }],
        settings: TableSettings {
            rules,
            turn_seconds: 0,
            on_timeout,
            level: Level::Easy,
            speed: Speed::Instant,
        },
        quick: false,
        may_start: false,
        game: 0,
        table: None,
        turn: None,
        draw: DealCommitment { commitment: commitment(&SERVER), pledges: [None; 4].into(), closed: false },
        revision: REVISION,
        may_sit: Vec::new(),
        may_unseat: Vec::new(),
        played: None,
        public: false,
        rated: false,
        at_stake: false,
        phrases_only: false,
        game_id: None,
        event: None,
    };
    let mut checker = DealChecker::default();
    let pledged = ClientMessage::Pledge { commitment: room.draw.commitment, pledge: pledge(&OWN) };
    assert_eq!(checker.observe(&room, true, OWN), Some(pledged));
    room.draw.pledges = BySeat::from(HONEST.nonces.map(|nonce| nonce.as_ref().map(pledge)));
    assert_eq!(
        checker.observe(&room, false, OTHER),
        None,
        "the nonce stays secret until the pledges are fixed"
    );
    room.draw.closed = true;
    assert_eq!(checker.observe(&room, false, OTHER), Some(ClientMessage::Nonce(OWN)));
    room.draw = (server.then)(room.draw);
    checker.observe(&room, false, OTHER);

    let agreed = deal_seed(&server.seed, &BySeat::from(server.nonces));
    let game = |seed: Seed| Game::new(rules, agreed.first_dealer(rules.seating()), seed.deal(0, &rules));
    let dealt = server.deals.unwrap_or(agreed);
    let timing = Timing { turn: None, pause: None, on_timeout };
    let table = Table::new(game(dealt), rules.seating().by_seat(|_| Player::default()), timing, 0, 0);
    (room.game, room.table) = (1, Some(table.snapshot(Some(seat(0)), 0)));
    checker.observe(&room, false, OTHER);
    // A reload comes between the deal and its check.
    let mut checker: DealChecker = serde_json::from_str(&serde_json::to_string(&checker).unwrap()).unwrap();

    let mut revealed = game(if server.covers_up { agreed } else { dealt });
    while let Some(view) = revealed.hand().view_on_turn() {
        revealed.act(bots::rule_of_thumb(&view).unwrap()).unwrap();
    }
    let reveal = DealReveal {
        game: 1,
        hand: 0,
        seed: server.seed,
        nonces: BySeat::from(server.nonces),
        record: revealed.record(),
    };
    let verdict = checker.verify(&reveal);
    assert_eq!(checker.verify(&reveal), verdict);
    assert!(matches!(DealChecker::default().verify(&reveal), DealVerdict::Unwitnessed | DealVerdict::Failed));
    verdict
}

#[test]
fn an_honest_deal_is_fair_unless_a_nonce_is_missing() {
    assert_eq!(verdict(HONEST), DealVerdict::Fair);
    assert_eq!(
        verdict(ServerBehaviour { nonces: [Some(OWN), None, None, None], ..HONEST }),
        DealVerdict::Committed
    );
    assert_eq!(
        verdict(ServerBehaviour { nonces: [None, Some(FRIEND), None, None], ..HONEST }),
        DealVerdict::Committed
    );
}

#[test]
fn a_server_that_chooses_the_deal_is_caught() {
    let with_third = [Some(OWN), Some(FRIEND), Some(OTHER), None];
    let pledge_late = |mut draw: DealCommitment| {
        draw.pledges[seat(2)] = Some(pledge(&OTHER));
        draw
    };
    for (cheat, server) in [
        ("another seed", ServerBehaviour { seed: OTHER, ..HONEST }),
        (
            "a new commitment",
            ServerBehaviour {
                then: |draw| DealCommitment { commitment: commitment(&OTHER), ..draw },
                seed: OTHER,
                ..HONEST
            },
        ),
        (
            "another seat's nonce changed",
            ServerBehaviour { nonces: [Some(OWN), Some(OTHER), None, None], ..HONEST },
        ),
        ("a nonce for a bot", ServerBehaviour { nonces: with_third, ..HONEST }),
        ("a late pledge", ServerBehaviour { then: pledge_late, nonces: with_third, ..HONEST }),
        ("other cards", ServerBehaviour { deals: Some(OTHER), ..HONEST }),
        ("other cards, covered up", ServerBehaviour { deals: Some(OTHER), covers_up: true, ..HONEST }),
    ] {
        assert_eq!(verdict(server), DealVerdict::Failed, "{cheat}");
    }
}
