//! The forms of messages that the compile-time check of keys cannot see.

use super::tab::{QUICK, Tab};
use crate::{
    client::Input,
    i18n::{Language, t},
    protocol::socket::Refusal,
    rules::{Seed, options::OPTIONS, testing::random_rules},
    ui::{
        command::{Command, Dialog},
        menu::pressed_command,
    },
};

#[test]
fn the_static_menu_has_the_words_and_commands_of_the_real_one() {
    let html = include_str!("../../../index.html");
    let menu = html.split("<main").nth(1).unwrap().split("</main>").next().unwrap();
    let tab = Tab::open("");
    for labelled in menu.split("data-text=").skip(1) {
        tab.assert_shows(labelled.split(['>', '<']).nth(1).unwrap().trim());
    }
    for written in menu.split("data-ui=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).chain([
        "host",
        "open friends",
        "join A",
    ]) {
        assert_eq!(pressed_command(written).unwrap().to_string(), written);
    }
}

#[test]
fn every_refusal_that_is_shown_has_a_sentence() {
    use Refusal::*;
    let tab = Tab::open("language=ru");
    for refusal in Refusal::ALL {
        let is_quiet = [Stale, NotYourTurn, NotNow, Restarting, Silent, Replaced, BadKey].contains(refusal);
        assert_eq!(t!(tab.app.messages(), "refused", form = refusal).is_ascii(), is_quiet, "{refusal}");
    }
}

#[test]
fn every_option_value_is_named_and_explained() {
    for (key, allowed) in OPTIONS {
        let mut pages = Vec::new();
        for value in allowed.values().into_iter().take(4) {
            let base = match *key {
                "kitty" if value != "0" => continue,
                "no_marriage" => "double-deck",
                _ => "basic",
            };
            let mut tab = Tab::open(&format!("language=ru&rules={base},{key}={value}"));
            for dialog in ["open new-game", "open rules"] {
                let text = tab.send(Command::Close.into()).click(dialog).text();
                let is_word = value.parse::<u32>().is_err();
                assert!(
                    !is_word || !text.contains(&format!("| {value} |")),
                    "{key}={value} is shown untranslated"
                );
            }
            assert!(!pages.contains(&tab.text()), "the rules page ignores {key}={value}");
            pages.push(tab.text());
        }
    }
}

#[test]
fn a_hand_under_any_rules_can_be_drawn_with_every_dialog() {
    for (number, language) in (0..24).zip(Vec::from_iter(Language::all()).into_iter().cycle()) {
        let rules = random_rules(&mut Seed::from_number(number).stream(0));
        let mut tab = Tab::started(&format!(
            "speed=instant&level=easy&language={language}&seed={number}&rules={rules}"
        ));
        let mut phase = String::new();
        while phase != "score" {
            if std::mem::replace(&mut phase, tab.phase()) != phase {
                use Dialog::*;
                for dialog in [
                    Menu, NewGame, Rules, Settings, Stats, Sheet, LastTrick, ThisHand, ThrowIn, Friends, Odds,
                ] {
                    assert_eq!(tab.send(Command::Open(dialog).into()).values("data-dialog"), [dialog.name()]);
                    tab.send(Command::Close.into());
                }
            }
            tab.step();
        }
    }
}

#[test]
fn a_language_that_cannot_be_loaded_is_reported() {
    let mut tab = Tab::open("");
    let other = Language::from_tag("de").unwrap();
    tab.app.update(Command::Set(crate::settings::Setting::Language(other)).into(), tab.clock);
    tab.app.take_effects();
    tab.send(Input::Catalogue(other, None)).assert_shows("That language could not be loaded");
}

#[test]
fn a_name_stays_text_whatever_it_holds() {
    let mut tab = Tab::started(&format!("{QUICK}&player-name=<b>{{bid}}</b>"));
    assert!(tab.play_until("meld").nodes().iter().any(|node| node.text == "<b>{bid}</b>"));
    assert_eq!(t!(tab.app.messages(), "say.bids", name = "{bid}", bid = 250), "{bid} bids 250.");
}
