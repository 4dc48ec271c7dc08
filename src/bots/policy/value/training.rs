//! Training the value network on the card network's play. The same settings give the same weights, bit for bit.

use super::{
    BYTES, FEWEST_TRICKS, FIRST, Layers, OUTPUT_SCALE, ROWS, SECOND, ValueNetwork, add_scaled, encode_suit,
    in_play, weight_step,
};
use crate::{
    bots::{
        appraisal::Appraisal,
        packed::kinds_in,
        passing,
        policy::{Policy, adam::Adam},
        seats::SEATS,
        sim::{Layout, PlayRules, PublicState, Rng},
    },
    rules::Rules,
};

const HANDS_PER_STEP: u64 = 128;
/// Adam's peak learning rate, which then falls linearly to 0.
const PEAK_RATE: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.003;
/// λ of TD(λ): a position's target has this much of the next one's target, and the rest of its prediction.
const LAMBDA: f32 = 0.7;

/// Trains on so many hands and returns the weights. `progress` gets the size of each finished batch.
pub fn train(cards: &Policy, hands: u64, seed: u64, progress: &dyn Fn(u64)) -> Vec<u8> {
    let rng = &mut Rng::new(seed);
    let mut weights: Vec<f32> = (0..BYTES).map(|_| 0.07 * rng.normal()).collect();
    let (mut adam, mut gradient) = (Adam::new(BYTES, 0.01), vec![0.0; BYTES]);
    let steps = hands.div_ceil(HANDS_PER_STEP);
    for step in 0..steps {
        // The errors are those of the rounded weights, so that training makes up for the rounding.
        let network = ValueNetwork::new(&rounded(&weights));
        for _ in 0..HANDS_PER_STEP {
            let (state, play_rules) = deal(rng);
            let (positions, end) = play(state, cards, &play_rules, rng);
            network.learn_from(&positions, end, &play_rules, &mut gradient);
        }
        let rate = PEAK_RATE * (1.0 - step as f32 / steps as f32);
        adam.step(&mut weights, &mut gradient, rate, WEIGHT_DECAY, -5.0..=5.0);
        progress(HANDS_PER_STEP);
    }
    rounded(&weights)
}

fn rounded(weights: &[f32]) -> Vec<u8> {
    let steps = weights.iter().enumerate().map(|(index, weight)| weight / weight_step(index));
    steps.map(|steps| (steps + 0.5f32.copysign(steps)) as i8 as u8).collect()
}

/// A `basic` hand at the first lead. Any seat may be the declarer, and it names its best suit.
fn deal(rng: &mut Rng) -> (PublicState, PlayRules) {
    let rules = &Rules::default();
    let (layout, declarer) = (Layout::shuffled(rules, rng), rng.below(SEATS));
    let play_rules = PlayRules::new(rules, Appraisal::of(&layout.hands[declarer], rules).trump.unwrap_or(0));
    (layout.at_first_lead(declarer, &play_rules, &passing::choose), play_rules)
}

/// The positions between tricks, and side 0's points at the end. A search tries bad cards too, so one early card may
/// be random. Only the positions after it are kept.
fn play(
    mut state: PublicState,
    cards: &Policy,
    play_rules: &PlayRules,
    rng: &mut Rng,
) -> (Vec<PublicState>, f32) {
    let (mut positions, random_play) = (Vec::with_capacity(12), rng.below(24));
    for play in 0..(state.playout.tricks_left - FEWEST_TRICKS) * SEATS {
        let legal = state.playout.legal(play_rules);
        let random =
            (play == random_play).then(|| kinds_in(legal).nth(rng.below(legal.count_ones() as usize)));
        state
            .play(random.flatten().unwrap_or_else(|| cards.rate(&state, legal, play_rules).best), play_rules);
        if state.playout.trick_len == 0 && play >= random_play {
            positions.push(state);
        }
    }
    (positions, cards.play_out(state, play_rules).points[0] as f32)
}

