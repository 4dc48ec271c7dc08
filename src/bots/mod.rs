//! Players made of code: a view in, an action out.

mod appraisal;
#[cfg(feature = "program")]
pub mod drills;
mod easy;
mod flat;
mod holding;
mod passing;
mod policy;
mod random;
mod search;
mod signals;
mod sim;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

#[cfg(feature = "program")]
pub use self::policy::{Family, train::train};
use self::search::Mind;
pub use self::search::{Prospect, Valuation, evaluate, prospects};
use crate::rules::{Action, Points, View, word_enum};

word_enum!(Level { Easy = "easy", Normal = "normal", Expert = "expert", Random = "random", Flat = "flat" });

/// How much a bot may think.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// The share of its level's usual work.
    pub percent: u32,
    /// Asked now and then; once it says yes, the bot answers with what it has. Bots read no clock themselves.
    pub out_of_time: &'a dyn Fn() -> bool,
}

impl Effort<'static> {
    pub const FULL: Self = Effort::percent(100);

    pub const fn percent(percent: u32) -> Self {
        Effort { percent, out_of_time: &|| false }
    }
}

/// The action of a bot of this level, or none if the view's seat is not on turn. The same seed gives the same action.
pub fn decide(level: Level, view: &View, seed: u64) -> Option<Action> {
    decide_with(level, view, seed, Effort::FULL)
}

/// [`decide`] with less thought, or more.
pub fn decide_with(level: Level, view: &View, seed: u64, effort: Effort) -> Option<Action> {
    match level {
        Level::Easy => easy::decide(view),
        Level::Normal => Mind::NORMAL.decide(view, seed, effort),
        Level::Expert => Mind::EXPERT.decide(view, seed, effort),
        // The page does not offer this yardstick, and the worker has no room for it.
        Level::Flat if cfg!(target_arch = "wasm32") => None,
        Level::Flat => flat::decide(view, seed, effort),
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

/// The meld that this bid would show if the view's seat made it now; none if it would be no meld bid.
pub fn meld_shown(view: &View, bid: Points) -> Option<Points> {
    signals::Signals::read(view.position()).meaning(view.seat(), bid, view.rules())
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
