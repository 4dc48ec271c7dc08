use serde_json::{Value, json};

use super::*;
use crate::formats::MAX_RECORD_BYTES;

fn sample() -> Value {
    json!(game_with("basic", ANY, "bid 120, pass, pass, pass, trump S, play TS").record())
}

fn replay(bytes: &[u8]) -> Result<Option<Game>, RecordError> {
    Game::replay(&Record::from_bytes(bytes)?)
}

fn fault(change: impl FnOnce(&mut Value)) -> (Option<usize>, Option<usize>, String) {
    let mut record = sample();
    change(&mut record);
    let error = replay(record.to_string().as_bytes()).unwrap_err();
    (error.hand, error.action, error.message())
}

#[test]
fn a_record_is_read_as_people_save_and_type_it() {
    let clean = serde_json::to_string_pretty(&sample()).unwrap();
    let typed = clean
        .replace("play TS", "  Play   10♠\u{fe0f} ")
        .replace("trump S", "TRUMP ♤")
        .replace("AH AH", "ah,  A♥")
        .replace("single", "Single")
        .replace(": 1000", ": 1000.0")
        .replace("\"dealer\": 0", "\"dealer\": \"0\"")
        .replace('\n', "\r\n");
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{typed}").encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    for bytes in [format!("\u{feff}{typed}").into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(replay(&bytes).unwrap(), replay(clean.as_bytes()).unwrap());
    }
}

#[test]
fn unknown_keys_outside_the_rules_are_ignored_and_no_hands_are_fine() {
    let mut record = sample();
    (record["note"], record["hands"][0]["by"]) = (json!(1), json!("me"));
    assert!(replay(record.to_string().as_bytes()).unwrap().is_some());
    record["hands"] = json!([]);
    assert_eq!(replay(record.to_string().as_bytes()), Ok(None));
}

#[test]
fn a_fault_is_named_with_its_place() {
    let named = |found: (Option<usize>, Option<usize>, String), hand, action, words: &str| {
        assert!((found.0, found.1) == (hand, action) && found.2.contains(words), "{found:?}");
    };
    named(fault(|record| record["version"] = json!(2)), None, None, "version 2 is newer");
    named(fault(|record| record["rules"]["kitty"] = json!(2)), None, None, "kitty");
    for key in ["format", "version", "rules", "hands"] {
        named(fault(|record| drop(record.as_object_mut().unwrap().remove(key))), None, None, key);
    }
    for key in ["dealer", "deal", "actions"] {
        named(
            fault(|record| drop(record["hands"][0].as_object_mut().unwrap().remove(key))),
            Some(0),
            None,
            key,
        );
    }
    named(
        fault(|record| record["hands"][0]["deal"][1] = json!("AS")),
        Some(0),
        None,
        "seat 1 is dealt 1 cards",
    );
    named(fault(|record| record["hands"][0]["deal"][1] = json!("AS ".repeat(12))), Some(0), None, "14 × AS");
    named(fault(|record| record["hands"][0]["deal"][1] = json!("8S")), Some(0), None, "\"8S\" is not a card");
    named(
        fault(|record| record["hands"][0]["actions"][5] = json!("play AH")),
        Some(0),
        Some(5),
        "you do not hold AH",
    );
    named(
        fault(|record| record["hands"][0]["actions"][1] = json!("fold")),
        Some(0),
        Some(1),
        "\"fold\" is not an action",
    );
    named(
        fault(|record| record["hands"] = json!([record["hands"][0], record["hands"][0]])),
        Some(1),
        None,
        "not finished",
    );
}

#[test]
fn the_first_fault_is_the_one_named() {
    let found = fault(|record| record["hands"][0]["actions"] = json!(["pass", "fold"]));
    assert_eq!((found.0, found.1), (Some(0), Some(0)));
}

#[test]
fn a_dealer_out_of_turn_is_named() {
    let thrown =
        json!(game_with("throw_in=true", ANY, "bid 120, pass, pass, pass, trump S, throw-in").record());
    let found = fault(|record| {
        (record["rules"], record["hands"]) =
            (thrown["rules"].clone(), json!([thrown["hands"][0], thrown["hands"][0]]))
    });
    assert_eq!(found, (Some(1), None, "seat 1 deals this hand, not seat 0".into()));
}

#[test]
fn what_is_no_record_is_refused_by_its_cause() {
    let mut padded = sample().to_string().into_bytes();
    padded.resize(MAX_RECORD_BYTES, b' ');
    assert!(replay(&padded).is_ok());
    padded.push(b' ');
    for (bytes, words) in [
        (&padded[..], "over 1 MiB"),
        (b" \n", "empty"),
        (b"\xC3\x28", "UTF-8"),
        (b"{\"a\":", "line 1 column 5"),
    ] {
        assert!(replay(bytes).unwrap_err().message().contains(words), "{words}");
    }
}
