//! Training the bidding by self-play, from random weights. The same settings give the same weights, bit for bit.
//!
//! At each turn a pass, the lowest bid and two jumps are each followed to the end of the hand, on the true deal.
//! The update is a policy gradient on the chance to win the game, with an entropy bonus that decays. Some seats
//! bid by rule of thumb, timidly or boldly, so that the network does not count on a partner like itself.

use super::{
    BidPolicy, Bidder, INPUTS, OUTPUT_SCALES, OUTPUTS, Sums, Turn, WEIGHT_STEP, WIDTH,
    features::{self, unit},
};
use crate::{
    bots::{
        auction_state::AuctionState,
        passing::Chooser,
        policy::{Policy, adam::Adam},
        seats::SEATS,
        sim::{Layout, PlayRules, Rng},
        utility::{HandResult, Utility},
    },
    rules::{Points, Rules, Seat, Standing, options::MadeBid},
};

const AUCTIONS_PER_STEP: u64 = 256;
/// Adam's peak learning rate, which then falls linearly to 0.
const PEAK_RATE: f32 = 0.01;
const WEIGHT_DECAY: f32 = 0.005;
/// The share of the seats that bid by rule of thumb.
const BY_RULE_OF_THUMB: f32 = 0.2;
/// Partners dislike sets and long auctions, so each set and each call costs this much, in the features' units.
const SET_PENALTY: f32 = 0.3;
const CALL_PENALTY: f32 = 0.012;

struct Trainer {
    rng: Rng,
    policy: BidPolicy,
    gradient: Vec<Sums>,
}

/// One deal at one score, on which many auctions are tried.
struct Trial<'a> {
    cards: &'a Policy,
    passes: Chooser<'a>,
    play_rules: &'a [PlayRules; 4],
    layout: Layout,
    standing: Standing,
    to_go: [Points; 2],
    bidders: [Bidder; SEATS],
    /// For a seat that bids by rule of thumb, the bid at which it stops.
    limits: [Option<Points>; SEATS],
    /// By declarer.
    results: [Option<HandResult>; SEATS],
}

/// Trains on so many auctions and returns the packed weights. `cards` and `passes` play the hands.
pub fn train(
    rules: &Rules,
    cards: &Policy,
    passes: Chooser,
    auctions: u64,
    seed: u64,
    progress: &dyn Fn(u64),
) -> Vec<u8> {
    let mut rng = Rng::new(seed);
    let mut row = |row: usize| [(); WIDTH].map(|()| rng.normal() * if row < INPUTS { 0.2 } else { 0.03 });
    let policy = BidPolicy { rows: (0..INPUTS + OUTPUTS).map(&mut row).collect() };
    let mut trainer = Trainer { rng, policy, gradient: vec![[0.0; WIDTH]; INPUTS + OUTPUTS] };
    let play_rules = std::array::from_fn(|trump| PlayRules::new(rules, trump));
    let mut adam = Adam::new(super::BYTES, 0.01);
    let steps = auctions.div_ceil(AUCTIONS_PER_STEP);
    for step in 0..steps {
        let to_go = 1.0 - step as f32 / steps as f32;
        for _ in 0..AUCTIONS_PER_STEP {
            let mut trial = trainer.trial(cards, passes, &play_rules);
            trainer.learn_from(&mut trial, rules, to_go);
        }
        let (rate, limit) = (PEAK_RATE * to_go * (step as f32 / 30.0).min(1.0), 127.0 * WEIGHT_STEP);
        let (weights, gradient) =
            (trainer.policy.rows.as_flattened_mut(), trainer.gradient.as_flattened_mut());
        adam.step(weights, gradient, rate, WEIGHT_DECAY, -limit..=limit);
        progress(AUCTIONS_PER_STEP);
    }
    trainer
        .policy
        .rows
        .as_flattened()
        .iter()
        .map(|weight| (weight / WEIGHT_STEP).round() as i8 as u8)
        .collect()
}

impl Trial<'_> {
    fn call(&self, policy: &BidPolicy, turn: &Turn, rng: &mut Rng) -> Option<Points> {
        let (bidder, rules) = (&self.bidders[turn.seat.index()], turn.state.rules);
        let Some(limit) = self.limits[turn.seat.index()] else { return policy.call(bidder, turn, rng) };
        let over_partner =
            turn.state.high.is_some_and(|(seat, _)| rules.seating().are_allies(seat, turn.seat));
        let (limit, margin) = match turn.state.signals.partners_meld(turn.seat) {
            Some(meld) if bidder.appraisal.trump.is_some() => (limit + meld - 100, 0),
            _ => (limit, if over_partner { unit(rules) / 2 } else { 0 }),
        };
        let bid = if rules.made_bid == MadeBid::Bid { limit } else { turn.least + (limit - turn.least) / 4 };
        let bids = limit >= turn.least + margin || !turn.state.may_pass();
        turn.meld_bid(bidder).or(bids.then(|| turn.bid_near(bid as f32)))
    }

    /// What this call brings the seat on turn.
    fn value(&mut self, policy: &BidPolicy, turn: &Turn, bid: Option<Points>, mut rng: Rng) -> f32 {
        let (mut state, rules, mut calls) = (turn.after(bid), turn.state.rules, 0.0);
        while let Some(turn) = Turn::of(state, self.to_go) {
            state = turn.after(self.call(policy, &turn, &mut rng));
            calls += 1.0;
        }
        let ((declarer, bid), side) = (state.contract(), rules.seating().side_of(turn.seat));
        let result = self.result(declarer.index(), rules).unless_hopeless(bid, rules);
        let outcome = Utility::new(rules, side, self.standing, 0.1).outcome(bid, result);
        let set = if result.declarers == side.index() { 1.0 - outcome.made } else { 0.0 };
        outcome.utility / unit(rules) as f32 - SET_PENALTY * set - CALL_PENALTY * calls
    }

    fn result(&mut self, declarer: usize, rules: &Rules) -> HandResult {
        *self.results[declarer].get_or_insert_with(|| match self.bidders[declarer].appraisal.trump {
            Some(trump) => {
                let play_rules = &self.play_rules[trump];
                HandResult::play(
                    self.cards,
                    self.layout.at_first_lead(declarer, play_rules, self.passes),
                    play_rules,
                    &mut 0,
                )
            }
            None => HandResult::without_marriage(&self.layout.hands, declarer, rules),
        })
    }
}

