//! The yardstick: flat Monte Carlo over deals that respect voids and failures to beat. It bids as `easy` does.

use std::hint::select_unpredictable;

use super::{
    Effort, easy,
    holding::{Kind, card_of, each},
    sim::{Dealer, Dice, Evidence, Laws, Playout, Watched},
};
use crate::rules::{Action, Points, View};

const PLAYOUTS: u64 = 30_000;

pub fn decide(view: &View, seed: u64, effort: Effort) -> Option<Action> {
    let plain = easy::decide(view)?;
    if !matches!(plain, Action::Play(_)) || view.legal_cards().kinds().count() == 1 {
        return Some(plain);
    }
    let (dice, evidence) = (&mut Dice::new(seed), Evidence::of_play(view));
    let laws = &Laws::new(view.rules(), view.position().trump()? as usize);
    let mut now = Watched::of(view.position(), laws)?.playout;
    now.hands = evidence.held;
    let mut totals: Vec<(i64, Kind)> = each(now.legal(laws)).map(|kind| (0, kind)).collect();
    let mut dealer = Dealer::new(&evidence, dice);
    for deal in 0..(PLAYOUTS * u64::from(effort.percent) / 100).div_ceil(totals.len() as u64) {
        now.hands = dealer.deal(dice);
        for (total, kind) in &mut totals {
            let mut playout = now;
            playout.play(*kind, laws);
            *total += i64::from(play_randomly(playout, laws, dice)[now.turn % 2]);
        }
        if deal % 256 == 255 && (effort.out_of_time)() {
            break;
        }
    }
    totals.into_iter().max().map(|(_, kind)| Action::Play(card_of(kind)))
}

/// Ends the hand with every legal kind of card as likely as any other, and gives each team's trick points.
pub fn play_randomly(mut now: Playout, laws: &Laws, dice: &mut Dice) -> [Points; 2] {
    while now.place > 0 {
        now.play(any_of(now.legal(laws), dice), laws);
    }
    // Whole tricks, with the trick in registers: twice as fast as going on a card at a time.
    let Playout { mut hands, turn: mut leader, mut taken, tricks_left, .. } = now;
    for _ in 0..tricks_left {
        let mut best = any_of(hands[leader % 4].kinds, dice);
        hands[leader % 4].remove(best);
        let (led, mut winner, mut pot) = (best / 8, leader, laws.worth[best % 8]);
        for seat in [1, 2, 3].map(|places| (leader + places) % 4) {
            let kind = any_of(laws.answers(hands[seat].kinds, led, best), dice);
            hands[seat].remove(kind);
            pot += laws.worth[kind % 8];
            let wins = laws.beaters[best % 32] >> kind & 1 != 0;
            (best, winner) = select_unpredictable(wins, (kind, seat), (best, winner));
        }
        taken[winner % 2] += pot;
        leader = winner;
    }
    taken[leader % 2] += if tricks_left > 0 { laws.rules.last_trick } else { 0 };
    taken
}

/// For each set of ranks: its members from the lowest, and in the last place how many they are.
static RANKS: [[u8; 8]; 64] = {
    let (mut table, mut index) = ([[0; 8]; 64], 0);
    while index < 64 * 6 {
        let (set, rank) = (index / 6, index % 6);
        if set >> rank & 1 == 1 {
            table[set][table[set][7] as usize] = rank as u8;
            table[set][7] += 1;
        }
        index += 1;
    }
    table
};

/// A random member of a set that is not empty, without a branch.
#[inline(always)]
fn any_of(set: u32, dice: &mut Dice) -> Kind {
    let pairs = set - (set >> 1 & 0x5555_5555);
    let nibbles = (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333);
    let running = ((nibbles + (nibbles >> 4)) & 0x0F0F_0F0F).wrapping_mul(0x0101_0101);
    let pick = dice.below((running >> 24) as usize) as u32;
    // The first suit whose running total passes the pick.
    let shift = ((running + 0x7F7F_7F7F - pick * 0x0101_0101) & 0x8080_8080).trailing_zeros() & 24;
    let within = pick - (running << 8 >> shift & 0xFF);
    shift as Kind + Kind::from(RANKS[(set >> shift) as usize % 64][within as usize % 8])
}
