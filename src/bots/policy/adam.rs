//! The Adam optimiser, for gradient ascent.

use std::ops::RangeInclusive;

pub struct Adam {
    /// The running means of each weight's gradient and of its square.
    moments: Vec<(f32, f32)>,
    /// A gradient smaller than this takes a smaller step.
    epsilon: f32,
}

impl Adam {
    pub fn new(weights: usize, epsilon: f32) -> Adam {
        Adam { moments: vec![(0.0, 0.0); weights], epsilon }
    }

    /// Moves the weights along the gradient, within the range, and clears the gradient.
    pub fn step(
        &mut self,
        weights: &mut [f32],
        gradient: &mut [f32],
        rate: f32,
        decay: f32,
        range: RangeInclusive<f32>,
    ) {
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(&mut self.moments) {
            // The tiny terms keep the means of unused weights from decaying into slow subnormal numbers.
            *mean += 0.1 * (*slope - *mean) + 1e-12;
            *square += 0.01 * (*slope * *slope - *square) + 1e-12;
            *weight += rate * (*mean / (square.sqrt() + self.epsilon) - decay * *weight);
            *weight = weight.clamp(*range.start(), *range.end());
            *slope = 0.0;
        }
    }
}
