//! What must hold of every decision.

use std::cell::Cell;

use serde_json::json;

use super::*;
use crate::rules::{Phase, Suit};

const BRIEF: Effort = Effort::percent(1);

#[test]
fn every_level_acts_legally_and_repeatably_under_any_rules() {
    for hand in (0..25).flat_map(random_positions) {
        let view = hand.view_on_turn().unwrap();
        for &level in Level::ALL {
            let action = decide_with(level, &view, 7, BRIEF);
            assert_eq!(view.check(action.unwrap()), Ok(()), "{level} in {}", json!(view));
            assert_eq!(decide_with(level, &hand.view(view.seating().next(view.seat())), 7, BRIEF), None);
            if view.position().actions().len().is_multiple_of(8) {
                assert_eq!(decide_with(level, &view, 7, BRIEF), action);
            }
        }
    }
}

#[test]
fn a_view_that_contradicts_itself_gets_a_legal_action() {
    let (rng, mut accepted) = (&mut Seed::from_number(0).stream(0), 0);
    for hand in (100..130).flat_map(random_positions).step_by(3) {
        let mut json = json!(hand.view_on_turn());
        let count = hand.position().actions().len().max(1);
        let any_card = |rng: &mut _| Card::all().nth(below(rng, Card::KINDS)).unwrap();
        match below(rng, 4) {
            0 => {
                json["shown"][below(rng, hand.position().rules().players)] =
                    json!((0..below(rng, 30)).map(|_| any_card(rng)).collect::<Cards>())
            }
            1 => {
                json["totals"] =
                    json!([100_000_000, -100_000_000, 0][..hand.position().seating().sides().len()])
            }
            _ => {
                let actions = json["actions"].as_array_mut().unwrap();
                for action in
                    actions.iter_mut().filter(|action| action.as_str().unwrap().starts_with("give "))
                {
                    *action = json!(Action::Give(
                        [any_card(rng)].repeat(hand.position().rules().pass_cards).into_iter().collect()
                    ));
                }
                // Two plays change places, which makes revokes.
                let [i, j] = [(); 2].map(|()| below(rng, count));
                if i != j {
                    actions.swap(i, j);
                }
            }
        }
        let Ok(mut view) = serde_json::from_value::<View>(json.clone()) else { continue };
        if let Some(turn) = view.position().turn().filter(|_| !view.is_on_turn()) {
            json["seat"] = json!(turn);
            view = serde_json::from_value(json.clone()).unwrap_or(view);
        }
        accepted += usize::from(view.is_on_turn());
        for &level in Level::ALL {
            let action = decide_with(level, &view, 0, BRIEF);
            assert_eq!(
                action.map(|action| view.check(action)),
                view.is_on_turn().then_some(Ok(())),
                "{json}"
            );
        }
    }
    assert!(accepted > 150, "{accepted}");
}

#[test]
fn the_highest_bid_leaves_only_a_pass() {
    for rules in ["basic", "standard", "double-deck,fifties_from=null"] {
        Case { levels: Level::ALL, rules, actions: "bid 9990", ..BASIC }.expect_one_of("pass");
    }
}

#[test]
fn search_stops_when_time_is_out() {
    let view = hand_with("basic", [0; 2], [""; 4], "bid 100, pass, pass, pass, trump S", 0).view(seat(0));
    for level in [Level::Expert, Level::Flat] {
        let asked = Cell::new(0);
        let out_of_time = &|| asked.replace(asked.get() + 1) >= 2;
        assert!(decide_with(level, &view, 0, Effort { percent: 100_000, out_of_time }).is_some());
        assert!((3..20).contains(&asked.get()));
    }
}

#[test]
fn levels_play_their_cards_in_order_of_strength() {
    let margin = |strong: Level, weak: Level, deals: u64| {
        let played = |(seed, strong_side): (u64, usize)| {
            let mut hand = hand_with("basic", [0; 2], [""; 4], "bid 10, pass, pass, pass, trump S", seed);
            while let Some(view) = hand.view_on_turn() {
                let level =
                    if view.seating().side_of(view.seat()).index() == strong_side { strong } else { weak };
                hand.act(decide_with(level, &view, seed, Effort::percent(10)).unwrap()).unwrap();
            }
            2 * hand.position().trick_points().as_slice()[strong_side] - 250
        };
        (0..deals).flat_map(|seed| [(seed, 0), (seed, 1)]).map(played).sum::<Points>() / (2 * deals as Points)
    };
    // Loose bounds, to catch weights that no longer fit the features. The arena measures strength.
    assert!(margin(Level::Easy, Level::Random, 100) > 50);
    assert!(margin(Level::Flat, Level::Random, 10) > 50);
    assert!(margin(Level::Normal, Level::Easy, 200) > 10);
    assert!(margin(Level::Expert, Level::Easy, 20) > 10);
}

#[test]
fn valuations_cover_the_action_taken_and_come_best_first() {
    for hand in (200..210).flat_map(random_positions) {
        let view = hand.view_on_turn().unwrap();
        let taken = decide(Level::Random, &view, 1);
        let values = evaluate(&view, taken, 0, BRIEF);
        assert_eq!(values.iter().filter(|value| Some(value.action) == taken).count(), 1);
        assert!(values.is_sorted_by(|a, b| a.points >= b.points) && values[0].error == 0.0);
        for value in &values {
            assert_eq!(view.check(value.action), Ok(()));
            assert!(value.error.is_finite() && (0.0..=1.0).contains(&value.made), "{value:?}");
        }
        if let (Phase::Play, [only]) = (view.position().phase(), &values[..]) {
            assert_eq!(view.legal_cards().kinds().map(Action::Play).collect::<Vec<_>>(), [only.action]);
        }
    }
}

#[test]
fn prospects_fall_from_certain_meld_to_the_impossible() {
    let view =
        hand_with("basic", [0; 2], ["AS AS TS KS QS JS AH TH 9H KD 9C JC", "", "", ""], "", 0).view(seat(0));
    let all = prospects(&view, 0, Effort::percent(20));
    let [spades, hearts, ..] = &all[..] else { panic!() };
    assert_eq!((all.len(), spades.trump, spades.meld, hearts.meld), (4, Suit::Spades, 150, 30));
    assert_eq!((spades.chance(150), spades.chance(5000)), (1.0, 0.0));
    assert!((0.5..0.95).contains(&spades.chance(340)) && hearts.chance(340) < 0.2);
    assert!((1..100).map(|step| spades.chance(10 * step)).is_sorted_by(|a, b| a >= b));
}
