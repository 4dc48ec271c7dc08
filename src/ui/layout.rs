//! Where seats and cards go on the screen.

use super::command::HeldCard;
use crate::{
    rules::{Card, Cards, Rank, Seat, Seating, Suit},
    settings::Sort,
};

const COMPASS: [&str; 4] = ["south", "west", "north", "east"];

/// The edge of the screen nearest to a seat, with the seats spread evenly around the table.
pub fn compass(seating: Seating, south: Seat, seat: Seat) -> &'static str {
    let players = seating.players();
    COMPASS[(seating.distance(south, seat) * COMPASS.len() + players / 2) / players]
}

/// The order in which screen readers meet the seats: clockwise, ending with the one at the bottom.
pub fn reading_order(seating: Seating, south: Seat) -> impl Iterator<Item = Seat> {
    seating.clockwise_from(seating.next(south))
}

/// The cards from left to right, with black and red suits in turn.
pub fn arrange(cards: Cards, sort: Sort, trump: Option<Suit>) -> Vec<HeldCard> {
    let mut suits = [Suit::Spades, Suit::Hearts, Suit::Clubs, Suit::Diamonds];
    let first = suits.iter().position(|&suit| sort == Sort::TrumpFirst && Some(suit) == trump);
    suits.rotate_left(first.unwrap_or(0));
    let mut ranks = Rank::ALL;
    if sort != Sort::LowFirst {
        ranks.reverse();
    }
    let kinds = suits.into_iter().flat_map(|suit| ranks.map(|rank| Card::new(rank, suit)));
    kinds.flat_map(|card| (0..cards.count(card)).map(move |copy| HeldCard { card, copy })).collect()
}
