//! Which cards to pass, by the customs that partners expect.

use super::holding::{ACE, Holding, JACK_OF_DIAMONDS, Kind, NINE, QUEEN_OF_SPADES, each};
use crate::rules::{Points, Rules, Suit};

/// Less than the gap in appeal between one class of cards and the next.
pub const LEEWAY: usize = 30;

/// Who gives cards to whom.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    ToDeclarer,
    Back,
}

/// The customary pass.
pub fn choose(hand: &Holding, way: Way, trump: usize, rules: &Rules) -> Holding {
    vary(hand, way, trump, rules, &mut || 0)
}

/// A pass that is as customary, if `whim` stays below [`LEEWAY`].
#[inline]
pub fn vary(
    hand: &Holding,
    way: Way,
    trump: usize,
    rules: &Rules,
    whim: &mut dyn FnMut() -> Points,
) -> Holding {
    let (mut hand, mut gift) = (*hand, Holding::default());
    for _ in 0..rules.pass_cards {
        let meld = hand.meld(trump, rules);
        let ranked =
            each(hand.kinds).map(|kind| (appeal(&hand, meld, &gift, kind, way, trump, rules) + whim(), kind));
        let Some((_, kind)) = ranked.max() else { break };
        hand.remove(kind);
        gift.add(kind);
    }
    gift
}

/// How fit a card is to join `gift`, from a hand that melds `meld`.
fn appeal(
    hand: &Holding,
    meld: Points,
    gift: &Holding,
    kind: Kind,
    way: Way,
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
    match way {
        Way::ToDeclarer => {
            let wants_pinochle = trump == Suit::Spades as usize || trump == Suit::Diamonds as usize;
            let class = match rank {
                NINE if suit == trump => 185,
                // Different trumps are likelier to fill a run than twins are.
                _ if suit == trump => 205 + rank as Points - 14 * Points::from(gift.count(kind) > 0),
                ACE => 198 - length,
                _ if pinochle_card && wants_pinochle => 130,
                NINE => -50,
                _ => 50 + rank as Points - 2 * length,
            };
            class - if meld_lost >= 100 { 2 * meld_lost } else { meld_lost / 4 }
        }
        Way::Back => {
            // Short suits go first, so that they can be trumped, and counters are safer with the partner.
            let class = match rank {
                _ if suit == trump => -400 - 10 * rank as Points,
                ACE => -250,
                _ => [0, 1, 2, 5, 6][rank] - 4 * length - 5 * hand.count(suit * 8 + ACE).min(1) as Points,
            };
            class - 5 * meld_lost
        }
    }
}
