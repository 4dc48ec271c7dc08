//! Advice and review, on top of the bots. Pure, and without words: callers say its findings in their own.
//!
//! Whatever judges a decision takes a [`View`], and so knows only what that seat knew.

#[cfg(feature = "program")]
pub mod calibration;
pub mod link;
mod odds;
mod reason;
mod review;
#[cfg(test)]
mod tests;

pub use odds::Odds;
#[cfg(test)]
pub use reason::Claim;
pub use reason::{Figure, Reason};
pub use review::{Moment, Story, Verdict, judge};

use crate::{
    bots::{self, Effort, Level},
    rules::{Action, ByTeam, Game, Hand, HandScore, Record, Seed, View},
};

/// The same position always gets the same advice. `draw` tells independent samples of it apart.
fn seed(view: &View, draw: usize) -> u64 {
    Seed::from_number(0).for_bot(draw, view.position().actions().len())
}

/// What the expert would do, if the seat is on turn.
pub fn advice(view: &View, effort: Effort) -> Option<Action> {
    bots::decide_with(Level::Expert, view, seed(view, 0), effort)
}

/// The score of the record's first deal when the expert plays it in all four seats.
pub fn expert_result(record: &Record, day: u64, effort: Effort) -> Result<HandScore, String> {
    Game::replay(record).map_err(|why| why.to_string())?;
    let story = Story::all(record, ByTeam::default()).into_iter().next().ok_or("the record has no hand")?;
    let (mut hand, seed) = (story.after(0).clone(), Seed::from_number(day));
    play_out(&mut hand, &mut |view| {
        bots::decide_with(Level::Expert, view, seed.for_bot(0, view.position().actions().len()), effort)
    });
    hand.position().score().ok_or_else(|| "the hand was not finished".into())
}

/// Lets `player` act for every seat, until the hand ends or it has no legal action to give.
fn play_out(hand: &mut Hand, player: &mut dyn FnMut(&View) -> Option<Action>) {
    while let Some(action) = hand.view_on_turn().and_then(|view| player(&view)) {
        if hand.act(action).is_err() {
            return;
        }
    }
}
