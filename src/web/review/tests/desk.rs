use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::*;
use crate::{coach::Claim, rules::testing::*};

const RUN: [&str; 4] = ["AS TS KS QS JS AS TS AH AH AD TD TD", "", "", ""];

fn ask(request: Value) -> Value {
    serde_json::from_str(&desk().answer(&request.to_string())).unwrap()
}

#[test]
fn both_languages_have_every_message_with_the_same_blanks() {
    let blanks = COACH.map(|file| {
        let messages: BTreeMap<String, String> = serde_json::from_str(file).unwrap();
        let blanks = |text: &str| text.split('{').skip(1).map(|rest| rest[..1].to_owned()).collect();
        messages.into_iter().map(|(key, text)| (key, blanks(&text))).collect::<BTreeMap<_, BTreeSet<_>>>()
    });
    assert_eq!(blanks[0], blanks[1]);
    for claim in Claim::ALL {
        assert!(blanks[0].contains_key(&format!("reason.{claim}")), "no message for {claim}");
    }
}

#[test]
fn a_hint_is_in_the_readers_language_and_scale() {
    let view = game_with("basic", RUN, "bid 200, pass, pass, pass").hand().view(seat(0));
    assert_eq!(
        ask(json!({"id": 7, "view": view})),
        json!({"id": 7, "action": "trump S",
               "reason": "In spades you have both the most cards (7) and the most meld (150)."})
    );
    assert_eq!(
        ask(json!({"id": 8, "view": view, "language": "ru", "tens": true}))["reason"],
        "В пиках у вас больше всего и карт (7), и комбинаций (15)."
    );
}

#[test]
fn odds_are_given_off_turn() {
    let view = game_with("basic", RUN, "bid 100").hand().view(seat(0));
    let answer = ask(json!({"id": 1, "view": view, "odds": true}));
    assert_eq!((&answer["odds"][0]["trump"], &answer["odds"][0]["meld"]), (&json!("S"), &json!(150)));
    assert_eq!(answer["odds"][3]["chances"].as_array().unwrap().len(), 6);
}

#[test]
fn the_deal_of_the_day_gets_the_experts_score() {
    let answer = ask(json!({"id": 1, "daily": game_with("basic", RUN, "").record(), "day": 20261225}));
    assert!(answer["expert"]["bid"].as_i64().unwrap() >= 10, "{answer}");
}

#[test]
fn a_bad_request_gets_its_cause() {
    let game = game_with("basic", RUN, "bid 200, pass, pass, pass");
    let (on_turn, off_turn) = (game.hand().view(seat(0)), game.hand().view(seat(1)));
    for (request, cause) in [
        (json!({"id": 3}), "needs a \"view\""),
        (json!({"id": 3, "view": {}}), "missing field"),
        (json!({"id": 3, "view": off_turn}), "not on turn"),
        (json!({"id": 3, "view": on_turn, "odds": true}), "auction is over"),
        (json!({"id": 3, "view": on_turn, "played": "pass"}), "must name trump"),
        (json!({"id": 3, "daily": game.record()}), "needs a \"day\""),
    ] {
        let answer = ask(request);
        assert!(answer["id"] == 3 && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    for text in ["", "[1]", "7", "{"] {
        assert!(desk().answer(text).contains("\"error\""));
    }
}
