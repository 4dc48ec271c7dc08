use crate::rules::{Points, Rules, options::Counters};

/// Writes points whole, or in tens if the player asked for that and all points under the rules divide by ten.
#[derive(Clone, Copy)]
pub struct Scale {
    pub in_tens: bool,
}

impl Scale {
    pub fn new(wants_tens: bool, rules: &Rules) -> Scale {
        Scale { in_tens: wants_tens && rules.counters == Counters::TenEach }
    }

    pub fn points(self, points: Points) -> String {
        let size = points.unsigned_abs() / if self.in_tens { 10 } else { 1 };
        format!("{}{size}", if points < 0 { "−" } else { "" })
    }

    pub fn signed(self, points: Points) -> String {
        format!("{}{}", if points > 0 { "+" } else { "" }, self.points(points))
    }
}
