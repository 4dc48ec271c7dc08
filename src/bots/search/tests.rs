use super::{auction::Bidding, inference::BidInference, play::Play, *};
use crate::{
    bots::{
        self, Level,
        packed::PackedHand,
        seats::to_array,
        sim::{Evidence, Layout, Sampler},
    },
    rules::{Game, Hand, Rules, Seed},
};

/// A `basic` hand, played by one level while the condition holds.
fn played_while(level: Level, seed: u64, goes_on: impl Fn(&View) -> bool) -> Hand {
    let mut hand = Game::from_seed(Rules::default(), &Seed::from_number(seed)).hand().clone();
    while let Some(view) = hand.view_on_turn().filter(&goes_on) {
        hand.act(bots::decide(level, &view, seed).unwrap()).unwrap();
    }
    hand
}

fn true_layout(hand: &Hand) -> Layout {
    Layout { hands: to_array(hand.held().iter().copied().map(PackedHand::of)), ..Layout::default() }
}

#[test]
fn the_expert_learns_from_bids_by_rule_of_thumb_as_well_as_from_the_networks() {
    // In nats: how much more weight the true deal gets than the mean of deals that fit the meld.
    let gain = |level, seed| {
        let hand = played_while(level, seed, |view| view.position().phase() != Phase::Play);
        let (view, rng) = (hand.view(crate::rules::Seat::FIRST), &mut Rng::new(seed));
        let (inference, mut sampler) =
            (BidInference::of(&view, SearchConfig::EXPERT), Sampler::new(&Evidence::of(&view), rng));
        let mean = (0..100).map(|_| inference.likelihood(&sampler.sample(rng))).sum::<f32>() / 100.0;
        (inference.likelihood(&true_layout(&hand)) / mean).ln()
    };
    for (level, least) in [(Level::Easy, 0.4), (Level::Normal, 1.0)] {
        let gain = (0..300).map(|seed| gain(level, seed)).sum::<f32>() / 300.0;
        assert!(gain > least, "{level}: {gain}");
    }
}

#[test]
fn the_odds_predict_whether_a_bid_is_topped() {
    let is_right = |&seed: &u64| {
        let mut hand = played_while(Level::Normal, seed, |_| false);
        let (view, bid) = (hand.view_on_turn().unwrap(), 200 + seed as i32 % 10 * 10);
        let mut bidding = Bidding::new(&view, SearchConfig::ODDS, Scope::Sensible, &mut Rng::new(seed));
        bidding.set_deal(&true_layout(&hand));
        hand.act(Action::Bid(bid)).unwrap();
        while let Some(view) = hand.view_on_turn().filter(|view| view.position().phase() == Phase::Bid) {
            hand.act(bots::decide(Level::Normal, &view, seed).unwrap()).unwrap();
        }
        (hand.position().contract().unwrap().1 == bid) == (bidding.winning_bid(&mut 0) <= bid)
    };
    let right = (0..200).filter(is_right).count();
    assert!(right > 170, "{right}");
}

#[test]
fn a_smoothed_playout_doubts_a_close_bid_but_not_one_that_is_already_made() {
    let (mut close, mut already_made) = (0, 0);
    for seed in 0..500 {
        // Too late for the value network, and too early for the solver.
        let hand = played_while(Level::Easy, seed, |view| view.position().tricks().len() < 6);
        let (view, position) = (hand.view_on_turn().unwrap(), hand.position());
        let [exact, smoothed] = [SearchConfig::REVIEWER, SearchConfig::EXPERT].map(|config| {
            let mut play = Play::new(&view, config, Scope::Sensible).unwrap();
            play.set_deal(&true_layout(&hand));
            play.simulate(0, &mut 0).made
        });
        assert!((exact == 0.0 || exact == 1.0) && (smoothed - exact).abs() < 0.25, "{exact}, {smoothed}");
        close += usize::from(smoothed != exact);
        let (declarer, bid) = position.contract().unwrap();
        let side = view.seating().side_of(declarer);
        if position.side_meld(side) + position.trick_points()[side] >= bid {
            assert_eq!(smoothed, 1.0);
            already_made += 1;
        }
    }
    assert!(close > 20 && already_made > 20, "{close}, {already_made}");
}

#[test]
fn the_value_network_brings_a_playout_closer_to_how_the_hand_ends() {
    let mut errors = [0.0; 2];
    for seed in 0..500 {
        let mut hand = played_while(Level::Normal, seed, |view| view.position().tricks().is_empty());
        let (view, deal) = (hand.view_on_turn().unwrap(), true_layout(&hand));
        let chances = [SearchConfig::REVIEWER, SearchConfig::EXPERT].map(|config| {
            let mut play = Play::new(&view, config, Scope::Sensible).unwrap();
            play.set_deal(&deal);
            play.simulate(0, &mut 0).made
        });
        while let Some(view) = hand.view_on_turn() {
            hand.act(bots::decide(Level::Normal, &view, seed).unwrap()).unwrap();
        }
        let position = hand.position();
        let (declarer, bid) = position.contract().unwrap();
        let side = view.seating().side_of(declarer);
        let made = f32::from(position.side_meld(side) + position.trick_points()[side] >= bid);
        for (error, chance) in errors.iter_mut().zip(chances) {
            *error += (chance - made).powi(2);
        }
    }
    assert!(errors[1] < 0.75 * errors[0], "{errors:?}");
}
