//! The commands that run bots, as a user calls them.
#![cfg(feature = "program")]

mod common;

use std::fs;

use common::{PROGRAM, run};
use serde_json::{Value, json};

fn arena(words: &str, more: &[&str]) -> Value {
    run(&format!("arena --json {words}"), more, "").json()
}

fn view(seat: u8) -> String {
    let hand = "AS AS TS KS QS JS AH TH 9H KD 9C JC";
    let actions = ["bid 300", "pass", "pass", "pass"];
    json!({"rules": {"preset": "basic"}, "seat": seat, "dealer": 0, "totals": [0, 0], "hand": hand,
           "actions": actions, "shown": ["", "", "", ""]})
    .to_string()
}

#[test]
fn selfplay_repeats_and_its_games_replay_to_a_winner() {
    for rules in ["basic", "standard", "double-deck"] {
        let words = format!("selfplay --level easy --games 3 --seed 5 --rules {rules}");
        let records = run(&words, &[], "").out;
        assert_eq!(records, run(&words, &[], "").out);
        assert_eq!(records.lines().collect::<std::collections::BTreeSet<_>>().len(), 3);
        let summaries = run("replay --json -", &[], &records).lines();
        assert!(
            summaries.len() == 3 && summaries.iter().all(|summary| summary["winner"].is_u64()),
            "{summaries:?}"
        );
    }
}

#[test]
fn selfplay_warns_and_ends_when_nobody_can_win() {
    let output = run("selfplay --level random --set min_bid=1000", &[], "");
    assert!(output.err.contains("under basic,min_bid=1000 most bids fail"), "{}", output.err);
    assert_eq!(run("selfplay --level easy", &[], "").err, "");
    let summary = run("replay --json -", &[], &output.success()).json();
    assert_eq!((summary["hands"].as_array().unwrap().len(), &summary["winner"]), (300, &Value::Null));
}

#[test]
fn bot_answers_each_line_and_names_a_bad_one() {
    let input = format!("\u{FEFF}{}\r\n\n{}", view(0), view(0));
    for level in ["easy", "normal", "expert", "flat"] {
        assert_eq!(run("bot --level", &[level], &input).out, "trump S\ntrump S\n");
    }
    run("bot", &[], &format!("{}\n{{}}\n", view(0))).assert_fails(1, "line 2: not a view");
    run("bot", &[], &view(1)).assert_fails(1, "seat 1 is not on turn");
    run("bot", &[], &view(0).replacen('{', r#"{"version":2,"#, 1)).assert_fails(1, "of version 2");
    run("bot --level best", &[], "").assert_fails(2, "easy normal expert");
}

#[test]
fn a_player_draws_with_itself_and_beats_random() {
    let even = arena("--a easy --b easy --deals 20", &[]);
    assert_eq!((&even["margin"], &even["ci95"], &even["deals"]), (&json!(0.0), &json!(0.0), &json!(20)));
    let words = "--a easy --b random --deals 40 --play-only --rules double-deck --threads";
    let uneven = arena(words, &["1"]);
    assert!(
        (1.0..uneven["margin"].as_f64().unwrap()).contains(&uneven["ci95"].as_f64().unwrap()),
        "{uneven}"
    );
    assert_eq!(uneven, arena(words, &["3"]));
    let games = arena("--a random --b easy --games 20", &[]);
    assert!(games["games"] == 20 && games["win_rate_ci95"][1].as_f64().unwrap() < 0.5, "{games}");
}

#[test]
fn exploiters_drop_out_sooner_or_later_than_normal() {
    let declared = |name| {
        let report = arena("--b normal --deals 30 --a", &[name]);
        report["bids"][0].as_u64().unwrap()
    };
    assert!(declared("timid") < 30 && declared("bold") > 30 && declared("pushing") > 30);
    run("arena --a shy --b easy", &[], "").assert_fails(2, "timid bold pushing");
}

#[test]
fn bench_solves_whole_hands_of_four_players() {
    let report = run("bench --json --rules standard --solve 1", &[], "").json();
    assert!(report["solved"] == 1 && report["median_ms"].is_u64(), "{report}");
    run("bench --rules three-handed --solve 1", &[], "").assert_fails(2, "four players");
}

#[test]
fn training_one_network_keeps_the_others() {
    let (file, built_in) =
        (tempfile::NamedTempFile::new().unwrap(), include_bytes!("../src/bots/policy/weights/free.bin"));
    let out = [file.path().to_str().unwrap()];
    run("train --family free --auctions 300 --out", &out, "").success();
    let trained = fs::read(&file).unwrap();
    assert!(
        trained.len() == built_in.len() && trained[..16_000] == built_in[..16_000] && trained != built_in
    );
    run("train --family free --out", &out, "").assert_fails(2, "--auctions");
}

#[test]
fn an_outside_program_takes_a_seat() {
    let player = format!("exec:'{PROGRAM}' bot --level easy");
    let report = arena("--b easy --deals 4 --rules standard --a", &[&player]);
    assert_eq!((&report["margin"], &report["ci95"]), (&json!(0.0), &json!(0.0)));
}

#[cfg(unix)]
#[test]
fn an_outside_program_that_misbehaves_is_named() {
    let against = |player| run("arena --b easy --deals 2 --play-only --a", &[player], "");
    against("exec:./no-such-bot").assert_fails(1, "cannot start");
    against("exec:true").assert_fails(1, "ended without answering");
    against("exec:cat").assert_fails(1, "answered badly");
    against("exec:").assert_fails(2, "needs a command");
    let passer = "exec:sh -c 'while read view; do echo pass; done'";
    for part in ["a card must be played now", "\"version\":1", "\"phase\":\"play\""] {
        against(passer).assert_fails(1, part);
    }
    run("arena --b easy --patience 1 --a", &["exec:sleep 30"], "").assert_fails(1, "no answer in 1 s");
}

#[test]
fn a_match_resumes_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.jsonl");
    let (file, words) = (path.to_str().unwrap(), "--a easy --b random --seed 3 --deals");
    arena(words, &["5", "--resume", file]);
    fs::write(&path, fs::read_to_string(&path).unwrap() + "{\"number\":5,\"le").unwrap();
    assert_eq!(arena(words, &["12", "--resume", file]), arena(words, &["12"]));
    let kept = fs::read_to_string(&path).unwrap();
    assert_eq!(kept.lines().count(), 13);
    run("arena --a easy --b random --seed 4 --resume", &[file], "").assert_fails(1, "has seed 3, not 4");
    assert_eq!(fs::read_to_string(&path).unwrap(), kept);

    fs::write(&path, "my notes").unwrap();
    run("arena --a easy --b random --resume", &[file], "").assert_fails(1, "not the file of an arena match");
    assert_eq!(fs::read_to_string(&path).unwrap(), "my notes");
}

#[test]
fn a_match_file_of_version_1_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.jsonl");
    fs::write(&path, include_str!("data/arena-v1.jsonl")).unwrap();
    let report = arena("--a easy --b random --deals 2 --resume", &[path.to_str().unwrap()]);
    assert_eq!(report["margin"], 170.0);
}
