use serde_json::json;

use super::tab::{DAY, Memory, QUICK, START, Tab};
use crate::{
    client::{Input, Storage, WorkerEvent, store::DaysPlayed},
    protocol::coach_worker::CoachQuery,
    rules::HandScore,
};

#[test]
fn a_hint_is_asked_from_the_view_alone_and_marks_the_game() {
    let mut tab = Tab::started(QUICK);
    let request = tab.play_until("play").click("hint").coach_request().unwrap();
    assert_eq!(request.query, CoachQuery::Hint(tab.decision().unwrap()));
    let response = json!({"id": request.id, "action": tab.values("data-action").pop(), "reason": "Because."});
    tab.coach_responds(response.clone()).assert_shows(". Because.");
    assert_eq!(tab.values("data-hinted").len(), 1);

    assert!(tab.click("play").coach_responds(response).values("data-hinted").is_empty());
    tab.play_until("over").click("leave").click("open stats").assert_shows("With hints or undo | 1");
}

#[test]
fn a_coach_that_cannot_load_is_reported() {
    let mut tab = Tab::open(QUICK);
    tab.click("start").click("odds").send(Input::Coach(WorkerEvent::Failed));
    tab.assert_shows("The coach could not be loaded");
}

#[test]
fn the_lesson_is_offered_once_has_no_clock_and_is_true_of_its_hand() {
    let mut tab = Tab::open("speed=instant");
    tab.assert_shows("New to pinochle?");
    tab.click("learn").wait(3_600_000);
    tab.assert_shows("Your meld is best with hearts");
    let hand = tab.decision().unwrap().hand();
    assert_eq!(crate::rules::testing::cards("AH TH KH QH JH QS JD").first_beyond(hand), None);
    tab.click("bid").click("trump H").play_until("score");
    tab.assert_shows("You made your bid");

    let mut tab = Tab::sharing("", &tab.storage);
    assert!(!tab.text().contains("New to pinochle?") && tab.unfinished().is_empty());
    assert_eq!(tab.click("learn").phase(), "bid");
}

#[test]
fn the_deal_of_the_day_is_the_same_for_all_and_has_no_help() {
    let daily = |query: &str, storage: &Memory, day: u64| {
        let mut tab = Tab::visit(&format!("?{query}"), storage, START + day * DAY);
        tab.click("daily").send(Input::Bot(WorkerEvent::Failed));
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

    let request = today.play_until("score").coach_request().unwrap();
    let expert = HandScore { score: [250, 110].into(), ..today.snapshot().sheet[0] };
    today.coach_responds(json!({"id": request.id, "expert": expert}));
    today.assert_shows("Expert | +140");
    today.click("continue").click("start");
    assert_eq!(daily("", &storage, 0).phase(), "score");
    assert_eq!(daily("id=another-table", &storage, 0).phase(), "score");
    let mut tomorrow = daily("speed=instant&id=another-table", &storage, 1);
    tomorrow.play_until("score").assert_shows("Days in a row: 2.");
    assert_eq!(storage.keys().iter().filter(|key| key.contains("|daily")).count(), 1);
}

#[test]
fn the_review_is_told_the_settings() {
    let tab = Tab::open(
        "language=ru&rules=standard,target=500&level=easy&turn-seconds=0&on-timeout=autoplay&speed=slow&theme=red\
         &back=gold&sort=low-first&sound=off&four-colours=on&play-forced=on&tens=on",
    );
    let address = tab.values("href").remove(0);
    assert_eq!(Tab::open(address.strip_prefix("review.html?").unwrap()).app.settings(), tab.app.settings());
}

#[test]
fn a_streak_lasts_until_a_whole_day_is_missed() {
    assert_eq!([9, 10, 11, 12].map(|today| DaysPlayed([6, 10, 8, 9].into()).streak(today)), [2, 3, 3, 0]);
}

#[test]
fn the_day_moves_on_while_the_computer_sleeps() {
    let cards = |tab: &mut Tab| tab.click("daily").values("data-card");
    let mut tab = Tab::open("");
    tab.clock.date += DAY;
    assert_eq!(cards(&mut tab), cards(&mut Tab::visit("", &Memory::default(), START + DAY)));
}
