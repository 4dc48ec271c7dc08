//! Fixed work for `pinochle bench` to time. Each gives the trick points of both teams, summed over its hands.

use super::{
    policy::Policy,
    search::lay_table,
    sim::{ABREAST, Dice, Laws, Playout, play_randomly, shuffled},
};
use crate::rules::{Points, Rules};

/// The hands played from each deal. Dealing is timed too, but is a small part.
pub const HANDS_PER_DEAL: usize = 64;

fn drill(
    rules: &Rules,
    deals: usize,
    play: impl Fn(Playout, &Laws, &mut Dice, &mut dyn FnMut([Points; 2])),
) -> [i64; 2] {
    let (dice, mut sums) = (&mut Dice::new(0), [0; 2]);
    for deal in 0..deals {
        let laws = &Laws::new(rules, deal % 4);
        let start = Playout::new(shuffled(rules, dice), deal / 4 % 4, laws);
        play(start, laws, dice, &mut |taken| sums = [0, 1].map(|team| sums[team] + i64::from(taken[team])));
    }
    sums
}

pub fn random_playouts(rules: &Rules, deals: usize) -> [i64; 2] {
    drill(rules, deals, |start, laws, dice, count| {
        for _ in 0..HANDS_PER_DEAL / ABREAST {
            play_randomly([start; ABREAST], laws, dice).into_iter().for_each(&mut *count);
        }
    })
}

/// The policy would play one deal alike every time, so each of these hands is dealt afresh.
pub fn policy_playouts(rules: &Rules, deals: usize) -> [i64; 2] {
    drill(rules, deals * HANDS_PER_DEAL, |start, laws, _, count| {
        count(Policy::for_rules(rules).play_out(lay_table(start.hands, start.turn, laws), laws));
    })
}
