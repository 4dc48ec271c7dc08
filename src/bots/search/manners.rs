//! The plays that make a partner wince. A bot makes one only where it measures a gain.

use crate::{
    bots::easy::Table,
    rules::{Card, Rank, View},
};

/// How many points a card must gain to be played in spite of custom.
pub fn offence(view: &View, card: Card) -> f32 {
    let Some(table) = Table::of(view) else { return 0.0 };
    let (seat, legal) = (view.seat(), view.legal_cards());
    let worth = |card: Card| view.rules().worth(card.rank) as f32 / 10.0;
    let declarer = view.position().contract().map_or(seat, |(declarer, _)| declarer);
    let offence = match table.trick.winning() {
        None if declarer.team() != seat.team() => f32::from(card == Card::new(Rank::Ace, table.trump)),
        None => {
            let bare_ace = |ace: Card| {
                ace.rank == Rank::Ace && ace.suit != table.trump && legal.of_suit(ace.suit).len() == 1
            };
            f32::from(!table.holds(card) && legal.kinds().any(|ace| bare_ace(ace) && table.holds(ace)))
        }
        Some((winner, best)) if winner == seat.partner() && table.holds(best) => {
            let spare =
                legal.kinds().filter(|&other| !other.beats(best, table.trump) && !table.is_top(other));
            let withheld = (spare.map(worth).fold(0.0, f32::max) - worth(card)).max(0.0);
            withheld + f32::from(card.beats(best, table.trump))
        }
        Some((winner, best)) => {
            let lost = table.trick.cards().len() >= 2 || best.rank == Rank::Ace;
            if winner != seat.partner() && lost && !card.beats(best, table.trump) { worth(card) } else { 0.0 }
        }
    };
    // Of two cards that do the same, the lower.
    1.5 * offence + 0.1 * f32::from(card.rank as u8)
}
