//! The options for three players, the kitty and the other family rules. `tests/data/family-rules.jsonl` has whole games.

use serde_json::json;

use super::*;

const NINES: &str = "9S 9S 9H 9H 9D AS AS AH AH TS TS TH";

#[test]
fn a_forbidden_mix_is_refused_with_its_cause() {
    for (text, cause) in [
        ("standard,players=3", "nobody has a partner"),
        ("kitty=3", "kitty must be 0 or 4"),
        ("double-deck,players=3", "kitty must be 2 or 5"),
        ("meld_pinochle=300", "gives 300/300/600/900"),
        ("meld_run=150/155", "multiples of 10"),
    ] {
        let why = text.parse::<Rules>().unwrap_err().to_string();
        assert!(why.contains(cause), "{why}");
    }
}

#[test]
fn a_later_option_is_written_only_where_it_is_changed() {
    let keys = |text| json!(rules(text)).as_object().unwrap().len();
    assert_eq!([keys("double-deck"), keys("three-handed"), keys("meld_dix=20/40")], [17, 19, 18]);
    assert_eq!(json!(rules("meld_dix=20/40"))["meld_dix"], "20/40");
}

#[test]
fn a_misdeal_is_only_a_first_call_and_the_same_dealer_deals_again() {
    let (text, hands) = ("misdeal=five-nines", ["", NINES, "", ""]);
    assert_eq!(refusal(&game_with(text, hands, ""), "misdeal"), IllegalAction::TooFewNines);
    let late = game_with(text, hands, "bid 10, pass, bid 20, pass, pass");
    assert_eq!(refusal(&late, "misdeal"), IllegalAction::TooLateForMisdeal);
    let mut game = game_with(text, hands, "bid 10, misdeal");
    game.deal_from_seed(&Seed::from_number(0)).unwrap();
    assert_eq!((game.hand().position().dealer(), game.hand_index(), game.sheet().len()), (seat(0), 1, 0));
}

#[test]
fn the_declarer_may_name_a_marriage_from_the_kitty_and_bury_it() {
    let hands = ["AS AS TS TS AH AH TH TH AD AD TD TD AC AC TC", "", "", "KC QC 9C"];
    let mut game = game_with("three-handed,trump_needs_marriage=true", hands, "pass, pass, trump C");
    assert_eq!(refusal(&game, "bury KC QC"), IllegalAction::BuryCount(3));
    game.act("bury KC QC 9C".parse().unwrap()).unwrap();
    assert_eq!(game.hand().position().meld()[seat(0)], 1000);
}

#[test]
fn each_win_condition_picks_its_winner() {
    let winner = |text, totals: [Points; 3], hands_left, made| {
        let rules = rules(&format!("three-handed,{text}"));
        Standing { totals: totals.into(), hands_left }.winner(&rules, side(0), made).map(Side::index)
    };
    assert_eq!(winner("", [1000, 1200, 0], None, true), Some(0));
    assert_eq!(winner("", [0, 1100, 1100], None, false), None);
    assert_eq!(winner("win=bidder-out", [900, 1200, 0], None, true), None);
    assert_eq!(winner("win=bidder-out", [1000, 1200, 0], None, false), None);
    assert_eq!(winner("mercy=true", [-1000, 100, 200], None, false), Some(2));
    assert_eq!(winner("hands=4", [2000, 0, 0], Some(1), true), None);
    assert_eq!(winner("hands=4", [-10, 20, 10], Some(0), true), Some(1));
}