impl ValueNetwork {
    /// Accumulates the gradient of one hand's squared errors, from its last position to its first.
    fn learn_from(
        &self,
        positions: &[PublicState],
        mut target: f32,
        play_rules: &PlayRules,
        gradient: &mut [f32],
    ) {
        for state in positions.iter().rev() {
            let layers = self.layers(state, play_rules.trump);
            let sign = if state.playout.turn.is_multiple_of(2) { 1.0 } else { -1.0 };
            let even = state.playout.taken.points[0] as f32 + in_play(state, play_rules) / 2.0;
            let error = target - even - sign * OUTPUT_SCALE * layers.output;
            self.add_gradient(state, play_rules.trump, &layers, sign * error / OUTPUT_SCALE, gradient);
            target -= (1.0 - LAMBDA) * error;
        }
    }

    /// Backpropagates `slope`, the gradient with respect to the output.
    fn add_gradient(
        &self,
        state: &PublicState,
        trump: usize,
        layers: &Layers,
        slope: f32,
        gradient: &mut [f32],
    ) {
        let (first, second) = gradient.split_at_mut(ROWS * FIRST);
        let (first, second, rows) =
            (first.as_chunks_mut::<FIRST>().0, second.as_chunks_mut::<SECOND>().0, self.rows().1);
        add_scaled(&mut second[FIRST], &layers.second, slope);
        let of_second: [f32; SECOND] =
            std::array::from_fn(|unit| f32::from(layers.second[unit] > 0.0) * slope * rows[FIRST][unit]);
        let mut of_first = [0.0; FIRST];
        for (unit, of_first) in of_first.iter_mut().enumerate() {
            add_scaled(&mut second[unit], &of_second, layers.suits.iter().map(|suit| suit[unit]).sum());
            // Eight sums side by side, which the compiler can vectorise.
            let mut sums = [0.0; 8];
            (0..SECOND).for_each(|i| sums[i % 8] += rows[unit][i] * of_second[i]);
            *of_first = sums.iter().sum();
        }
        for (suit, units) in layers.suits.iter().enumerate() {
            let slopes = std::array::from_fn(|unit| f32::from(units[unit] > 0.0) * of_first[unit]);
            encode_suit(state, suit, trump, |row| add_scaled(&mut first[row], &slopes, 1.0));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Preset;

    /// The root mean square error of side 0's predicted points, over hands that training has not seen.
    fn error_of(network: &ValueNetwork) -> f32 {
        let (cards, rng, mut squares) = (Policy::for_rules(&Rules::default()), &mut Rng::new(99), Vec::new());
        for _ in 0..500 {
            let (state, play_rules) = deal(rng);
            let (positions, end) = play(state, cards, &play_rules, rng);
            squares.extend(positions.iter().map(|state| (network.points(state, &play_rules) - end).powi(2)));
        }
        (squares.iter().sum::<f32>() / squares.len() as f32).sqrt()
    }

    #[test]
    fn training_beats_an_even_split_and_the_built_in_weights_beat_a_short_training() {
        let rules = &Rules::default();
        let even = error_of(&ValueNetwork::new(&[0; BYTES]));
        let short = error_of(&ValueNetwork::new(&train(Policy::for_rules(rules), 20_000, 1, &|_| {})));
        let built_in = error_of(ValueNetwork::for_rules(rules).unwrap());
        assert!(built_in < 15.5 && built_in < short && short < 0.8 * even, "{built_in} {short} {even}");
    }

    #[test]
    fn the_network_serves_only_the_card_play_that_it_learned() {
        let basic = Rules::default();
        assert!(ValueNetwork::for_rules(&Rules { target: 500, min_bid: 100, ..basic }).is_some());
        assert!(ValueNetwork::for_rules(&Rules { must_trump: true, ..basic }).is_none());
        for &preset in Preset::ALL {
            assert_eq!(ValueNetwork::for_rules(&Rules::of(preset)).is_some(), preset == Preset::Basic);
        }
    }
}
