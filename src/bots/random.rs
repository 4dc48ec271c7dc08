//! The lowest yardstick: any legal action.

use crate::rules::{Action, Cards, Next, Seed, View, below};

pub fn decide(view: &View, seed: u64) -> Option<Action> {
    let rng = &mut Seed::from_number(seed).stream(0);
    Some(match view.next()? {
        // Bidding one time in four lets auctions end.
        Next::Bid { min_bid: Some(bid), may_pass, .. } if !may_pass || below(rng, 4) == 0 => Action::Bid(bid),
        Next::Bid { .. } => Action::Pass,
        Next::Trump { suits, .. } => Action::Trump(suits[below(rng, suits.len())]),
        Next::Give { .. } => {
            let mut hand: Vec<_> = view.hand().iter().collect();
            let gift: Cards =
                (0..view.rules().pass_cards).map(|_| hand.swap_remove(below(rng, hand.len()))).collect();
            Action::Give(gift)
        }
        Next::Play { cards, .. } => Action::Play(cards[below(rng, cards.len())]),
    })
}
