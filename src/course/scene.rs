//! One stretch of a lesson: a prepared deal, and the point at which it ends.

use crate::{
    bots,
    rules::{
        Card, Cards, Deal, Game, Meld, Melds, Phase, Position, Preset, Rules, Seat, Seed, Stock, Suit, below,
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The learner takes one action.
    Act,
    /// Play goes on until so many tricks are over.
    Tricks(usize),
    /// The learner points out each meld that the hand has with this trump.
    FindMelds(Suit),
}

#[derive(Debug, Clone, Copy)]
pub struct Scene {
    pub preset: Preset,
    pub dealer: usize,
    /// By seat from the learner's, and then the kitty or the card turned up. A fixed shuffle deals the rest.
    pub cards: &'static [&'static str],
    /// The actions before the learner takes over, separated by commas.
    pub opening: &'static str,
    /// The tricks that are then played by rule of thumb.
    pub skipped_tricks: usize,
    pub goal: Goal,
}

impl Scene {
    /// The game as the learner, in seat 0, finds it. Tests check that every scene has one.
    pub fn game(&self) -> Option<Game> {
        let rules = Rules::of(self.preset);
        let mut game = Game::new(rules, rules.seating().seat(self.dealer)?, self.deal(&rules)?);
        for action in self.opening.split_terminator(',') {
            game.act(action.parse().ok()?).ok()?;
        }
        while game.hand().position().tricks().len() < self.skipped_tricks {
            game.act(bots::rule_of_thumb(&game.hand().view_on_turn()?)?).ok()?;
        }
        Some(game)
    }

    fn deal(&self, rules: &Rules) -> Option<Deal> {
        let given: Vec<Cards> = self.cards.iter().map(|cards| cards.parse().ok()).collect::<Option<_>>()?;
        let (mut rest, rng) = (
            Vec::from_iter((rules.whole_deck() - given.iter().copied().sum()).iter()),
            &mut Seed::from_number(0).stream(0),
        );
        let mut draw = |count: usize| -> Vec<Card> {
            (0..count).map(|_| rest.swap_remove(below(rng, rest.len()))).collect()
        };
        let hands = rules.seating().by_seat(|seat| {
            let own = given.get(seat.index()).copied().unwrap_or_default();
            own + draw(rules.hand_size() - own.len()).into_iter().collect()
        });
        if !rules.is_two_handed() {
            return Deal::new(hands, rules).ok();
        }
        let stock = [draw(Stock::SIZE - 1), given.get(2)?.iter().collect()].concat();
        Deal::with_stock(hands, Stock(stock.try_into().ok()?), rules).ok()
    }

    /// How many actions the hand has when the learner takes over, unless tricks are skipped.
    fn opening_length(&self) -> usize {
        self.opening.split_terminator(',').count()
    }

    /// The melds that the learner is to find.
    pub fn melds(&self, hand: Cards) -> Vec<Meld> {
        let Goal::FindMelds(trump) = self.goal else { return Vec::new() };
        Melds::of(hand, trump, &Rules::of(self.preset)).list
    }

    /// Whether play has reached the goal. Finding melds takes no play.
    pub fn is_played(&self, position: &Position) -> bool {
        position.ending().is_some()
            || match self.goal {
                Goal::Act => position.actions().len() > self.opening_length(),
                // A learner who wins the last trick still gets to meld.
                Goal::Tricks(count) => {
                    let may_meld = position.phase() == Phase::Declare && position.turn() == Some(Seat::FIRST);
                    position.tricks().len() >= count && !may_meld
                }
                Goal::FindMelds(_) => false,
            }
    }
}
