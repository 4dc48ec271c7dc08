//! Samples deals that agree with the evidence, each as often as a fair shuffle would give it.
//!
//! Rejection sampling would discard nearly every deal, so this is a Metropolis chain that swaps hidden cards.
//! Some valid deals are more than one swap from any other, so the chain may pass through deals that violate
//! a constraint. It returns only those that violate none.

use super::{
    evidence::{Evidence, FACE_DOWN, PILES, Piles},
    layout::Layout,
    rng::Rng,
};
use crate::bots::{
    packed::{Kind, kinds_in},
    seats::to_array,
};

/// The odds of accepting a swap, by the number of violations that it adds.
const VIOLATION_ODDS: [f32; 6] = [1.0, 0.02, 4e-4, 8e-6, 2e-7, 4e-9];
/// After this many rounds of swaps without a valid deal, the evidence is taken to contradict itself.
const MOST_ROUNDS: usize = 20_000;
/// After this many, the declarer is taken to have buried cards that few would bury.
const ROUNDS_WITH_PRIOR: usize = 200;
/// Pads a list of constraints. No hand holds all these kinds, so it is never violated.
const NO_CONSTRAINT: u32 = u32::MAX;

/// One seat's whole hand, with tables that score adding a card to it.
#[derive(Clone)]
struct SeatHand {
    counts: [u8; 32],
    /// `layers[n]` is the set of kinds held more than n times.
    layers: [u32; 4],
    /// By kind and the copies held before it: the constraints that one more could violate.
    constraints: [[[u32; 4]; 4]; 32],
    /// By kind and the copies held before it: the relative odds of one more.
    odds: [[f32; 4]; 32],
}

impl SeatHand {
    fn new(evidence: &Evidence, seat: usize) -> SeatHand {
        let mut hand = SeatHand {
            counts: [0; 32],
            layers: [0; 4],
            constraints: [[[NO_CONSTRAINT; 4]; 4]; 32],
            odds: [[1.0; 4]; 32],
        };
        for kind in evidence.played[seat].iter().chain(evidence.held[seat].iter()) {
            hand.add(kind);
        }
        let constraints = || evidence.constraints[seat].iter().filter(|constraint| constraint.copies < 4);
        let mut single = [0; 4];
        constraints()
            .filter(|constraint| constraint.set.is_power_of_two())
            .for_each(|constraint| single[constraint.copies] |= constraint.set);
        // A constraint on a single card implies those on its melds. Without these, a card is in at most four.
        for constraint in constraints().filter(|constraint| {
            constraint.set.is_power_of_two() || constraint.set & single[constraint.copies] == 0
        }) {
            for kind in kinds_in(constraint.set) {
                let list = &mut hand.constraints[kind][constraint.copies];
                if let Some(place) =
                    list.iter_mut().find(|set| **set == NO_CONSTRAINT || **set == constraint.set)
                {
                    *place = constraint.set;
                }
            }
        }
        // A known card could be any of its copies. Without this correction a seat would get a second copy twice too often.
        for kind in 0..32 {
            for before in usize::from(hand.counts[kind])..4 {
                let hidden = before + 1 - usize::from(hand.counts[kind]);
                let dealt = (before + 1 + evidence.gave[seat].count(kind))
                    .saturating_sub(evidence.received[seat].count(kind));
                hand.odds[kind][before] =
                    evidence.prior[seat][kind] * hidden as f32 / dealt.max(hidden) as f32;
            }
        }
        hand
    }

    /// How many constraints the last copy of this kind violates, and its odds.
    #[inline]
    fn score(&self, kind: Kind, before: usize) -> (usize, f32) {
        let (layer, constraints) = (self.layers[before % 4], &self.constraints[kind % 32][before % 4]);
        (constraints.iter().filter(|&&set| layer & set == set).count(), self.odds[kind % 32][before % 4])
    }

    #[inline]
    fn add(&mut self, kind: Kind) -> (usize, f32) {
        let before = usize::from(self.counts[kind % 32]);
        self.counts[kind % 32] += 1;
        self.layers[before % 4] |= 1 << kind;
        self.score(kind, before)
    }

