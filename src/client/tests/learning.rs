//! The course, taken from the menu to its end.

use serde_json::json;

use super::tab::{Memory, QUICK, Tab};
use crate::{client::store::Progress, course::Lesson, i18n::Language, protocol::coach_worker::CoachQuery};

/// Presses the guide's button, or else acts, until the next scene is offered.
fn finish_scene(tab: &mut Tab) {
    for _ in 0..200 {
        assert!(!tab.text().contains(['{', '}']), "{}", tab.text());
        if tab.find_click("lesson ", false, false).is_some() {
            return;
        }
        if !tab.press("go-on", false) {
            tab.step();
        }
    }
    panic!("the scene does not end: {}", tab.text());
}

#[test]
fn every_lesson_can_be_finished_in_every_language_and_stays_finished() {
    for language in Language::all() {
        let mut tab = Tab::open(&format!("{QUICK}&language={language}"));
        tab.click("open course");
        for lesson in Lesson::ALL {
            for number in 0..lesson.scenes().len() {
                finish_scene(tab.click(&format!("lesson {lesson} {number}")));
            }
        }
        assert_eq!(tab.reload().click("course").count("span.done"), Lesson::ALL.len());
    }
}

#[test]
fn a_scene_that_starts_at_the_first_lead_shows_the_hand_at_once() {
    for lesson in [Lesson::Tricks, Lesson::Partner, Lesson::Defending] {
        let mut tab = Tab::open(QUICK);
        assert_eq!(tab.click("open course").click(&format!("lesson {lesson} 0")).phase(), "play", "{lesson}");
    }
}

fn tab_with_progress() -> Tab {
    let (storage, stored) = (Memory::default(), include_str!("../../../tests/data/progress-v1.json"));
    storage.entries.borrow_mut().insert("pinochle:progress:".into(), stored.into());
    Tab::sharing(QUICK, &storage)
}

#[test]
fn progress_stored_by_version_1_still_opens() {
    let mut tab = tab_with_progress();
    let progress = tab.app.cx.store.load::<Progress>();
    assert!(progress.solved.contains("cCPpgc") && progress.tried.contains("TgHSav"));
    assert_eq!((progress.streak, progress.best_streak), (1, 2));
    assert_eq!(progress.mistakes.iter().filter_map(|hand| hand.record()).count(), 3);
    assert_eq!(tab.click("open course").count("span.done"), 1);
}

#[test]
fn a_practised_mistake_gets_a_reason_whether_it_is_put_right_or_not() {
    let mut tab = tab_with_progress();
    tab.click("open course").click("open puzzles").click("mistake");
    let id = tab.click("bid 180").coach_request().unwrap().id;
    tab.coach_responds(json!({"id": id, "action": "bid 300", "reason": "Of the hint."}));
    tab.assert_lacks("Of the hint.");
    let request = tab.coach_request().unwrap();
    assert!(matches!(request.query, CoachQuery::Judge { played, .. } if played.to_string() == "bid 180"));
    let verdict = json!({"best": "bid 310", "loss": 40, "error": 2, "made": 0.5});
    tab.coach_responds(json!({"id": request.id, "verdict": verdict, "reason": "Of the verdict."}));
    tab.assert_shows("Of the verdict.");
    assert_eq!(tab.app.cx.store.load::<Progress>().mistakes.len(), 3);

    let mut tab = tab_with_progress();
    tab.click("open course").click("open puzzles").click("mistake");
    let id = tab.click("bid 180").coach_request().unwrap().id;
    tab.coach_responds(json!({"id": id, "action": "bid 180", "reason": "Of the hint."}));
    tab.assert_shows("Of the hint.");
    assert_eq!(tab.app.cx.store.load::<Progress>().mistakes.len(), 2);
}

#[test]
fn an_introduction_names_the_bid_on_the_table() {
    let mut tab = Tab::open(QUICK);
    tab.click("open course");
    finish_scene(tab.click("lesson bidding 0"));
    for (number, bid) in [(1, "has bid 220"), (2, "has bid 280"), (3, "only 150"), (4, "stands at 260")] {
        tab.click(&format!("lesson bidding {number}")).assert_shows(bid);
        finish_scene(&mut tab);
    }
}

#[test]
fn marked_cards_that_make_no_meld_are_said_to() {
    let mut tab = Tab::open(QUICK);
    tab.click("open course").click("lesson melds 0").click("go-on");
    tab.click("select KH").assert_lacks("not part of one meld");
    tab.click("select AS").assert_shows("not part of one meld");
}
