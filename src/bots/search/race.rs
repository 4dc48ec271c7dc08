//! Trying every choice on the same deals, and dropping those that are clearly worse.

use super::{Valuation, stakes::Outcome, worlds::Worlds};
use crate::{
    bots::{Effort, sim::Hands},
    rules::Action,
};

/// Fewer deals than this, whatever the budget, would be a guess.
const FEWEST_DEALS: usize = 12;
/// Bounds the memory of a race.
const MOST_OUTCOMES: usize = 1 << 20;
/// A choice is dropped when even good luck would not put it this far ahead, in points.
const NEGLIGIBLE: f32 = 0.05;
/// The points that one deal not yet seen might cost the leader.
const RARE_LOSS: f32 = 100.0;

#[derive(Debug, Clone, Copy)]
pub struct Choice {
    pub action: Action,
    /// Points added to its measured worth, so that custom decides between near equals.
    pub favour: f32,
}

/// One decision, ready to be tried on any deal.
pub trait Trial {
    fn choices(&self) -> &[Choice];

    /// Moves on to another deal.
    fn deal(&mut self, hands: &Hands);

    /// What comes of a choice on that deal. Adds the plays that it took to `work`.
    fn attempt(&mut self, choice: usize, work: &mut usize) -> Outcome;
}

pub struct Race {
    weights: Vec<f32>,
    /// By choice, then by deal.
    outcomes: Vec<Vec<Outcome>>,
    running: Vec<usize>,
}

impl Race {
    pub fn to_win(trial: &mut dyn Trial, worlds: &mut Worlds, budget: usize, effort: Effort) -> Action {
        let race = Race::run(trial, worlds, budget, effort, true);
        trial.choices()[race.leader(trial.choices())].action
    }

    pub fn to_measure(
        trial: &mut dyn Trial,
        worlds: &mut Worlds,
        budget: usize,
        effort: Effort,
    ) -> Vec<Valuation> {
        let race = Race::run(trial, worlds, budget, effort, false);
        let points = |choice: usize| race.mean(&|deal| race.outcomes[choice][deal].points);
        let mut left: Vec<(usize, f32)> =
            race.running.iter().map(|&choice| (choice, points(choice))).collect();
        let (mut valuations, mut first) = (Vec::new(), None);
        while let Some(&(choice, points)) = left.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
            let action = trial.choices()[choice].action;
            let (_, error) = race.gap(choice, *first.get_or_insert(choice), |outcome| outcome.points);
            let made = race.mean(&|deal| race.outcomes[choice][deal].made);
            let utility = race.mean(&|deal| race.outcomes[choice][deal].utility);
            valuations.push(Valuation { action, points, utility, error, made });
            // A bid is tried with several trumps, and is worth what the best of them gives.
            left.retain(|&(other, _)| trial.choices()[other].action != action);
        }
        valuations
    }

    fn run(trial: &mut dyn Trial, worlds: &mut Worlds, budget: usize, effort: Effort, drops: bool) -> Race {
        let count = trial.choices().len();
        let mut race =
            Race { weights: Vec::new(), outcomes: vec![Vec::new(); count], running: (0..count).collect() };
        let (mut work, mut next_check) = (0, 32);
        for deals in 1..=MOST_OUTCOMES / count.max(1) {
            let (hands, weight) = worlds.next(&mut work, effort);
            race.weights.push(weight);
            trial.deal(&hands);
            for &choice in &race.running {
                race.outcomes[choice].push(trial.attempt(choice, &mut work));
            }
            if drops && deals == next_check {
                race.drop_losers(trial.choices());
                next_check += next_check / 3;
            }
            let late = deals % FEWEST_DEALS == 0 && (effort.out_of_time)();
            if late || deals >= FEWEST_DEALS && work >= budget || drops && race.running.len() == 1 {
                break;
            }
        }
        race
    }

    fn mean(&self, value: &dyn Fn(usize) -> f32) -> f32 {
        let sum = self.weights.iter().enumerate().map(|(deal, weight)| weight * value(deal)).sum::<f32>();
        sum / self.weights.iter().sum::<f32>()
    }

    /// How much better `choice` did than `other`, and the standard error of that.
    fn gap(&self, choice: usize, other: usize, measure: fn(&Outcome) -> f32) -> (f32, f32) {
        let gap = |deal: usize| measure(&self.outcomes[choice][deal]) - measure(&self.outcomes[other][deal]);
        let mean = self.mean(&gap);
        let scatter = self.mean(&|deal| self.weights[deal] * (gap(deal) - mean) * (gap(deal) - mean));
        (mean, (scatter / self.weights.iter().sum::<f32>()).sqrt())
    }

    fn leader(&self, choices: &[Choice]) -> usize {
        let worth =
            |choice: usize| self.mean(&|deal| self.outcomes[choice][deal].utility) + choices[choice].favour;
        let ranked = self.running.iter().map(|&choice| (choice, worth(choice)));
        ranked.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(choice, _)| choice)
    }

    fn drop_losers(&mut self, choices: &[Choice]) {
        let leader = self.leader(choices);
        // A few deals, or a few that outweigh the rest, may all have missed a rare and costly turn.
        let effective_deals = self.weights.iter().sum::<f32>() / self.mean(&|deal| self.weights[deal]);
        let unseen = RARE_LOSS / effective_deals;
        let mut running = std::mem::take(&mut self.running);
        running.retain(|&choice| {
            let (gap, error) = self.gap(choice, leader, |outcome| outcome.utility);
            let hope = gap + choices[choice].favour - choices[leader].favour + 2.0 * error + unseen;
            choice == leader || hope > NEGLIGIBLE
        });
        self.running = running;
    }
}
