//! Any legal action.

use crate::{
    bots::sim::Rng,
    rules::{Action, Cards, LegalActions, View},
};

pub fn decide(view: &View, seed: u64) -> Option<Action> {
    let mut rng = Rng::new(seed);
    Some(match view.legal_actions()? {
        // Bidding one time in four lets auctions end.
        LegalActions::Bid { min_bid: Some(bid), may_pass, .. } if !may_pass || rng.below(4) == 0 => {
            Action::Bid(bid)
        }
        LegalActions::Bid { .. } => Action::Pass,
        LegalActions::Trump { suits, .. } => Action::Trump(suits[rng.below(suits.len())]),
        LegalActions::Give { .. } => {
            let mut hand: Vec<_> = view.hand().iter().collect();
            let passed: Cards =
                (0..view.rules().pass_cards).map(|_| hand.swap_remove(rng.below(hand.len()))).collect();
            Action::Give(passed)
        }
        LegalActions::Play { cards, .. } => Action::Play(cards[rng.below(cards.len())]),
    })
}
