//! `expert`: while there is a stock, each action is played out on many deals. After that, it is solved.

use super::{
    endgame::Solver,
    rule_of_thumb::{Style, rate_actions},
    sampler::Sampler,
    state::{Setup, State},
};
use crate::{
    bots::{
        effort::Effort,
        evaluator::{Choice, Evaluator, Experiment, Valuation},
        sim::Rng,
        utility::{Outcome, Utility},
    },
    rules::{Action, Points, View},
};

/// In simulated plays: for a bot's decision, and for the review of one.
const BUDGET: usize = 250_000;
const REVIEW_BUDGET: usize = 200_000;
/// How much a point of the rule of thumb's rating counts beside a measured one.
const RATING_WEIGHT: f32 = 0.1;
/// A rating counts down to this far behind the best. An action further behind is tried only in a review.
const FAR_BEHIND: f32 = 70.0;

struct Playouts<'a> {
    setup: &'a Setup,
    utility: Utility,
    choices: Vec<Choice>,
    rng: Rng,
    sampler: Sampler,
    state: State,
    /// Once the stock is gone, each choice's exact result.
    solved: Vec<Outcome>,
}

pub fn decide(view: &View, seed: u64, effort: Effort) -> Option<Action> {
    let setup = Setup::of(view)?;
    let mut playouts = Playouts::new(view, &setup, seed, true)?;
    Some(match playouts.choices[..] {
        [only] => only.action,
        _ => Evaluator::best_action(&mut playouts, BUDGET / 100 * effort.percent as usize, effort),
    })
}

/// Values every legal action, most points first.
pub fn evaluate(view: &View, seed: u64, effort: Effort) -> Vec<Valuation> {
    let Some(setup) = Setup::of(view) else { return Vec::new() };
    let budget = REVIEW_BUDGET / 100 * effort.percent as usize;
    let playouts = Playouts::new(view, &setup, seed, false);
    playouts.map_or(Vec::new(), |mut playouts| Evaluator::valuations(&mut playouts, budget, effort))
}

/// Once the stock is gone, the trick points that the seat goes on to take after this action, with perfect play.
pub fn points_with_best_play(view: &View, action: Action) -> Option<Points> {
    let (setup, seat) = (Setup::of(view)?, view.seat().index());
    let mut state = State::seen(view).filter(|state| state.draws == 0)?;
    let before = state.players[seat].points;
    state.act(action, &setup);
    Some(Solver::new(&setup).solve(&state)[seat] - before)
}

impl<'a> Playouts<'a> {
    fn new(view: &View, setup: &'a Setup, seed: u64, sensible_only: bool) -> Option<Playouts<'a>> {
        let state = State::seen(view)?;
        let mut ratings = rate_actions(view, &state, setup, &Style::NORMAL);
        let best = ratings.iter().map(|rating| rating.1).fold(f32::MIN, f32::max);
        let is_close = |&(action, rating): &(Action, f32)| match action {
            Action::Play(_) => best - rating < FAR_BEHIND || state.draws == 0,
            // Every meld is compared, once any dix has been shown.
            _ => best - rating < 10_000.0,
        };
        ratings.retain(|rating| is_close(rating) || !sensible_only);
        // An exact result needs the rating only to break ties.
        let weight = if state.draws == 0 { 0.0001 } else { RATING_WEIGHT };
        let choice = |&(action, rating): &(Action, f32)| Choice {
            action,
            bonus: weight * (rating - best).max(-FAR_BEHIND),
        };
        Some(Playouts {
            setup,
            utility: Utility::of(view),
            choices: ratings.iter().map(choice).collect(),
            rng: Rng::new(seed),
            sampler: Sampler::new(view, state, setup),
            state,
            solved: Vec::new(),
        })
    }

    fn after(&self, choice: &Choice) -> State {
        let mut state = self.state;
        state.act(choice.action, self.setup);
        state
    }
}

impl Experiment for Playouts<'_> {
    fn choices(&self) -> &[Choice] {
        &self.choices
    }

    fn next_deal(&mut self, work: &mut usize, _: Effort) -> f32 {
        if self.state.draws > 0 {
            let (state, weight) = self.sampler.sample(self.setup, &mut self.rng);
            self.state = state;
            return weight;
        }
        if self.solved.is_empty() {
            let mut solver = Solver::new(self.setup);
            let solve = |choice| self.utility.of_two_scores(solver.solve(&self.after(choice)));
            self.solved = self.choices.iter().map(solve).collect();
        }
        // There is only one deal, so more work would find nothing.
        *work = usize::MAX;
        1.0
    }

    fn simulate(&mut self, choice: usize, work: &mut usize) -> Outcome {
        self.solved.get(choice).copied().unwrap_or_else(|| {
            let mut state = self.after(&self.choices[choice]);
            *work += state.unplayed.len() as usize;
            state.play_out(self.setup, [&Style::NORMAL; 2]);
            self.utility.of_two_scores(state.players.map(|player| player.points))
        })
    }
}
