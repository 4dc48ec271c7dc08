use serde_json::json;

use super::tab::{DAY, Memory, QUICK, START, Tab};
use crate::{
    bots::{self, Effort, Level},
    client::{Effect, Input, Storage, WorkerEvent, store::DaysPlayed},
    coach,
    protocol::{
        coach_worker::CoachQuery,
        embed::{GameKind, HostEvent},
    },
    rules::{Action, HandScore, Suit},
    ui::{
        command::{Command, TableCommand},
        table::LESSON_BID,
    },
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
    tab.click("close").click("odds").assert_lacks("The coach could not be loaded");
}

#[test]
fn the_lesson_is_offered_once_has_no_clock_and_is_true_of_its_hand() {
    let mut tab = Tab::open("speed=instant");
    tab.assert_shows("New to pinochle?");
    tab.click("open course").click("learn").wait(3_600_000);
    tab.assert_shows("Your meld is best with hearts");
    let hand = tab.decision().unwrap().hand();
    assert_eq!(crate::rules::testing::cards("AH TH KH QH JH QS JD").first_beyond(hand), None);
    for advised in [Action::Bid(LESSON_BID), Action::Trump(Suit::Hearts)] {
        assert!(
            !coach::judge(&tab.decision().unwrap(), advised, Effort::FULL).unwrap().is_mistake(),
            "{advised}"
        );
        tab.click(&advised.to_string());
    }
    tab.play_until("score");
    tab.assert_shows("You made your bid");
    let kinds = tab.effects().into_iter().filter_map(|effect| {
        if let Effect::TellHost(HostEvent::HandEnd { kind, .. }) = effect { Some(kind) } else { None }
    });
    assert_eq!(Vec::from_iter(kinds), [GameKind::Lesson]);
    assert_eq!(tab.click("start").wait(3_600_000).phase(), "bid");
    assert!(tab.click("open menu").click("open new-game").click("start").snapshot().countdown.is_some());

    let mut tab = Tab::sharing("", &tab.storage);
    assert!(!tab.text().contains("New to pinochle?") && tab.unfinished().len() == 1);
    assert_eq!(tab.click("open course").click("learn").phase(), "bid");
}

#[test]
fn the_lesson_is_true_whatever_the_learner_does() {
    let mut seen = std::collections::BTreeSet::new();
    for learner in 0..60 {
        let mut tab = Tab::open("speed=instant");
        tab.click("open course").click("learn").enter("amount", "10").click("bid");
        while tab.phase() != "score" {
            let Some(own) = tab.decision() else {
                tab.click("continue");
                continue;
            };
            let position = own.position();
            let (led, trump) = (
                position.trick().and_then(|trick| trick.cards().first()).map(|card| card.suit),
                position.trump(),
            );
            let holds = |suit: Option<Suit>| suit.is_some_and(|suit| !own.hand().of_suit(suit).is_empty());
            let claims = [
                ("The others now bid", false),
                (
                    "Someone has bid higher",
                    position.auction().high().is_some_and(|(seat, _)| seat != own.seat()),
                ),
                ("A trump takes the trick", !holds(led) && holds(trump)),
                ("none of the suit led and no trump", !holds(led) && !holds(trump)),
                (
                    "The opponents are ahead",
                    position
                        .trick()
                        .and_then(|trick| trick.winning())
                        .is_some_and(|(seat, _)| seat.index() % 2 == 1),
                ),
                ("a clock counts down", true),
            ];
            for (claim, is_true) in claims.into_iter().filter(|(claim, _)| tab.text().contains(claim)) {
                assert!(is_true, "{claim}: {:?}", tab.actions());
                seen.insert(claim);
            }
            let action =
                bots::decide(Level::Random, &own, learner * 100 + position.actions().len() as u64).unwrap();
            tab.send(Command::from(TableCommand::Act(action)).into());
        }
    }
    assert_eq!(seen.len(), 5, "{seen:?}");
}

#[test]
fn the_odds_say_why_there_are_none() {
    let mut tab = Tab::started("speed=instant&level=easy&rules=double-deck&seed=2");
    tab.click("odds").assert_shows("You hold no marriage, so you cannot name trump");
    let mut tab = Tab::started("level=easy&rules=standard&seed=1");
    while tab.decision().is_none() {
        tab.wait(250);
    }
    tab.click("pass").click("odds").assert_shows("a pass is final");
    assert_eq!(tab.coach_request(), None);
}

#[test]
fn the_deal_of_the_day_is_the_same_for_all_and_has_no_help() {
    let daily = |query: &str, storage: &Memory, day: u64| {
        let mut tab = Tab::visit(&format!("?{query}"), storage, START + day * DAY);
        tab.click("daily").send(Input::Bot(WorkerEvent::Failed));
        tab.send(Input::Bot(WorkerEvent::Failed));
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
