use serde_json::{Value, json};

use super::*;
use crate::web::stored::DaysPlayed;

fn question(tab: &mut Tab) -> Value {
    let asked = tab
        .effects()
        .into_iter()
        .rev()
        .find_map(|effect| if let Effect::AskCoach(text) = effect { Some(text) } else { None });
    asked.unwrap().parse().unwrap()
}

#[test]
fn a_hint_is_asked_from_the_view_alone_and_marks_the_game() {
    let mut tab = Tab::open(QUICK);
    let asked = question(tab.click("start").play_until("play").click("hint"));
    assert_eq!(asked["view"], json!(tab.app.decision()));
    let action = tab.values("data-action").pop().unwrap();
    let answer =
        || Input::Coach(Some(json!({"id": asked["id"], "action": action, "reason": "Because."}).to_string()));
    tab.send(answer());
    assert_shows(&tab, ". Because.");
    assert_eq!(tab.values("data-hinted").len(), 1);

    tab.click("play").send(answer());
    assert!(tab.values("data-hinted").is_empty());
    assert_shows(tab.play_until("over").click("leave").click("open stats"), "With hints or undo | 1");
}

#[test]
fn a_coach_that_cannot_load_is_reported() {
    let mut tab = Tab::open(QUICK);
    tab.click("start").click("odds").send(Input::Coach(None));
    assert_shows(&tab, "The coach could not be loaded");
}

#[test]
fn the_lesson_is_offered_once_has_no_clock_and_is_true_of_its_hand() {
    let mut tab = Tab::open("speed=instant");
    assert_shows(&tab, "New to pinochle?");
    tab.click("learn").wait(3_600_000);
    assert_shows(&tab, "Your meld is best with hearts");
    let hand = tab.app.decision().unwrap().hand();
    assert_eq!(crate::rules::testing::cards("AH TH KH QH JH QS JD").first_beyond(hand), None);
    tab.click("bid").click("trump H").play_until("score");
    assert_shows(&tab, "You made your bid");

    let mut tab = Tab::sharing("", &tab.storage);
    assert!(!tab.text().contains("New to pinochle?") && tab.app.saves.is_empty());
    assert_eq!(tab.click("learn").phase(), "bid");
}

#[test]
fn the_deal_of_the_day_is_the_same_for_all_and_has_no_help() {
    let daily = |query: &str, storage: &Memory, day: Millis| {
        let mut tab = Tab::load(query, storage.clone(), Memory::default(), START + day * 86_400_000);
        tab.click("daily").send(Input::Worker(None));
        tab
    };
    let storage = Memory::default();
    let mut today = daily("speed=instant", &storage, 0);
    assert_eq!(
        today.values("data-card"),
        daily("rules=double-deck&seed=5", &Memory::default(), 0).values("data-card")
    );
    assert_ne!(today.values("data-card"), daily("", &Memory::default(), 1).values("data-card"));
    assert!(["odds", "hint", "undo"].iter().all(|help| !today.press(help, false)));

    let asked = question(today.play_until("score"));
    today.send(Input::Coach(Some(json!({"id": asked["id"], "expert": {"score": [250, 110]}}).to_string())));
    assert_shows(&today, "Expert | +140");
    today.click("continue").click("start");
    assert_eq!(daily("", &storage, 0).phase(), "score");
    assert_eq!(daily("id=another-table", &storage, 0).phase(), "score");
    let mut tomorrow = daily("speed=instant&id=another-table", &storage, 1);
    assert_shows(tomorrow.play_until("score"), "Days in a row: 2.");
    assert_eq!(storage.keys().iter().filter(|key| key.contains("|daily")).count(), 1);
}

#[test]
fn the_review_is_told_the_settings() {
    let tab = Tab::open(
        "language=ru&rules=standard,target=500&level=easy&turn-seconds=0&on-timeout=autoplay&speed=slow&theme=red\
         &back=gold&sort=low-first&sound=off&four-colours=on&play-forced=on&tens=on",
    );
    let address = tab.app.review_address();
    assert_eq!(Tab::open(address.strip_prefix("review.html?").unwrap()).app.settings, tab.app.settings);
}

#[test]
fn a_streak_lasts_until_a_whole_day_is_missed() {
    assert_eq!([9, 10, 11, 12].map(|today| DaysPlayed(vec![6, 10, 8, 9]).streak(today)), [2, 3, 3, 0]);
}

#[test]
fn the_day_moves_on_while_the_computer_sleeps() {
    let mut tab = Tab::open("");
    let today = tab.app.today();
    tab.app.slept = 86_400_000;
    assert_eq!(tab.app.today(), today + 1);
}
