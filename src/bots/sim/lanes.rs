//! Random playouts, several side by side.
//!
//! A card is one bit, and every step is the same for every playout, with no branch and no table, so one
//! vector instruction does it for all.

use std::array::from_fn;

use super::{Dice, Laws, Playout};
use crate::{
    bots::holding::{each, suit_set},
    rules::{Points, options::MustBeat},
};

pub const ABREAST: usize = 8;

/// One number for each playout. As a condition it is all ones or all zeros.
type Lanes = wide::u32x8;

fn all(value: u32) -> Lanes {
    Lanes::splat(value)
}

fn is_zero(lanes: Lanes) -> Lanes {
    lanes.simd_eq(Lanes::ZERO)
}

fn or_else(first: Lanes, second: Lanes) -> Lanes {
    first | is_zero(first) & second
}

/// A random member of each set, and the set of its whole suit.
#[inline(always)]
fn any_member(sets: Lanes, dice: &mut Dice) -> (Lanes, Lanes) {
    let running_total = |bytes: Lanes| (bytes + (bytes << 8)) + ((bytes + (bytes << 8)) << 16);
    // A suit's six bits are counted in two threes.
    let threes: Lanes = sets - (sets >> 1 & all(0x1B1B_1B1B)) - (sets >> 2 & all(0x0909_0909));
    let lengths = (threes + (threes >> 3)) & all(0x0707_0707);
    let running: Lanes = running_total(lengths);
    let pick = Lanes::from_array(from_fn(|_| dice.roll() as u32)).mul_keep_high(running >> 24);
    // The suits whose running total passes the pick; the first of them holds it.
    let passing: Lanes = (running + all(0x7F7F_7F7F) - running_total(pick)) & all(0x8080_8080);
    let onward: Lanes = (passing << 1) - (passing >> 7);
    let skip: Lanes = pick - (running_total(lengths & !onward) >> 24);
    let skips_more_than = |count: i32| skip.cast_signed().simd_gt(count).cast_unsigned();
    let rest = (0..5).fold(sets & onward, |rest, skipped: i32| rest & (rest + skips_more_than(skipped)));
    (rest & !(rest - all(1)), onward & !(onward << 8_u32))
}

/// A hand as four sets: the kinds held at least once, twice, three times and four times.
type Layers = [Lanes; 4];

/// Ends hands that are equally far on, with every legal kind of card as likely as any other.
/// Gives each team's trick points in each.
pub fn play_randomly(
    mut playouts: [Playout; ABREAST],
    laws: &Laws,
    dice: &mut Dice,
) -> [[Points; 2]; ABREAST] {
    for now in &mut playouts {
        while now.place > 0 {
            let legal = now.legal(laws);
            let pick = dice.below(legal.count_ones() as usize);
            now.play(each(legal).nth(pick).unwrap_or_default(), laws);
        }
    }
    let mut table = Table {
        hands: from_fn(|place| {
            let layer = |now: &Playout, copies| now.hands[(now.turn + place) % 4].held_more_than(copies);
            from_fn(|copies| Lanes::from_array(from_fn(|lane| layer(&playouts[lane], copies))))
        }),
        second_team_leads: Lanes::from_array(from_fn(|lane| (playouts[lane].turn as u32 % 2).wrapping_neg())),
        taken: [Lanes::ZERO; 2],
        worth_bits: from_fn(|bit| {
            all((0..6).map(|rank| (laws.worth[rank] as u32 >> bit & 1) * (0x0101_0101 << rank)).sum())
        }),
    };
    let play_trick = if laws.is_double_deck() { Table::play_trick::<4> } else { Table::play_trick::<2> };
    for tricks_left in (0..playouts[0].tricks_left).rev() {
        play_trick(&mut table, laws, if tricks_left == 0 { laws.rules.last_trick as u32 } else { 0 }, dice);
    }
    let total =
        |lane: usize, team: usize| playouts[lane].taken[team] + table.taken[team].as_array()[lane] as Points;
    from_fn(|lane| [total(lane, 0), total(lane, 1)])
}

struct Table {
    /// From the leader on.
    hands: [Layers; 4],
    second_team_leads: Lanes,
    taken: [Lanes; 2],
    /// For each bit of a card's worth, the kinds in which it is set.
    worth_bits: [Lanes; 4],
}

impl Table {
    #[inline(never)]
    fn play_trick<const COPIES: usize>(&mut self, laws: &Laws, bonus: u32, dice: &mut Dice) {
        let (trumps, must_beat) = (all(suit_set(laws.trump)), laws.rules.must_beat);
        let only_if = |holds: bool| all(u32::from(holds).wrapping_neg());
        let (mut pot, mut winner) = (all(bonus), Lanes::ZERO);
        // Before the lead nothing is due, and any card wins.
        let (mut led, mut when_void, mut beaters) = (Lanes::ZERO, Lanes::ZERO, Lanes::MAX);
        for (place, hand) in (0..).zip(&mut self.hands) {
            let mut due = or_else(hand[0] & led, hand[0] & when_void);
            let trump_led = !is_zero(led & trumps);
            if must_beat == MustBeat::HighestTrump {
                due &= !((1..6).fold(Lanes::ZERO, |below, ranks: u32| below | due >> ranks) & trump_led);
            }
            let duty = trump_led & only_if(must_beat == MustBeat::TrumpLead)
                | only_if(must_beat == MustBeat::Always);
            let (card, suit) = any_member(or_else(due & beaters & duty, or_else(due, hand[0])), dice);
            for copies in 0..COPIES - 1 {
                hand[copies] &= !card | hand[copies + 1];
            }
            hand[COPIES - 1] &= !card;
            pot = (0..4).fold(pot, |pot, bit| pot + (!is_zero(card & self.worth_bits[bit]) & all(1 << bit)));
            let loses = is_zero(card & beaters);
            beaters = loses.select(beaters, suit & !(card + card - all(1)) | trumps & !suit);
            winner = loses.select(winner, all(place));
            (led, when_void) = (or_else(led, suit), trumps & only_if(laws.rules.must_trump));
        }
        // The winner moves to the front, by one place and then by two.
        let (even, near) = (is_zero(winner & all(1)), is_zero(winner & all(2)));
        for n in 0..COPIES {
            let once: [Lanes; 4] =
                from_fn(|place| even.select(self.hands[place][n], self.hands[(place + 1) % 4][n]));
            for place in 0..4 {
                self.hands[place][n] = near.select(once[place], once[(place + 2) % 4]);
            }
        }
        self.second_team_leads ^= !even;
        self.taken =
            [self.taken[0] + (pot & !self.second_team_leads), self.taken[1] + (pot & self.second_team_leads)];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        bots::sim::shuffled,
        rules::{Seed, testing::random_rules},
    };

    #[test]
    fn playouts_side_by_side_go_as_they_would_one_card_at_a_time() {
        let rng = &mut Seed::from_number(0).stream(0);
        for seed in 0..300 {
            let (laws, dice) = (&Laws::new(&random_rules(rng), seed % 4), &mut Dice::new(seed as u64));
            let mut playouts: [Playout; ABREAST] =
                std::array::from_fn(|lane| Playout::new(shuffled(&laws.rules, dice), lane, laws));
            let quick = play_randomly(playouts, laws, &mut dice.clone());
            for lane in (0..ABREAST).cycle().take(ABREAST * playouts[0].plays_left()) {
                let legal: Vec<_> = each(playouts[lane].legal(laws)).collect();
                playouts[lane].play(legal[dice.below(legal.len())], laws);
            }
            assert_eq!(quick, playouts.map(|playout| playout.taken), "{}", laws.rules);
        }
    }
}
