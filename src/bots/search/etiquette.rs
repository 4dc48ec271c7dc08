//! Penalties for plays that partners dislike. A bot makes such a play only if it measures a greater gain.

use crate::{
    bots::trick_context::TrickContext,
    rules::{Card, Rank, View},
};

/// How many points a card must gain to be played against convention.
pub fn penalty(view: &View, card: Card) -> f32 {
    let Some(context) = TrickContext::of(view) else { return 0.0 };
    let (seat, legal) = (view.seat(), view.legal_cards());
    let worth = |card: Card| view.rules().worth(card.rank) as f32 / 10.0;
    let declarer = view.position().contract().map_or(seat, |(declarer, _)| declarer);
    let penalty = match context.trick.winning() {
        None if !view.seating().are_allies(declarer, seat) => {
            f32::from(card == Card::new(Rank::Ace, context.trump))
        }
        None => {
            let bare_ace = |ace: Card| {
                ace.rank == Rank::Ace && ace.suit != context.trump && legal.of_suit(ace.suit).len() == 1
            };
            f32::from(
                !context.likely_wins(card)
                    && legal.kinds().any(|ace| bare_ace(ace) && context.likely_wins(ace)),
            )
        }
        Some((winner, best)) if context.is_partner(winner) && context.likely_wins(best) => {
            let spare =
                legal.kinds().filter(|&other| !other.beats(best, context.trump) && !context.is_top(other));
            let withheld = (spare.map(worth).fold(0.0, f32::max) - worth(card)).max(0.0);
            withheld + f32::from(card.beats(best, context.trump))
        }
        Some((winner, best)) => {
            let lost = context.trick.cards().len() >= 2 || best.rank == Rank::Ace;
            if !context.is_ally(winner) && lost && !card.beats(best, context.trump) {
                worth(card)
            } else {
                0.0
            }
        }
    };
    // The rank term prefers the lower of two equal cards.
    1.5 * penalty + 0.1 * f32::from(card.rank as u8)
}
