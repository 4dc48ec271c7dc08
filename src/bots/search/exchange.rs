//! Passing cards: the customary passes are tried against each other.

use super::{
    Mind, Scope,
    race::{Choice, Trial},
    stakes::{Course, Outcome, Stakes},
};
use crate::{
    bots::{
        easy,
        holding::Holding,
        passing::{self, Way},
        policy::Policy,
        sim::{Dice, Hands, Laws, Watched},
    },
    rules::{Action, Points, View},
};

const MOST_PASSES: usize = 14;

fn pass(hands: &mut Hands, giver: usize, gift: &Holding) {
    for kind in gift.iter() {
        hands[giver].remove(kind);
        hands[(giver + 2) % 4].add(kind);
    }
}

fn pass_by_custom(hands: &mut Hands, giver: usize, way: Way, laws: &Laws) {
    let gift = passing::choose(&hands[giver], way, laws.trump, &laws.rules);
    pass(hands, giver, &gift);
}

fn show_meld(hands: Hands, declarer: usize, laws: &Laws) -> Watched {
    Watched::new(hands, declarer, hands.map(|hand| hand.shown(laws.trump)), laws)
}

/// The table at the first lead, after the customary passes.
pub fn lay_table(mut hands: Hands, declarer: usize, laws: &Laws) -> Watched {
    pass_by_custom(&mut hands, (declarer + 2) % 4, Way::ToDeclarer, laws);
    pass_by_custom(&mut hands, declarer, Way::Back, laws);
    show_meld(hands, declarer, laws)
}

/// Counts the meld and plays the hand, from the first lead.
pub fn play_from(table: Watched, laws: &Laws, work: &mut usize) -> Course {
    let meld = table.playout.hands.map(|hand| hand.meld(laws.trump, &laws.rules));
    *work += table.playout.plays_left() + 6 * laws.rules.pass_cards;
    Course {
        declarers: table.declarer % 2,
        meld: [meld[0] + meld[2], meld[1] + meld[3]],
        tricks: Some(Policy::for_rules(&laws.rules).play_out(table, laws)),
    }
}

pub struct Exchange {
    laws: Laws,
    stakes: Stakes,
    seat: usize,
    declarer: usize,
    bid: Points,
    choices: Vec<Choice>,
    gifts: Vec<Holding>,
    hands: Hands,
}

impl Exchange {
    pub(super) fn new(view: &View, mind: Mind, scope: Scope, dice: &mut Dice) -> Option<Exchange> {
        let (rules, hand, way) = (view.rules(), Holding::of(view.hand()), easy::way(view));
        let (trump, (declarer, bid)) = (view.position().trump()? as usize, view.position().contract()?);
        let mut gifts = vec![passing::choose(&hand, way, trump, rules)];
        if let Scope::Wide(Some(Action::Give(cards))) = scope {
            gifts.push(Holding::of(cards));
        }
        for _ in 0..if mind.shrewd { 4 * MOST_PASSES } else { 0 } {
            let gift = passing::vary(&hand, way, trump, rules, &mut || dice.below(passing::LEEWAY) as Points);
            if gifts.len() < MOST_PASSES && !gifts.contains(&gift) {
                gifts.push(gift);
            }
        }
        let choice = |gift: &Holding| Choice {
            action: Action::Give(gift.cards()),
            favour: if *gift == gifts[0] { 2.0 } else { 0.0 },
        };
        Some(Exchange {
            laws: Laws::new(rules, trump),
            stakes: Stakes::new(view, mind),
            seat: view.seat().index(),
            declarer: declarer.index(),
            bid,
            choices: gifts.iter().map(choice).collect(),
            gifts,
            hands: Hands::default(),
        })
    }
}

impl Trial for Exchange {
    fn choices(&self) -> &[Choice] {
        &self.choices
    }

    fn deal(&mut self, hands: &Hands) {
        self.hands = *hands;
    }

    fn attempt(&mut self, choice: usize, work: &mut usize) -> Outcome {
        let (mut hands, laws) = (self.hands, &self.laws);
        pass(&mut hands, self.seat, &self.gifts[choice]);
        if self.seat != self.declarer {
            pass_by_custom(&mut hands, self.declarer, Way::Back, laws);
        }
        let course = play_from(show_meld(hands, self.declarer, laws), laws, work);
        self.stakes.judge(self.bid, course.unless_hopeless(self.bid, &laws.rules))
    }
}
