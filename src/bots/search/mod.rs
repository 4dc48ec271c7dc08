//! Monte Carlo search: each choice is tried on many deals that agree with what the seat has seen.

mod auction;
mod calls;
mod config;
mod deals;
mod etiquette;
mod exchange;
mod forecast;
mod inference;
mod learned_calls;
mod play;
mod prospect;
mod simulation;
#[cfg(test)]
mod tests;

use self::{
    config::Scope,
    deals::WeightedDeals,
    simulation::{OnDeals, Simulation},
};
pub use self::{
    config::SearchConfig,
    prospect::{Prospect, prospects},
};
use super::{
    easy,
    effort::Effort,
    evaluator::{Evaluator, Valuation},
    sim::Rng,
};
use crate::rules::{Action, Phase, View};

pub fn decide(view: &View, config: SearchConfig, seed: u64, effort: Effort) -> Option<Action> {
    view.legal_actions()?;
    if let Some(action) = auction::conventional_call(view) {
        return Some(action);
    }
    if let Some(card) = view.winning_lead().filter(|_| view.position().moon_is_called()) {
        return Some(Action::Play(card));
    }
    let (budget, position) = (config.budget(view, effort), view.position());
    let has_options = position.may_throw_in() || position.may_moon();
    if position.phase() == Phase::Play && !has_options && !config.searches_cards(view) {
        return play::policy_card(view);
    }
    let rng = &mut Rng::new(seed);
    let simulation = simulation(view, config, Scope::Sensible, rng)?;
    match simulation.choices() {
        [] => easy::decide(view),
        [first, rest @ ..] if rest.iter().all(|other| other.action == first.action) => Some(first.action),
        _ => {
            let experiment = &mut OnDeals { simulation, deals: WeightedDeals::new(view, config, rng) };
            let best = Evaluator::best_action(experiment, budget, effort);
            if best != Action::ThrowIn || config.uses_inference {
                return Some(best);
            }
            // An unplayed hand is dull, so `normal` plays on if the bid is made on any deal.
            let valuations = Evaluator::valuations(experiment, budget, effort);
            let may_make = |value: &&Valuation| matches!(value.action, Action::Play(_)) && value.made > 0.0;
            Some(valuations.iter().find(may_make).map_or(best, |value| value.action))
        }
    }
}

/// Values the actions of the seat on turn, most points first. Empty if the seat is not on turn.
///
/// The actions are every legal card or suit with the throw-in and the moon, or passing, a misdeal and a range of
/// bids, or some conventional cards to pass or bury. `also` is included if it is legal. The expert may not choose
/// the first: it plays to win the game, and follows convention where the values are close.
pub fn evaluate(view: &View, also: Option<Action>, seed: u64, effort: Effort) -> Vec<Valuation> {
    let (config, rng) = (SearchConfig::REVIEWER, &mut Rng::new(seed));
    let scope = Scope::Wide(also.filter(|&action| action != Action::Timeout && view.check(action).is_ok()));
    let Some(simulation) = view.legal_actions().and_then(|_| simulation(view, config, scope, rng)) else {
        return Vec::new();
    };
    let experiment = &mut OnDeals { simulation, deals: WeightedDeals::new(view, config, rng) };
    Evaluator::valuations(experiment, config.budget(view, effort), effort)
}

fn simulation<'a>(
    view: &'a View,
    config: SearchConfig,
    scope: Scope,
    rng: &mut Rng,
) -> Option<Box<dyn Simulation + 'a>> {
    Some(match view.position().phase() {
        Phase::Bid | Phase::Trump => Box::new(auction::Bidding::new(view, config, scope, rng)),
        Phase::Give | Phase::Bury => Box::new(exchange::Exchange::new(view, config, scope, rng)?),
        _ => Box::new(play::Play::new(view, config, scope)?),
    })
}
