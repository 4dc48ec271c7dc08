//! Learned weights that choose the cards to pass or bury, one at a time, among those that convention allows.
//!
//! A card's rating is the sum of one weight for each of its features. Any change to them needs new weights.

#[cfg(feature = "program")]
pub mod training;

use super::WeightSet;
use crate::{
    bots::{
        packed::{ACE, JACK_OF_DIAMONDS, KING, Kind, NINE, PackedHand, QUEEN, QUEEN_OF_SPADES, kinds_in},
        passing::{self, Direction},
    },
    rules::{Points, Rules, Suit, options::Deck},
};

/// A trump or a side card of each rank; then Q♠ or J♦ as a trump, beside the other as trump, or otherwise.
const CLASSES: usize = 15;
/// How many values each feature has. Every class has its own weight for each value.
const VALUES: [usize; 8] = [4, 5, 5, 6, 3, 3, 6, 4];
/// The size of one direction's stored weights: a signed byte each.
pub const BYTES: usize = 36 * CLASSES;
/// The rating that makes a card e times as likely as another.
pub const RATING_UNIT: Points = 8;

/// The indexes of a card's weights.
type Features = [usize; VALUES.len()];

/// A pass or a burying under way.
#[derive(Clone, Copy)]
struct Giving<'a> {
    hand: PackedHand,
    given: PackedHand,
    direction: Direction,
    trump: usize,
    rules: &'a Rules,
}

/// [`passing::choose`] by the learned weights, under rules that have some.
pub fn choose(hand: &PackedHand, direction: Direction, trump: usize, rules: &Rules) -> PackedHand {
    choose_with_noise(hand, direction, trump, rules, &mut || 0)
}

/// [`choose`] with `noise` added to each card's rating.
pub fn choose_with_noise(
    hand: &PackedHand,
    direction: Direction,
    trump: usize,
    rules: &Rules,
    noise: &mut dyn FnMut() -> Points,
) -> PackedHand {
    let set = WeightSet::of(rules);
    match direction.weights_in(set, &set.networks().passing).filter(|_| rules.deck == Deck::Single) {
        Some(weights) => Giving::new(hand, direction, trump, rules).finish(weights, noise),
        None => passing::choose_with_noise(hand, direction, trump, rules, noise),
    }
}

impl Direction {
    /// This direction's part of a set's weights, if it has one.
    fn weights_in(self, set: WeightSet, weights: &[u8]) -> Option<&[u8]> {
        weights.chunks(BYTES).nth(set.directions().iter().position(|&direction| direction == self)?)
    }
}

fn rating(weights: &[u8], features: &Features) -> Points {
    features.iter().map(|&index| Points::from(weights[index] as i8)).sum()
}

impl<'a> Giving<'a> {
    fn new(hand: &PackedHand, direction: Direction, trump: usize, rules: &'a Rules) -> Giving<'a> {
        Giving { hand: *hand, given: PackedHand::default(), direction, trump, rules }
    }

    fn left(&self) -> usize {
        self.direction.count(self.rules) - self.given.len()
    }

    fn with(mut self, kind: Kind) -> Giving<'a> {
        self.hand.remove(kind);
        self.given.add(kind);
        self
    }

    fn finish(mut self, weights: &[u8], noise: &mut dyn FnMut() -> Points) -> PackedHand {
        for _ in 0..self.left() {
            let mut best = (Points::MIN, 0);
            self.each_candidate(&mut |kind, features| {
                best = best.max((rating(weights, features) + noise(), kind))
            });
            self = self.with(best.1);
        }
        self.given
    }

    fn class(&self, kind: Kind) -> usize {
        let wants_pinochle = self.trump == Suit::Spades as usize || self.trump == Suit::Diamonds as usize;
        match (kind == QUEEN_OF_SPADES || kind == JACK_OF_DIAMONDS, kind / 8 == self.trump) {
            (true, true) => 12,
            (true, false) => 14 - usize::from(wants_pinochle),
            (false, is_trump) => kind % 8 + if is_trump { 0 } else { 6 },
        }
    }

    /// Visits each card that convention lets go next.
    fn each_candidate(&self, visit: &mut dyn FnMut(Kind, &Features)) {
        let (hand, meld) = (&self.hand, self.hand.meld(self.trump, self.rules));
        let (mut lost, mut spare, mut valuable, mut nines, mut whole) = ([0; 32], 0, 0, 0, 0);
        let (shown, to_declarer) = (hand.shown(self.trump), self.direction == Direction::ToDeclarer);
        for kind in kinds_in(hand.kinds) {
            let (class, rest) = (self.class(kind), hand.without(kind));
            if shown >> kind & 1 != 0 {
                lost[kind] = meld - rest.meld(self.trump, self.rules);
            }
            spare |= u32::from(lost[kind] <= 0) << kind;
            valuable |=
                u32::from(kind / 8 == self.trump || kind % 8 == ACE || to_declarer && class == 13) << kind;
            nines |= u32::from(class == 6 + NINE) << kind;
            whole |= u32::from(hand.pinochles() >= 2 && rest.pinochles() < hand.pinochles()) << kind;
        }
        let allowed = match to_declarer {
            true if spare & valuable != 0 => valuable,
            true if spare & !nines != 0 => !nines,
            false if spare & !valuable != 0 => spare & !valuable,
            _ => u32::MAX,
        };
        for kind in kinds_in(hand.kinds & allowed & !whole) {
            visit(kind, &self.features(kind, lost[kind]));
        }
    }

    fn features(&self, kind: Kind, meld_lost: Points) -> Features {
        let (hand, given, suit, rank) = (&self.hand, &self.given, kind / 8, kind % 8);
        let aces = hand.count(suit * 8 + ACE);
        // The card with which this one makes a marriage or a pinochle, or else the ace.
        let mate = match rank {
            _ if kind == JACK_OF_DIAMONDS => QUEEN_OF_SPADES,
            KING | QUEEN => kind ^ KING ^ QUEEN,
            _ => suit * 8 + ACE,
        };
        let losers = hand.length(suit) - aces;
        let values = [
            2 * given.count(kind).min(1) + usize::from(hand.count(kind) > 1),
            hand.length(suit) - 1,
            hand.length(self.trump).saturating_sub(if self.direction == Direction::ToDeclarer {
                0
            } else {
                4
            }),
            3 * given.count(mate).min(1) + hand.count(mate).min(2),
            aces,
            given.of_rank(rank),
            if losers <= self.left() { losers.min(3) } else { 3 + losers - self.left() },
            [10, 40, 90].iter().filter(|&&step| meld_lost > step).count(),
        ];
        let mut next = self.class(kind) * BYTES / CLASSES;
        std::array::from_fn(|feature| {
            next += VALUES[feature];
            next - VALUES[feature] + values[feature].min(VALUES[feature] - 1)
        })
    }
}
