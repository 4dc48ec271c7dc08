//! Seeded output must stay the same, byte for byte.
//!
//! A deliberate change in how the bots play needs new files, from the commands below.
#![cfg(feature = "program")]

mod common;

use std::fs;

use common::run;
use sha2::{Digest, Sha256};

const PRESETS: [&str; 3] = ["basic", "standard", "double-deck"];

fn pinned(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/data/pins/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[track_caller]
fn assert_prints(words: &str, input: &str, name: &str) {
    assert_eq!(run(words, &[], input).success(), pinned(name), "pinochle {words}");
}

/// A low `target` keeps a slow level's games to a hand or two.
fn assert_level_is_unchanged(level: &str, target: u32) {
    for preset in PRESETS {
        let words = format!("selfplay --rules {preset} --set target={target} --level {level} --seed 1");
        assert_prints(&words, "", &format!("selfplay-{preset}-{level}.json"));
    }
    assert_prints(
        &format!("bot --level {level} --seed 1"),
        &pinned("views.jsonl"),
        &format!("bot-{level}.txt"),
    );
}

#[test]
fn easy_is_unchanged() {
    assert_level_is_unchanged("easy", 1000);
}

#[test]
fn normal_is_unchanged() {
    assert_level_is_unchanged("normal", 1000);
}

#[test]
fn expert_is_unchanged() {
    assert_level_is_unchanged("expert", 100);
}

#[test]
fn random_is_unchanged() {
    assert_level_is_unchanged("random", 100);
}

#[test]
fn flat_is_unchanged() {
    assert_level_is_unchanged("flat", 100);
}

#[test]
fn review_is_unchanged_in_the_program_and_in_the_library() {
    let record = pinned("selfplay-standard-flat.json");
    assert_prints("review --seat 1 --json -", &record, "review.json");
    let record = pinochle::rules::Record::from_json(&record).unwrap();
    let review = pinochle::coach::review(&record, "1".parse().unwrap()).unwrap();
    assert_eq!(serde_json::to_string(&review).unwrap(), pinned("review.json").trim_end());
}

#[test]
fn arena_is_unchanged() {
    assert_prints("arena --json --a normal --b easy --deals 20 --seed 1 --rules standard", "", "arena.json");
}

#[test]
fn training_is_unchanged() {
    let file = tempfile::NamedTempFile::new().unwrap();
    run(
        "train --family forced --hands 100 --passes 600 --auctions 600 --seed 1 --out",
        &[file.path().to_str().unwrap()],
        "",
    )
    .success();
    let digest = hex::encode(Sha256::digest(fs::read(file).unwrap()));
    assert_eq!(digest, "7e8a922e396021a4f85313dc6b8ee87d4f203e408596e2b838f174c75c1c20d4");
}
