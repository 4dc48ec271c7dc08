//! Shorthand and random games for tests.

use rand_chacha::rand_core::Rng;

use super::{options::OPTIONS, *};

pub fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

pub fn cards(text: &str) -> Cards {
    text.parse().unwrap()
}

pub fn card(text: &str) -> Card {
    text.parse().unwrap()
}

pub fn seat(index: u8) -> Seat {
    Seat::try_from(index).unwrap()
}

/// Any mix of options, with a target and bids low enough for a short game.
pub fn random_rules(rng: &mut impl Rng) -> Rules {
    let mut rules = Rules::default();
    for (key, allowed) in OPTIONS {
        let values = allowed.values();
        rules.set(key, &values[below(rng, values.len().min(40))]).unwrap();
    }
    rules
}

/// A deal in which each seat holds the cards given, filled up with the rest of the deck in order.
pub fn deal_with(rules: &Rules, hands: [&str; 4]) -> Deal {
    let mut hands = BySeat(hands.map(cards));
    let mut rest = hands.0.into_iter().fold(rules.whole_deck(), |rest, hand| rest - hand).iter();
    for hand in &mut hands.0 {
        *hand = *hand + rest.by_ref().take(rules.hand_size() - hand.len()).collect();
    }
    Deal::new(hands, rules).unwrap()
}

/// A game dealt by seat 0, after the actions, which are separated by commas.
pub fn game_with(rules_text: &str, hands: [&str; 4], actions: &str) -> Game {
    let rules = rules(rules_text);
    let mut game = Game::new(rules, seat(0), deal_with(&rules, hands));
    for action in actions.split(',').filter(|action| !action.trim().is_empty()) {
        game.act(action.parse().unwrap()).unwrap_or_else(|why| panic!("{action}: {why}"));
    }
    game
}
