use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde_json::Value;

use super::*;
use crate::{
    bots::{self, Level},
    rules::{Game, MAX_RECORD_BYTES, Record, Seed, testing::*},
    web::{
        node::Node,
        review::{
            app::{Analysis, App, Effect, Input},
            scene,
        },
        stored::{self, Save},
    },
};

const TABLE: [&str; 2] = [
    include_str!("../../../../www/assets/messages/en.json"),
    include_str!("../../../../www/assets/messages/ru.json"),
];

fn app_at(language: usize, query: &[(&str, &str)], fragment: &str) -> App {
    let parse = |file| serde_json::from_str::<serde_json::Map<String, Value>>(file).unwrap();
    let words: Value = parse(TABLE[language]).into_iter().chain(parse(COACH[language])).collect();
    let query = |name: &str| query.iter().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned());
    App::new(
        Messages::parse(&words.to_string()).unwrap(),
        "https://example.org/review.html".into(),
        &query,
        fragment,
    )
}

/// Up to two hands, with every third action a random one.
fn record(rules_text: &str, seed: u64) -> Record {
    let (rules, seed) = (rules(rules_text), Seed::from_number(seed));
    let mut game = Game::new(rules, seed.first_dealer(), seed.deal(0, &rules));
    for hand in 1..=2 {
        while let Some(view) = game.hand().view_on_turn() {
            let number = view.position().actions().len();
            let level = if number % 3 == 2 { Level::Random } else { Level::Easy };
            game.act(bots::decide(level, &view, number as u64).unwrap()).unwrap();
        }
        if hand == 1 {
            game.deal(seed.deal(hand, &rules)).unwrap();
        }
    }
    game.record()
}

fn fragment(record: &Record) -> String {
    format!("record={}", URL_SAFE_NO_PAD.encode(serde_json::to_string(record).unwrap()))
}

fn press(app: &mut App, command: &str) -> Vec<Effect> {
    app.effects.clear();
    app.update(Input::Command(command.into()), 5);
    app.effects.clone()
}

fn analyse(app: &mut App) {
    while let Some(Effect::Ask(request)) = app.effects.pop() {
        app.update(Input::Worker(desk().answer(&request)), 0);
    }
}

fn text(node: &Node) -> String {
    node.0.children.iter().fold(node.0.text.clone(), |all, child| all + " " + &text(child))
}

fn count(node: &Node, selector: &str) -> usize {
    usize::from(node.0.selector == selector)
        + node.0.children.iter().map(|child| count(child, selector)).sum::<usize>()
}

/// Drawing fails on a message that is missing.
#[test]
fn every_step_is_drawn_with_all_its_cards_in_both_languages() {
    for (seed, rules) in
        ["basic", "standard,min_bid=100", "double-deck", "standard,min_bid=900"].into_iter().enumerate()
    {
        let record = record(rules, seed as u64);
        let mut app = app_at(seed % 2, &[("seat", "1"), ("hand", "1"), ("tens", "on")], &fragment(&record));
        analyse(&mut app);
        for _ in 0..=record.hands[1].actions.len() {
            let (study, scene) = (app.study.as_ref().unwrap(), scene::draw(&app));
            let held: usize = study.now().held().0.iter().map(|cards| cards.len()).sum();
            assert_eq!(
                count(&scene, "span.card"),
                held + study.trick().map_or(0, |trick| trick.cards().len())
            );
            assert_eq!(count(&scene, "button.mistake"), study.mistakes().len().min(8));
            assert_eq!(count(&scene, "progress"), 0);
            press(&mut app, "forward");
        }
        assert_eq!(app.study.unwrap().step, record.hands[1].actions.len());
    }
}

#[test]
fn a_cancelled_analysis_keeps_its_findings_and_ignores_a_late_answer() {
    let mut app = app_at(0, &[], &fragment(&record("basic", 1)));
    let answer = |app: &mut App| match app.effects.pop() {
        Some(Effect::Ask(request)) => desk().answer(&request),
        other => panic!("{other:?}"),
    };
    let first = answer(&mut app);
    app.update(Input::Worker(first), 0);
    let late = answer(&mut app);
    assert_eq!(press(&mut app, "cancel"), [Effect::StopWorker]);
    assert!(text(&scene::draw(&app)).contains("Analysis stopped at 1 of"));
    press(&mut app, "analyse");
    app.update(Input::Worker(late), 0);
    assert_eq!(app.study.as_ref().unwrap().findings.len(), 1);
    analyse(&mut app);
    press(&mut app, "scope game");
    analyse(&mut app);
    let study = app.study.unwrap();
    assert_eq!((app.analysis, study.unjudged().count()), (Analysis::Idle, 0));
    assert!(study.findings.keys().any(|place| place.0 == 1));
}

