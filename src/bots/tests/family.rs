//! Decisions under the family rules.

use super::*;
use crate::rules::{Melds, Rank, Suit};

const ALL_WINNERS: &str = "AS AS TS TS KS KS QS JS AH AH AD AD";
const DECLARED: &str = "bid 200, pass, pass, pass, trump S";

#[test]
fn burying_keeps_meld_trumps_and_aces_and_saves_a_bare_ten() {
    let held = ["AS TS KS QS JS 9S AH KH QH 9H AD JD 9D 9D AC", "", "", "TC JH 9H"];
    Case { rules: "three-handed", held, actions: "pass, pass, trump S", ..BASIC }.expect(|action| {
        let (Action::Bury(buried), hand) = (action, cards(held[0]) + cards(held[3])) else { return false };
        let meld = |cards| Melds::of(cards, Suit::Spades, &rules("three-handed")).points;
        meld(hand - buried) == meld(hand)
            && buried.iter().all(|card| card.suit != Suit::Spades && card.rank != Rank::Ace)
            && buried.of_suit(Suit::Clubs) == cards("TC")
    });
}

#[test]
fn the_moon_is_called_only_when_it_pays() {
    let sure = Case { held: [ALL_WINNERS, "", "", ""], actions: DECLARED, ..BASIC };
    Case { rules: "moon=500", ..sure }.expect_one_of("moon");
    // Meld and tricks are worth more than this stake.
    Case { rules: "moon=300,made_bid=points", ..sure }.expect(|action| action != Action::Moon);
    let held = ["AS AS TS KS QS JS AH 9H 9D JD 9C JC", "", "", ""];
    Case { rules: "moon=1500", held, ..sure }.expect(|action| action != Action::Moon);
}

#[test]
fn a_misdeal_is_called_only_when_it_pays() {
    let rules = "standard,misdeal=five-nines";
    Case { rules, held: ["", "9S 9S 9H 9H 9D 9C JS JH JC QD KC TH", "", ""], ..BASIC }
        .expect_one_of("misdeal");
    Case { rules, held: ["", "9S 9S 9H 9H 9D QS QS JD JD AS AH KS", "", ""], ..BASIC }
        .expect(|action| action != Action::Misdeal);
}

#[test]
fn a_defender_gives_a_counter_to_the_other_defender_and_not_to_the_declarer() {
    let held = ["QH 9H AH AS AS TS KS QS JS", "AH JH", "KH 9H TH TH KH QH JH", "9C 9C JC"];
    let case = Case { levels: &PLAYABLE[..2], rules: "three-handed", held, ..BASIC };
    let opening = "pass, bid 300, bid 400, pass, trump S, bury 9C 9C JC";
    Case { actions: &format!("{opening}, play QH, play AH"), ..case }.expect_one_of("play KH, play TH");
    Case { actions: &format!("{opening}, play AH, play JH"), ..case }
        .expect_one_of("play 9H, play JH, play QH");
}

#[test]
fn under_bidder_out_a_side_at_the_target_does_not_let_the_other_bid_out() {
    let held = ["", "AS TS KS QS 9S AH KH QH TD JD 9C 9C", "", ""];
    let case = Case { rules: "win=bidder-out", totals: [990, 1200], held, actions: "bid 150", ..BASIC };
    case.expect(|action| matches!(action, Action::Bid(_)));
}

#[test]
fn in_the_last_hand_a_side_that_is_behind_bids_enough_to_win() {
    let held = ["AS AS TS KS QS JS AH AD AC 9H 9D 9C", "", "", ""];
    let case = Case { levels: &PLAYABLE[1..], rules: "hands=1", totals: [0, 270], held, ..BASIC };
    case.expect(|action| matches!(action, Action::Bid(380..)));
}

#[test]
fn with_one_call_a_strong_hand_does_not_open_at_the_minimum() {
    let held = ["", "AS AS TS KS QS JS AH AD AC TS 9D 9C", "", ""];
    Case { rules: "standard,one_call=true", held, ..BASIC }
        .expect(|action| matches!(action, Action::Bid(300..)));
}
