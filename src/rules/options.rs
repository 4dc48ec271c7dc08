//! The house rules: every option, its allowed values, and the presets.

#![allow(missing_docs, reason = "docs/rules.md defines each option and value")]

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser::SerializeMap};
use serde_json::Value;

use super::{Card, Cards, Points, Rank, Seating, Suit, text::excerpt, text_enum};

text_enum! {
    /// A named set of rules.
    #[non_exhaustive]
    pub enum Preset { Basic, Standard, DoubleDeck }
}

text_enum! {
    /// The values of `deck`.
    #[non_exhaustive]
    pub enum Deck { Single, Double }
}

text_enum! {
    /// The values of `opener`.
    #[non_exhaustive]
    pub enum Opener { Dealer, Left }
}

text_enum! {
    /// The values of `double_around`.
    #[non_exhaustive]
    pub enum DoubleAround { Twice, Tenfold }
}

text_enum! {
    /// The values of `run_extras`.
    #[non_exhaustive]
    pub enum RunExtras { None, Cards, Marriage }
}

text_enum! {
    /// The values of `must_beat`.
    #[non_exhaustive]
    pub enum MustBeat { TrumpLead, HighestTrump, Always }
}

text_enum! {
    /// The values of `counters`.
    #[non_exhaustive]
    pub enum Counters { TenEach, TenFive, Eleven }
}

text_enum! {
    /// The values of `made_bid`.
    #[non_exhaustive]
    pub enum MadeBid { Bid, Points }
}

text_enum! {
    /// The values of `save_meld`.
    #[non_exhaustive]
    pub enum SaveMeld { Always, Counter, Twenty }
}

/// The values that an option takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Allowed {
    Names(&'static [&'static str]),
    Numbers { from: Points, to: Points, step: Points, or_null: bool },
}

const FLAG: Allowed = Allowed::Names(&["false", "true"]);

const fn numbers(from: Points, to: Points, step: Points) -> Allowed {
    Allowed::Numbers { from, to, step, or_null: false }
}

impl Allowed {
    fn contains(self, value: &str) -> bool {
        match self {
            Allowed::Names(names) => names.contains(&value),
            Allowed::Numbers { from, to, step, or_null } => match value.parse::<Points>() {
                Ok(number) => (from..=to).contains(&number) && number % step == 0,
                Err(_) => or_null && value == "null",
            },
        }
    }

    /// Every value, as [`Rules::set`] takes it.
    pub fn values(self) -> Vec<String> {
        match self {
            Allowed::Names(names) => names.iter().map(|&name| name.into()).collect(),
            Allowed::Numbers { from, to, step, or_null } => {
                let numbers = (from / step..=to / step).map(|n| (n * step).to_string());
                or_null.then(|| "null".into()).into_iter().chain(numbers).collect()
            }
        }
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Allowed::Names(names) => write!(f, "one of {}", names.join(", ")),
            Allowed::Numbers { from, to, step: 1, .. } => write!(f, "a number from {from} to {to}"),
            Allowed::Numbers { from, to, step, .. } if from + step == to => write!(f, "{from} or {to}"),
            Allowed::Numbers { from, to, step, or_null } => {
                write!(f, "{}a multiple of {step} from {from} to {to}", if or_null { "null or " } else { "" })
            }
        }
    }
}

/// A whole number, or none: written `null`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Threshold(pub Option<Points>);

impl FromStr for Threshold {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        (text != "null").then(|| text.parse()).transpose().map(Threshold)
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(points) => points.fmt(f),
            None => f.write_str("null"),
        }
    }
}

