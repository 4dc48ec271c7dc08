//! The bots that think: they try each choice on many deals that agree with what they have seen.

mod auction;
mod exchange;
mod manners;
mod play;
mod race;
mod reading;
mod stakes;
mod worlds;

pub use auction::{Prospect, prospects};
pub use exchange::lay_table;

use self::{
    race::{Race, Trial},
    worlds::Worlds,
};
use super::{Effort, easy, sim::Dice};
use crate::rules::{Action, Phase, View, options::Deck};

/// How a level thinks. Work is counted in imagined plays of a card, so that a seed repeats on any machine.
#[derive(Debug, Clone, Copy)]
pub struct Mind {
    /// For a card: with the single deck, and with the double, where work takes longer.
    play_work: [usize; 2],
    /// For a call, the trump or a pass of cards.
    contract_work: usize,
    /// Whether it draws conclusions from the cards that others chose, weighs passes, and minds the game's score.
    shrewd: bool,
}

impl Mind {
    pub const NORMAL: Mind = Mind { play_work: [0; 2], contract_work: 12_000, shrewd: false };
    pub const EXPERT: Mind = Mind { play_work: [600_000, 300_000], contract_work: 200_000, shrewd: true };
    /// A review values a whole hand's cards while the player waits, so it gives each less work.
    const REVIEWER: Mind = Mind { play_work: [200_000; 2], ..Mind::EXPERT };

    fn work(self, view: &View, effort: Effort) -> usize {
        let usual = match view.position().phase() {
            Phase::Play => self.play_work[usize::from(view.rules().deck == Deck::Double)],
            _ => self.contract_work,
        };
        (usual / 100).saturating_mul(effort.percent as usize)
    }

    pub fn decide(self, view: &View, seed: u64, effort: Effort) -> Option<Action> {
        view.next()?;
        if let Some(action) = auction::conventional_call(view) {
            return Some(action);
        }
        let mut work = self.work(view, effort);
        if work == 0 && view.position().phase() == Phase::Play {
            if !view.position().may_throw_in() {
                return play::at_a_glance(view);
            }
            work = self.contract_work;
        }
        let dice = &mut Dice::new(seed);
        let mut trial = self.trial(view, Scope::Sensible, dice)?;
        match trial.choices() {
            [] => easy::decide(view),
            [only] => Some(only.action),
            _ => Some(Race::to_win(&mut *trial, &mut Worlds::new(view, self, dice), work, effort)),
        }
    }

    fn trial<'a>(self, view: &'a View, scope: Scope, dice: &mut Dice) -> Option<Box<dyn Trial + 'a>> {
        Some(match view.position().phase() {
            Phase::Bid | Phase::Trump => Box::new(auction::Bidding::new(view, self, scope, dice)),
            Phase::Give => Box::new(exchange::Exchange::new(view, self, scope, dice)?),
            _ => Box::new(play::Play::new(view, self, scope)?),
        })
    }
}

/// Which actions to try.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// Those that a bot might take.
    Sensible,
    /// Every card and suit, a range of bids, the customary passes of cards, and this legal action.
    Wide(Option<Action>),
}

/// What an action is worth to the seat on turn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Valuation {
    pub action: Action,
    /// The hand's score that the seat's team can expect, less the other team's.
    pub points: f32,
    /// What the expert seeks: mostly the chance to win the game, on the scale of points. Only gaps mean anything.
    pub utility: f32,
    /// The standard error of the gap in `points` to the best action, both tried on the same deals.
    pub error: f32,
    /// The chance that the declarer's team, whichever that is, makes its bid.
    pub made: f32,
}

/// Values the actions of the seat on turn as the expert would, the most points first; none if it is not on turn.
///
/// They are every legal card or suit and the throw-in; or passing and a range of bids; or some customary
/// passes of cards. `also` is among them if it is legal. The expert's own choice may differ from the
/// first, since it plays to win the game and keeps to custom where little is at stake.
pub fn evaluate(view: &View, also: Option<Action>, seed: u64, effort: Effort) -> Vec<Valuation> {
    let (mind, dice) = (Mind::REVIEWER, &mut Dice::new(seed));
    let scope = Scope::Wide(also.filter(|&action| action != Action::Timeout && view.check(action).is_ok()));
    match view.next().and_then(|_| mind.trial(view, scope, dice)) {
        Some(mut trial) => {
            Race::to_measure(&mut *trial, &mut Worlds::new(view, mind, dice), mind.work(view, effort), effort)
        }
        None => Vec::new(),
    }
}
