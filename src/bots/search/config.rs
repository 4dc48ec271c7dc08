//! What each level searches, and for how long.

use crate::{
    bots::{
        effort::Effort,
        passing::{self, Chooser},
        policy::{self, bidding::BidPolicy},
    },
    rules::{Action, Phase, View, options::Deck},
};

/// `normal` searches so many last tricks, where a player who counts would see its mistakes.
const ENDING_TRICKS: usize = 3;

/// Budgets count simulated card plays, not time, so that a seed gives the same action on any machine.
#[derive(Debug, Clone, Copy)]
pub struct SearchConfig {
    /// For a card, with the single deck and with the double, where each play takes longer.
    play_budget: [usize; 2],
    /// For a call, the trump or a pass of cards.
    pub contract_budget: usize,
    /// In points for each unit of log-odds, how much the network's opinion of a call counts beside the search.
    pub call_prior: f32,
    /// In shares of a hand's trick points, a penalty for winning the auction and then throwing in.
    pub unplayed_penalty: f32,
    /// Whether it infers from the cards that others played, and compares passes of cards.
    pub uses_inference: bool,
    /// Whether cards are passed and buried by the learned weights, or by convention alone.
    pub learned_passes: bool,
    /// Whether a playout for a card also counts the results near its own, and the value network's, where a made bid
    /// scores only itself.
    pub smooths_playouts: bool,
}

impl SearchConfig {
    const NORMAL: Self = Self {
        play_budget: [12_000; 2],
        contract_budget: 12_000,
        call_prior: 25.0,
        unplayed_penalty: 0.0,
        uses_inference: false,
        learned_passes: false,
        smooths_playouts: false,
    };
    pub const EXPERT: Self = Self {
        play_budget: [600_000, 300_000],
        contract_budget: 400_000,
        call_prior: 3.0,
        unplayed_penalty: 0.0,
        uses_inference: true,
        learned_passes: true,
        smooths_playouts: true,
    };
    /// A review values every card of a hand while the player waits, so each gets a smaller budget.
    /// It smooths no playouts, so that a sure bid is reported as sure.
    pub const REVIEWER: Self =
        Self { play_budget: [200_000; 2], contract_budget: 200_000, smooths_playouts: false, ..Self::EXPERT };
    /// The odds are for a person, who is likelier to pass by convention.
    pub const ODDS: Self = Self { learned_passes: false, ..Self::REVIEWER };

    /// Under `standard` the best bidding leaves a quarter of all hands unplayed. That is dull, so `normal` bids
    /// less, until a side is near enough to go out.
    pub fn normal(view: &View) -> Self {
        let (rules, totals) = (view.rules(), view.position().totals());
        let is_early = totals.iter().all(|total| rules.target - total > 2 * rules.trick_points());
        match is_early
            && rules.throw_in
            && rules.deck == Deck::Single
            && BidPolicy::for_rules(rules).is_some()
        {
            true => Self { call_prior: 10.0, unplayed_penalty: 1.8, ..Self::NORMAL },
            false => Self::NORMAL,
        }
    }

    pub fn passes(self) -> Chooser<'static> {
        if self.learned_passes { &policy::passing::choose } else { &passing::choose }
    }

    /// Whether it compares cards, or plays the policy's best.
    pub fn searches_cards(self, view: &View) -> bool {
        self.uses_inference || view.hand().len() <= ENDING_TRICKS || view.position().moon_is_called()
    }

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
