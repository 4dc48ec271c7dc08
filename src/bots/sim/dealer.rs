//! Deals that agree with the evidence, each as often as a fair shuffle would give it.
//!
//! Dealing afresh and throwing away what disagrees would waste nearly every deal, so this is a Metropolis
//! chain that swaps hidden cards. It may pass through deals that break a ban, since some good deals are
//! more than one swap from any other, but it gives out only those that break none.

use super::{Dice, Evidence, Hands};
use crate::bots::holding::{Kind, each};

/// How readily the chain takes on each broken ban.
const FAULT_ODDS: [f32; 6] = [1.0, 0.02, 4e-4, 8e-6, 2e-7, 4e-9];
/// After so many rounds of swaps without a good deal, the evidence is taken to contradict itself.
const MOST_ROUNDS: usize = 20_000;
/// No hand has these kinds, so this fills a list of bans harmlessly.
const NO_BAN: u32 = u32::MAX;

/// One seat's whole hand, and what each further card would mean for it.
#[derive(Clone)]
struct Side {
    counts: [u8; 32],
    /// `layers[n]` is the set of kinds held more than n times.
    layers: [u32; 4],
    /// By kind and the copies held before it: the bans in which one more takes part.
    bans: [[[u32; 4]; 4]; 32],
    /// By kind and the copies held before it: the relative odds of one more.
    odds: [[f32; 4]; 32],
}

impl Side {
    fn new(evidence: &Evidence, seat: usize) -> Side {
        let mut side =
            Side { counts: [0; 32], layers: [0; 4], bans: [[[NO_BAN; 4]; 4]; 32], odds: [[1.0; 4]; 32] };
        for kind in evidence.played[seat].iter().chain(evidence.held[seat].iter()) {
            side.add(kind);
        }
        let bans = || evidence.bans[seat].iter().filter(|ban| ban.copies < 4);
        let mut lone = [0; 4];
        bans().filter(|ban| ban.set.is_power_of_two()).for_each(|ban| lone[ban.copies] |= ban.set);
        // A ban on one card makes those on its melds needless, which leaves a card at most four.
        for ban in bans().filter(|ban| ban.set.is_power_of_two() || ban.set & lone[ban.copies] == 0) {
            for kind in each(ban.set) {
                let list = &mut side.bans[kind][ban.copies];
                if let Some(place) = list.iter_mut().find(|set| **set == NO_BAN || **set == ban.set) {
                    *place = ban.set;
                }
            }
        }
        // Knowing of one twin does not say which. Without this a seat would get the other twice too often.
        for kind in 0..32 {
            for before in usize::from(side.counts[kind])..4 {
                let hidden = before + 1 - usize::from(side.counts[kind]);
                let dealt = (before + 1 + evidence.gave[seat].count(kind))
                    .saturating_sub(evidence.received[seat].count(kind));
                side.odds[kind][before] =
                    evidence.leaning[seat][kind] * hidden as f32 / dealt.max(hidden) as f32;
            }
        }
        side
    }

    /// How many bans the last copy of this kind breaks, and its odds.
    #[inline]
    fn judge(&self, kind: Kind, before: usize) -> (usize, f32) {
        let (layer, bans) = (self.layers[before % 4], &self.bans[kind % 32][before % 4]);
        (bans.iter().filter(|&&set| layer & set == set).count(), self.odds[kind % 32][before % 4])
    }

    #[inline]
    fn add(&mut self, kind: Kind) -> (usize, f32) {
        let before = usize::from(self.counts[kind % 32]);
        self.counts[kind % 32] += 1;
        self.layers[before % 4] |= 1 << kind;
        self.judge(kind, before)
    }

    #[inline]
    fn remove(&mut self, kind: Kind) -> (usize, f32) {
        self.counts[kind % 32] -= 1;
        let before = usize::from(self.counts[kind % 32]);
        let verdict = self.judge(kind, before);
        self.layers[before % 4] &= !(1 << kind);
        verdict
    }
}

#[derive(Clone, Copy)]
struct Slot {
    seat: u8,
    kind: u8,
    /// Where the slots of the other seats begin, going round, and how many they are.
    others_from: u8,
    others: u8,
}

pub struct Dealer {
    known: Hands,
    sides: Vec<Side>,
    slots: Vec<Slot>,
    faults: usize,
    gave_up: bool,
}

impl Dealer {
    pub fn new(evidence: &Evidence, dice: &mut Dice) -> Dealer {
        let sides = (0..4).map(|seat| Side::new(evidence, seat)).collect();
        let mut dealer = Dealer { known: evidence.held, sides, slots: Vec::new(), faults: 0, gave_up: false };
        let mut pack: Vec<Kind> = evidence.hidden.iter().collect();
        let total = pack.len();
        for seat in 0..4 {
            let room = evidence.room[seat].min(pack.len());
            let (others_from, others) = ((dealer.slots.len() + room) as u8, (total - room) as u8);
            for _ in 0..room {
                let kind = pack.swap_remove(dice.below(pack.len()));
                dealer.faults += dealer.sides[seat].add(kind).0;
                dealer.slots.push(Slot { seat: seat as u8, kind: kind as u8, others_from, others });
            }
        }
        // The first deals still remember the careless start.
        for _ in 0..20 {
            dealer.deal(dice);
        }
        dealer
    }

    /// The cards that each seat holds now, in the next deal.
    pub fn deal(&mut self, dice: &mut Dice) -> Hands {
        if self.slots.first().is_some_and(|slot| slot.others > 0) {
            let mut rounds = 0;
            loop {
                (0..self.slots.len() / 2 + 2).for_each(|_| self.try_swap(dice));
                rounds += 1;
                self.gave_up |= rounds == MOST_ROUNDS;
                if self.faults == 0 || self.gave_up {
                    break;
                }
            }
        }
        let mut hands = self.known;
        for slot in &self.slots {
            hands[usize::from(slot.seat) % 4].add(slot.kind.into());
        }
        hands
    }

    #[inline]
    fn try_swap(&mut self, dice: &mut Dice) {
        let i = dice.below(self.slots.len());
        let first = self.slots[i];
        let j = usize::from(first.others_from) + dice.below(first.others.into());
        let j = if j >= self.slots.len() { j - self.slots.len() } else { j };
        let second = self.slots[j];
        let (x, y) = (Kind::from(first.kind), Kind::from(second.kind));
        let Ok([a, b]) = self.sides.get_disjoint_mut([first.seat.into(), usize::from(second.seat)]) else {
            return;
        };
        let (old, new) = ([a.remove(x), b.remove(y)], [a.add(y), b.add(x)]);
        let (mended, broken) = (old[0].0 + old[1].0, new[0].0 + new[1].0);
        let fault_odds = |faults: usize| FAULT_ODDS[faults.min(5)];
        let was = old[0].1 * old[1].1 * fault_odds(mended.saturating_sub(broken));
        let would_be = new[0].1 * new[1].1 * fault_odds(broken.saturating_sub(mended));
        // Always swapping would, with two hidden cards, bring back the same deal after every even round.
        if dice.unit() * was < 0.95 * would_be.min(was) {
            self.faults = self.faults + broken - mended;
            (self.slots[i].kind, self.slots[j].kind) = (second.kind, first.kind);
        } else {
            _ = (a.remove(y), b.remove(x), a.add(x), b.add(y));
        }
    }
}
