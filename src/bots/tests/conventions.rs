//! Bidding, passing and throwing in as a partner expects.

use super::*;
use crate::rules::{Melds, Phase, Rank, Suit, testing::card};

const STANDARD: Case = Case { rules: "standard", ..BASIC };
const DOUBLE_DECK: Case = Case { rules: "double-deck", ..BASIC };

#[test]
fn the_dealer_jumps_to_a_sensible_bid() {
    let held = ["AS AS TS KS QS JS AH TH 9H KD 9C JC", "", "", ""];
    Case { held, ..BASIC }.expect(|action| matches!(action, Action::Bid(280..=380)));
    assert!((280..=380).contains(&sensible_bid(&hand_with("basic", [0; 2], held, "", 0).view(seat(0)))));
}

#[test]
fn the_expert_bids_safely_when_little_wins_the_game() {
    let held = ["AS AS TS KS QS JS AH TH 9H KD 9C JC", "", "", ""];
    let spades = &prospects(&hand_with("basic", [0; 2], held, "", 0).view(seat(0)), 0, Effort::FULL)[0];
    Case { levels: &[Level::Expert], totals: [900, 900], held, ..BASIC }
        .expect(|action| matches!(action, Action::Bid(bid @ 100..) if spades.chance(bid) > 0.95));
}

#[test]
fn the_expert_does_not_let_the_opponents_go_out_on_a_low_bid() {
    let held = ["", "AS AS TS KS QS 9S AH KH 9H TD JD AC", "", ""];
    Case { levels: &[Level::Expert], totals: [950, 800], held, actions: "bid 50", ..BASIC }
        .expect(|action| matches!(action, Action::Bid(_)));
}

#[test]
fn trump_and_aces_go_to_the_declarer_first() {
    let held = ["", "", "", "TH JH AS AC KS JS 9S TD QD 9D TC 9C"];
    Case { held, actions: "bid 250, pass, pass, pass, trump H", ..STANDARD }
        .expect_one_of("give TH JH AS AC");
}

#[test]
fn pinochle_cards_go_when_trump_is_spades_or_diamonds_and_nines_stay() {
    let held = ["", "", "", "TS AH KH JH 9H 9H JD TD 9D TC JC 9C"];
    Case { held, actions: "bid 250, pass, pass, pass, trump S", ..STANDARD }.expect_passed(|passed| {
        cards("TS AH JD").first_beyond(passed).is_none() && passed.kinds().all(|card| card.rank != Rank::Nine)
    });
}

#[test]
fn the_declarer_keeps_trump_aces_and_meld() {
    let held = ["", "AH TH KH QH QS QS JD JD TC 9C KS 9D", "", "JH 9H AC JC"];
    let actions = "bid 250, pass, pass, pass, trump H, give JH 9H AC JC";
    Case { held, actions, ..STANDARD }.expect_one_of("give TC JC 9C 9D");
}

#[test]
fn a_double_pinochle_is_never_split() {
    let held = ["", "", "", "QS QS JD JD 9H 9H JH JH 9C 9C 9D 9D"];
    Case { held, actions: "bid 250, pass, pass, pass, trump S", ..STANDARD }
        .expect_passed(|passed| !passed.has(card("QS")) && !passed.has(card("JD")));
}

#[test]
fn passed_cards_follow_convention_under_any_rules() {
    let mut passes = 0;
    let views = (0..150).flat_map(random_positions).filter_map(|hand| hand.view_on_turn());
    for view in views.filter(|view| view.position().phase() == Phase::Give) {
        let (trump, hand, count) = (view.position().trump().unwrap(), view.hand(), view.rules().pass_cards);
        let meld = |cards| Melds::of(cards, trump, view.rules());
        let trump_or_ace = |card: Card| card.suit == trump || card.rank == Rank::Ace;
        let unmelded = hand - meld(hand).shown;
        for level in PLAYABLE {
            let Some(Action::Give(passed)) = decide_with(level, &view, 0, Effort::percent(1)) else {
                panic!()
            };
            let off_nine = |card: Card| card.rank == Rank::Nine && card.suit != trump;
            if hand.len() == view.rules().hand_size() {
                // With spades or diamonds as trump, the other half of a pinochle is as welcome.
                let other_half = [(Suit::Spades, card("JD")), (Suit::Diamonds, card("QS"))];
                let welcome = |card| trump_or_ace(card) || other_half.contains(&(trump, card));
                assert!(
                    passed.filter(welcome).len() >= unmelded.filter(trump_or_ace).len().min(count),
                    "{passed} of {hand}"
                );
                assert!(
                    passed.filter(off_nine).is_empty()
                        || unmelded.filter(|card| !off_nine(card)).len() < count
                );
            } else if unmelded.filter(|card| !trump_or_ace(card)).len() >= count {
                // House rules may give a run less than its marriage. Then it pays to break the run.
                let gain = meld(hand - passed).points - meld(hand).points;
                assert!(gain > 0 || passed.filter(trump_or_ace).is_empty(), "{passed} of {hand}");
                assert!(gain >= 0, "{passed} of {hand}");
            }
            passes += 1;
        }
    }
    assert!(passes > 300, "{passes}");
}

#[test]
fn a_hopeless_bid_is_thrown_in_and_a_fair_one_played() {
    let weak = ["", "KS QS JS QH JH 9H KD QD 9D QC JC 9C", "", "9S JS QH JH 9H TD QD 9D TC QC JC 9C"];
    let rules = "standard,pass_cards=0";
    let opening = |bid| format!("bid {bid}, pass, pass, pass, trump S");
    Case { rules, held: weak, actions: &opening(350), ..BASIC }.expect_one_of("throw-in");
    let strong = ["", "AS AS TS KS QS JS AH AD AC 9H 9D 9C", "", ""];
    Case { rules, held: strong, actions: &opening(350), ..BASIC }.expect(|action| action != Action::ThrowIn);
}

/// Aces, kings and three marriages: 240 meld, and no long suit.
const MELD_240: &str = "AS KS QS TS TS AH KH QH TH TH AD KD QD TD TD AC KC JC JC TC";

#[test]
fn a_meld_bid_shows_a_hundred_for_each_step() {
    Case { held: ["", MELD_240, "", ""], ..DOUBLE_DECK }.expect_one_of("bid 520");
    Case { held: ["", "", "", MELD_240], actions: "bid 500, bid 510", ..DOUBLE_DECK }
        .expect_one_of("bid 530");
}

#[test]
fn a_meld_bid_is_read_and_taken_over() {
    let held = ["", "", "", "AS AS TS KS QS QS KS AH TH JH JH QH TD TD QD QD TC TC JC QC"];
    Case { held, actions: "bid 540, pass", ..DOUBLE_DECK }.expect(|action| matches!(action, Action::Bid(_)));
    let worth = |actions| sensible_bid(&hand_with("double-deck", [0; 2], held, actions, 0).view(seat(3)));
    assert!(worth("bid 540, pass") >= worth("bid 500, pass") + 250);
}
