//! Computer players: a [`View`] in, an [`Action`] out. A view holds no hidden card, so no bot sees one.

mod appraisal;
mod auction_state;
mod baseline;
#[cfg(feature = "program")]
pub(crate) mod bench;
mod easy;
mod effort;
mod evaluator;
mod open_play;
mod packed;
mod passing;
mod policy;
mod search;
mod seats;
mod signals;
mod sim;
#[cfg(test)]
mod tests;
mod trick_context;
mod two_handed;
mod utility;

pub use self::effort::Effort;
pub(crate) use self::open_play::OpenSolver;
#[cfg(any(feature = "program", feature = "worker"))]
pub(crate) use self::policy::WeightSet;
#[cfg(feature = "program")]
pub(crate) use self::policy::{Training, train};
pub(crate) use self::{
    evaluator::Valuation,
    search::{Prospect, prospects},
    two_handed::points_with_best_play,
};
use self::{search::SearchConfig, two_handed::Style};
// The page calls these on its own thread. They link none of the search into its wasm.
pub(crate) use self::{
    easy::{best_trump, meld_bid, partner_holds_bid, sensible_bid},
    signals::{Signals, meld_shown, partners_meld_shown},
};
use crate::rules::{Action, View, text_enum};

text_enum! {
    /// How a bot plays.
    #[non_exhaustive]
    pub enum Level {
        /// Follows rules of thumb.
        Easy,
        /// Simulates deals to bid, and plays cards by a learned policy.
        Normal,
        /// Simulates deals for every decision, and infers from the others' bids and plays.
        Expert,
        /// A baseline for measurements: any legal action.
        Random,
        /// A baseline for measurements: flat Monte Carlo with random playouts.
        Flat,
    }
}

/// A bot's action, or `None` if the view's seat is not on turn. The same view and seed give the same action.
///
/// ```
/// use pinochle::{bots::{self, Level}, rules::{Game, Rules, Seed}};
///
/// let mut game = Game::from_seed(Rules::default(), &Seed::from_number(7));
/// while let Some(view) = game.hand().view_on_turn() {
///     game.act(bots::decide(Level::Normal, &view, 0).unwrap())?;
/// }
/// assert_eq!(game.sheet().len(), 1);
/// # Ok::<(), pinochle::rules::IllegalAction>(())
/// ```
pub fn decide(level: Level, view: &View, seed: u64) -> Option<Action> {
    decide_with(level, view, seed, Effort::FULL)
}

/// [`decide`] with a smaller or larger budget. `Easy` and `Random` do not search, and ignore it.
pub fn decide_with(level: Level, view: &View, seed: u64, effort: Effort) -> Option<Action> {
    let decide = if view.rules().is_two_handed() { decide_two_handed } else { decide_with_auction };
    decide(level, view, seed, effort)
}

pub(crate) fn decide_two_handed(level: Level, view: &View, seed: u64, effort: Effort) -> Option<Action> {
    match level {
        Level::Easy | Level::Flat => two_handed::decide(view, &Style::EASY),
        Level::Normal => two_handed::decide(view, &Style::NORMAL),
        Level::Expert => two_handed::search(view, seed, effort),
        Level::Random => baseline::random::decide(view, seed),
    }
}

pub(crate) fn decide_with_auction(level: Level, view: &View, seed: u64, effort: Effort) -> Option<Action> {
    match level {
        Level::Easy => easy::decide(view),
        Level::Normal => search::decide(view, SearchConfig::normal(view), seed, effort),
        Level::Expert => search::decide(view, SearchConfig::EXPERT, seed, effort),
        Level::Random => baseline::random::decide(view, seed),
        Level::Flat => baseline::flat::decide(view, seed, effort),
    }
}

/// What `easy` does. It links none of the search, so the page can call it on its own thread.
pub(crate) fn rule_of_thumb(view: &View) -> Option<Action> {
    if view.rules().is_two_handed() { two_handed::decide(view, &Style::EASY) } else { easy::decide(view) }
}

/// Values the actions of the seat on turn, most points first. `also` is among them if it is legal.
pub(crate) fn evaluate(view: &View, also: Option<Action>, seed: u64, effort: Effort) -> Vec<Valuation> {
    match view.rules().is_two_handed() {
        true => two_handed::evaluate(view, seed, effort),
        false => search::evaluate(view, also, seed, effort),
    }
}
