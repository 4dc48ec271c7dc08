//! What was possible with all cards open. It is hindsight, and no part of the verdict on a decision.

use serde::{Deserialize, Serialize};

use super::replay::HandReplay;
use crate::{
    bots::{Effort, OpenSolver},
    rules::{Action, Points, Record, Seat},
};

/// The plays searched for one hand. It counts no time, so that a review repeats.
const BUDGET: u64 = 8_000_000;

/// One card of the reviewed seat, when every seat sees all cards and plays for the most trick points.
// Fields are in alphabetical order, which is that of the printed keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OpenPlay {
    /// The action's index in the hand.
    pub action: usize,
    /// The same as `played`, unless another card takes more.
    pub best: Action,
    /// The hand's index in the record.
    pub hand: usize,
    /// How many trick points fewer the side takes after `played`.
    pub loss: Points,
    /// The card played.
    pub played: Action,
    /// The trick points that the side ends the hand with after `best`.
    pub possible: Points,
    /// The trick's index in the hand.
    pub trick: usize,
}

/// The seat's cards that had an alternative, as far back from each hand's end as the budget reaches.
/// Three players have none, since perfect play is defined only for two sides. Nor has a moon, which is not played for points.
pub fn open_plays(record: &Record, seat: Seat, effort: Effort) -> Vec<OpenPlay> {
    let budget = BUDGET / 100 * u64::from(effort.percent);
    let replays = HandReplay::from_start(record);
    replays.iter().enumerate().flat_map(|(hand, replay)| of_hand(hand, replay, seat, budget)).collect()
}

fn of_hand(hand: usize, replay: &HandReplay, seat: Seat, budget: u64) -> Vec<OpenPlay> {
    let has_choice = |&number: &usize| replay.after(number).view(seat).legal_cards().kinds().count() > 1;
    let turns: Vec<usize> = replay.turns(seat).filter(has_choice).collect();
    let mut plays = Vec::new();
    let Some(mut solver) = turns.first().and_then(|_| OpenSolver::new(replay.end(), budget)) else {
        return plays;
    };
    for &action in turns.iter().rev() {
        let (before, played) = (replay.after(action), replay.actions()[action]);
        let Action::Play(card) = played else { continue };
        let Some(value) = solver.compare(before, card) else { break };
        let (best, possible, trick) =
            (Action::Play(value.best), value.after_best, before.position().tricks().len());
        plays.insert(
            0,
            OpenPlay { action, best, hand, loss: possible - value.after_played, played, possible, trick },
        );
    }
    plays
}
