//! What a hand is worth to a declarer, by rule of thumb.

use super::{
    packed::{ACE, NINE, PackedHand, TEN, suit_set},
    seats::Seats,
};
use crate::rules::{Points, Rules, options::Deck};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Appraisal {
    /// The best suit to name; none if the rules ask for a marriage and the hand has none.
    pub trump: Option<usize>,
    /// The points that the side can expect with that trump and an average partner and kitty; 0 with no trump.
    pub points: Points,
}

impl Appraisal {
    pub fn of(hand: &PackedHand, rules: &Rules) -> Appraisal {
        let mut best = Appraisal { trump: None, points: 0 };
        for trump in (0..4).filter(|&suit| may_name(hand, suit, rules)) {
            let points = trump_value(hand, trump, rules);
            if best.trump.is_none() || points > best.points {
                best = Appraisal { trump: Some(trump), points };
            }
        }
        if best.trump.is_some() {
            best.points += hand.plain_meld(rules) + usual_meld(rules);
        }
        best
    }
}

pub fn may_name(hand: &PackedHand, suit: usize, rules: &Rules) -> bool {
    !rules.trump_needs_marriage || hand.marriages(suit) > 0
}

/// The typical meld of a partner whose hand is unknown.
pub fn usual_meld(rules: &Rules) -> Points {
    match (Seats::of(rules).has_partners(), rules.deck) {
        (false, _) => 0,
        (true, Deck::Single) => 50,
        (true, Deck::Double) => 140,
    }
}

/// The part of a hand's value that depends on the trump: tricks, trump meld and the expected gain from passed cards
/// and the kitty. The constants are fitted to playouts.
pub fn trump_value(hand: &PackedHand, trump: usize, rules: &Rules) -> Points {
    let length = hand.length(trump) as Points;
    let aces = hand.of_rank(ACE) as Points;
    let high_trumps = (hand.count(trump * 8 + ACE) + hand.count(trump * 8 + TEN)) as Points;
    let tricks = match (Seats::of(rules).has_partners(), rules.deck) {
        (true, Deck::Single) => 52 + 14 * length + 11 * aces + 5 * high_trumps,
        (true, Deck::Double) => 85 + 21 * length + 12 * aces + 5 * high_trumps,
        (false, Deck::Single) => -20 + 12 * length + 15 * aces + 5 * high_trumps,
        (false, Deck::Double) => -60 + 16 * length + 16 * aces + 3 * high_trumps,
    };
    // A partner who passes trumps often fills a run that lacks one card, and seldom one that lacks three.
    let run_cards = (hand.kinds & suit_set(trump) & !(1 << (trump * 8 + NINE))).count_ones();
    let from_pass = [19, 19, 22, 28, 36, 24][run_cards as usize] * rules.pass_cards as Points;
    let awaits_kitty = rules.kitty > 0 && hand.len() == rules.hand_size();
    let per_card = [16, 16, 16, 19, 25, 18][run_cards as usize] * rules.trick_points() / 250;
    let from_kitty = if awaits_kitty { per_card * rules.kitty as Points } else { 0 };
    let too_short = if length < 3 { 45 } else { 0 };
    tricks.min(rules.trick_points()) - too_short + hand.trump_meld(trump, rules) + from_pass + from_kitty
}
