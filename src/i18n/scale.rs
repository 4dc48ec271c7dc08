use crate::rules::{
    Points, Rules,
    options::{Counters, Deck},
    text_enum,
};

text_enum! {
    /// Whether the player wants points in tens. `Auto` follows custom: in tens with the double deck.
    pub enum Tens { Auto, Off, On }
}

/// Writes points whole, or in tens if the player wants that and all points under the rules divide by ten.
#[derive(Clone, Copy)]
pub struct Scale {
    pub in_tens: bool,
}

impl Scale {
    pub fn new(tens: Tens, rules: &Rules) -> Scale {
        let is_wanted = tens == Tens::On || tens == Tens::Auto && rules.deck == Deck::Double;
        Scale { in_tens: is_wanted && rules.counters == Counters::TenEach }
    }

    /// How many points one shown unit is.
    pub fn unit(self) -> Points {
        if self.in_tens { 10 } else { 1 }
    }

    pub fn points(self, points: Points) -> String {
        format!("{}{}", if points < 0 { "−" } else { "" }, (points / self.unit()).unsigned_abs())
    }

    pub fn signed(self, points: Points) -> String {
        format!("{}{}", if points > 0 { "+" } else { "" }, self.points(points))
    }
}
