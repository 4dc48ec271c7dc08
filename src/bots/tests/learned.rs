//! The learned bidding and passing. The bounds are loose, to catch weights that no longer fit their features.

use super::*;
use crate::{
    bots::{
        appraisal::Appraisal,
        auction_state::AuctionState,
        policy::{Policy, bidding::BidPolicy},
        sim::{Layout, PlayRules, Rng},
        utility::HandResult,
    },
    rules::Phase,
};

#[test]
fn a_simulated_auction_follows_the_rules() {
    let mut compared = 0;
    for hand in (0..300).flat_map(random_positions) {
        let (position, auction) = (hand.position(), hand.position().auction());
        let state = AuctionState::of(position);
        match position.contract() {
            _ if position.rules().one_call => continue,
            Some(contract) => assert_eq!((state.turn, state.contract()), (None, contract)),
            None => assert_eq!(
                (state.turn, state.least(), state.may_pass()),
                (auction.turn(), auction.min_bid(position.rules()), auction.may_pass(position.rules()))
            ),
        }
        compared += usize::from(position.phase() == Phase::Bid);
    }
    assert!(compared > 500, "{compared}");
}

#[test]
fn the_network_bids_only_under_rules_like_those_it_learned() {
    for (text, has_network) in [
        ("basic,target=500", true),
        ("standard,counters=eleven", true),
        ("double-deck", true),
        ("three-handed", false),
        ("standard,pass_cards=3", false),
        ("basic,made_bid=points", false),
        ("basic,hands=4", false),
    ] {
        assert_eq!(BidPolicy::for_rules(&rules(text)).is_some(), has_network, "{text}");
    }
}

#[test]
fn normal_outbids_easy_when_both_play_alike() {
    for (rules, least) in [("basic", 20), ("double-deck", 10)] {
        let lead = |seed: u64, side: usize| {
            let mut hand = hand_with(rules, [0; 2], [""; 4], "", seed);
            while let Some(view) = hand.view_on_turn() {
                let bids = view.position().phase() == Phase::Bid && view.seat().index() % 2 == side;
                hand.act(decide(if bids { Level::Normal } else { Level::Easy }, &view, seed).unwrap())
                    .unwrap();
            }
            let score = hand.position().score().unwrap().score;
            score.as_slice()[side] - score.as_slice()[1 - side]
        };
        let margin = (0..200).map(|seed| lead(seed, 0) + lead(seed, 1)).sum::<Points>() / 400;
        assert!(margin > least, "{rules}: {margin}");
    }
}

#[test]
fn normal_plays_out_most_hands_under_standard() {
    let is_thrown_in = |&seed: &u64| {
        let mut hand = hand_with("standard", [0; 2], [""; 4], "", seed);
        while let Some(view) = hand.view_on_turn().filter(|view| view.position().tricks().is_empty()) {
            hand.act(decide(Level::Normal, &view, seed).unwrap()).unwrap();
        }
        hand.position().tricks().is_empty()
    };
    // Bidding for the best score alone leaves about 57.
    let unplayed = (0..200).filter(is_thrown_in).count();
    assert!(unplayed < 48, "{unplayed}");
}

#[test]
fn learned_passing_and_burying_take_more_points_than_convention() {
    for (text, least) in [("standard", 4), ("three-handed", 2)] {
        let (rules, rng, deals) = (&rules(text), &mut Rng::new(0), 3000);
        let gain = |_| {
            let layout = Layout::shuffled(rules, rng);
            let trump = Appraisal::of(&layout.hands[0].with(&layout.face_down), rules).trump.unwrap();
            let play_rules = &PlayRules::new(rules, trump);
            let points = |choose: passing::Chooser| {
                let state = layout.at_first_lead(0, play_rules, choose);
                HandResult::play(Policy::for_rules(rules), state, play_rules, &mut 0).points(rules).min(800)
            };
            points(&policy::passing::choose) - points(&passing::choose)
        };
        let gain = (0..deals).map(gain).sum::<Points>() / deals;
        assert!(gain >= least, "{text}: {gain}");
    }
}
