//! Alpha-beta search of the last tricks between two sides, with all hands known.

use super::playout::{PlayRules, Playout, Taken};
use crate::{
    bots::{packed::kinds_in, seats::SEATS},
    rules::{Points, options::MustBeat},
};

/// What each side ends with, and the number of plays searched. `buried` is the worth of the cards out of play.
/// A side that gains no points is taken to gain no trick.
pub fn solve(playout: &Playout, buried: Points, play_rules: &PlayRules) -> (Taken, usize) {
    let mut solver = Solver { play_rules, total: play_rules.rules.trick_points() - buried, plays: 0 };
    let (first, mut taken) = (solver.search(playout, -1, solver.total + 1), playout.taken);
    for (side, points) in [first, solver.total - first].into_iter().enumerate() {
        if points > taken.points[side] {
            taken.add_trick(side, points - taken.points[side]);
        }
    }
    (taken, solver.plays)
}

struct Solver<'a> {
    play_rules: &'a PlayRules,
    total: Points,
    plays: usize,
}

impl Solver<'_> {
    /// Side 0's points, if between `alpha` and `beta`. Otherwise a value at or beyond the bound that they cross.
    fn search(&mut self, now: &Playout, mut alpha: Points, mut beta: Points) -> Points {
        let (least, most) = (now.taken.points[0], self.total - now.taken.points[1]);
        if least >= beta || now.tricks_left == 0 {
            return least;
        }
        if most <= alpha {
            return most;
        }
        let side_of = |seat| self.play_rules.seats.side_of(seat);
        let maximising = side_of(now.turn) == 0;
        let choices = now.distinct_legal(self.play_rules);
        // Try cards that take the trick from the other side first: they are likeliest to cause a cutoff.
        let preferred = if now.trick_len > 0 && side_of(now.winner) != side_of(now.turn) {
            self.play_rules.beaters[now.best]
        } else {
            0
        };
        for kind in kinds_in(choices & preferred).chain(kinds_in(choices & !preferred)) {
            let mut next = *now;
            next.play(kind, self.play_rules);
            self.plays += 1;
            let value = self.search(&next, alpha, beta);
            if maximising {
                alpha = alpha.max(value);
            } else {
                beta = beta.min(value);
            }
            if alpha >= beta {
                break;
            }
        }
        if maximising { alpha } else { beta }
    }
}

impl Playout {
    /// The legal kinds without equivalent ones: of two with equal worth and no rival card in their range, the lower stays.
    #[inline(always)]
    pub fn distinct_legal(&self, play_rules: &PlayRules) -> u32 {
        let legal = self.legal(play_rules);
        let ruffed = u32::from(play_rules.rules.must_beat == MustBeat::EvenRuffed) << self.best_of_led;
        let in_trick = if self.trick_len > 0 { 1 << self.best | ruffed } else { 0 };
        let others =
            (1..SEATS).fold(in_trick, |set, places| set | self.hands[(self.turn + places) % SEATS].kinds);
        let (unshared, steps) = (legal & !others, play_rules.worth_as_below);
        // The sum's carry runs from each unshared kind, through the kinds that are gone, to the next one.
        let reached = (unshared << 1 & steps) + (steps & !legal & !others);
        legal & !(reached & unshared & steps)
    }
}
