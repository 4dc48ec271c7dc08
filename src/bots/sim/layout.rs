//! Where every card of a simulated deal lies, and bringing that deal to its first lead.

use super::{
    playout::{Hands, PlayRules, PublicState},
    rng::Rng,
};
use crate::{
    bots::{
        packed::{Kind, PackedHand},
        passing::{Chooser, Direction},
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

    pub fn take_kitty(&mut self, declarer: usize) {
        self.hands[declarer] = self.hands[declarer].with(&std::mem::take(&mut self.face_down));
    }

    /// Buries or passes cards in each of these directions that the rules have.
    pub fn give_each(
        &mut self,
        directions: &[Direction],
        declarer: usize,
        play_rules: &PlayRules,
        choose: Chooser,
    ) {
        let PlayRules { rules, seats, trump, .. } = play_rules;
        for &direction in directions.iter().filter(|direction| direction.count(rules) > 0) {
            let giver = direction.giver(declarer, *seats);
            self.give(giver, direction, &choose(&self.hands[giver], direction, *trump, rules), *seats);
        }
    }

    /// The state at the first lead, once the declarer has taken the kitty, and cards are buried and passed.
    pub fn at_first_lead(mut self, declarer: usize, play_rules: &PlayRules, choose: Chooser) -> PublicState {
        self.take_kitty(declarer);
        self.finish_giving(&Direction::IN_ORDER, declarer, play_rules, choose)
    }

    /// The state at the first lead, once the `remaining` cards are given.
    pub fn finish_giving(
        mut self,
        remaining: &[Direction],
        declarer: usize,
        play_rules: &PlayRules,
        choose: Chooser,
    ) -> PublicState {
        self.give_each(remaining, declarer, play_rules, choose);
        let shown = self.hands.map(|hand| hand.shown(play_rules.trump));
        PublicState { buried: self.face_down, ..PublicState::new(self.hands, declarer, shown, play_rules) }
    }
}
