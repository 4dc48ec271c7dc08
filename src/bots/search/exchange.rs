//! Passing or burying cards: the likeliest few choices are compared.

use super::{
    config::{Scope, SearchConfig},
    simulation::Simulation,
};
use crate::{
    bots::{
        evaluator::Choice,
        packed::PackedHand,
        passing::{self, Chooser, Direction},
        policy::{self, Policy},
        sim::{Layout, PlayRules, Rng},
        utility::{HandResult, Outcome, Utility},
    },
    rules::{Action, Points, View},
};

const MOST_PASSES: usize = 14;

pub struct Exchange {
    play_rules: PlayRules,
    utility: Utility,
    seat: usize,
    direction: Direction,
    declarer: usize,
    bid: Points,
    choices: Vec<Choice>,
    passes: Vec<PackedHand>,
    later_passes: Chooser<'static>,
    layout: Layout,
}

impl Exchange {
    pub fn new(view: &View, config: SearchConfig, scope: Scope, rng: &mut Rng) -> Option<Exchange> {
        let (rules, hand, direction) = (view.rules(), PackedHand::of(view.hand()), Direction::of(view));
        let (trump, (declarer, bid)) = (view.position().trump()? as usize, view.position().contract()?);
        let mut passes = vec![config.passes()(&hand, direction, trump, rules)];
        if let Scope::Wide(Some(Action::Give(cards) | Action::Bury(cards))) = scope {
            passes.push(PackedHand::of(cards));
        }
        for _ in 0..if config.uses_inference { 4 * MOST_PASSES } else { 0 } {
            let passed = policy::passing::choose_with_noise(&hand, direction, trump, rules, &mut || {
                rng.below(passing::MAX_NOISE) as Points
            });
            if passes.len() < MOST_PASSES && !passes.contains(&passed) {
                passes.push(passed);
            }
        }
        let choice = |passed: &PackedHand| Choice {
            action: direction.action(passed.cards()),
            bonus: if *passed == passes[0] { 4.0 } else { 0.0 },
        };
        Some(Exchange {
            play_rules: PlayRules::new(rules, trump),
            utility: Utility::of(view),
            seat: view.seat().index(),
            direction,
            declarer: declarer.index(),
            bid,
            choices: passes.iter().map(choice).collect(),
            passes,
            later_passes: config.passes(),
            layout: Layout::default(),
        })
    }
}

impl Simulation for Exchange {
    fn choices(&self) -> &[Choice] {
        &self.choices
    }

    fn set_deal(&mut self, layout: &Layout) {
        self.layout = *layout;
    }

    fn simulate(&mut self, choice: usize, work: &mut usize) -> Outcome {
        let (mut layout, play_rules) = (self.layout, &self.play_rules);
        layout.give(self.seat, self.direction, &self.passes[choice], play_rules.seats);
        let remaining = &Direction::IN_ORDER[self.direction as usize + 1..];
        let hand_result = HandResult::play(
            Policy::for_rules(&play_rules.rules),
            layout.finish_giving(remaining, self.declarer, play_rules, self.later_passes),
            play_rules,
            work,
        );
        self.utility.outcome(self.bid, hand_result.unless_hopeless(self.bid, &play_rules.rules))
    }
}
