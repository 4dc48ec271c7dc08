//! The `review` and `calibrate` commands, run as a user runs them.
#![cfg(feature = "program")]

mod common;

use common::{Output, run};
use serde_json::{Value, json};

/// Seat 0 holds a run in spades, bids on it, and names clubs, of which it has none.
fn blunder() -> Value {
    json!({"format": "pinochle-record", "version": 1, "rules": {}, "hands": [{
        "dealer": 0,
        "deal": ["AS AS TS TS KS QS JS AH AH AD TD TD", "KS QS JS 9S 9S TH TH KH KH QH QH JH",
                 "JH 9H 9H AD KD KD QD QD JD JD 9D 9D", "AC AC TC TC KC KC QC QC JC JC 9C 9C"],
        "actions": ["bid 250", "pass", "pass", "pass", "trump C"]}]})
}

fn review(record: &str, flags: &str) -> Output {
    run(&format!("review {flags} -"), &[], record)
}

#[test]
fn review_names_the_blunder_in_json_and_in_words() {
    let decisions = review(&blunder().to_string(), "--seat 0 --json").json()["decisions"].take();
    assert_eq!(decisions.as_array().unwrap().len(), 2);
    let trump = &decisions[1];
    assert_eq!(
        json!([trump["hand"], trump["action"], trump["played"], trump["best"]]),
        json!([0, 4, "trump C", "trump S"])
    );
    assert!(trump["loss"].as_f64().unwrap() > 200.0, "{trump}");

    let typed = format!("\u{FEFF}{:#}\r\n", blunder()).replace("TS", "10♠").replace("trump C", " TRUMP  c");
    let words = review(&typed, "--seat 0").success();
    let line = format!("action 5: trump C; trump S is better by {:.1} ±", trump["loss"].as_f64().unwrap());
    assert!(words.starts_with("hand 1: decisions 2") && words.contains(&line), "{words}");
}

#[test]
fn bad_input_and_bad_usage_have_their_exit_statuses() {
    let illegal = review(&blunder().to_string().replace("trump C", "play AS"), "--seat 0 --json");
    let error = illegal.lines()[0]["error"].take();
    assert_eq!((illegal.status, &error["hand"], &error["action"]), (1, &json!(0), &json!(4)));
    for flags in ["--seat 4", "--seat north", ""] {
        review(&blunder().to_string(), flags).assert_fails(2, "--seat");
    }
}

#[test]
fn a_record_with_no_hands_has_no_decisions() {
    let mut record = blunder();
    record["hands"] = json!([]);
    assert_eq!(review(&record.to_string(), "--seat 3 --json").json()["decisions"], json!([]));
}

#[test]
fn calibrate_prints_five_full_bands() {
    let bands = run("calibrate --level easy --predictions 1 --json", &[], "").json()["bands"].take();
    let counts: Vec<_> = bands.as_array().unwrap().iter().map(|band| &band["predictions"]).collect();
    assert_eq!(json!(counts), json!([1, 1, 1, 1, 1]));
}
