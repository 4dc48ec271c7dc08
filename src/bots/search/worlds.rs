//! Deals that agree with the evidence, weighted by how well they explain what the others did.

use super::{Mind, reading::Reading};
use crate::{
    bots::{
        Effort,
        holding::{Kind, each},
        policy::Policy,
        sim::{Dealer, Dice, Evidence, Hands, Laws, Watched},
    },
    rules::View,
};

/// The plays of the hand so far, to be gone through again on an imagined deal.
struct History {
    laws: Laws,
    start: Watched,
    plays: Vec<Kind>,
}

pub struct Worlds {
    dice: Dice,
    dealer: Dealer,
    seat: usize,
    played: Hands,
    reading: Reading,
    history: Option<History>,
    /// About what one deal costs, in plays.
    cost: usize,
    /// How many times the mean weight a deal needs to be sure of being tried.
    choosiness: f32,
    dealt: f32,
    total_weight: f32,
}

impl Worlds {
    pub fn new(view: &View, mind: Mind, dice: &mut Dice) -> Worlds {
        let (position, evidence) = (view.position(), Evidence::of(view));
        let history = position.trump().filter(|_| mind.shrewd).and_then(|trump| {
            let laws = Laws::new(view.rules(), trump as usize);
            Watched::retrace(position, &laws).map(|(start, plays)| History { laws, start, plays })
        });
        Worlds {
            dealer: Dealer::new(&evidence, dice),
            dice: dice.clone(),
            seat: view.seat().index(),
            played: evidence.played,
            reading: Reading::of(view),
            cost: 4
                + evidence.room.iter().sum::<usize>() / 4
                + history.as_ref().map_or(0, |past| past.plays.len()),
            choosiness: if position.meld_is_laid() { 1.5 } else { 3.0 },
            history,
            dealt: 0.0,
            total_weight: 0.0,
        }
    }

    /// The cards that each seat holds now, and the deal's weight.
    pub fn next(&mut self, work: &mut usize, effort: Effort) -> (Hands, f32) {
        let mut tries = 0;
        loop {
            let hands = self.dealer.deal(&mut self.dice);
            let weight = self.weigh(&hands);
            *work += self.cost;
            (self.dealt, self.total_weight) = (self.dealt + 1.0, self.total_weight + weight);
            // A light deal is not worth playing out every time. It is kept by lot, and then counts for more.
            let bar = self.choosiness * self.total_weight / self.dealt;
            if weight >= bar * self.dice.unit() {
                return (hands, weight.max(bar));
            }
            // After one very heavy deal, the next that is kept can be long in coming.
            tries += 1;
            if tries % 64 == 0 && (effort.out_of_time)() {
                return (hands, weight);
            }
        }
    }

    fn weigh(&self, hands: &Hands) -> f32 {
        let mut whole = *hands;
        for (hand, played) in whole.iter_mut().zip(&self.played) {
            hand.kinds |= played.kinds;
            hand.suits = std::array::from_fn(|suit| hand.suits[suit] + played.suits[suit]);
        }
        let plays = self.history.as_ref().map_or(1.0, |history| history.likelihood(whole, self.seat));
        // Squares of weights must stay within an f32.
        (self.reading.likelihood(&whole) * plays).clamp(1e-12, 1e12)
    }
}

impl History {
    /// How likely the others were to play as they did from these hands, up to a constant factor.
    fn likelihood(&self, hands: Hands, viewer: usize) -> f32 {
        // People and other bots are less predictable than the policy, and any of them may play any card.
        let (looseness, whim) = (2.0, 0.1);
        let (policy, mut table, mut likelihood) = (Policy::for_rules(&self.laws.rules), self.start, 1.0);
        table.playout.hands = hands;
        for &kind in &self.plays {
            let legal = table.playout.legal(&self.laws) | 1 << kind;
            if table.playout.turn != viewer {
                // Doubled, so that the product of many stays near 1.
                likelihood *= 2.0;
                if legal != 1 << kind {
                    let ratings = policy.rate(&table, legal, &self.laws);
                    let total: f32 = each(legal).map(|other| ratings.odds(other, looseness)).sum();
                    likelihood *= (1.0 - whim) * ratings.odds(kind, looseness) / total
                        + whim / legal.count_ones() as f32;
                }
            }
            table.play(kind, &self.laws);
        }
        likelihood
    }
}
