//! Perfect play of an ending with all hands open.

use super::{Laws, Playout};
use crate::{bots::holding::each, rules::Points};

/// The trick points that each team ends with, and how many plays it took to find out.
pub fn solve(playout: &Playout, laws: &Laws) -> ([Points; 2], usize) {
    let mut solver = Solver { laws, total: laws.rules.trick_points(), plays: 0 };
    let first = solver.search(playout, -1, solver.total + 1);
    ([first, solver.total - first], solver.plays)
}

struct Solver<'a> {
    laws: &'a Laws,
    total: Points,
    plays: usize,
}

impl Solver<'_> {
    /// Team 0's points if they lie between the bounds; else a value at or beyond the bound that they pass.
    fn search(&mut self, now: &Playout, mut floor: Points, mut ceiling: Points) -> Points {
        let (least, most) = (now.taken[0], self.total - now.taken[1]);
        if least >= ceiling || now.tricks_left == 0 {
            return least;
        }
        if most <= floor {
            return most;
        }
        let for_first = now.turn.is_multiple_of(2);
        let choices = self.distinct(now);
        // A card that takes the trick from the other team is likeliest to end the search.
        let eager =
            if now.place > 0 && now.winner % 2 != now.turn % 2 { self.laws.beaters[now.best] } else { 0 };
        for kind in each(choices & eager).chain(each(choices & !eager)) {
            let mut next = *now;
            next.play(kind, self.laws);
            self.plays += 1;
            let value = self.search(&next, floor, ceiling);
            if for_first {
                floor = floor.max(value);
            } else {
                ceiling = ceiling.min(value);
            }
            if floor >= ceiling {
                break;
            }
        }
        if for_first { floor } else { ceiling }
    }

    /// The legal kinds, less each that is worth the same as a lower one with no other live card equal or between.
    fn distinct(&self, now: &Playout) -> u32 {
        let legal = now.legal(self.laws);
        let in_trick = if now.place > 0 { 1 << now.best } else { 0 };
        let others = (1..4).fold(in_trick, |set, places| set | now.hands[(now.turn + places) % 4].kinds);
        let mut kept = legal;
        for (lower, higher) in each(legal).zip(each(legal).skip(1)) {
            let span = (2 << higher) - (1 << lower);
            let worth = |kind: usize| self.laws.worth[kind % 8];
            if lower / 8 == higher / 8 && others & span == 0 && worth(lower) == worth(higher) {
                kept &= !(1 << higher);
            }
        }
        kept
    }
}