macro_rules! options {
    ($($key:ident: $type:ty = $allowed:expr, [$basic:expr, $standard:expr, $double:expr];)+) => {
        /// One value for every option. `docs/rules.md` gives their meanings.
        ///
        /// Change an option with [`Rules::set`], which checks the value; assigning to a field does not.
        ///
        /// ```
        /// use pinochle::rules::Rules;
        ///
        /// let mut rules: Rules = "standard,target=1000".parse()?;
        /// assert_eq!((rules.target, rules.pass_cards), (1000, 4));
        /// assert!(rules.set("pass_cards", "5").is_err());
        /// # Ok::<(), pinochle::rules::OptionError>(())
        /// ```
        #[non_exhaustive]
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub struct Rules { $(pub $key: $type),+ }

        /// Every option's key and values.
        pub const OPTIONS: &[(&str, Allowed)] = &[$((stringify!($key), $allowed)),+];

        impl Rules {
            /// A preset's rules.
            pub const fn of(preset: Preset) -> Rules {
                match preset {
                    Preset::Basic => Rules { $($key: $basic),+ },
                    Preset::Standard => Rules { $($key: $standard),+ },
                    Preset::DoubleDeck => Rules { $($key: $double),+ },
                }
            }

            /// Every option's key and value, in the order of [`OPTIONS`].
            pub fn entries(&self) -> Vec<(&'static str, String)> {
                let values: &[&dyn fmt::Display] = &[$(&self.$key),+];
                OPTIONS.iter().zip(values).map(|((key, _), value)| (*key, value.to_string())).collect()
            }

            fn store(&mut self, key: &str, value: &str) -> Option<()> {
                match key {
                    $(stringify!($key) => self.$key = value.parse().ok()?,)+
                    _ => return None,
                }
                Some(())
            }
        }
    };
}

// Key, type, allowed values, and the value under basic, standard and double-deck.
options! {
    deck: Deck = Allowed::Names(Deck::NAMES), [Deck::Single, Deck::Single, Deck::Double];
    target: Points = numbers(100, 10_000, 10), [1000, 1500, 5000];
    min_bid: Points = numbers(10, 1000, 10), [10, 250, 500];
    fifties_from: Threshold = Allowed::Numbers { from: 50, to: 5000, step: 50, or_null: true },
        [Threshold(None), Threshold(None), Threshold(Some(600))];
    opener: Opener = Allowed::Names(Opener::NAMES), [Opener::Dealer, Opener::Left, Opener::Left];
    pass_is_final: bool = FLAG, [false, true, true];
    trump_needs_marriage: bool = FLAG, [false, false, true];
    pass_cards: usize = numbers(0, 4, 1), [0, 4, 0];
    double_around: DoubleAround = Allowed::Names(DoubleAround::NAMES),
        [DoubleAround::Twice, DoubleAround::Tenfold, DoubleAround::Tenfold];
    run_extras: RunExtras = Allowed::Names(RunExtras::NAMES), [RunExtras::None, RunExtras::Cards, RunExtras::None];
    must_beat: MustBeat = Allowed::Names(MustBeat::NAMES), [MustBeat::TrumpLead, MustBeat::Always, MustBeat::Always];
    must_trump: bool = FLAG, [false, true, true];
    counters: Counters = Allowed::Names(Counters::NAMES), [Counters::TenEach, Counters::TenEach, Counters::TenEach];
    last_trick: Points = numbers(10, 20, 10), [10, 10, 20];
    made_bid: MadeBid = Allowed::Names(MadeBid::NAMES), [MadeBid::Bid, MadeBid::Points, MadeBid::Points];
    save_meld: SaveMeld = Allowed::Names(SaveMeld::NAMES), [SaveMeld::Always, SaveMeld::Counter, SaveMeld::Twenty];
    throw_in: bool = FLAG, [false, true, true];
}

/// Why rules cannot be read or changed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    #[error("unknown option \"{}\": the options are {}", .0, option_keys())]
    UnknownOption(String),
    #[error("{key} cannot be \"{value}\": it must be {allowed}")]
    BadValue { key: &'static str, value: String, allowed: Allowed },
    #[error("\"{0}\" is not of the form key=value")]
    NotKeyValue(String),
    #[error("\"rules\" must be an object")]
    NotAnObject,
}

fn option_keys() -> String {
    OPTIONS.iter().map(|(key, _)| *key).collect::<Vec<_>>().join(", ")
}

fn bad_value(key: &'static str, value: &str, allowed: Allowed) -> OptionError {
    OptionError::BadValue { key, value: excerpt(value), allowed }
}

/// A JSON value as it would be typed: a string without its quotes, and `500.0` as `500`.
pub(crate) fn value_text(value: &Value) -> String {
    match (value.as_str(), value.as_f64()) {
        (Some(text), _) => text.trim().into(),
        (_, Some(number)) => number.to_string(),
        _ => value.to_string(),
    }
}