#[test]
fn playing_on_seats_the_player_at_seat_0_with_the_same_cards_and_score() {
    let mut app = app_at(1, &[("seat", "3"), ("hand", "1")], &fragment(&record("basic", 2)));
    press(&mut app, "step 17");
    let [Effect::Visit(address)] = &press(&mut app, "play-on")[..] else { panic!("no address") };
    let bytes = URL_SAFE_NO_PAD.decode(address.strip_prefix("./?language=ru#save=").unwrap()).unwrap();
    let save: Save = stored::decode(str::from_utf8(&bytes).unwrap()).unwrap();
    let (game, study) = (save.game().unwrap(), app.study.unwrap());
    let (before, [even, odd]) = (study.now(), study.now().position().totals().0);
    assert_eq!(game.hand().held()[seat(0)], before.held()[seat(3)]);
    assert_eq!(game.hand().position().turn(), before.position().turn().map(|seat| seat.next()));
    assert_eq!((game.totals().0, save.marks.undo), ([odd, even], true));
}

#[test]
fn playing_on_keeps_the_level_and_the_clock_and_drops_bad_settings() {
    let query = [("level", "easy"), ("turn-seconds", "0"), ("sound", "off"), ("theme", "x&server=y")];
    let mut app = app_at(0, &query, &fragment(&record("basic", 2)));
    let [Effect::Visit(address)] = &press(&mut app, "play-on")[..] else { panic!("no address") };
    let (page, save) = address.split_once("#save=").unwrap();
    assert_eq!(page, "./?language=en&level=easy&turn-seconds=0&sound=off");
    let save: Save = stored::decode(str::from_utf8(&URL_SAFE_NO_PAD.decode(save).unwrap()).unwrap()).unwrap();
    assert_eq!(save.level, crate::bots::Level::Easy);
}

#[test]
fn a_shared_hand_opens_as_it_was_with_the_same_findings() {
    let mut app = app_at(0, &[("seat", "2"), ("hand", "1")], &fragment(&record("standard", 3)));
    analyse(&mut app);
    let Effect::Copy(link) = press(&mut app, "share").remove(0) else { panic!("nothing copied") };
    let mut opened = app_at(0, &[], link.strip_prefix("https://example.org/review.html#").unwrap());
    analyse(&mut opened);
    let [sent, received] = [app, opened].map(|app| app.study.unwrap());
    assert_eq!((sent.seat, sent.story().end()), (received.seat, received.story().end()));
    assert!(
        sent.findings
            .values()
            .map(|found| found.verdict)
            .eq(received.findings.values().map(|found| found.verdict))
    );
}

#[test]
fn damage_gets_its_cause_in_both_languages_and_loses_nothing() {
    let record = record("basic", 1);
    let (good, link) = (serde_json::to_string(&record).unwrap(), fragment(&record));
    let files = [
        (String::new(), "empty"),
        (good[..200].into(), "file-cut"),
        ("a,b\n1,2".into(), "not-json"),
        ("{}".into(), "not-record"),
        (" ".repeat(MAX_RECORD_BYTES + 1), "too-large"),
        (good.replace("\"version\":1", "\"version\":2"), "newer"),
        (good.replace("single", "triple"), "bad-heading"),
        (good.replacen("AS", "9S", 1), "bad-hand"),
        (good.replacen("trump ", "play A", 2).replace("play Afalse", "false"), "bad-action"),
        (serde_json::to_string(&Record { hands: Vec::new(), ..record.clone() }).unwrap(), "no-hands"),
    ];
    let files = files.map(|(text, cause)| (text.into_bytes(), cause));
    for language in 0..2 {
        let mut app = app_at(language, &[], &link);
        for (bytes, cause) in files.iter().cloned().chain([(vec![0x89, 0xFF], "not-text")]) {
            app.update(Input::File(bytes), 0);
            assert_eq!(app.trouble.as_ref().unwrap().cause, cause);
            assert_eq!(
                (count(&scene::draw(&app), "div.notice"), &app.study.as_ref().unwrap().record),
                (1, &record)
            );
        }
        let cut = (100..104).map(|length| (&link[..length], "link-cut"));
        for (fragment, cause) in
            cut.chain([("hand=AQB", "link-cut"), ("record=%%%%", "link-altered"), ("x", "link-unknown")])
        {
            let app = app_at(language, &[], fragment);
            assert_eq!(
                (app.trouble.as_ref().unwrap().cause, count(&scene::draw(&app), "div.notice")),
                (cause, 1)
            );
        }
    }
}
