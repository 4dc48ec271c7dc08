//! In tests, asking for a message that is missing fails. These tests ask for them all.

use super::*;
use crate::{
    rules::{Seed, options::OPTIONS, testing::random_rules},
    table::online::{Phrase, Reason, Verdict},
    web::app::Dialog,
};

fn entries(json: &str) -> BTreeMap<String, String> {
    serde_json::from_str(json).unwrap()
}

#[test]
fn both_languages_have_the_same_keys() {
    assert_eq!(entries(ENGLISH).keys().collect::<Vec<_>>(), entries(RUSSIAN).keys().collect::<Vec<_>>());
}

#[test]
fn every_key_named_in_the_source_has_a_message() {
    let (messages, mut folders, mut named) =
        (entries(ENGLISH), vec![std::path::PathBuf::from("src/web/scene"), "src/web/app".into()], 0);
    let groups: Vec<&str> = messages.keys().filter_map(|key| Some(key.split_once('.')?.0)).collect();
    while let Some(path) = folders.pop() {
        if path.is_dir() {
            folders.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        for text in std::fs::read_to_string(&path).unwrap().split('"') {
            let is_key = text.split_once('.').is_some_and(|(group, name)| {
                // A selector looks like a key.
                text != "dialog.paper"
                    && groups.contains(&group)
                    && !name.is_empty()
                    && name.chars().all(|c| c.is_ascii_lowercase() || c == '-')
            });
            let is_group = messages.keys().any(|key| key.starts_with(&format!("{text}.")));
            named += usize::from(is_key);
            assert!(
                !is_key || is_group || messages.contains_key(text),
                "{}: no message {text}",
                path.display()
            );
        }
    }
    assert!(named > 100, "{named}");
}

#[test]
fn the_static_menu_has_the_words_and_commands_of_the_real_one() {
    let html = include_str!("../../../index.html");
    let menu = html.split("<main").nth(1).unwrap().split("</main>").next().unwrap();
    let quoted =
        |attribute: &'static str| menu.split(attribute).skip(1).map(|rest| rest.split('"').nth(1).unwrap());
    let tab = Tab::open("language=ru");
    quoted("data-ru=").for_each(|words| assert_shows(&tab, words));
    assert!(
        quoted("data-ui=")
            .all(|command| command == "begin" || tab.values("data-ui").contains(&command.into()))
    );
}

#[test]
fn what_the_server_may_send_has_words() {
    let words = Messages::parse(RUSSIAN).unwrap();
    let quiet = [
        Reason::Stale,
        Reason::NotYourTurn,
        Reason::NotNow,
        Reason::Restarting,
        Reason::Silent,
        Reason::Replaced,
    ];
    let reasons =
        Reason::ALL.iter().filter(|reason| !quiet.contains(reason)).map(|reason| words.of("refused", reason));
    let all = reasons.chain(Phrase::ALL.iter().map(|phrase| words.of("phrase", phrase)));
    assert!(
        all.chain(Verdict::ALL.iter().map(|verdict| words.of("deal", verdict))).all(|text| !text.is_ascii())
    );
}

#[test]
fn every_option_value_is_explained() {
    for (key, allowed) in OPTIONS {
        let mut pages = Vec::new();
        for value in allowed.values().into_iter().take(3) {
            let mut tab = Tab::open(&format!("language=ru&rules={key}={value}"));
            tab.click("open new-game").click("close").click("open rules");
            assert!(!pages.contains(&tab.text()), "the rules page ignores {key}={value}");
            pages.push(tab.text());
        }
    }
}

#[test]
fn a_hand_under_any_rules_can_be_drawn_with_every_dialog() {
    for number in 0..24 {
        let rules = random_rules(&mut Seed::from_number(number).stream(0));
        let language = Language::WORDS[number as usize % 2];
        let mut tab =
            Tab::open(&format!("speed=instant&level=easy&language={language}&seed={number}&rules={rules}"));
        tab.click("start");
        let mut phase = String::new();
        while phase != "score" {
            if std::mem::replace(&mut phase, tab.phase()) != phase {
                for dialog in Dialog::ALL {
                    tab.app.dialogs = vec![*dialog];
                    assert!(!tab.text().contains(['{', '}']), "{}", tab.text());
                }
                tab.app.dialogs.clear();
            }
            tab.step();
        }
    }
}

#[test]
fn a_name_stays_text_whatever_it_holds() {
    let mut tab = Tab::open(&format!("{QUICK}&player-name=<b>{{1}}</b>"));
    tab.click("start").play_until("meld");
    assert!(tab.nodes().iter().any(|node| node.text == "<b>{1}</b>"));
    assert_eq!(tab.app.words.fill("say.bids", &[&"{1}", &250]), "{1} bids 250.");
}
