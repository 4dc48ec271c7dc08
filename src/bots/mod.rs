//! Players made of code: a view in, an action out.

mod easy;
mod random;

use serde::{Deserialize, Serialize};

use crate::rules::{Action, Points, View, word_enum};

word_enum!(Level { Easy = "easy", Random = "random" });

/// The action of a bot of this level, or none if the view's seat is not on turn. The same seed gives the same action.
pub fn decide(level: Level, view: &View, seed: u64) -> Option<Action> {
    match level {
        Level::Easy => easy::decide(view),
        Level::Random => random::decide(view, seed),
    }
}

/// A rule-of-thumb action, cheap enough for the page's own thread. It brings none of the searching bots into the page.
pub fn quick(view: &View) -> Option<Action> {
    easy::decide(view)
}

/// The highest bid that the hand is worth by rule of thumb, which may be below the lowest legal one.
pub fn sensible_bid(view: &View) -> Points {
    easy::hand_worth(view)
}

/// What the page posts to its worker, as JSON text.
#[derive(Debug, Serialize, Deserialize)]
pub struct Question {
    pub id: u32,
    pub level: Level,
    pub seed: u64,
    pub view: View,
}

/// What the worker posts back, as JSON text.
#[derive(Debug, Serialize, Deserialize)]
pub struct Answer {
    pub id: u32,
    pub action: Option<Action>,
}
