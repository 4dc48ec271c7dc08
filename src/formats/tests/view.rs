use std::fmt::Debug;

use proptest::{prelude::*, test_runner::RngSeed};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

use super::*;

fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), value);
}

#[test]
fn a_declarer_without_a_marriage_is_the_only_ending_that_is_written() {
    let hands = ["AS AS TS TS AH AH TH TH AD AD TD TD", "", "", ""];
    let game = game_with("trump_needs_marriage=true", hands, "bid 100, pass, pass, pass");
    let mut json = json!(game.hand().position());
    assert_eq!(json["ending"], "no-marriage");
    assert_eq!(
        serde_json::from_value::<Position>(json.clone()).unwrap().score().unwrap().score,
        [-100, 0].into()
    );
    assert_round_trip(&game.hand().view(seat(0)));

    // The first release wrote no ending.
    json.as_object_mut().unwrap().remove("ending");
    assert_eq!(serde_json::from_value::<Position>(json).unwrap().phase(), Phase::Trump);
    assert_eq!(json!(game_with("basic", ANY, "timeout").hand().position()).get("ending"), None);
}

#[test]
fn a_view_that_cannot_be_is_refused() {
    let view = json!(game_with("basic", ANY, "bid 120, pass, pass, pass, trump S").hand().view(seat(0)));
    for (key, value, words) in [
        ("hand", json!("AS"), "1 cards"),
        ("hand", json!("AS ".repeat(12)), "12 × AS"),
        ("shown", json!(["", "", "", ""]), "must have shown"),
        ("actions", json!(["pass"]), "must bid"),
        ("totals", json!([i32::MAX, 0]), "total"),
        ("totals", json!([0, 0, 0]), "a list of 2 numbers"),
        ("version", json!(2), "of version 2"),
        ("ending", json!("no-marriage"), "cannot end as \"no-marriage\""),
        ("seat", json!(4), "a seat is"),
    ] {
        let mut changed = view.clone();
        changed[key] = value;
        let why = serde_json::from_value::<View>(changed).unwrap_err().to_string();
        assert!(why.contains(words), "{why}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn records_views_and_positions_round_trip(number: u64) {
        walk_random_game(number, |game| {
            if game.hand().position().actions().len() % 7 == 0 || game.hand().position().ending().is_some() {
                let record = Record::from_bytes(&serde_json::to_vec(&game.record()).unwrap()).unwrap();
                assert_eq!(Game::replay(&record).unwrap().as_ref(), Some(game));
            }
            for seat in game.rules().seating().seats() {
                assert_round_trip(&game.hand().view(seat));
            }
            #[cfg(feature = "page")]
            if let Some(view) = game.hand().view_on_turn() {
                use crate::formats::view_lines::{read, write};
                assert_eq!(read(&Vec::from_iter(write(&view).split('\n'))).unwrap(), view);
            }
            assert_round_trip(&game.hand().position().seen_by(None));
        });
    }
}
