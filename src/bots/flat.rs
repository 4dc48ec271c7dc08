//! The yardstick: flat Monte Carlo over deals that respect voids and failures to beat. It bids as `easy` does.

use super::{
    Effort, easy,
    holding::{Kind, card_of, each},
    sim::{Dealer, Dice, Evidence, Laws, Playout, Watched},
};
use crate::rules::{Action, View};

const PLAYOUTS: u64 = 30_000;
/// Each play waits on the one before, so several playouts side by side keep the processor busy.
pub const ABREAST: usize = 4;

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
    for batch in 0..(PLAYOUTS * u64::from(effort.percent) / 100).div_ceil((totals.len() * ABREAST) as u64) {
        let deals = [(); ABREAST].map(|()| Playout { hands: dealer.deal(dice), ..now });
        for (total, kind) in &mut totals {
            let mut playouts = deals;
            playouts.iter_mut().for_each(|playout| playout.play(*kind, laws));
            play_randomly(&mut playouts, laws, dice);
            *total += playouts.iter().map(|playout| i64::from(playout.taken[now.turn % 2])).sum::<i64>();
        }
        if batch % 64 == 63 && (effort.out_of_time)() {
            break;
        }
    }
    totals.into_iter().max().map(|(_, kind)| Action::Play(card_of(kind)))
}

/// Ends hands that are equally far on, with every legal kind of card as likely as any other.
pub fn play_randomly(playouts: &mut [Playout; ABREAST], laws: &Laws, dice: &mut Dice) {
    for now in playouts.iter_mut() {
        while now.place > 0 {
            now.play(any_of(now.legal(laws), dice), laws);
        }
    }
    let mut own_dice = dice.clone();
    for _ in 0..playouts[0].tricks_left {
        for now in playouts.iter_mut() {
            now.lead(any_of(now.hands[now.turn % 4].kinds, &mut own_dice), laws);
        }
        for _ in 0..3 {
            for now in playouts.iter_mut() {
                let legal = laws.answers(now.hands[now.turn % 4].kinds, now.led, now.best);
                now.follow(any_of(legal, &mut own_dice), laws);
            }
        }
        playouts.iter_mut().for_each(|now| now.gather(laws));
    }
    *dice = own_dice;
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

#[cfg(test)]
#[test]
fn every_member_of_a_set_is_picked_as_often() {
    let (set, dice, mut picks) = (0x2100_3F05, &mut Dice::new(1), [0; 32]);
    (0..100_000).for_each(|_| picks[any_of(set, dice)] += 1);
    for (kind, picks) in picks.into_iter().enumerate() {
        assert!(
            if set >> kind & 1 == 1 { (9_600..10_400).contains(&picks) } else { picks == 0 },
            "{kind}: {picks}"
        );
    }
}
