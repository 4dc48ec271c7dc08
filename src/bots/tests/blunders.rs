//! Blunders that players complain of in other programs.

use super::*;
use crate::rules::Suit;

const SEARCHING: &[Level] = &[Level::Normal, Level::Expert];
const DOUBLE_PINOCHLE_AND_LOW_CARDS: &str = "QS QS 9S JH 9H 9H JD JD 9D QC JC 9C";
const SPADES: &str = "bid 200, pass, pass, pass, trump S";

fn is_bid(action: Action) -> bool {
    matches!(action, Action::Bid(_))
}

#[test]
fn bids_while_its_certain_meld_covers_the_bid() {
    let held = ["", "", DOUBLE_PINOCHLE_AND_LOW_CARDS, ""];
    for actions in ["bid 250", "bid 300"] {
        Case { rules: "standard", held, actions, ..BASIC }.expect(is_bid);
    }
}

#[test]
fn does_not_outbid_its_partner_for_nothing() {
    let held = ["AS KS JS 9S AH KH 9H TD JD KC QC 9C", "", "", ""];
    Case { rules: "standard", held, actions: "pass, bid 250, pass", ..BASIC }.expect_one_of("pass");
}

#[test]
fn leaves_the_opponents_in_a_low_bid_where_only_the_bid_is_scored() {
    let held = ["", "", "", "AS TS KS JS 9S AH KH 9H TD JD QC 9C"];
    Case { levels: SEARCHING, held, actions: "bid 50, pass, pass", ..BASIC }.expect_one_of("pass");
}

#[test]
fn raises_its_partner_so_that_its_own_meld_counts() {
    let held = ["", "", DOUBLE_PINOCHLE_AND_LOW_CARDS, ""];
    Case { held, actions: "bid 160, pass", ..BASIC }.expect(|action| matches!(action, Action::Bid(320..)));
}

#[test]
fn names_a_long_suit_and_not_a_bare_marriage() {
    let held = ["KS QS JH JH 9H QD JD 9D QC JC 9C 9C", "", "", ""];
    Case { held, actions: "bid 300, pass, pass, pass", ..BASIC }
        .expect(|action| action != Action::Trump(Suit::Spades));
}

#[test]
fn keeps_a_counter_from_the_opponents_trick() {
    let held = ["AH", "KH 9H TS JS 9S AD QD 9D TC KC JC 9C", "", ""];
    Case { held, actions: &format!("{SPADES}, play AH"), ..BASIC }.expect_one_of("play 9H");
}

#[test]
fn gives_a_counter_to_its_partners_sure_trick() {
    let held = ["QH", "AH", "JH", "KH 9H TS JS 9S AD QD 9D TC KC JC 9C"];
    Case { held, actions: &format!("{SPADES}, play QH, play AH, play JH"), ..BASIC }.expect_one_of("play KH");
}

#[test]
fn does_not_trump_its_partners_winner() {
    let held = ["QH", "AH", "JH", "TS KS JS 9S AD KD QD 9D TC KC JC 9C"];
    Case { held, actions: &format!("{SPADES}, play QH, play AH, play JH"), ..BASIC }
        .expect_one_of("play KD, play KC, play TC");
}

#[test]
fn does_not_overtake_its_partners_winner() {
    let held = ["QH", "TH", "JH", "AH KH 9H JS 9S TD QD 9D TC KC JC 9C"];
    Case { held, actions: &format!("{SPADES}, play QH, play TH, play JH"), ..BASIC }.expect_one_of("play KH");
}

#[test]
fn as_a_defender_does_not_lead_the_trump_ace() {
    let held = ["QH", "AH 9H AS JS 9S TD QD JD 9D QC JC 9C", "JH", "KH"];
    Case { held, actions: &format!("{SPADES}, play QH, play AH, play JH, play KH"), ..BASIC }
        .expect(|action| action.to_string() != "play AS");
}

#[test]
fn as_declarer_cashes_a_bare_side_ace() {
    let held = ["TS KS QS JS 9S AH TD QD 9D KC JC 9C", "", "", ""];
    Case { held, actions: SPADES, ..BASIC }.expect_one_of("play AH");
}

#[test]
fn plays_for_points_when_the_bid_or_even_the_game_is_decided() {
    let held = ["QH KS QS", "AH", "JH", "KH 9H TS JS 9S AD QD 9D TC KC JC 9C"];
    let ducking = ["AH KS QS", held[3], "", ""];
    for (bid, totals) in [(10, [0, 0]), (3000, [0, 0]), (10, [990, 0]), (3000, [0, 990])] {
        let opening = format!("bid {bid}, pass, pass, pass, trump S");
        Case { totals, held, actions: &format!("{opening}, play QH, play AH, play JH"), ..BASIC }
            .expect_one_of("play KH");
        Case { totals, held: ducking, actions: &format!("{opening}, play AH"), ..BASIC }
            .expect_one_of("play 9H");
    }
}
