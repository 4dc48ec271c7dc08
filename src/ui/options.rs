//! The rules' options in words: their names, their values in the player's units, and what they mean.

use std::fmt;

use crate::{
    i18n::{Messages, Scale, t},
    rules::{
        Meld, MeldKind, Points, Rules, Suit,
        options::{Allowed, OPTIONS},
    },
};

/// The key of one of the rules' options.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OptionKey(pub &'static str);

impl fmt::Display for OptionKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl OptionKey {
    /// The keys that the catalogue must have. A meld's option goes by the meld's name, so the first key stands in.
    pub const NAMES: &[&str] = &{
        let (mut names, mut index) = ([OPTIONS[0].0; OPTIONS.len()], 0);
        while index < names.len() {
            if !matches!(OPTIONS[index].1, Allowed::MeldValues) {
                names[index] = OPTIONS[index].0;
            }
            index += 1;
        }
        names
    };

    pub fn allowed(self) -> Allowed {
        OPTIONS.iter().find(|option| option.0 == self.0).map_or(Allowed::Names(&[]), |option| option.1)
    }

    /// The meld whose values this option sets.
    pub fn meld(self) -> Option<MeldKind> {
        MeldKind::ALL
            .iter()
            .copied()
            .find(|kind| kind.option(&Rules::default()).is_some_and(|(key, _)| key == self.0))
    }

    /// Whether its value is typed, in the player's units, and not picked from a list.
    pub fn is_typed(self) -> bool {
        self.0 == "target" || self.meld().is_some()
    }

    pub fn name(self, m: &Messages) -> String {
        match self.meld() {
            Some(kind) => m.meld(&Meld { kind, count: 1, cards: kind.pattern(Suit::Spades), points: 0 }),
            None => t!(m, "option" / OptionKey(self)),
        }
    }

    /// The value in the player's units, if it is points; otherwise as it is.
    fn scaled(self, value: &str, scale: Scale) -> String {
        match (self.allowed(), value.parse()) {
            (Allowed::Numbers { step: 10.., .. }, Ok(points)) => scale.points(points),
            _ => value.into(),
        }
    }

    /// One of the values that are picked from a list.
    pub fn label(self, m: &Messages, value: &str, scale: Scale) -> String {
        let form = if value == "null" && self.0 != "fifties_from" {
            "false".into()
        } else {
            self.scaled(value, scale)
        };
        // A number has no message, and stands for itself.
        t!(m, "value", form = form, ten = scale.points(10), minimum = scale.points(200))
    }

    /// Its value under these rules.
    pub fn shown(self, m: &Messages, rules: &Rules, scale: Scale) -> String {
        match self.meld() {
            Some(kind) => join(meld_values(kind, rules), scale),
            None => self.label(m, &rules.value(self.0), scale),
        }
    }

    /// One line on what its value means.
    pub fn meaning(self, m: &Messages, rules: &Rules, scale: Scale) -> String {
        let form = rules.value(self.0);
        let [ten, fifty, minimum, total, target] =
            [10, 50, 200, rules.trick_points(), rules.target].map(|points| scale.points(points));
        t!(
            m,
            "rule" / OptionKey(self),
            form = form,
            value = self.scaled(&form, scale),
            ten = ten,
            fifty = fifty,
            minimum = minimum,
            total = total,
            target = target,
            dealt = rules.hand_size()
        )
    }
}

/// What one, two and more of the meld score, as far as the deck has them.
pub fn meld_values(kind: MeldKind, rules: &Rules) -> Vec<Points> {
    let most = kind.pattern(Suit::Spades).kinds().map(|card| rules.copies(card.rank)).min().unwrap_or(0);
    (1..=most.max(2).min(rules.meld_counts(kind))).map(|count| kind.points(count, rules)).collect()
}

pub fn join(values: impl IntoIterator<Item = Points>, scale: Scale) -> String {
    values.into_iter().map(|points| scale.points(points)).collect::<Vec<_>>().join("/")
}

/// As in "Kitty: 4", for each option that differs from the nearest preset.
pub fn differences(m: &Messages, rules: &Rules, scale: Scale) -> Vec<String> {
    let keys = rules.nearest_preset().1.into_iter().map(|(key, _)| OptionKey(key));
    keys.map(|key| m.labelled(&key.name(m), &key.shown(m, rules, scale))).collect()
}