impl Trainer {
    fn trial<'a>(
        &mut self,
        cards: &'a Policy,
        passes: Chooser<'a>,
        play_rules: &'a [PlayRules; 4],
    ) -> Trial<'a> {
        let (rules, rng) = (&play_rules[0].rules, &mut self.rng);
        let layout = Layout::shuffled(rules, rng);
        let bidders = layout.hands.map(|hand| self.policy.bidder(&hand, rules));
        // Both totals grow as a game goes on.
        let progress = (1.3 * rng.uniform() - 0.3).max(0.0);
        let totals = rules.seating().by_side(|_| {
            let share = progress + 0.3 * progress.min(0.7) * rng.normal();
            (share.min(1.98 - share) * rules.target as f32) as Points / 10 * 10
        });
        let limits = bidders.map(|bidder| {
            let limit = bidder.appraisal.points - unit(rules) + rng.below(unit(rules) as usize) as Points;
            (rng.uniform() < BY_RULE_OF_THUMB).then_some(limit)
        });
        Trial {
            cards,
            passes,
            play_rules,
            layout,
            standing: Standing { totals, hands_left: None },
            to_go: [0, 1].map(|side| rules.target - totals.as_slice()[side]),
            bidders,
            limits,
            results: [None; SEATS],
        }
    }

    /// Runs one auction and accumulates its gradient. `to_go` is the share of the training that is left.
    fn learn_from(&mut self, trial: &mut Trial, rules: &Rules, to_go: f32) {
        // A call worse by `temperature` units becomes e times less likely.
        let (unit, temperature) = (unit(rules) as f32, 0.04 + 0.2 * to_go * to_go);
        let mut state = AuctionState::new(rules, Seat::FIRST);
        while let Some(turn) = Turn::of(state, trial.to_go) {
            let bidder = trial.bidders[turn.seat.index()];
            if trial.limits[turn.seat.index()].is_some() || turn.meld_bid(&bidder).is_some() {
                state = turn.after(trial.call(&self.policy, &turn, &mut self.rng));
                continue;
            }
            let public_sums = self.policy.public_sums(&turn);
            let mut ratings = self.policy.rate(&bidder, &turn, &public_sums);
            let (chances, spread) = (ratings.chances(1.0), (0.1 + 0.15 * to_go) * unit);
            if chances[0] < 0.9999 {
                // Every call meets the same random choices of the other seats.
                let rng = Rng::new(self.rng.next_word());
                let mut value = |bid| trial.value(&self.policy, &turn, bid, rng.clone());
                let [low, high] =
                    [-spread, spread].map(|step| value(Some(turn.bid_near(ratings.amount + step))));
                let pass = if state.may_pass() { value(None) } else { 0.0 };
                let least = if chances[1] > 1e-6 { value(Some(turn.least)) } else { 0.0 };
                let values = [pass, least, (low + high) / 2.0];
                let values = [0, 1, 2].map(|call| values[call] - temperature * ratings.log_odds[call]);
                let mean: f32 = (0..3).map(|call| chances[call] * values[call]).sum();
                // Below the lowest amount allowed, the only gradient is one that brings it back.
                let gain = if ratings.is_lowest { 0.1 } else { (high - low) * unit / (2.0 * spread) };
                let amount = (1.0 - chances[0]) * gain;
                let slopes = [chances[1] * (values[1] - mean), chances[2] * (values[2] - mean), amount];
                self.add_gradient(&bidder, &turn, &public_sums, slopes);
            }
            // Some odd calls are made, so that the network learns to answer them.
            ratings.amount += spread * self.rng.normal();
            if self.rng.below(50) == 0 {
                ratings.log_odds = [0.0; 3];
            }
            state = turn.after(ratings.draw(&turn, &mut self.rng));
        }
    }

    /// Backpropagates the gradient with respect to the outputs.
    fn add_gradient(&mut self, bidder: &Bidder, turn: &Turn, public_sums: &Sums, slopes: [f32; OUTPUTS]) {
        let (hidden, mut back) = (self.policy.hidden(bidder, turn, public_sums), [0.0; WIDTH]);
        for output in 0..OUTPUTS {
            let (slope, row) = (slopes[output] * OUTPUT_SCALES[output], INPUTS + output);
            for i in 0..WIDTH {
                self.gradient[row][i] += slope * hidden[i];
                back[i] += if hidden[i] > 0.0 { slope * self.policy.rows[row][i] } else { 0.0 };
            }
        }
        let of_hand = features::of_hand(&bidder.hand, bidder.appraisal, turn.state.rules);
        let inputs =
            of_hand.into_iter().chain(turn.of_auction()).chain(turn.of_both(bidder.appraisal.points));
        for (row, input) in self.gradient.iter_mut().zip(inputs) {
            row.iter_mut().zip(back).for_each(|(sum, slope)| *sum += input * slope);
        }
    }
}
