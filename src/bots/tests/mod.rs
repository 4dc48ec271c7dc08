mod blunders;
mod conventions;
mod family;
mod faults;
mod learned;
mod properties;

use rand_chacha::rand_core::Rng as _;

use super::*;
use crate::rules::{
    Card, Cards, Deal, Hand, Points, Rules, Seed, Standing, below,
    testing::{cards, random_rules, rules, seat},
};

const PLAYABLE: [Level; 3] = [Level::Easy, Level::Normal, Level::Expert];

/// A hand dealt by seat 0, after the actions. Each seat holds the cards given, filled up at random.
/// With three players the fourth string is of the kitty, and seats 1 and 2 have the same total.
fn hand_with(rules_text: &str, totals: [Points; 2], held: [&str; 4], actions: &str, seed: u64) -> Hand {
    let (rules, rng) = (rules(rules_text), &mut Seed::from_number(seed).stream(0));
    let mut hands = rules.seating().by_seat(|seat| cards(held[seat.index()]));
    let mut rest: Vec<Card> = (rules.whole_deck() - held.map(cards).into_iter().sum()).iter().collect();
    for seat in rules.seating().seats() {
        let hand = &mut hands[seat];
        while hand.len() < rules.hand_size() {
            hand.insert(rest.swap_remove(below(rng, rest.len())));
        }
    }
    let totals = rules.seating().by_side(|side| totals[side.index().min(1)]);
    let mut hand = Hand::new(
        rules,
        seat(0),
        Standing { totals, ..Standing::start(&rules) },
        Deal::new(hands, &rules).unwrap(),
    );
    for action in actions.split(',').filter(|action| !action.trim().is_empty()) {
        hand.act(action.parse().unwrap()).unwrap_or_else(|why| panic!("{action}: {why}"));
    }
    hand
}

/// A hand under random rules at each of its decisions, played by a mix of sensible and random actions.
pub fn random_positions(seed: u64) -> Vec<Hand> {
    let rng = &mut Seed::from_number(seed).stream(1);
    let rules = Rules { min_bid: 10 + 10 * below(rng, 15) as Points, ..random_rules(rng) };
    positions(rules, seed)
}

pub fn positions(rules: Rules, seed: u64) -> Vec<Hand> {
    let rng = &mut Seed::from_number(seed).stream(2);
    let totals = rules.seating().by_side(|_| below(rng, 2 * rules.target as usize) as Points - rules.target);
    let mut hand = Hand::new(
        rules,
        seat(below(rng, rules.players) as u8),
        Standing { totals, ..Standing::start(&rules) },
        Seed::from_number(seed).deal(0, &rules),
    );
    let mut positions = Vec::new();
    while let Some(view) = hand.view_on_turn() {
        positions.push(hand.clone());
        let level = [Level::Easy, Level::Random][below(rng, 2)];
        hand.act(decide(level, &view, rng.next_u64()).unwrap()).unwrap();
    }
    positions
}

/// A position that each of some levels must get right, wherever the other cards are.
struct Case<'a> {
    levels: &'a [Level],
    rules: &'a str,
    totals: [Points; 2],
    held: [&'a str; 4],
    actions: &'a str,
}

const BASIC: Case = Case { levels: &PLAYABLE, rules: "basic", totals: [0; 2], held: [""; 4], actions: "" };

impl Case<'_> {
    #[track_caller]
    fn expect(&self, right: impl Fn(Action) -> bool) {
        for seed in 0..3 {
            let view =
                hand_with(self.rules, self.totals, self.held, self.actions, seed).view_on_turn().unwrap();
            for &level in self.levels {
                let action = decide_with(level, &view, seed, Effort::percent(50)).unwrap();
                assert!(right(action), "{level} chose {action} from {} after {}", view.hand(), self.actions);
            }
        }
    }

    /// The action must be one of these, which are separated by commas.
    #[track_caller]
    fn expect_one_of(&self, actions: &str) {
        self.expect(|action| actions.split(',').any(|right| right.parse() == Ok(action)));
    }

    #[track_caller]
    fn expect_passed(&self, right: impl Fn(Cards) -> bool) {
        self.expect(|action| matches!(action, Action::Give(cards) if right(cards)));
    }
}
