use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use super::tab::{Memory, START, Tab};
use crate::{
    bots::{self, Level},
    browser::coach_service::CoachService,
    client::{Effect, FileTooLarge, Input, store::Mode},
    protocol::coach_worker::CoachRequest,
    rules::{Game, Record, Seed, testing::*},
};

/// Two hands, with every third action a random one.
fn record(rules_text: &str, seed: u64) -> Record {
    let seed = Seed::from_number(seed);
    let mut game = Game::from_seed(rules(rules_text), &seed);
    for hand in 0..2 {
        if hand > 0 {
            game.deal_from_seed(&seed).unwrap();
        }
        while let Some(view) = game.hand().view_on_turn() {
            let number = view.position().actions().len();
            let level = if number % 3 == 2 { Level::Random } else { Level::Easy };
            game.act(bots::decide(level, &view, number as u64).unwrap()).unwrap();
        }
    }
    game.record()
}

fn fragment(record: &Record) -> String {
    format!("record={}", BASE64_URL_SAFE_NO_PAD.encode(record.to_json()))
}

fn review(query: &str, fragment: &str) -> Tab {
    Tab::visit(&format!("review.html?{query}#{fragment}"), &Memory::default(), START)
}

fn respond(tab: &mut Tab, request: &CoachRequest) {
    tab.coach_responds(
        CoachService::new(2).respond(&serde_json::to_string(request).unwrap()).parse().unwrap(),
    );
}

fn analyse(tab: &mut Tab) -> &mut Tab {
    while let Some(request) = tab.coach_request() {
        respond(tab, &request);
    }
    tab
}

/// The game after so many actions of its second hand.
fn game_at(record: &Record, step: usize) -> Game {
    let mut record = record.clone();
    record.hands[1].actions.truncate(step);
    Game::replay(&record).unwrap().unwrap()
}

fn play_on(tab: &mut Tab) -> String {
    let Some(Effect::Visit(address)) = tab.click("play-on").effects().pop() else { panic!("no address") };
    address
}

#[test]
fn every_step_is_drawn_with_all_its_cards() {
    for (seed, rules) in (0..).zip(["basic", "standard,min_bid=100", "double-deck", "standard,min_bid=900"]) {
        let (record, language) = (record(rules, seed), ["en", "ru"][seed as usize % 2]);
        let mut tab = review(&format!("seat=1&hand=1&tens=on&language={language}"), &fragment(&record));
        assert_eq!(analyse(&mut tab).count("progress"), 0);
        for step in 0..=record.hands[1].actions.len() {
            let game = game_at(&record, step);
            let played: usize =
                game.rules().seating().seats().map(|seat| game.hand().position().played(seat).len()).sum();
            let gathered = played.saturating_sub(1) / 4 * 4;
            assert_eq!(
                tab.count("span.card"),
                game.rules().whole_deck().len() - gathered,
                "{rules}, step {step}"
            );
            tab.click("forward");
        }
    }
}

#[test]
fn a_cancelled_analysis_keeps_its_findings_and_ignores_a_late_answer() {
    let mut tab = review("", &fragment(&record("basic", 1)));
    let first = tab.coach_request().unwrap();
    respond(&mut tab, &first);
    let late = tab.coach_request().unwrap();
    assert_eq!(tab.click("cancel").effects(), [Effect::StopCoach]);
    tab.assert_shows("Analysis stopped at 1 of");
    respond(tab.click("analyse"), &late);
    tab.assert_shows("Analysing: 1 of");
    analyse(&mut tab).assert_lacks("Analysing");
    tab.click("scope game").assert_shows("Analysing");
    analyse(&mut tab).assert_shows("Hand 2 · ");
}

#[test]
fn playing_on_seats_the_player_first_with_the_same_cards_and_score() {
    let record = record("basic", 2);
    let address = play_on(review("language=ru&seat=3&hand=1", &fragment(&record)).enter("step", "17"));
    assert!(address.starts_with("./?language=ru#save="), "{address}");
    let (save, before) = (Tab::visit(&address, &Memory::default(), START).save(), game_at(&record, 17));
    let game = save.game().unwrap();
    assert_eq!(game.hand().held()[seat(0)], before.hand().held()[seat(3)]);
    assert_eq!(
        game.hand().position().turn(),
        before.hand().position().turn().map(|turn| game.rules().seating().next(turn))
    );
    assert!(game.totals().iter().eq(before.totals().iter().rev()) && save.mode() == Mode::Practice);
}

