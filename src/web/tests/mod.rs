//! The app and its scenes, driven as a player drives them, with no browser.

mod coaching;
mod company;
mod language;
mod menu;
mod playing;
mod storing;

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use super::{
    app::{App, Input, Surroundings},
    effect::Effect,
    messages::{Language, Messages},
    node::{Node, Parts},
    scene,
    stored::Storage,
};
use crate::table::Millis;

const QUICK: &str = "speed=instant&level=easy&seed=1";
const ENGLISH: &str = include_str!("../../../www/assets/messages/en.json");
const RUSSIAN: &str = include_str!("../../../www/assets/messages/ru.json");
/// Noon on a day in 2026.
const START: Millis = 20_800 * 86_400_000 + 43_200_000;

/// A storage that several tabs may share.
#[derive(Clone, Default)]
struct Memory {
    entries: Rc<RefCell<BTreeMap<String, String>>>,
    /// A full storage takes no new key.
    full: bool,
}

impl Storage for Memory {
    fn keys(&self) -> Vec<String> {
        self.entries.borrow().keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.entries.borrow().get(key).cloned()
    }

    fn set(&mut self, key: &str, text: &str) -> bool {
        let fits = !self.full || self.get(key).is_some();
        if fits {
            self.entries.borrow_mut().insert(key.into(), text.into());
        }
        fits
    }

    fn remove(&mut self, key: &str) {
        self.entries.borrow_mut().remove(key);
    }
}

struct Tab {
    app: App,
    query: String,
    storage: Memory,
    own: Memory,
}

fn flatten(Node(mut parts): Node, all: &mut Vec<Parts>) {
    let children = std::mem::take(&mut parts.children);
    all.push(*parts);
    children.into_iter().for_each(|child| flatten(child, all));
}

impl Tab {
    fn open(query: &str) -> Tab {
        Tab::sharing(query, &Memory::default())
    }

    fn sharing(query: &str, storage: &Memory) -> Tab {
        Tab::load(query, storage.clone(), Memory::default(), START)
    }

    fn reload(self) -> Tab {
        Tab::load(&self.query, self.storage, self.own, self.app.now + 1)
    }

    fn load(address: &str, storage: Memory, own: Memory, now: Millis) -> Tab {
        let (query, fragment) = address.split_once('#').unwrap_or((address, ""));
        let around = Surroundings {
            query: query
                .split('&')
                .filter_map(|pair| pair.split_once('='))
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
            page: "https://example.org/game/".into(),
            folder: "https://example.org/game/".into(),
            fragment: fragment.into(),
            embedded: query.contains("host="),
            can_fill_screen: true,
            browser_language: Language::English,
            minutes_ahead_of_utc: 0,
            storage: Box::new(storage.clone()),
            tab: Box::new(own.clone()),
        };
        let words = Messages::parse(if query.contains("language=ru") { RUSSIAN } else { ENGLISH }).unwrap();
        let mut app = App::new(around, words, now);
        app.update(Input::Arrived, now);
        Tab { app, query: query.into(), storage, own }
    }

    fn send(&mut self, input: Input) {
        self.app.update(input, self.app.now + 1);
    }

    /// Lets time pass, waking the app only when it has asked for that.
    fn wait(&mut self, length: Millis) {
        let end = self.app.now + length;
        while let Some(time) = self.app.wakes_at.filter(|&time| time <= end) {
            assert!(time > self.app.now, "the app asks to be woken in the past");
            self.app.update(Input::Tick, time);
        }
        self.app.now = end;
    }

    fn nodes(&self) -> Vec<Parts> {
        let mut all = Vec::new();
        flatten(scene::draw(&self.app), &mut all);
        all
    }

    fn values(&self, attribute: &str) -> Vec<String> {
        self.nodes().iter().filter_map(|node| node.attribute(attribute).map(String::from)).collect()
    }

    fn phase(&self) -> String {
        self.values("data-phase").remove(0)
    }

    fn text(&self) -> String {
        self.nodes()
            .iter()
            .map(|node| node.text.as_str())
            .filter(|text| !text.is_empty())
            .collect::<Vec<_>>()
            .join(" | ")
    }

    /// Presses the first usable control whose command begins so, and returns whether there was one.
    fn press(&mut self, start: &str, by_touch: bool) -> bool {
        let found = self.nodes().into_iter().find_map(|node| {
            let command = node.attribute("data-action").or(node.attribute("data-ui"))?;
            let spent = node.attribute("disabled").is_some()
                || node.attribute("data-card").is_some() && node.attribute("aria-pressed") == Some("true");
            let card = node.attribute("data-card").map(String::from);
            (command.starts_with(start) && !spent).then(|| Input::Click {
                command: command.into(),
                card,
                by_touch,
                is_second: false,
            })
        });
        found.map(|click| self.send(click)).is_some()
    }

    #[track_caller]
    fn click(&mut self, start: &str) -> &mut Tab {
        assert!(self.press(start, false), "no control for {start} in: {}", self.text());
        self
    }

    /// Makes one move: passing where it can, and playing the first legal card.
    fn step(&mut self) {
        let verbs = ["continue", "give", "trump", "play", "select", "pass", "bid"];
        if self.values("data-action").is_empty() || !verbs.iter().any(|verb| self.press(verb, false)) {
            assert!(self.app.wakes_at.is_some(), "the game is stuck: {}", self.text());
            self.wait(250);
        }
    }

    fn play_until(&mut self, phase: &str) -> &mut Tab {
        while self.phase() != phase {
            self.step();
        }
        self
    }

    fn actions(&self) -> Vec<String> {
        self.app
            .solo
            .as_ref()
            .unwrap()
            .table
            .game()
            .hand()
            .position()
            .actions()
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    fn effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.app.effects)
    }
}

#[track_caller]
fn assert_shows(tab: &Tab, words: &str) {
    assert!(tab.text().contains(words), "\"{words}\" is not in: {}", tab.text());
}
