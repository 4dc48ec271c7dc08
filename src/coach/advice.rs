//! What the expert would do.

use super::replay::HandReplay;
use crate::{
    bots::{self, Effort, Level},
    rules::{Action, Game, Hand, HandScore, Record, RecordError, Seed, View},
};

/// A seed that depends only on the position, so that advice repeats. Each `sample` number gives an independent one.
pub fn seed(view: &View, sample: usize) -> u64 {
    Seed::from_number(0).for_bot(sample, view.position().actions().len())
}

/// The expert's action, or `None` if the seat is not on turn. The same view always gets the same advice.
///
/// ```
/// use pinochle::{bots::Effort, coach::{self, Reason}, rules::{Game, Rules, Seed}};
///
/// let game = Game::from_seed(Rules::default(), &Seed::from_number(7));
/// let view = game.hand().view_on_turn().unwrap();
/// let action = coach::advice(&view, Effort::FULL).unwrap();
/// let reason = Reason::of(&view, action, Effort::FULL).unwrap();
/// assert_eq!(format!("bid {}", reason.facts.bid.unwrap()), action.to_string());
/// ```
pub fn advice(view: &View, effort: Effort) -> Option<Action> {
    bots::decide_with(Level::Expert, view, seed(view, 0), effort)
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ExpertResultError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("the record has no hand")]
    NoHand,
    #[error("the hand was not finished")]
    Unfinished,
}

/// The score of the record's first deal when the expert plays every seat. `day` seeds the expert.
pub fn expert_result(record: &Record, day: u64, effort: Effort) -> Result<HandScore, ExpertResultError> {
    Game::replay(record)?;
    let replays = HandReplay::from_start(record);
    let mut hand = replays.first().ok_or(ExpertResultError::NoHand)?.after(0).clone();
    let seed = Seed::from_number(day);
    play_out(&mut hand, &mut |view| {
        bots::decide_with(Level::Expert, view, seed.for_bot(0, view.position().actions().len()), effort)
    });
    hand.position().score().ok_or(ExpertResultError::Unfinished)
}

/// Lets `player` act for every seat, until the hand ends or `player` returns no legal action.
pub fn play_out(hand: &mut Hand, player: &mut dyn FnMut(&View) -> Option<Action>) {
    while let Some(action) = hand.view_on_turn().and_then(|view| player(&view)) {
        if hand.act(action).is_err() {
            return;
        }
    }
}
