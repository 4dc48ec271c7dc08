//! Which cards to pass, by the conventions that partners expect, and which to bury.

use super::packed::{ACE, JACK_OF_DIAMONDS, Kind, NINE, PackedHand, QUEEN_OF_SPADES, kinds_in};
use super::seats::Seats;
use crate::rules::{Action, Cards, Phase, Points, Rank, Rules, Suit, View};

/// Less than the gap in priority between two classes of cards, so noise only reorders cards within a class.
pub const MAX_NOISE: usize = 30;

/// Chooses the cards to give from a hand, with this trump.
pub type Chooser<'a> = &'a dyn Fn(&PackedHand, Direction, usize, &Rules) -> PackedHand;

/// Where the cards go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Buried,
    ToDeclarer,
    Back,
}

impl Direction {
    pub const IN_ORDER: [Direction; 3] = [Direction::Buried, Direction::ToDeclarer, Direction::Back];

    /// For the seat that is to pass or bury cards.
    pub fn of(view: &View) -> Direction {
        match view.position().phase() {
            Phase::Bury => Direction::Buried,
            _ if view.hand().len() > view.rules().hand_size() => Direction::Back,
            _ => Direction::ToDeclarer,
        }
    }

    /// How many cards go.
    pub fn count(self, rules: &Rules) -> usize {
        if self == Direction::Buried { rules.kitty } else { rules.pass_cards }
    }

    /// The seat that gives them.
    pub fn giver(self, declarer: usize, seats: Seats) -> usize {
        seats.partner_of(declarer).filter(|_| self == Direction::ToDeclarer).unwrap_or(declarer)
    }

    pub fn action(self, cards: Cards) -> Action {
        if self == Direction::Buried { Action::Bury(cards) } else { Action::Give(cards) }
    }
}

/// The conventional cards to pass or bury.
pub fn choose(hand: &PackedHand, direction: Direction, trump: usize, rules: &Rules) -> PackedHand {
    choose_with_noise(hand, direction, trump, rules, &mut || 0)
}

/// [`choose`] with `noise`, below [`MAX_NOISE`], added to each card's priority.
#[inline]
pub fn choose_with_noise(
    hand: &PackedHand,
    direction: Direction,
    trump: usize,
    rules: &Rules,
    noise: &mut dyn FnMut() -> Points,
) -> PackedHand {
    let (mut hand, mut passed) = (*hand, PackedHand::default());
    for _ in 0..direction.count(rules) {
        let meld = hand.meld(trump, rules);
        let ranked = kinds_in(hand.kinds)
            .map(|kind| (priority(&hand, meld, &passed, kind, direction, trump, rules) + noise(), kind));
        let Some((_, kind)) = ranked.max() else { break };
        hand.remove(kind);
        passed.add(kind);
    }
    passed
}

/// How suitable a card is to pass next. `meld` is the hand's meld, and `passed` the cards chosen so far.
fn priority(
    hand: &PackedHand,
    meld: Points,
    passed: &PackedHand,
    kind: Kind,
    direction: Direction,
    trump: usize,
    rules: &Rules,
) -> Points {
    let (suit, rank) = (kind / 8, kind % 8);
    let rest = hand.without(kind);
    let meld_lost = meld - rest.meld(trump, rules);
    let length = hand.length(suit).min(7) as Points;
    let pinochle_card = kind == QUEEN_OF_SPADES || kind == JACK_OF_DIAMONDS;
    if hand.pinochles() >= 2 && rest.pinochles() < hand.pinochles() {
        return -100_000;
    }
    // However little the rules give for a side meld, it outweighs the order of the side cards.
    let breaking = 5 * if meld_lost > 0 && suit != trump { meld_lost.max(20) } else { meld_lost };
    match direction {
        Direction::ToDeclarer => {
            let wants_pinochle = trump == Suit::Spades as usize || trump == Suit::Diamonds as usize;
            let class = match rank {
                NINE if suit == trump => 185,
                // Different trumps are likelier to fill a run than two of a kind are.
                _ if suit == trump => 205 + rank as Points - 14 * Points::from(passed.count(kind) > 0),
                ACE => 198 - length,
                _ if pinochle_card && wants_pinochle => 130,
                NINE => -50,
                _ => 50 + rank as Points - 2 * length,
            };
            class - if meld_lost >= 100 { 2 * meld_lost } else { meld_lost / 4 }
        }
        Direction::Back => {
            // Short suits go first, so that they can be trumped, and counters are safer with the partner.
            let class = match rank {
                _ if suit == trump => -400 - 10 * rank as Points,
                ACE => -250,
                _ => [0, 1, 2, 5, 6][rank] - 4 * length - 5 * hand.count(suit * 8 + ACE).min(1) as Points,
            };
            class - breaking
        }
        Direction::Buried => {
            // Buried counters are safe, and an emptied suit can be trumped.
            let class = match rank {
                _ if suit == trump => -400 - 10 * rank as Points,
                ACE => -250,
                _ => {
                    let aces = hand.count(suit * 8 + ACE).min(2) as Points;
                    rules.worth(Rank::ALL[rank]) + rank as Points - 4 * hand.length(suit) as Points - 3 * aces
                }
            };
            class - breaking
        }
    }
}
