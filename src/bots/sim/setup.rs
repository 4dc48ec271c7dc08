//! Bringing a simulated deal to its first lead.

use super::{
    playout::{Hands, PlayRules, PublicState},
    rng::Rng,
};
use crate::{
    bots::{
        packed::{Kind, PackedHand},
        passing::{self, Direction},
        seats::{SEATS, partner_of},
    },
    rules::Rules,
};

/// A random deal, for training and benchmarks.
pub fn shuffled(rules: &Rules, rng: &mut Rng) -> Hands {
    let mut pack: Vec<Kind> = PackedHand::of(rules.whole_deck()).iter().collect();
    let mut hands = Hands::default();
    while !pack.is_empty() {
        hands[pack.len() % SEATS].add(pack.swap_remove(rng.below(pack.len())));
    }
    hands
}

/// Moves cards from `giver` to its partner.
pub fn pass_cards(hands: &mut Hands, giver: usize, cards: &PackedHand) {
    for kind in cards.iter() {
        hands[giver].remove(kind);
        hands[partner_of(giver)].add(kind);
    }
}

pub fn pass_by_convention(hands: &mut Hands, giver: usize, direction: Direction, play_rules: &PlayRules) {
    let cards = passing::choose(&hands[giver], direction, play_rules.trump, &play_rules.rules);
    pass_cards(hands, giver, &cards);
}

pub fn show_meld(hands: Hands, declarer: usize, play_rules: &PlayRules) -> PublicState {
    PublicState::new(hands, declarer, hands.map(|hand| hand.shown(play_rules.trump)), play_rules)
}

/// The state after both conventional passes of cards and the meld.
pub fn at_first_lead(mut hands: Hands, declarer: usize, play_rules: &PlayRules) -> PublicState {
    pass_by_convention(&mut hands, partner_of(declarer), Direction::ToDeclarer, play_rules);
    pass_by_convention(&mut hands, declarer, Direction::Back, play_rules);
    show_meld(hands, declarer, play_rules)
}
