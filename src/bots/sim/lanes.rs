//! Random playouts, several side by side.
//!
//! A card is one bit, and every step is the same for every playout, with no branch and no table. The
//! compiler turns that into vector instructions where there are any.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::{Dice, Laws, Playout};
use crate::{
    bots::holding::{each, suit_set},
    rules::{Points, options::MustBeat},
};

pub const ABREAST: usize = 4;

/// One number for each playout. As a condition it is all ones or all zeros.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Lanes([u32; ABREAST]);

/// Like `array::from_fn`, which the compiler does not always inline, and then cannot vectorise.
macro_rules! four {
    ($index:ident => $value:expr) => {
        four!($index => $value; 0 1 2 3)
    };
    ($index:ident => $value:expr; $($number:literal)+) => {
        [$({ let $index: usize = $number; $value }),+]
    };
}

macro_rules! lane_by_lane {
    ($($trait:ident $method:ident $scalar:ident),+) => {$(
        impl<T: Into<Lanes>> $trait<T> for Lanes {
            type Output = Lanes;

            #[inline(always)]
            fn $method(self, other: T) -> Lanes {
                let other = other.into();
                Lanes(four!(i => self.0[i].$scalar(other.0[i])))
            }
        }
    )+};
}
lane_by_lane!(
    Add add wrapping_add, Sub sub wrapping_sub, Shl shl wrapping_shl, Shr shr wrapping_shr,
    BitAnd bitand bitand, BitOr bitor bitor, BitXor bitxor bitxor
);

impl From<u32> for Lanes {
    #[inline(always)]
    fn from(value: u32) -> Lanes {
        Lanes([value; ABREAST])
    }
}

impl Not for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn not(self) -> Lanes {
        self ^ u32::MAX
    }
}

impl Lanes {
    #[inline(always)]
    fn is_zero(self) -> Lanes {
        Lanes(four!(i => u32::from(self.0[i] == 0).wrapping_neg()))
    }

    #[inline(always)]
    fn exceeds(self, bound: i32) -> Lanes {
        Lanes(four!(i => u32::from(self.0[i] as i32 > bound).wrapping_neg()))
    }

    #[inline(always)]
    fn choose(self, yes: impl Into<Lanes>, no: impl Into<Lanes>) -> Lanes {
        let no = no.into();
        no ^ self & (no ^ yes)
    }

    #[inline(always)]
    fn or_else(self, other: Lanes) -> Lanes {
        self | self.is_zero() & other
    }

    /// A random member of each set, and the set of its whole suit.
    #[inline(always)]
    fn any_member(self, dice: &mut Dice) -> (Lanes, Lanes) {
        let running_total = |bytes: Lanes| (bytes + (bytes << 8)) + ((bytes + (bytes << 8)) << 16);
        let pairs = self - (self >> 1 & 0x5555_5555);
        let nibbles = (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333);
        let lengths = (nibbles + (nibbles >> 4)) & 0x0F0F_0F0F;
        let running = running_total(lengths);
        let pick = Lanes(four!(i => dice.below((running >> 24).0[i] as usize) as u32));
        // The suits whose running total passes the pick; the first of them holds it.
        let passing = (running + 0x7F7F_7F7F - running_total(pick)) & 0x8080_8080;
        let onward = (passing << 1) - (passing >> 7);
        let skip = pick - (running_total(lengths & !onward) >> 24);
        let rest = (0..5).fold(self & onward, |rest, skipped| rest & (rest + skip.exceeds(skipped)));
        (rest & !(rest - 1), onward & !(onward << 8))
    }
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
    let mut hands = [[Lanes::from(0); 4]; 4];
    for (lane, now) in playouts.iter().enumerate() {
        for (place, layers) in hands.iter_mut().enumerate() {
            let hand = &now.hands[(now.turn + place) % 4];
            (layers[0].0[lane], layers[1].0[lane]) = (hand.kinds, hand.held_more_than(1));
            if laws.is_double_deck() {
                (layers[2].0[lane], layers[3].0[lane]) = (hand.held_more_than(2), hand.held_more_than(3));
            }
        }
    }
    let mut table = Table {
        hands,
        second_team_leads: Lanes(four!(i => (playouts[i].turn as u32 % 2).wrapping_neg())),
        taken: [Lanes::from(0); 2],
        worth_bits: four!(bit => Lanes::from(
            (0..6).map(|rank| (laws.worth[rank] as u32 >> bit & 1) * (0x0101_0101 << rank)).sum::<u32>()
        )),
    };
    for tricks_left in (0..playouts[0].tricks_left).rev() {
        table.play_trick(laws, if tricks_left == 0 { laws.rules.last_trick as u32 } else { 0 }, dice);
    }
    let total = |lane: usize, team: usize| playouts[lane].taken[team] + table.taken[team].0[lane] as Points;
    four!(lane => [total(lane, 0), total(lane, 1)])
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
    fn play_trick(&mut self, laws: &Laws, bonus: u32, dice: &mut Dice) {
        let (trumps, must_beat) = (Lanes::from(suit_set(laws.trump)), laws.rules.must_beat);
        let only_if = |holds: bool| u32::from(holds).wrapping_neg();
        let (mut pot, mut winner) = (Lanes::from(bonus), Lanes::from(0));
        // Before the lead nothing is due, and any card wins.
        let (mut led, mut when_void, mut beaters) = (Lanes::from(0), Lanes::from(0), Lanes::from(u32::MAX));
        for (place, hand) in (0..).zip(&mut self.hands) {
            let mut due = (hand[0] & led).or_else(hand[0] & when_void);
            let trump_led = !(led & trumps).is_zero();
            if must_beat == MustBeat::HighestTrump {
                due = due & !((1..6).fold(Lanes::from(0), |below, ranks| below | due >> ranks) & trump_led);
            }
            let duty = trump_led & only_if(must_beat == MustBeat::TrumpLead)
                | only_if(must_beat == MustBeat::Always);
            let (card, suit) = (due & beaters & duty).or_else(due.or_else(hand[0])).any_member(dice);
            *hand = four!(copies => hand[copies] & (!card | *hand.get(copies + 1).unwrap_or(&0.into())));
            pot = (0..4).fold(pot, |pot, bit| pot + (!(card & self.worth_bits[bit]).is_zero() & 1 << bit));
            let loses = (card & beaters).is_zero();
            beaters = loses.choose(beaters, suit & !((card << 1) - 1) | trumps & !suit);
            winner = loses.choose(winner, place);
            (led, when_void) = (led.or_else(suit), trumps & only_if(laws.rules.must_trump));
        }
        // The winner moves to the front, by one place and then by two.
        let (even, near) = ((winner & 1).is_zero(), (winner & 2).is_zero());
        for n in 0..if laws.is_double_deck() { 4 } else { 2 } {
            let once = four!(place => even.choose(self.hands[place][n], self.hands[(place + 1) % 4][n]));
            for place in 0..4 {
                self.hands[place][n] = near.choose(once[place], once[(place + 2) % 4]);
            }
        }
        self.second_team_leads = self.second_team_leads ^ !even;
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
