//! A second opinion on a playout: the value network's prediction, made a few tricks into it.

use crate::{
    bots::{
        policy::{Policy, ValueNetwork},
        sim::{PlayRules, PublicState, Taken, exp},
        utility::Outcome,
    },
    rules::Points,
};

/// The prediction is made after the present trick and so many more.
const FURTHER_TRICKS: usize = 2;
/// A shorter ending has little luck left to remove.
const FEWEST_TRICKS: usize = 4;
/// A prediction takes about as long as this many plays.
const PLAYS_PER_PREDICTION: usize = 12;
/// Trick points come in tens. Results up to this many tens from a prediction are counted.
const REACH: Points = 6;

pub struct Forecast {
    network: &'static ValueNetwork,
    /// The tricks left at the prediction.
    tricks_left: usize,
    /// By side 0's predicted points: the mean outcome of the results around them, so that a near bid counts in part.
    outcomes: Vec<Outcome>,
}

impl Forecast {
    /// `None` under rules that the network has not learned, and late in the hand.
    pub fn new(
        state: &PublicState,
        play_rules: &PlayRules,
        outcome: &dyn Fn(Taken) -> Outcome,
    ) -> Option<Forecast> {
        let tricks_left = state.playout.tricks_left.saturating_sub(1 + FURTHER_TRICKS);
        let network = ValueNetwork::for_rules(&play_rules.rules).filter(|_| tricks_left >= FEWEST_TRICKS)?;
        let (total, spread) = (play_rules.rules.trick_points(), ValueNetwork::spread(tricks_left));
        let around = |predicted: Points| {
            Outcome::mean((1 - REACH..=REACH).map(|tens| {
                let (points, mut taken) = ((predicted / 10 + tens) * 10, Taken::default());
                taken.add_trick(0, points);
                taken.add_trick(1, total - points);
                let off = (points - predicted) as f32 / spread;
                (exp(-off * off / 2.0), outcome(taken))
            }))
        };
        Some(Forecast { network, tricks_left, outcomes: (0..=total).map(around).collect() })
    }

    /// Plays `state` on to the trick of the prediction.
    pub fn play_and_predict(
        &self,
        state: &mut PublicState,
        play_rules: &PlayRules,
        work: &mut usize,
    ) -> Outcome {
        *work += PLAYS_PER_PREDICTION;
        Policy::for_rules(&play_rules.rules).play_until(self.tricks_left, state, play_rules);
        self.outcomes[(self.network.points(state, play_rules) + 0.5) as usize]
    }
}
