//! What a seat can tell about the trick under way, without search.

use crate::rules::{Card, Cards, Seat, Suit, Trick, View};

pub struct TrickContext<'a> {
    view: &'a View,
    pub trick: Trick,
    pub trump: Suit,
    unseen: Cards,
}

impl TrickContext<'_> {
    pub fn of(view: &View) -> Option<TrickContext<'_>> {
        let position = view.position();
        Some(TrickContext {
            view,
            trick: *position.trick()?,
            trump: position.trump()?,
            unseen: view.unseen(),
        })
    }

    pub fn is_partner(&self, seat: Seat) -> bool {
        self.view.seating().partner(self.view.seat()) == Some(seat)
    }

    /// Whether the seat is a partner, or another defender while the bid can still be set.
    pub fn is_ally(&self, seat: Seat) -> bool {
        let (position, seating, me) = (self.view.position(), self.view.seating(), self.view.seat());
        let defends =
            |seat| position.contract().is_some_and(|(declarer, _)| !seating.are_allies(declarer, seat));
        seating.are_allies(me, seat)
            || defends(me)
                && defends(seat)
                && (position.moon_is_called() || position.still_needed() != Some(0))
    }

    pub fn opponents(&self) -> impl Iterator<Item = Seat> {
        self.view.seating().seats().filter(|&seat| !self.is_ally(seat))
    }

    /// Whether the seat is known to hold no card of the suit.
    pub fn is_void(&self, seat: Seat, suit: Suit) -> bool {
        self.unseen.of_suit(suit).is_empty() || self.view.position().is_void(seat, suit)
    }

    /// Whether no other seat holds a higher card of the same suit.
    pub fn is_top(&self, card: Card) -> bool {
        !self.unseen.of_suit(card.suit).kinds().any(|other| other.rank > card.rank)
    }

    /// Whether no opponent who has yet to play is likely to beat this card.
    pub fn likely_wins(&self, card: Card) -> bool {
        let (seating, cards) = (self.view.seating(), self.trick.cards());
        let led = cards.first().unwrap_or(&card).suit;
        let plays_later = |&seat: &Seat| seating.distance(self.trick.leader(), seat) > cards.len();
        self.opponents().filter(plays_later).all(|seat| match self.is_void(seat, led) {
            true => self.is_void(seat, self.trump) || card.suit == self.trump && self.is_top(card),
            false => card.suit != led || self.is_top(card),
        })
    }
}
