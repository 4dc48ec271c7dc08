//! Exact play of a hand between two sides, with all cards open. Only the review uses it, never a bot.
//!
//! It is MTD(f): a series of searches with a null window, which share a transposition table.

mod ordering;
mod search;
mod table;
#[cfg(test)]
mod tests;

use self::search::{Search, in_play};
use super::{
    packed::{PackedHand, card_of, kind_of, kinds_in},
    policy::Policy,
    seats::to_array,
    sim::{PlayRules, PublicState},
};
use crate::rules::{Card, Hand, Phase, Points};

/// Solves the positions of one hand. Later positions are cheaper, and speed up the earlier ones.
pub struct OpenSolver {
    play_rules: PlayRules,
    search: Search,
}

/// The trick points that the side on turn ends with, if all play perfectly from here.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OpenValue {
    pub best: Card,
    pub after_best: Points,
    pub after_played: Points,
}

impl OpenSolver {
    /// `None` before trump is named, with three players, and after a call of the moon. `budget` limits the plays searched in all.
    pub fn new(hand: &Hand, budget: u64) -> Option<OpenSolver> {
        let play_rules = PlayRules::new(hand.position().rules(), hand.position().trump()? as usize);
        (play_rules.seats.has_partners() && !hand.position().moon_is_called())
            .then(|| OpenSolver::with_rules(play_rules, budget))
    }

    pub fn with_rules(play_rules: PlayRules, budget: u64) -> OpenSolver {
        OpenSolver { search: Search::new(play_rules.clone(), budget), play_rules }
    }

    /// Compares a legal card with the best one. `None` if no card is to be played, or once the budget is spent.
    pub fn compare(&mut self, hand: &Hand, played: Card) -> Option<OpenValue> {
        let position = Some(hand.position()).filter(|position| position.phase() == Phase::Play)?;
        let mut state = PublicState::of(position, &self.play_rules)?;
        state.playout.hands = to_array(hand.held().iter().copied().map(PackedHand::of));
        let buried = self.play_rules.worth_of(&PackedHand::of(position.buried()));
        let total = self.play_rules.rules.trick_points() - buried;
        let is_first = self.play_rules.seats.side_of(state.playout.turn) == 0;
        let own = |first: Points| if is_first { first } else { total - first };
        let after = |kind, play_rules: &PlayRules| {
            let mut next = state;
            next.play(kind, play_rules);
            next
        };
        let after_played = own(self.solve(&after(kind_of(played), &self.play_rules))?);
        let mut value = OpenValue { best: played, after_best: after_played, after_played };
        for kind in kinds_in(state.playout.distinct_legal(&self.play_rules)) {
            // One narrow search shows that most cards are no better.
            let (next, target) =
                (after(kind, &self.play_rules), own(value.after_best) + Points::from(is_first));
            let now = &next.playout;
            let found = now.taken.points[0] + self.search.bound(now, target - now.taken.points[0])?;
            if (found >= target) == is_first {
                (value.best, value.after_best) = (card_of(kind), own(self.solve(&next)?));
            }
        }
        // Declarers with no points are taken to have no trick, and so not to get the buried cards.
        let declares = is_first == (self.play_rules.seats.side_of(state.declarer) == 0);
        for points in [&mut value.after_best, &mut value.after_played] {
            *points += if declares && *points > 0 { buried } else { 0 };
        }
        Some(value)
    }

    /// The trick points that side 0 ends with. `None` once the budget is spent.
    pub fn solve(&mut self, state: &PublicState) -> Option<Points> {
        let (now, policy) = (&state.playout, Policy::for_rules(&self.play_rules.rules));
        let (taken, mut least, mut most) = (now.taken.points[0], 0, in_play(now, &self.play_rules));
        let mut guess = (policy.play_out(*state, &self.play_rules).points[0] - taken).clamp(least, most);
        while least < most {
            let target = guess.max(least + 1);
            guess = self.search.bound(now, target)?;
            *if guess >= target { &mut least } else { &mut most } = guess;
        }
        Some(taken + least)
    }
}
