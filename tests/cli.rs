//! The `meld` and `replay` commands, run as a user runs them.

use std::{fs, process::Command};

use serde_json::{Value, json};

/// The exit status, the output and the errors.
fn pinochle(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_pinochle")).args(arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn run(line: &str) -> (i32, String, String) {
    pinochle(&line.split(' ').collect::<Vec<_>>())
}

fn replay(records: &[Value], flags: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let write = |(index, record): (usize, &Value)| {
        let path = folder.path().join(format!("{index}.json"));
        fs::write(&path, record.to_string()).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let files: Vec<String> = records.iter().enumerate().map(write).collect();
    pinochle(&[&["replay"], flags, &files.iter().map(String::as_str).collect::<Vec<_>>()].concat())
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The legal cards may come in any order.
fn sorted(mut summary: Value) -> Value {
    if let Some(cards) = summary.pointer_mut("/next/cards").and_then(Value::as_array_mut) {
        cards.sort_by_key(Value::to_string);
    }
    summary
}

fn check_vectors(text: &str, count: usize) {
    let vectors = lines(text);
    let records: Vec<Value> = vectors.iter().map(|vector| vector["record"].clone()).collect();
    let (status, output, _) = replay(&records, &["--json"]);
    assert_eq!((status, lines(&output).len()), (0, count));
    for (index, (printed, vector)) in lines(&output).into_iter().zip(vectors).enumerate() {
        assert_eq!(sorted(printed), sorted(vector["replay"].clone()), "line {}", index + 1);
    }
}

#[test]
fn replay_agrees_with_the_basic_vectors() {
    check_vectors(include_str!("data/basic.jsonl"), 40);
}

#[test]
fn replay_agrees_with_the_house_rules_vectors() {
    check_vectors(include_str!("data/house-rules.jsonl"), 55);
}

#[test]
fn replay_reads_on_after_a_bad_file() {
    let good = lines(include_str!("data/basic.jsonl"))[0]["record"].clone();
    let mut bad = good.clone();
    bad["hands"][1]["actions"][2] = json!("bid 20");
    let (status, output, _) = replay(&[bad.clone(), good.clone()], &["--json"]);
    assert_eq!(
        lines(&output)[0],
        json!({"error": {"hand": 1, "action": 2, "message": "bid 20: the lowest bid now is 100"}})
    );
    assert_eq!((status, &lines(&output)[1]["totals"]), (1, &json!([180, 150])));

    let (_, output, errors) = replay(&[bad, good], &[]);
    assert!(errors.contains("0.json: hand 2, action 3: bid 20"), "{errors}");
    assert!(output.contains("hand 1: seat 3 bid 150 in diamonds, made: +180 and +150"), "{output}");
    assert!(run("replay --json no-such-file").1.contains("cannot read no-such-file"));
}

#[test]
fn meld_counts_under_the_rules_given() {
    let (status, output, _) = run("meld --trump s --json --rules standard AS 10♠ KS KS QS JS 9H");
    let printed = &lines(&output)[0];
    assert_eq!(
        (status, &printed["points"], &printed["shown"]),
        (0, &json!(190), &json!(["AS", "TS", "KS", "KS", "QS", "JS"]))
    );
    assert_eq!(
        printed["melds"][0],
        json!({"kind": "run", "count": 1, "cards": "AS TS KS QS JS", "points": 150})
    );
    assert!(run("meld --trump H KH QH").1.starts_with("royal marriage         40  KH QH\n"));
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    for (line, status, words) in [
        ("meld --trump S AS AS AS", 1, "3 × AS, but the single deck has 2"),
        ("meld --trump S --set deck=double 9S", 1, "the double deck has 0"),
        ("meld --trump S 8S", 1, "\"8S\" is not a card"),
        ("meld AS", 2, "--trump"),
        ("meld --trump S --set target=5 AS", 2, "target cannot be \"5\""),
        ("meld --trump S --rules triple AS", 2, "basic standard double-deck"),
    ] {
        let (found, _, errors) = run(line);
        assert!(found == status && errors.contains(words), "{line}: {found} {errors}");
    }
}

#[test]
fn options_count_on_both_sides_of_the_command() {
    let (_, out, _) = run("--json --set run_extras=marriage meld --set target=500 --trump S AS TS KS QS JS");
    assert_eq!(lines(&out)[0]["points"], 190);
    assert!(run("meld --help").1.starts_with("Count the meld"));
}

#[test]
fn rules_that_a_command_cannot_use_are_pointed_out() {
    let record = json!({"format": "pinochle-record", "version": 1, "rules": {}, "hands": []});
    let (status, _, errors) = replay(std::slice::from_ref(&record), &["--rules", "standard"]);
    assert_eq!(status, 0);
    assert!(errors.contains("--rules and --set do nothing for replay"), "{errors}");
    assert_eq!(replay(&[record], &[]).2, "");
}