#[test]
fn playing_on_keeps_the_level_and_the_clock_and_drops_bad_settings() {
    let address = play_on(&mut review(
        "level=easy&turn-seconds=0&sound=off&theme=x%26server=y",
        &fragment(&record("basic", 2)),
    ));
    assert_eq!(address.split('#').next(), Some("./?language=en&level=easy&turn-seconds=0&sound=off"));
    assert_eq!(Tab::visit(&address, &Memory::default(), START).save().level, Level::Easy);
}

#[test]
fn a_shared_hand_opens_as_it_was_with_the_same_findings() {
    let mut sent = review("seat=2&hand=1", &fragment(&record("standard", 3)));
    let Effect::Copy(link) = analyse(&mut sent).click("share").effects().remove(0) else {
        panic!("nothing copied")
    };
    let mut received = Tab::visit(&link, &Memory::default(), START);
    analyse(&mut received);
    assert_eq!(sent.values("aria-label")[1..], received.values("aria-label"));
    let findings = |tab: &Tab| (tab.values("data-percent"), tab.count("button.mistake"));
    assert!(findings(&sent) == findings(&received) && findings(&sent).0.len() == 13, "{:?}", findings(&sent));
}

#[test]
fn a_reload_keeps_the_file_the_seat_and_the_hand() {
    let mut tab = review("language=ru", "");
    tab.send(Input::File(Ok(record("basic", 1).to_json()))).enter("seat", "2").enter("hand", "1");
    let shown = tab.values("aria-label");
    assert_eq!(tab.reload().values("aria-label"), shown);
}

#[test]
fn a_link_opens_with_the_end_of_its_sentence_and_errors_keep_to_the_readers_language() {
    let record = record("basic", 1);
    let mut tab = review("language=ru", &format!("{}).", fragment(&record)));
    assert_eq!((tab.count("div.board"), tab.count("div.notice")), (1, 0));
    let text =
        tab.send(Input::File(Ok(record.to_json().replacen("AS", "9S", 1)))).text().replace("Shift", "");
    assert!(
        text.contains("Раздача 1 в записи") && !text.contains(|c: char| c.is_ascii_alphabetic()),
        "{text}"
    );
}

#[test]
fn damage_gets_its_cause_and_loses_nothing() {
    let record = record("basic", 1);
    let (good, link) = (record.to_json(), fragment(&record));
    let files = [
        (String::new(), "This file is empty"),
        (good[..200].into(), "This file is cut short"),
        ("\na,b\n1,2".into(), "is damaged on line 2"),
        ("{}".into(), "This file is not a pinochle game record."),
        ("\u{FFFD}PNG".into(), "This file is not text"),
        (good.replace("\"version\":1", "\"version\":2"), "format version 2"),
        (good.replace("single", "triple"), "rules or list of hands cannot be read"),
        (good.replacen("AS", "9S", 1), "Hand 1 of the record is wrongly dealt"),
        (good.replacen("\"bid ", "\"play ", 1), "Move 1 of hand 1"),
        (Record { hands: Vec::new(), ..record.clone() }.to_json(), "no hands yet"),
    ];
    let mut tab = review("", &link);
    let cards = tab.values("data-rank");
    for (file, cause) in
        files.map(|(text, cause)| (Ok(text), cause)).into_iter().chain([(Err(FileTooLarge), "over 1 MiB")])
    {
        tab.send(Input::File(file)).assert_shows(cause);
        assert_eq!(tab.values("data-rank"), cards);
    }
    let changed = fragment(&Record { rules: rules("double-deck"), ..record });
    let cut = (100..104).map(|length| (&link[..length], "link is cut short"));
    for (fragment, cause) in cut.chain([
        ("hand=AQB", "link is cut short"),
        ("record=%%%%", "link is damaged"),
        ("x", "holds no hand"),
        (&changed, "link is damaged"),
    ]) {
        review("", fragment).assert_shows(cause);
    }
}

#[test]
fn hands_are_numbered_as_on_the_sheet_after_a_misdeal() {
    let mut game = game_with("misdeal=five-nines", ["9S 9S 9H 9H 9D", "", "", ""], "misdeal");
    game.deal_from_seed(&Seed::from_number(1)).unwrap();
    let tab = review("", &fragment(&game.record()));
    tab.assert_shows("Misdeal | Hand 1");
    tab.assert_lacks("Hand 2");
}