impl Rules {
    /// Changes one option. Key and value may be in any letter case.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), OptionError> {
        let Some(&(key, allowed)) = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(key.trim()))
        else {
            return Err(OptionError::UnknownOption(excerpt(key)));
        };
        let text = value.trim().to_ascii_lowercase();
        allowed
            .contains(&text)
            .then(|| self.store(key, &text))
            .flatten()
            .ok_or_else(|| bad_value(key, value, allowed))
    }

    /// Changes the option that `setting` names as `key=value`.
    pub(crate) fn apply(&mut self, setting: &str) -> Result<(), OptionError> {
        match setting.split_once('=') {
            Some((key, value)) => self.set(key, value),
            None => Err(OptionError::NotKeyValue(excerpt(setting))),
        }
    }

    fn from_preset_name(preset: &str) -> Result<Rules, OptionError> {
        preset.parse().map(Rules::of).map_err(|_| bad_value("preset", preset, Allowed::Names(Preset::NAMES)))
    }

    /// Reads a JSON object: an optional `preset`, then overrides.
    pub(crate) fn from_json(json: &Value) -> Result<Rules, OptionError> {
        let object = json.as_object().ok_or(OptionError::NotAnObject)?;
        let mut rules = object
            .get("preset")
            .map_or(Ok(Rules::default()), |preset| Rules::from_preset_name(&value_text(preset)))?;
        for (key, value) in object.iter().filter(|(key, _)| *key != "preset") {
            rules.set(key, &value_text(value))?;
        }
        Ok(rules)
    }

    /// The preset from which these rules differ least, and the options that differ.
    pub(crate) fn nearest_preset(&self) -> (Preset, Vec<(&'static str, String)>) {
        let changes = |preset: Preset| {
            let usual = Rules::of(preset).entries();
            (preset, self.entries().into_iter().filter(|entry| !usual.contains(entry)).collect::<Vec<_>>())
        };
        Preset::ALL
            .iter()
            .copied()
            .map(changes)
            .min_by_key(|(_, changes)| changes.len())
            .expect("there are presets")
    }

    /// Who sits where, and who plays with whom.
    pub const fn seating(&self) -> Seating {
        Seating::PARTNERSHIP
    }

    /// How many of each card the deck has.
    pub fn copies(&self, rank: Rank) -> u8 {
        match (self.deck, rank) {
            (Deck::Single, _) => 2,
            (Deck::Double, Rank::Nine) => 0,
            (Deck::Double, _) => 4,
        }
    }

    /// Every card of the deck.
    pub fn whole_deck(&self) -> Cards {
        Card::all().flat_map(|card| std::iter::repeat_n(card, self.copies(card.rank).into())).collect()
    }

    /// The number of cards dealt to each seat.
    pub fn hand_size(&self) -> usize {
        let deck_size = if self.deck == Deck::Single { 48 } else { 80 };
        deck_size / self.seating().players()
    }

    /// What a card is worth in a trick.
    pub fn worth(&self, rank: Rank) -> Points {
        let from_nine_up = match self.counters {
            Counters::TenEach => [0, 0, 0, 10, 10, 10],
            Counters::TenFive => [0, 0, 5, 5, 10, 10],
            Counters::Eleven => [0, 2, 3, 4, 10, 11],
        };
        from_nine_up[rank as usize]
    }

    /// All the points in a hand's tricks, the last trick's included.
    pub fn trick_points(&self) -> Points {
        let suit: Points =
            Rank::ALL.into_iter().map(|rank| self.worth(rank) * Points::from(self.copies(rank))).sum();
        Suit::ALL.len() as Points * suit + self.last_trick
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::of(Preset::Basic)
    }
}

/// Reads a preset with optional overrides, as in `standard,target=1000`.
impl FromStr for Rules {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Rules, OptionError> {
        let mut parts = text.split(',').filter(|part| !part.trim().is_empty()).peekable();
        let mut rules = parts
            .next_if(|part| !part.contains('='))
            .map_or(Ok(Rules::default()), Rules::from_preset_name)?;
        parts.try_for_each(|setting| rules.apply(setting))?;
        Ok(rules)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (preset, changes) = self.nearest_preset();
        preset.fmt(f)?;
        changes.iter().try_for_each(|(key, value)| write!(f, ",{key}={value}"))
    }
}

/// Writes every option out, so that stored rules never depend on a preset.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(OPTIONS.len()))?;
        for (key, text) in self.entries() {
            match (text.parse::<Points>(), text.parse::<bool>()) {
                (Ok(number), _) => map.serialize_entry(key, &number)?,
                (_, Ok(flag)) => map.serialize_entry(key, &flag)?,
                _ => map.serialize_entry(key, &(text != "null").then_some(&text))?,
            }
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
        Rules::from_json(&Value::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
