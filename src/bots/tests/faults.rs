//! Faults that a partner would notice, each tried on many generated positions.

use serde_json::Value;

use super::*;
use crate::rules::{Melds, Phase, Rank, Suit};

const BRIEF: Effort = Effort::percent(5);
/// The second has no bidding network.
const BID_ONLY: [&str; 2] = ["basic", "basic,last_trick=20"];

fn actions(view: &View, seed: u64) -> [Action; 2] {
    [decide(Level::Normal, view, seed), decide_with(Level::Expert, view, seed, BRIEF)].map(Option::unwrap)
}

fn dealt(rules: &str, totals: [Points; 2], actions: &str, seed: u64) -> View {
    hand_with(rules, totals, [""; 4], actions, seed).view_on_turn().unwrap()
}

/// Every choice of a card in so many hands that `easy` plays under each preset with partners.
fn card_choices(hands: u64) -> Vec<View> {
    let mut views = Vec::new();
    for (rules, seed) in ["basic", "standard", "double-deck"].into_iter().cycle().zip(0..hands) {
        let mut hand = hand_with(rules, [0; 2], [""; 4], "", seed);
        while let Some(view) = hand.view_on_turn() {
            hand.act(rule_of_thumb(&view).unwrap()).unwrap();
            views.extend((view.legal_cards().kinds().count() > 1).then_some(view));
        }
    }
    views
}

#[test]
fn the_reported_positions_are_played_rightly() {
    for line in include_str!("../../../tests/data/bot-faults.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let view: View = serde_json::from_value(case["view"].clone()).unwrap();
        for action in (0..3).flat_map(|seed| actions(&view, seed)) {
            let lists =
                |key: &str| case[key].as_array().map(|list| list.contains(&action.to_string().into()));
            assert!(
                lists("wrong") != Some(true) && lists("right") != Some(false),
                "{action}: {}",
                case["why"]
            );
        }
    }
}

#[test]
fn the_opponents_do_not_go_out_on_a_low_bid() {
    for rules in BID_ONLY {
        let passes = |totals| {
            let calls =
                (0..100).flat_map(|seed| actions(&dealt(rules, totals, "bid 60, pass, pass", seed), seed));
            calls.filter(|&call| call == Action::Pass).count()
        };
        let (near_the_end, at_the_start) = (passes([950, 800]), passes([0, 0]));
        assert!(near_the_end <= 10 && at_the_start > 150, "{rules}: {near_the_end}, {at_the_start} of 200");
    }
}

#[test]
fn a_partners_high_jump_is_left_alone() {
    let auctions = [
        ("basic", "bid 110, bid 460, pass"),
        ("basic", "bid 150, bid 330, pass"),
        ("basic,last_trick=20", "bid 110, bid 400, pass"),
        ("standard", "bid 420, pass"),
        ("double-deck", "bid 800, pass"),
    ];
    for (rules, calls) in auctions {
        let views = (0..60).map(|seed| dealt(rules, [140, 200], calls, seed));
        let is_ordinary = |view: &View| {
            let meld = |suit| Melds::of(view.hand(), suit, view.rules()).points;
            Suit::ALL.into_iter().all(|suit| 5 * meld(suit) < 3 * view.rules().trick_points())
        };
        let ordinary: Vec<View> = views.filter(is_ordinary).collect();
        assert!(ordinary.len() > 30);
        for view in ordinary {
            assert_eq!(actions(&view, 0), [Action::Pass; 2], "{} after {calls}", view.hand());
        }
    }
}

#[test]
fn trump_is_not_led_when_only_the_partner_can_hold_any() {
    let mut tried = 0;
    for view in card_choices(1500) {
        let (position, trump) = (view.position(), view.position().trump().unwrap());
        let is_void = |places| position.is_void(view.seating().after(view.seat(), places), trump);
        let held = view.hand().of_suit(trump).len();
        let has_both = held > 0 && held < view.hand().len();
        let partner_may_hold = !is_void(2) && !view.unseen().of_suit(trump).is_empty();
        if position.trick().unwrap().cards().is_empty()
            && is_void(1)
            && is_void(3)
            && has_both
            && partner_may_hold
        {
            tried += 1;
            for action in actions(&view, 0) {
                assert!(
                    matches!(action, Action::Play(card) if card.suit != trump),
                    "{action} of {}",
                    view.hand()
                );
            }
        }
    }
    assert!(tried > 50, "{tried}");
}

#[test]
fn the_last_to_play_gives_a_spare_counter_to_its_partners_trick() {
    let mut tried = 0;
    for view in card_choices(300) {
        let (trick, trump) = (view.position().trick().unwrap(), view.position().trump().unwrap());
        let Some((winner, best)) = trick.winning().filter(|_| trick.cards().len() == 3) else { continue };
        let is_spare = |card: Card| {
            let is_beaten = view.unseen().of_suit(card.suit).iter().any(|other| other.rank > card.rank);
            [Rank::King, Rank::Ten].contains(&card.rank)
                && card.suit != trump
                && !card.beats(best, trump)
                && (is_beaten || view.hand().count(card) > 1)
        };
        if view.seating().are_allies(winner, view.seat()) && view.legal_cards().iter().any(is_spare) {
            tried += 1;
            for action in actions(&view, 0) {
                assert!(
                    matches!(action, Action::Play(card) if card.rank >= Rank::King),
                    "{action} of {}",
                    view.hand()
                );
            }
        }
    }
    assert!(tried > 200, "{tried}");
}

#[test]
fn normal_does_not_lose_a_bid_by_its_last_two_cards() {
    let mut tried = 0;
    for view in card_choices(600).iter().filter(|view| view.hand().len() == 2) {
        if let [best, other] = evaluate(view, None, 1, BRIEF)[..]
            && (best.made - other.made).abs() > 0.6
        {
            tried += 1;
            assert_eq!(decide(Level::Normal, view, 0), Some(best.action), "{}", view.hand());
        }
    }
    assert!(tried > 10, "{tried}");
}

#[test]
fn normal_plays_out_a_hand_that_it_can_still_make() {
    let (mut long_shots, mut thrown_in) = (0, 0);
    for seed in 0..300 {
        let mut hand = hand_with("standard", [0; 2], [""; 4], "bid 350, pass, pass, pass", seed);
        while let Some(view) = hand.view_on_turn().filter(|view| view.position().phase() != Phase::Play) {
            hand.act(rule_of_thumb(&view).unwrap()).unwrap();
        }
        let Some(view) = hand.view_on_turn() else { continue };
        let (values, action) =
            (evaluate(&view, None, 1, Effort::percent(30)), decide(Level::Normal, &view, seed));
        if values.iter().any(|value| value.made > 0.03) {
            assert_ne!(action, Some(Action::ThrowIn), "{}", view.hand());
            long_shots += usize::from(values[0].action == Action::ThrowIn);
        }
        thrown_in += usize::from(action == Some(Action::ThrowIn));
    }
    assert!(long_shots > 3 && thrown_in > 3, "{long_shots}, {thrown_in}");
}
