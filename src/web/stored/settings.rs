use std::{fmt::Display, str::FromStr};

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::{
    bots::Level,
    rules::{Rules, word_enum},
    table::{
        Millis, OnTimeout,
        online::{MAX_NAME_CHARS, Speed, TURN_SECONDS},
    },
    web::{address::Query, json, messages::Language},
};

word_enum!(Theme { Green = "green", Blue = "blue", Red = "red", Slate = "slate" });
word_enum!(Back { Crimson = "crimson", Navy = "navy", Gold = "gold" });
word_enum!(Sort { High = "high-first", Low = "low-first", Trump = "trump-first" });

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    pub language: Language,
    pub rules: Rules,
    pub level: Level,
    /// The time for a decision; 0 for no clock.
    pub turn: Millis,
    /// None leaves it to the kind of table.
    pub on_timeout: Option<OnTimeout>,
    pub speed: Speed,
    pub name: String,
    pub theme: Theme,
    pub back: Back,
    pub sort: Sort,
    pub sound: bool,
    pub four_colours: bool,
    /// Play a card that is the only legal one.
    pub play_forced: bool,
    /// Show scores divided by ten, under rules where they all divide.
    pub tens: bool,
    pub mute_chat: bool,
    /// Whether the menu still offers the guided hand to a newcomer.
    pub offer_lesson: bool,
}

const LONGEST_TURN: Millis = *TURN_SECONDS.end() as Millis * 1000;

fn parse<T: FromStr<Err: Display>>(value: &str) -> Result<T, String> {
    value.parse().map_err(|why: T::Err| why.to_string())
}

fn switch(value: &str) -> Result<bool, String> {
    match value.to_ascii_lowercase().as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err("it must be on or off".into()),
    }
}

/// A decimal number, not below zero, in thousandths. The JSON reader is in the wasm already; `f64`'s own is large.
fn thousandths(value: &str) -> Option<Millis> {
    let padded = format!("{}{value}", if value.starts_with('.') { "0" } else { "" });
    let number = json::parse(&padded).ok()?.as_f64()?;
    (number >= 0.0).then(|| (number * 1000.0).ceil() as Millis)
}

impl Settings {
    pub const LEVELS: &[Level] = &[Level::Easy, Level::Normal, Level::Expert];

    /// The settings that follow the player to another page, which may not share this one's storage.
    pub const CARRIED: [&str; 13] = [
        "language",
        "rules",
        "level",
        "turn-seconds",
        "on-timeout",
        "speed",
        "theme",
        "back",
        "sort",
        "sound",
        "four-colours",
        "play-forced",
        "tens",
    ];

    pub fn new(language: Language) -> Settings {
        Settings {
            language,
            rules: Rules::default(),
            level: Level::Normal,
            turn: 30_000,
            on_timeout: None,
            speed: Speed::Normal,
            name: String::new(),
            theme: Theme::Green,
            back: Back::Crimson,
            sort: Sort::High,
            sound: true,
            four_colours: false,
            play_forced: false,
            tens: false,
            mute_chat: false,
            offer_lesson: true,
        }
    }

    /// Changes the setting that the page's address would name so. Other names are not settings, and are ignored.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        match name {
            "language" => self.language = Language::of_tag(value).ok_or("it must be en or ru")?,
            "rules" => self.rules = parse(value)?,
            "level" => {
                let offered = value.parse().ok().filter(|level| Settings::LEVELS.contains(level));
                self.level = offered.ok_or("it must be easy, normal or expert")?;
            }
            "turn-seconds" => {
                let turn = thousandths(value).filter(|&turn| turn <= LONGEST_TURN);
                self.turn = turn.ok_or("it must be a number from 0 to 3600")?;
            }
            "time-limit-scale" => {
                let scale = thousandths(value).ok_or("it must be a number, 0 or more")?;
                self.turn = self.turn.saturating_mul(scale).div_ceil(1000).min(LONGEST_TURN);
            }
            "on-timeout" => self.on_timeout = Some(parse(value)?),
            "speed" => self.speed = parse(value)?,
            "player-name" => {
                self.name = value.trim().chars().filter(|c| !c.is_control()).take(MAX_NAME_CHARS).collect()
            }
            "theme" => self.theme = parse(value)?,
            "back" => self.back = parse(value)?,
            "sort" => self.sort = parse(value)?,
            "sound" => self.sound = switch(value)?,
            "four-colours" => self.four_colours = switch(value)?,
            "play-forced" => self.play_forced = switch(value)?,
            "tens" => self.tens = switch(value)?,
            "offer-lesson" => self.offer_lesson = switch(value)?,
            "mute-chat" => self.mute_chat = switch(value)?,
            _ => {}
        }
        Ok(())
    }

    /// The [`Settings::CARRIED`] as query parameters. No value needs escaping.
    pub fn to_query(&self) -> String {
        let switch = |on| if on { &"on" } else { &"off" };
        let values: [&dyn Display; Settings::CARRIED.len()] = [
            &self.language,
            &self.rules,
            &self.level,
            &self.turn.div_ceil(1000),
            &self.on_timeout.map_or("", OnTimeout::word),
            &self.speed,
            &self.theme,
            &self.back,
            &self.sort,
            switch(self.sound),
            switch(self.four_colours),
            switch(self.play_forced),
            switch(self.tens),
        ];
        let pairs = Settings::CARRIED.iter().zip(values).map(|(name, value)| format!("{name}={value}"));
        pairs.collect::<Vec<_>>().join("&")
    }

    /// A length of time at the chosen speed.
    pub fn pace(&self, at_normal: Millis) -> Millis {
        at_normal * [16, 10, 5, 0][self.speed as usize] / 10
    }
}

/// The settings that the player has changed.
///
/// Each notes what the address said of it at the time, and gives way when the address says something new.
/// So a player's choice outlasts a reload, and a site's owner can still change their table.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Choices(Vec<Choice>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Choice {
    name: String,
    value: String,
    over: Option<String>,
}

fn given<'a>(query: &'a Query, name: &str) -> Option<&'a String> {
    query.iter().rfind(|(known, _)| known == name).map(|(_, value)| value)
}

impl Choices {
    pub fn remember(&mut self, name: &str, value: &str, query: &Query) {
        self.0.retain(|choice| choice.name != name);
        self.0.push(Choice { name: name.into(), value: value.into(), over: given(query, name).cloned() });
    }

    pub fn apply(&self, settings: &mut Settings, query: &Query) {
        for Choice { name, value, over } in &self.0 {
            if given(query, name).is_none_or(|given| Some(given) == over.as_ref()) {
                // A value that a newer release wrote stays stored, and the default serves meanwhile.
                let _ = settings.set(name, value);
            }
        }
    }
}

impl Stored for Choices {
    const KIND: &str = "settings";
}
