//! What a player or a page's address can set.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    bots::Level,
    i18n::{Language, Messages, SiteNames, Tens},
    protocol::{
        api::PICTURES,
        socket::{MAX_NAME_CHARS, Speed, TURN_SECONDS},
    },
    rules::{ParseError, Rules, options::OptionError, text_enum},
    table::{Millis, OnTimeout},
};

text_enum! { pub enum Theme { Green, Blue, Red, Slate } }
text_enum! { pub enum CardBack { Crimson, Navy, Gold } }
text_enum! {
    #[expect(clippy::enum_variant_names, reason = "the names are the setting's public values")]
    pub enum Sort { HighFirst, LowFirst, TrumpFirst }
}
text_enum! {
    /// The levels of bots that the page offers.
    pub enum Difficulty { Easy, Normal, Expert }
}
text_enum! {
    /// A setting that is on or off.
    pub enum Switch { Sound, FourColours, PlayForced, OneTap, Counts, MuteChat, OfferLesson }
}

impl From<Difficulty> for Level {
    fn from(difficulty: Difficulty) -> Level {
        match difficulty {
            Difficulty::Easy => Level::Easy,
            Difficulty::Normal => Level::Normal,
            Difficulty::Expert => Level::Expert,
        }
    }
}

/// One setting with its value. It displays as the value alone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Setting {
    Language(Language),
    Rules(Rules),
    Level(Difficulty),
    TurnTime(Millis),
    OnTimeout(OnTimeout),
    Speed(Speed),
    PlayerName(String),
    Picture(u8),
    Theme(Theme),
    Back(CardBack),
    Sort(Sort),
    Tens(Tens),
    Switch(Switch, bool),
}

#[derive(Debug, thiserror::Error)]
pub enum SettingError {
    #[error("it must be {}", Language::all().map(Language::tag).collect::<Vec<_>>().join(" or "))]
    Language,
    #[error("it must be {0}")]
    Expected(&'static str),
    #[error(transparent)]
    Rules(#[from] OptionError),
    #[error(transparent)]
    Word(#[from] ParseError),
}

pub const LONGEST_TURN: Millis = *TURN_SECONDS.end() as Millis * 1000;

/// A decimal number that is not negative, in thousandths.
pub fn thousandths(text: &str) -> Option<u64> {
    // The JSON parser is in the page already; `f64`'s own would add 12 KB.
    let padded = if text.starts_with('.') { format!("0{text}") } else { text.into() };
    let number = padded.parse::<serde_json::Value>().ok()?.as_f64().filter(|&number| number >= 0.0)?;
    Some((number * 1000.0).ceil() as u64)
}

impl Setting {
    /// Reads a query parameter. None if its name is not a setting's.
    pub fn parse(name: &str, value: &str) -> Result<Option<Setting>, SettingError> {
        Ok(Some(match name {
            "language" => Setting::Language(Language::from_tag(value).ok_or(SettingError::Language)?),
            "rules" => Setting::Rules(value.parse()?),
            "level" => {
                Setting::Level(value.parse().or(Err(SettingError::Expected("easy, normal or expert")))?)
            }
            "turn-seconds" => {
                let time = thousandths(value).filter(|&time| time <= LONGEST_TURN);
                Setting::TurnTime(time.ok_or(SettingError::Expected("a number from 0 to 3600"))?)
            }
            "on-timeout" => Setting::OnTimeout(value.parse()?),
            "speed" => Setting::Speed(value.parse()?),
            "player-name" => Setting::player_name(value),
            "picture" => {
                let picture = value.parse().ok().filter(|&picture| picture < PICTURES);
                Setting::Picture(picture.ok_or(SettingError::Expected("a number from 0 to 23"))?)
            }
            "theme" => Setting::Theme(value.parse()?),
            "back" => Setting::Back(value.parse()?),
            "sort" => Setting::Sort(value.parse()?),
            "tens" => Setting::Tens(value.parse()?),
            _ => match (name.parse(), value.to_ascii_lowercase().as_str()) {
                (Err(_), _) => return Ok(None),
                (Ok(switch), "on") => Setting::Switch(switch, true),
                (Ok(switch), "off") => Setting::Switch(switch, false),
                (Ok(_), _) => return Err(SettingError::Expected("on or off")),
            },
        }))
    }

    pub fn player_name(typed: &str) -> Setting {
        Setting::PlayerName(clean_name(typed, MAX_NAME_CHARS))
    }

    /// Its name in the page's address and in storage.
    pub fn name(&self) -> &'static str {
        match self {
            Setting::Language(_) => "language",
            Setting::Rules(_) => "rules",
            Setting::Level(_) => "level",
            Setting::TurnTime(_) => "turn-seconds",
            Setting::OnTimeout(_) => "on-timeout",
            Setting::Speed(_) => "speed",
            Setting::PlayerName(_) => "player-name",
            Setting::Picture(_) => "picture",
            Setting::Theme(_) => "theme",
            Setting::Back(_) => "back",
            Setting::Sort(_) => "sort",
            Setting::Tens(_) => "tens",
            Setting::Switch(switch, _) => switch.name(),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Setting::Language(language) => language.fmt(f),
            Setting::Rules(rules) => rules.fmt(f),
            Setting::Level(level) => level.fmt(f),
            Setting::TurnTime(time) => time.div_ceil(1000).fmt(f),
            Setting::OnTimeout(on_timeout) => on_timeout.fmt(f),
            Setting::Speed(speed) => speed.fmt(f),
            Setting::PlayerName(name) => name.fmt(f),
            Setting::Picture(picture) => picture.fmt(f),
            Setting::Theme(theme) => theme.fmt(f),
            Setting::Back(back) => back.fmt(f),
            Setting::Sort(sort) => sort.fmt(f),
            Setting::Tens(tens) => tens.fmt(f),
            Setting::Switch(_, on) => f.write_str(if *on { "on" } else { "off" }),
        }
    }
}

/// Rules that the player has named.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuleSet {
    pub name: String,
    /// As text, so that options which only a newer release knows stay stored.
    pub rules: String,
}

impl RuleSet {
    pub const MAX_NAME_CHARS: usize = 40;

