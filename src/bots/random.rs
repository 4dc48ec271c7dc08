//! The lowest yardstick: any legal action.

use super::sim::Dice;
use crate::rules::{Action, Cards, Next, View};

pub fn decide(view: &View, seed: u64) -> Option<Action> {
    let mut dice = Dice::new(seed);
    Some(match view.next()? {
        // Bidding one time in four lets auctions end.
        Next::Bid { min_bid: Some(bid), may_pass, .. } if !may_pass || dice.below(4) == 0 => Action::Bid(bid),
        Next::Bid { .. } => Action::Pass,
        Next::Trump { suits, .. } => Action::Trump(suits[dice.below(suits.len())]),
        Next::Give { .. } => {
            let mut hand: Vec<_> = view.hand().iter().collect();
            let gift: Cards =
                (0..view.rules().pass_cards).map(|_| hand.swap_remove(dice.below(hand.len()))).collect();
            Action::Give(gift)
        }
        Next::Play { cards, .. } => Action::Play(cards[dice.below(cards.len())]),
    })
}
