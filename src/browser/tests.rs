//! The coach's worker, asked in JSON as a page asks it.

use serde_json::{Value, json};

use super::coach_service::CoachService;
use crate::{
    bots::Effort,
    coach,
    i18n::{Language, tests::catalogue_text},
    rules::testing::*,
};

const RUN: [&str; 4] = ["AS TS KS QS JS AS TS AH AH AD TD TD", "", "", ""];
const PERCENT: u32 = 2;

fn ask(request: Value) -> Value {
    let (mut service, request) = (CoachService::new(PERCENT), request.to_string());
    if let Some(tag) = service.missing_catalogue(&request) {
        service.load_catalogue(&tag, &catalogue_text(Language::from_tag(&tag).unwrap())).unwrap();
    }
    service.respond(&request).parse().unwrap()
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
    let record = game_with("basic", RUN, "").record();
    let expert = coach::expert_result(&record, 20261225, Effort::percent(PERCENT)).unwrap();
    assert_eq!(ask(json!({"id": 1, "daily": record, "day": 20261225})), json!({"id": 1, "expert": expert}));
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
        assert!(CoachService::new(PERCENT).respond(text).contains("\"error\""));
    }
}
