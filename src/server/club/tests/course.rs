//! An evening that does not go to plan.

use serde_json::{Value, json};

use super::{Evening, START};
use crate::{
    protocol::api::Reason,
    rules::Rules,
    server::{club::checked_settings, room::Report},
};

const MINUTE: i64 = 60_000;

fn started(players: usize) -> Evening {
    let mut evening = Evening::new(players, json!({"rounds": 3, "hands": 1}));
    evening.open_in_order();
    evening
}

fn seat(table: usize, seat: usize, player: Value) -> Value {
    json!({"seat": {"round": 1, "table": table, "seat": seat, "player": player}})
}

fn names(evening: &Evening) -> String {
    let name = |seat: Option<String>| seat.unwrap_or("-".into());
    evening.seats().into_iter().flatten().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_first_round_opens_by_itself_only_without_an_organiser() {
    let mut evening = Evening::new(4, json!({"starts_at": START + MINUTE}));
    evening.wait(10 * MINUTE);
    assert!(evening.event.rounds.is_empty(), "the organiser is here");
    evening.facts.members.iter_mut().for_each(|member| member.here = false);
    evening.wait(0);
    assert!(evening.event.rounds.is_empty(), "nobody is here");
    evening.facts.members[2].here = true;
    assert_eq!(evening.event.next_round_at(&evening.facts), Some(START + 6 * MINUTE));
    evening.wait(0);
    assert_eq!(evening.event.rounds.len(), 1);
}

#[test]
fn later_rounds_open_after_the_break_unless_paused() {
    let mut evening = started(4);
    evening.play(0, &[[100, 0]]);
    evening.wait(MINUTE - 1);
    assert_eq!(evening.event.rounds.len(), 1);
    evening.change(json!({"pause": true}));
    evening.wait(60 * MINUTE);
    evening.change(json!({"pause": false}));
    evening.wait(MINUTE - 1);
    assert_eq!(evening.event.rounds.len(), 1, "the break starts again");
    evening.wait(1);
    assert_eq!(evening.event.rounds.len(), 2);
    evening.change(json!({"pause": true}));
    let paused: Vec<bool> = evening.event.tables().map(|(_, assignment)| assignment.plan.is_paused).collect();
    assert_eq!(paused, [false, true]);
    evening.wait(12 * 60 * MINUTE);
    assert!(evening.event.is_finished && evening.event.open_round().is_none(), "it was left for good");
}

#[test]
fn a_repeated_or_late_press_does_nothing() {
    let mut evening = started(4);
    evening.change(json!({"end_round": 1}));
    evening.change(json!({"open_round": 1}));
    assert!(evening.event.open_round().is_none());
    evening.open();
    let before = evening.event.clone();
    for change in [
        json!({"open_round": 2}),
        json!({"open_round": 3}),
        json!({"end_round": 1}),
        json!({"check_in": "p1"}),
    ] {
        evening.change(change);
    }
    assert_eq!(evening.event, before);
}

#[test]
fn a_latecomer_takes_a_bots_seat_beside_a_person_and_a_leaver_gets_their_own_back() {
    let mut evening = started(5);
    evening.attempt("p5", json!({"check_in": "p5"})).unwrap();
    evening.attempt("p1", json!({"check_out": "p1"})).unwrap();
    assert_eq!(names(&evening), "p0 - p2 p3 p4 - p5 -");
    evening.attempt("p1", json!({"check_in": "p1"})).unwrap();
    evening.play(1, &[[100, 0]]);
    evening.attempt("p6", json!({"check_in": "p6"})).unwrap();
    assert_eq!(names(&evening), "p0 p1 p2 p3 p4 - p5 -", "a table that has finished takes nobody");
    evening.change(json!({"end_round": 1}));
    assert_eq!(evening.open().concat().iter().flatten().count(), 7);
}

#[test]
fn nobody_has_two_seats_in_a_round() {
    let mut evening = started(8);
    evening.change(seat(1, 1, json!("p8")));
    evening.change(seat(2, 0, json!(null)));
    for taken in
        [seat(2, 0, json!("p1")), seat(1, 2, json!("p1")), seat(2, 0, json!("p8")), seat(2, 0, json!("p0"))]
    {
        assert_eq!(evening.attempt("p0", taken).unwrap_err().0, Reason::NotNow);
    }
    evening.change(json!({"check_in": "p1"}));
    assert_eq!(names(&evening), "p0 p8 p2 p3 - p5 p6 p7");
    evening.change(seat(1, 1, json!("p1")));
    assert_eq!(names(&evening), "p0 p1 p2 p3 - p5 p6 p7");
    for missing in [seat(0, 0, json!("p9")), seat(3, 0, json!("p9")), seat(2, 0, json!("stranger"))] {
        assert_eq!(evening.attempt("p0", missing).unwrap_err().0, Reason::NotFound);
    }
}

#[test]
fn someone_who_never_came_or_was_removed_is_not_seated_again() {
    let mut evening = started(4);
    evening.facts.members.remove(3);
    evening.facts.members[1].here = false;
    let (code, away) = (evening.event.rounds[0].tables[0].code.clone(), vec!["p1".into(), "p2".into()]);
    evening.facts.reports.insert(code, Report { is_started: true, is_over: true, away, ..Report::default() });
    evening.wait(0);
    let players: Vec<&str> = evening.event.checked_in().map(|entrant| &*entrant.id).collect();
    assert_eq!(players, ["p0", "p2"]);
}

#[test]
fn someone_who_was_replaced_is_seated_again_only_if_they_are_here() {
    let mut evening = started(4);
    evening.facts.members[1].here = false;
    [1, 2].into_iter().for_each(|place| evening.change(seat(1, place, Value::Null)));
    evening.change(json!({"end_round": 1}));
    let players: Vec<&str> = evening.event.checked_in().map(|entrant| &*entrant.id).collect();
    assert_eq!(players, ["p0", "p2", "p3"]);
}

#[test]
fn only_an_organiser_runs_the_evening() {
    let mut evening = started(4);
    for change in [
        json!({"pause": true}),
        json!({"end_round": 1}),
        json!({"check_out": "p2"}),
        json!({"check_in": "p4"}),
        json!({"pair": {"player": "p2", "partner": "p1"}}),
        json!({"configure": {}}),
        json!("finish"),
        seat(1, 0, json!(null)),
    ] {
        assert_eq!(evening.attempt("p1", change).unwrap_err().0, Reason::NotYours);
    }
}

#[test]
fn a_started_evening_can_be_made_longer_or_shorter_and_no_more() {
    let mut evening = started(4);
    assert!(evening.attempt("p0", json!({"configure": {"rounds": 3, "hands": 2}})).is_err());
    assert!(evening.attempt("p0", json!("cancel")).is_err());
    evening.play(0, &[[100, 0]]);
    evening.change(json!({"configure": {"rounds": 1, "hands": 1}}));
    assert!(evening.event.is_finished);
}

#[test]
fn settings_are_checked_and_duplicate_has_no_misdeal() {
    let check = |settings| checked_settings(serde_json::from_value(settings).unwrap(), Rules::default());
    for (settings, word) in [
        (json!({"rounds": 0}), "rounds"),
        (json!({"hands": 51}), "hands"),
        (json!({"rounds": 30, "hands": 6}), "in all"),
        (json!({"weekly": true}), "starts_at"),
        (json!({"starts_at": 1_800_000_000}), "milliseconds"),
        (json!({"zone": "Mars/Olympus"}), "zone"),
        (json!({"level": "random"}), "level"),
        (json!({"turn_seconds": 4000}), "turn"),
    ] {
        assert!(check(settings).unwrap_err().1.contains(word), "{word}");
    }
    let misdeal = |duplicate| {
        check(json!({"duplicate": duplicate, "rules": {"misdeal": "five-nines"}}))
            .unwrap()
            .rules()
            .value("misdeal")
    };
    assert_eq!([misdeal(false), misdeal(true)], ["five-nines", "none"]);
    assert_eq!(
        Evening::new(200, json!({})).attempt("p0", json!({"check_in": "p200"})).unwrap_err().0,
        Reason::TooMany
    );
}
