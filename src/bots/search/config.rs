//! What each level searches, and for how long.

use crate::{
    bots::effort::Effort,
    rules::{Action, Phase, View, options::Deck},
};

/// Budgets count simulated card plays, not time, so that a seed gives the same action on any machine.
#[derive(Debug, Clone, Copy)]
pub struct SearchConfig {
    /// For a card, with the single deck and with the double, where each play takes longer.
    play_budget: [usize; 2],
    /// For a call, the trump or a pass of cards.
    pub contract_budget: usize,
    /// Whether it infers from the cards that others played, compares passes of cards, and plays to win the game.
    pub uses_inference: bool,
}

impl SearchConfig {
    pub const NORMAL: Self = Self { play_budget: [0; 2], contract_budget: 12_000, uses_inference: false };
    pub const EXPERT: Self =
        Self { play_budget: [600_000, 300_000], contract_budget: 200_000, uses_inference: true };
    /// A review values every card of a hand while the player waits, so each gets a smaller budget.
    pub const REVIEWER: Self = Self { play_budget: [200_000; 2], ..Self::EXPERT };

    pub fn budget(self, view: &View, effort: Effort) -> usize {
        let usual = match view.position().phase() {
            Phase::Play => self.play_budget[usize::from(view.rules().deck == Deck::Double)],
            _ => self.contract_budget,
        };
        (usual / 100).saturating_mul(effort.percent as usize)
    }
}

/// Which actions to try.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Those that a bot might take.
    Sensible,
    /// Every card and suit, a range of bids, the conventional passes of cards, and this legal action.
    Wide(Option<Action>),
}