    #[inline]
    fn remove(&mut self, kind: Kind) -> (usize, f32) {
        self.counts[kind % 32] -= 1;
        let before = usize::from(self.counts[kind % 32]);
        let score = self.score(kind, before);
        self.layers[before % 4] &= !(1 << kind);
        score
    }
}

#[derive(Clone, Copy)]
struct Slot {
    seat: u8,
    kind: u8,
    /// The range of the other seats' slots, which wraps around: its start and its length.
    others_from: u8,
    others: u8,
}

pub struct Sampler {
    known: Piles,
    seats: Vec<SeatHand>,
    slots: Vec<Slot>,
    violations: usize,
    gave_up: bool,
}

impl Sampler {
    pub fn new(evidence: &Evidence, rng: &mut Rng) -> Sampler {
        let seats = (0..PILES).map(|seat| SeatHand::new(evidence, seat)).collect();
        let mut sampler =
            Sampler { known: evidence.held, seats, slots: Vec::new(), violations: 0, gave_up: false };
        let mut pack: Vec<Kind> = evidence.hidden.iter().collect();
        let total = pack.len();
        for seat in 0..PILES {
            let hidden_count = evidence.hidden_count[seat].min(pack.len());
            let (others_from, others) =
                ((sampler.slots.len() + hidden_count) as u8, (total - hidden_count) as u8);
            for _ in 0..hidden_count {
                let kind = pack.swap_remove(rng.below(pack.len()));
                sampler.violations += sampler.seats[seat].add(kind).0;
                sampler.slots.push(Slot { seat: seat as u8, kind: kind as u8, others_from, others });
            }
        }
        // Burn-in: the first deals depend on the arbitrary start.
        for _ in 0..20 {
            sampler.sample(rng);
        }
        sampler
    }

    /// Where the cards lie now, in the next deal.
    pub fn sample(&mut self, rng: &mut Rng) -> Layout {
        if self.slots.first().is_some_and(|slot| slot.others > 0) {
            let mut rounds = 0;
            loop {
                (0..self.slots.len() / 2 + 2).for_each(|_| self.try_swap(rng));
                rounds += 1;
                if rounds == ROUNDS_WITH_PRIOR {
                    self.seats[FACE_DOWN].odds = [[1.0; 4]; 32];
                }
                self.gave_up |= rounds == MOST_ROUNDS;
                if self.violations == 0 || self.gave_up {
                    break;
                }
            }
        }
        let mut piles = self.known;
        for slot in &self.slots {
            piles[usize::from(slot.seat)].add(slot.kind.into());
        }
        Layout { hands: to_array(piles), face_down: piles[FACE_DOWN] }
    }

    #[inline]
    fn try_swap(&mut self, rng: &mut Rng) {
        let i = rng.below(self.slots.len());
        let first = self.slots[i];
        let j = usize::from(first.others_from) + rng.below(first.others.into());
        let j = if j >= self.slots.len() { j - self.slots.len() } else { j };
        let second = self.slots[j];
        let (x, y) = (Kind::from(first.kind), Kind::from(second.kind));
        let Ok([a, b]) = self.seats.get_disjoint_mut([first.seat.into(), usize::from(second.seat)]) else {
            return;
        };
        let (old, new) = ([a.remove(x), b.remove(y)], [a.add(y), b.add(x)]);
        let (removed, added) = (old[0].0 + old[1].0, new[0].0 + new[1].0);
        let violation_odds = |violations: usize| VIOLATION_ODDS[violations.min(5)];
        let was = old[0].1 * old[1].1 * violation_odds(removed.saturating_sub(added));
        let would_be = new[0].1 * new[1].1 * violation_odds(added.saturating_sub(removed));
        // Always swapping would, with two hidden cards, bring back the same deal after every even round.
        if rng.uniform() * was < 0.95 * would_be.min(was) {
            self.violations = self.violations + added - removed;
            (self.slots[i].kind, self.slots[j].kind) = (second.kind, first.kind);
        } else {
            _ = (a.remove(y), b.remove(x), a.add(x), b.add(y));
        }
    }
}