    pub fn new(typed_name: &str, rules: &Rules) -> RuleSet {
        RuleSet { name: clean_name(typed_name, RuleSet::MAX_NAME_CHARS), rules: rules.to_string() }
    }
}

pub fn clean_name(typed: &str, most: usize) -> String {
    typed.trim().chars().filter(|c| !c.is_control()).take(most).collect()
}

/// What a site's owner has set, and a player cannot.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Branding {
    pub names: SiteNames,
    /// The address of an image.
    pub logo: Option<String>,
    /// Whether the site's own felt takes the place of the green.
    pub has_felt: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    pub language: Language,
    pub rules: Rules,
    pub rule_sets: Vec<RuleSet>,
    pub level: Difficulty,
    /// The time for a decision; 0 for no clock.
    pub turn_time: Millis,
    /// None leaves it to the kind of table.
    pub on_timeout: Option<OnTimeout>,
    pub speed: Speed,
    pub name: String,
    pub picture: Option<u8>,
    pub branding: Branding,
    pub theme: Theme,
    pub back: CardBack,
    pub sort: Sort,
    pub sound: bool,
    pub four_colours: bool,
    /// Play a card that is the only legal one.
    pub play_forced: bool,
    /// A single tap plays a card.
    pub one_tap: bool,
    /// Show the trick points so far, and what each side still needs.
    pub counts: bool,
    pub tens: Tens,
    pub mute_chat: bool,
    /// Whether the menu still offers the lesson to a newcomer.
    pub offer_lesson: bool,
}

impl Settings {
    pub fn new(language: Language) -> Settings {
        Settings {
            language,
            rules: Rules::default(),
            rule_sets: Vec::new(),
            level: Difficulty::Normal,
            turn_time: 30_000,
            on_timeout: None,
            speed: Speed::Normal,
            name: String::new(),
            picture: None,
            branding: Branding::default(),
            theme: Theme::Green,
            back: CardBack::Crimson,
            sort: Sort::HighFirst,
            sound: true,
            four_colours: false,
            play_forced: false,
            one_tap: false,
            counts: true,
            tens: Tens::Auto,
            mute_chat: false,
            offer_lesson: true,
        }
    }

    pub fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Language(language) => self.language = language,
            Setting::Rules(rules) => self.rules = rules,
            Setting::Level(level) => self.level = level,
            Setting::TurnTime(time) => self.turn_time = time,
            Setting::OnTimeout(on_timeout) => self.on_timeout = Some(on_timeout),
            Setting::Speed(speed) => self.speed = speed,
            Setting::PlayerName(name) => self.name = name,
            Setting::Picture(picture) => self.picture = Some(picture),
            Setting::Theme(theme) => self.theme = theme,
            Setting::Back(back) => self.back = back,
            Setting::Sort(sort) => self.sort = sort,
            Setting::Switch(Switch::Sound, on) => self.sound = on,
            Setting::Switch(Switch::FourColours, on) => self.four_colours = on,
            Setting::Switch(Switch::PlayForced, on) => self.play_forced = on,
            Setting::Switch(Switch::OneTap, on) => self.one_tap = on,
            Setting::Switch(Switch::Counts, on) => self.counts = on,
            Setting::Tens(tens) => self.tens = tens,
            Setting::Switch(Switch::MuteChat, on) => self.mute_chat = on,
            Setting::Switch(Switch::OfferLesson, on) => self.offer_lesson = on,
        }
    }

    /// The settings that follow the player to another page, which may not share this one's storage.
    pub fn carried(&self) -> Vec<Setting> {
        let mut carried = vec![
            Setting::Language(self.language),
            Setting::Rules(self.rules),
            Setting::Level(self.level),
            Setting::TurnTime(self.turn_time),
            Setting::Speed(self.speed),
            Setting::Theme(self.theme),
            Setting::Back(self.back),
            Setting::Sort(self.sort),
            Setting::Switch(Switch::Sound, self.sound),
            Setting::Switch(Switch::FourColours, self.four_colours),
            Setting::Switch(Switch::PlayForced, self.play_forced),
            Setting::Switch(Switch::OneTap, self.one_tap),
            Setting::Switch(Switch::Counts, self.counts),
            Setting::Tens(self.tens),
        ];
        carried.extend(self.picture.map(Setting::Picture));
        carried.extend(self.on_timeout.map(Setting::OnTimeout));
        carried
    }

    pub fn rule_set(&self, rules: &Rules) -> Option<&RuleSet> {
        self.rule_sets.iter().find(|set| set.rules.parse() == Ok(*rules))
    }

    /// The player's own name for these rules, or else the nearest preset's.
    pub fn rules_name(&self, m: &Messages, rules: &Rules) -> String {
        self.rule_set(rules).map_or_else(|| m.rules(rules), |set| set.name.clone())
    }

    /// A length of time at the chosen speed.
    pub fn pace(&self, at_normal_speed: Millis) -> Millis {
        match self.speed {
            Speed::Slow => at_normal_speed * 16 / 10,
            Speed::Normal => at_normal_speed,
            Speed::Fast => at_normal_speed / 2,
            Speed::Instant => 0,
        }
    }
}

pub fn to_query(settings: &[Setting]) -> String {
    let pairs = settings.iter().map(|setting| (setting.name(), setting.to_string()));
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}
