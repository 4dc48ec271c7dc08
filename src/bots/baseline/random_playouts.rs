//! Random playouts, eight at a time in SIMD lanes.
//!
//! A card is one bit, and a step has no branch and no table lookup, so one vector instruction advances all eight.
//! The lanes know four seats and the original duties to beat; other playouts run one by one.

use std::array::from_fn;

use crate::{
    bots::{
        packed::{kinds_in, suit_set},
        seats::{SEATS, SIDES},
        sim::{PlayRules, Playout, Rng},
    },
    rules::{Points, options::MustBeat},
};

pub const LANES: usize = 8;

/// One number for each playout. As a mask it is all ones or all zeros.
type Lanes = wide::u32x8;

fn splat(value: u32) -> Lanes {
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
fn any_member(sets: Lanes, rng: &mut Rng) -> (Lanes, Lanes) {
    let running_total = |bytes: Lanes| (bytes + (bytes << 8)) + ((bytes + (bytes << 8)) << 16);
    // A suit's six bits are counted in two threes.
    let threes: Lanes = sets - (sets >> 1 & splat(0x1B1B_1B1B)) - (sets >> 2 & splat(0x0909_0909));
    let lengths = (threes + (threes >> 3)) & splat(0x0707_0707);
    let running: Lanes = running_total(lengths);
    let pick = Lanes::from_array(from_fn(|_| rng.next_word() as u32)).mul_keep_high(running >> 24);
    // The picked card is in the first suit whose running total exceeds the pick.
    let passing: Lanes = (running + splat(0x7F7F_7F7F) - running_total(pick)) & splat(0x8080_8080);
    let onward: Lanes = (passing << 1) - (passing >> 7);
    let skip: Lanes = pick - (running_total(lengths & !onward) >> 24);
    let skips_more_than = |count: i32| skip.cast_signed().simd_gt(count).cast_unsigned();
    let rest = (0..5).fold(sets & onward, |rest, skipped: i32| rest & (rest + skips_more_than(skipped)));
    (rest & !(rest - splat(1)), onward & !(onward << 8_u32))
}

/// A hand as four sets: the kinds held at least once, twice, three times and four times.
type Layers = [Lanes; 4];

/// Finishes playouts that have the same number of tricks left, choosing uniformly among the legal kinds.
/// Returns each side's trick points in each.
pub fn play_randomly(
    mut playouts: [Playout; LANES],
    play_rules: &PlayRules,
    rng: &mut Rng,
) -> [[Points; SIDES]; LANES] {
    let seats = play_rules.seats;
    let fits_lanes = seats.has_partners() && play_rules.rules.must_beat != MustBeat::EvenRuffed;
    for now in &mut playouts {
        while now.trick_len > 0 || !fits_lanes && now.tricks_left > 0 {
            let legal = now.legal(play_rules);
            let pick = rng.below(legal.count_ones() as usize);
            now.play(kinds_in(legal).nth(pick).unwrap_or_default(), play_rules);
        }
    }
    if !fits_lanes {
        return playouts.map(|playout| playout.taken.points);
    }
    let mut state = LaneState {
        hands: from_fn(|place| {
            let layer =
                |now: &Playout, copies| now.hands[seats.after(now.turn, place)].held_more_than(copies);
            from_fn(|copies| Lanes::from_array(from_fn(|lane| layer(&playouts[lane], copies))))
        }),
        second_side_leads: Lanes::from_array(from_fn(|lane| {
            (seats.side_of(playouts[lane].turn) as u32).wrapping_neg()
        })),
        taken: [Lanes::ZERO; 2],
        worth_bits: from_fn(|bit| {
            splat((0..6).map(|rank| (play_rules.worth[rank] as u32 >> bit & 1) * (0x0101_0101 << rank)).sum())
        }),
    };
    let play_trick =
        if play_rules.is_double_deck() { LaneState::play_trick::<4> } else { LaneState::play_trick::<2> };
    for tricks_left in (0..playouts[0].tricks_left).rev() {
        play_trick(
            &mut state,
            play_rules,
            if tricks_left == 0 { play_rules.rules.last_trick as u32 } else { 0 },
            rng,
        );
    }
    let total = |lane: usize, side: usize| {
        playouts[lane].taken.points[side] + state.taken[side].as_array()[lane] as Points
    };
    from_fn(|lane| [total(lane, 0), total(lane, 1), 0])
}

struct LaneState {
    /// In playing order, the leader first.
    hands: [Layers; SEATS],
    second_side_leads: Lanes,
    taken: [Lanes; 2],
    /// For each bit of a card's worth, the kinds in which it is set.
    worth_bits: [Lanes; 4],
}

impl LaneState {
    #[inline(never)]
    fn play_trick<const COPIES: usize>(&mut self, play_rules: &PlayRules, bonus: u32, rng: &mut Rng) {
        let (trumps, must_beat) = (splat(suit_set(play_rules.trump)), play_rules.rules.must_beat);
        let only_if = |holds: bool| splat(u32::from(holds).wrapping_neg());
        let (mut trick_points, mut winner) = (splat(bonus), Lanes::ZERO);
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
            let (card, suit) = any_member(or_else(due & beaters & duty, or_else(due, hand[0])), rng);
            for copies in 0..COPIES - 1 {
                hand[copies] &= !card | hand[copies + 1];
            }
            hand[COPIES - 1] &= !card;
            trick_points = (0..4).fold(trick_points, |trick_points, bit| {
                trick_points + (!is_zero(card & self.worth_bits[bit]) & splat(1 << bit))
            });
            let loses = is_zero(card & beaters);
            beaters = loses.select(beaters, suit & !(card + card - splat(1)) | trumps & !suit);
            winner = loses.select(winner, splat(place));
            (led, when_void) = (or_else(led, suit), trumps & only_if(play_rules.rules.must_trump));
        }
        // Rotate the winner to the front: by one place if its place is odd, then by two if it is 2 or 3.
        let (even, near) = (is_zero(winner & splat(1)), is_zero(winner & splat(2)));
        for n in 0..COPIES {
            let once: [Lanes; SEATS] =
                from_fn(|place| even.select(self.hands[place][n], self.hands[(place + 1) % SEATS][n]));
            for place in 0..SEATS {
                self.hands[place][n] = near.select(once[place], once[(place + 2) % SEATS]);
            }
        }
        self.second_side_leads ^= !even;
        self.taken = [
            self.taken[0] + (trick_points & !self.second_side_leads),
            self.taken[1] + (trick_points & self.second_side_leads),
        ];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        bots::sim::Layout,
        rules::{Seed, testing::random_rules},
    };

    #[test]
    fn simd_playouts_match_scalar_ones() {
        let rng = &mut Seed::from_number(0).stream(0);
        for seed in 0..600 {
            let (play_rules, rng) =
                (&PlayRules::new(&random_rules(rng), seed % 4), &mut Rng::new(seed as u64));
            if !play_rules.seats.has_partners() || play_rules.rules.must_beat == MustBeat::EvenRuffed {
                continue;
            }
            let mut playouts: [Playout; LANES] = std::array::from_fn(|lane| {
                Playout::new(Layout::shuffled(&play_rules.rules, rng).hands, lane % SEATS, play_rules)
            });
            let simd = play_randomly(playouts, play_rules, &mut rng.clone());
            for lane in (0..LANES).cycle().take(LANES * playouts[0].plays_left(play_rules)) {
                let legal: Vec<_> = kinds_in(playouts[lane].legal(play_rules)).collect();
                playouts[lane].play(legal[rng.below(legal.len())], play_rules);
            }
            assert_eq!(simd, playouts.map(|playout| playout.taken.points), "{}", play_rules.rules);
        }
    }
}
