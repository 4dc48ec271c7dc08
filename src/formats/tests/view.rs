use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;

use super::*;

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
    fn records_and_views_round_trip(number: u64) {
        walk_random_game(number, |game| {
            if game.hand().position().actions().len() % 7 == 0 || game.hand().position().ending().is_some() {
                let record = Record::from_bytes(&serde_json::to_vec(&game.record()).unwrap()).unwrap();
                assert_eq!(Game::replay(&record).unwrap().as_ref(), Some(game));
            }
            if let Some(view) = game.hand().view_on_turn() {
                assert_eq!(serde_json::from_str::<View>(&serde_json::to_string(&view).unwrap()).unwrap(), view);
            }
        });
    }
}
