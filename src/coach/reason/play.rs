//! Reasons for a card. Each is true wherever the unseen cards lie.

use super::claim::{Claim, Reason};
use crate::rules::{Card, Rank, Seat, Suit, Trick, View};

struct Turn<'a> {
    view: &'a View,
    trick: &'a Trick,
    trump: Suit,
}

pub fn card(view: &View, card: Card) -> Option<Reason> {
    let turn = Turn { view, trick: view.position().trick()?, trump: view.position().trump()? };
    let claim = match turn.trick.winning() {
        _ if view.legal_cards().kinds().count() == 1 => Claim::OnlyCard,
        None => turn.lead(card),
        Some((_, best)) if card.beats(best, turn.trump) => turn.overtake(card, best),
        Some((winner, best)) if view.seating().are_allies(winner, view.seat()) => turn.support(card, best),
        Some((winner, best)) if turn.feeds_defender(card, winner, best) => Claim::FeedDefender,
        Some((_, best)) => turn.concede(card, best),
    };
    Some(claim.without_facts())
}

impl Turn<'_> {
    fn is_counter(&self, card: Card) -> bool {
        self.view.rules().worth(card.rank) > 0
    }

    /// Whether this card, once it is winning the trick, is sure to take it.
    fn surely_wins(&self, card: Card) -> bool {
        self.trick.cards().len() + 1 == self.view.seating().players()
            || !self.view.unseen().kinds().any(|other| other.beats(card, self.trump))
    }

    fn is_top(&self, card: Card) -> bool {
        self.view.unseen().of_suit(card.suit).kinds().all(|other| other.rank <= card.rank)
    }

    /// Whether the seat melded such a card and has yet to play it.
    fn still_shows(&self, seat: Seat, wanted: impl Fn(Card) -> bool) -> bool {
        let position = self.view.position();
        (position.shown()[seat] - position.played(seat)).kinds().any(wanted)
    }

    /// Whether another seat must hold such a card: one was melded, or they are too many to be buried.
    fn is_held(&self, wanted: impl Fn(Card) -> bool + Copy) -> bool {
        let unknown_buried = self.view.rules().kitty - self.view.position().buried().len();
        let mut others = self.view.seating().clockwise_from(self.view.seat()).skip(1);
        self.view.unseen().filter(wanted).len() > unknown_buried
            || others.any(|other| self.still_shows(other, wanted))
    }

    /// Whether the card gives points to another side's trick that the declarer cannot take.
    fn feeds_defender(&self, card: Card, winner: Seat, best: Card) -> bool {
        let Some((declarer, _)) = self.view.position().contract() else { return false };
        let defends = |seat| !self.view.seating().are_allies(seat, declarer);
        let declarer_has_played = self.trick.plays().any(|(seat, _)| seat == declarer);
        defends(winner)
            && defends(self.view.seat())
            && self.is_counter(card)
            && (declarer_has_played || self.surely_wins(best))
    }

    fn lead(&self, card: Card) -> Claim {
        let (hand, seat, suit) = (self.view.hand(), self.view.seat(), card.suit);
        let trumps_are_out = self.is_held(|other| other.suit == self.trump);
        let can_trump = |other| {
            self.view.position().is_void(other, suit)
                && self.still_shows(other, |held| held.suit == self.trump)
        };
        let (seating, ace) = (self.view.seating(), Card::new(Rank::Ace, suit));
        let opponent_can_trump =
            seating.seats().any(|other| !seating.are_allies(seat, other) && can_trump(other));
        let partner = seating.partner(seat);
        match () {
            _ if self.surely_wins(card) && suit == self.trump && trumps_are_out => Claim::DrawTrumps,
            _ if self.surely_wins(card) => Claim::SureLead,
            _ if suit == self.trump && self.is_held(|other| other.beats(card, self.trump)) => {
                Claim::ForceTrumps
            }
            _ if suit == self.trump => {
                if self.is_counter(card) {
                    Claim::DrawHigher
                } else {
                    Claim::CheapLead
                }
            }
            _ if opponent_can_trump && self.view.rules().must_trump => Claim::OpponentMustTrump,
            _ if self.is_top(card) => Claim::TopOfSuit,
            _ if partner.is_some_and(|partner| self.still_shows(partner, |held| held == ace)) => {
                Claim::ToPartnersAce
            }
            _ if partner.is_some_and(can_trump) => Claim::PartnerIsVoid,
            _ if hand.of_suit(suit).len() == 1 && !hand.of_suit(self.trump).is_empty() => Claim::EmptySuit,
            _ if !self.is_counter(card) => Claim::CheapLead,
            _ => Claim::DrawHigher,
        }
    }

    fn overtake(&self, card: Card, best: Card) -> Claim {
        let winners = self.view.legal_cards().filter(|other| other.beats(best, self.trump));
        let is_lowest = winners.kinds().count() > 1 && winners.kinds().all(|other| other.rank >= card.rank);
        match () {
            _ if self.surely_wins(card) && is_lowest => Claim::TakeCheaply,
            _ if self.surely_wins(card) => Claim::TakeTrick,
            _ if card.suit != self.trick.cards()[0].suit => Claim::TrumpIt,
            _ if self.is_top(card) => Claim::TopOfSuit,
            _ if is_lowest => Claim::BeatCheaply,
            _ => Claim::GoAhead,
        }
    }

    fn support(&self, card: Card, best: Card) -> Claim {
        match (self.surely_wins(best), self.is_counter(card)) {
            (true, true) => Claim::FeedPartner,
            (true, false) => Claim::PartnerTakes,
            (false, true) => Claim::TrustPartner,
            (false, false) => Claim::PartnerMayLose,
        }
    }

    fn concede(&self, card: Card, best: Card) -> Claim {
        let (legal, rules) = (self.view.legal_cards(), self.view.rules());
        let can_be_beaten = self.view.unseen().kinds().any(|other| other.beats(best, self.trump));
        let last = self.view.seating().clockwise_from(self.trick.leader()).next_back();
        let partner_is_last = self.view.seating().partner(self.view.seat()) == last;
        match () {
            _ if legal.kinds().any(|other| other.beats(best, self.trump)) => Claim::HoldBack,
            _ if legal.kinds().all(|other| rules.worth(other.rank) >= rules.worth(card.rank)) => {
                Claim::LoseCheaply
            }
            _ if partner_is_last && can_be_beaten => Claim::HopeForPartner,
            _ => Claim::CannotWin,
        }
    }
}
