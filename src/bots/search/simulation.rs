//! One phase's choices, joined to the deals on which they are tried.

use super::deals::WeightedDeals;
use crate::bots::{
    effort::Effort,
    evaluator::{Choice, Experiment},
    sim::Layout,
    utility::Outcome,
};

/// The choices of one decision, and how to play each out on a deal.
pub trait Simulation {
    fn choices(&self) -> &[Choice];

    fn set_deal(&mut self, layout: &Layout);

    /// Plays a choice out on the present deal, and adds the number of plays to `work`.
    fn simulate(&mut self, choice: usize, work: &mut usize) -> Outcome;
}

pub struct OnDeals<'a> {
    pub simulation: Box<dyn Simulation + 'a>,
    pub deals: WeightedDeals<'a>,
}

impl Experiment for OnDeals<'_> {
    fn choices(&self) -> &[Choice] {
        self.simulation.choices()
    }

    fn next_deal(&mut self, work: &mut usize, effort: Effort) -> f32 {
        let (layout, weight) = self.deals.next(work, effort);
        self.simulation.set_deal(&layout);
        weight
    }

    fn simulate(&mut self, choice: usize, work: &mut usize) -> Outcome {
        self.simulation.simulate(choice, work)
    }
}
