//! Plays that partners dislike. A fault is never played, and a card with a penalty only if it measures a greater gain.

use crate::{
    bots::trick_context::TrickContext,
    rules::{Card, Rank, View},
};

/// Whether the card is plainly wrong to a partner. Some legal card always is not.
pub fn is_fault(view: &View, card: Card) -> bool {
    let Some(context) = TrickContext::of(view).filter(|_| !view.position().moon_is_called()) else {
        return false;
    };
    match context.trick.winning() {
        None => draws_only_partners_trump(view, &context, card),
        Some((winner, best)) => context.is_partner(winner) && withholds_counter(view, &context, card, best),
    }
}

fn draws_only_partners_trump(view: &View, context: &TrickContext, card: Card) -> bool {
    let may_hold_trump = |seat| !context.is_void(seat, context.trump);
    card.suit == context.trump
        && view.hand().kinds().any(|other| other.suit != context.trump)
        && view.seating().partner(view.seat()).is_some_and(may_hold_trump)
        && !context.opponents().any(may_hold_trump)
}

/// Last to play to the partner's trick, with a counter to spare.
fn withholds_counter(view: &View, context: &TrickContext, card: Card, best: Card) -> bool {
    let is_counter = |card: Card| card.rank >= Rank::King;
    let is_spare = |other: Card| {
        let may_win_later = context.is_top(other) && view.hand().count(other) == 1 || other.rank == Rank::Ace;
        is_counter(other)
            && !other.beats(best, context.trump)
            && (other.suit != context.trump || !context.is_top(other))
            && !may_win_later
    };
    context.trick.cards().len() + 1 == view.seating().players()
        && !is_counter(card)
        && view.legal_cards().kinds().any(is_spare)
}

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
