//! Where every card of a simulated deal lies, and bringing that deal to its first lead.

use super::{
    playout::{Hands, PlayRules, PublicState},
    rng::Rng,
};
use crate::{
    bots::{
        packed::{Kind, PackedHand},
        passing::{self, Direction},
        seats::Seats,
    },
    rules::Rules,
};

#[derive(Debug, Clone, Copy, Default)]
pub struct Layout {
    pub hands: Hands,
    /// The kitty until the declarer takes it, and later the buried cards.
    pub face_down: PackedHand,
}

impl Layout {
    /// A random deal, for training and benchmarks.
    pub fn shuffled(rules: &Rules, rng: &mut Rng) -> Layout {
        let mut pack: Vec<Kind> = PackedHand::of(rules.whole_deck()).iter().collect();
        let (mut layout, seats) = (Layout::default(), Seats::of(rules));
        while pack.len() > rules.kitty {
            layout.hands[pack.len() % seats.count].add(pack.swap_remove(rng.below(pack.len())));
        }
        pack.into_iter().for_each(|kind| layout.face_down.add(kind));
        layout
    }

    /// Moves cards from `giver` to its partner, or buries them.
    pub fn give(&mut self, giver: usize, direction: Direction, cards: &PackedHand, seats: Seats) {
        self.hands[giver] = self.hands[giver].less(cards);
        match seats.partner_of(giver).filter(|_| direction != Direction::Buried) {
            Some(partner) => self.hands[partner] = self.hands[partner].with(cards),
            None => self.face_down = self.face_down.with(cards),
        }
    }

    /// The state at the first lead, when the declarer takes the kitty, and cards are buried and passed by convention.
    pub fn at_first_lead(mut self, declarer: usize, play_rules: &PlayRules) -> PublicState {
        self.hands[declarer] = self.hands[declarer].with(&std::mem::take(&mut self.face_down));
        self.finish_giving(&Direction::IN_ORDER, declarer, play_rules)
    }

    /// The state at the first lead, when the `remaining` cards are given by convention.
    pub fn finish_giving(
        mut self,
        remaining: &[Direction],
        declarer: usize,
        play_rules: &PlayRules,
    ) -> PublicState {
        let PlayRules { rules, seats, trump, .. } = play_rules;
        for &direction in remaining.iter().filter(|direction| direction.count(rules) > 0) {
            let giver =
                seats.partner_of(declarer).filter(|_| direction == Direction::ToDeclarer).unwrap_or(declarer);
            self.give(
                giver,
                direction,
                &passing::choose(&self.hands[giver], direction, *trump, rules),
                *seats,
            );
        }
        let shown = self.hands.map(|hand| hand.shown(*trump));
        PublicState { buried: self.face_down, ..PublicState::new(self.hands, declarer, shown, play_rules) }
    }
}
