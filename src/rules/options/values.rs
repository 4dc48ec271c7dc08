//! The types of the options' values, and which values are allowed.

use std::{fmt, str::FromStr};

use crate::rules::{ParseError, Points, text_enum};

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
    pub enum MustBeat { TrumpLead, HighestTrump, Always, EvenRuffed }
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
    pub enum SaveMeld { Always, Counter, Twenty, Trick }
}

text_enum! {
    /// The values of `misdeal`.
    #[non_exhaustive]
    pub enum Misdeal { None, FiveNines, FiveNinesNoMeld }
}

text_enum! {
    /// The values of `no_marriage`.
    #[non_exhaustive]
    pub enum NoMarriage { Nothing, OthersMeld }
}

text_enum! {
    /// The values of `win`.
    #[non_exhaustive]
    pub enum Win { Target, BidderOut }
}

/// The values that an option takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Allowed {
    Names(&'static [&'static str]),
    Numbers {
        from: Points,
        to: Points,
        step: Points,
        or_null: bool,
    },
    /// See [`MeldValues`].
    MeldValues,
}

pub(super) const FLAG: Allowed = Allowed::Names(&["false", "true"]);

pub(super) const fn numbers(from: Points, to: Points, step: Points) -> Allowed {
    Allowed::Numbers { from, to, step, or_null: false }
}

pub(super) const fn null_or(from: Points, to: Points, step: Points) -> Allowed {
    Allowed::Numbers { from, to, step, or_null: true }
}

impl Allowed {
    pub(super) fn contains(self, value: &str) -> bool {
        match self {
            Allowed::Names(names) => names.contains(&value),
            Allowed::Numbers { from, to, step, or_null } => match value.parse::<Points>() {
                Ok(number) => (from..=to).contains(&number) && number % step == 0,
                Err(_) => or_null && value == "null",
            },
            Allowed::MeldValues => value.parse::<MeldValues>().is_ok(),
        }
    }

    /// Every value, as [`Rules::set`](super::Rules::set) takes it. Of meld values, only `null` is listed.
    pub fn values(self) -> Vec<String> {
        match self {
            Allowed::Names(names) => names.iter().map(|&name| name.into()).collect(),
            Allowed::Numbers { from, to, step, or_null } => {
                let numbers = (from / step..=to / step).map(|n| (n * step).to_string());
                or_null.then(|| "null".into()).into_iter().chain(numbers).collect()
            }
            Allowed::MeldValues => vec!["null".into()],
        }
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Allowed::Names(names) => write!(f, "one of {}", names.join(", ")),
            Allowed::Numbers { from, to, step, .. } if from + step == to => write!(f, "{from} or {to}"),
            Allowed::Numbers { from, to, step, or_null } => {
                f.write_str(if or_null { "null or " } else { "" })?;
                match step {
                    1 => write!(f, "a number from {from} to {to}"),
                    _ => write!(f, "a multiple of {step} from {from} to {to}"),
                }
            }
            Allowed::MeldValues => {
                write!(f, "null or up to four multiples of 10 from 10 to {}, as in 40/80", MeldValues::MOST)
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

/// What one, two, three and four melds of a kind score, as in `40/80`. `null` changes none of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MeldValues([u16; 4]);

impl MeldValues {
    /// Every count keeps its usual value.
    pub const USUAL: MeldValues = MeldValues([0; 4]);
    const MOST: u16 = 10_000;

    /// The value of `count` melds, unless that is left out.
    #[inline]
    pub fn of(self, count: u8) -> Option<Points> {
        let value = *self.0.get(usize::from(count).wrapping_sub(1))?;
        (value > 0).then_some(value.into())
    }
}

impl FromStr for MeldValues {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<MeldValues, ParseError> {
        let mut values = MeldValues::USUAL;
        for (index, part) in text.split('/').enumerate().filter(|_| text != "null") {
            let value = part.trim().parse().ok();
            let value = value.filter(|value| (10..=MeldValues::MOST).contains(value) && value % 10 == 0);
            let (place, value) = values
                .0
                .get_mut(index)
                .zip(value)
                .ok_or_else(|| ParseError::new(text, Allowed::MeldValues.to_string()))?;
            *place = value;
        }
        Ok(values)
    }
}

impl fmt::Display for MeldValues {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let given: Vec<String> = (1..=4).filter_map(|count| Some(self.of(count)?.to_string())).collect();
        if given.is_empty() { f.write_str("null") } else { f.write_str(&given.join("/")) }
    }
}
