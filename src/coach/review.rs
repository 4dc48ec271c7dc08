//! Going back over a hand: what each decision cost, judged on what its maker knew.

use serde::{Deserialize, Serialize};

use super::{advice, seed};
use crate::{
    bots::{self, Effort, Valuation},
    rules::{Action, ByTeam, Deal, Hand, Next, Points, Record, Seat, View, options::MadeBid},
};

/// A loss must pass this many standard errors in a first sample of deals, and then in a fresh one. The
/// best of many equal actions always looks a little better than the rest.
const ERRORS_TO_SUSPECT: f32 = 2.0;
const ERRORS_TO_CONFIRM: f32 = 3.0;
/// A loss under this share of a hand's trick points is not worth a word.
const TRIFLE: f32 = 0.01;

/// One hand of a record, before and after each of its actions.
pub struct Story(Vec<Hand>);

/// An action, and all that its seat knew.
pub struct Moment {
    /// The action's number in the hand, from 0.
    pub number: usize,
    pub view: View,
    pub played: Action,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// The action played, unless another is better beyond doubt.
    pub best: Action,
    /// What that would have gained: the team's score for the hand less the other team's, on average.
    pub loss: f32,
    /// The standard error of `loss`.
    pub error: f32,
    /// The chance that the declarers make their bid after the action played.
    pub made: f32,
}

impl Story {
    /// The hands of a record, as far as they are legal, from these totals on.
    pub fn all(record: &Record, mut totals: ByTeam<Points>) -> Vec<Story> {
        let stories = record.hands.iter().map_while(|written| {
            let deal = Deal::new(written.deal, &record.rules).ok()?;
            let mut hand = Hand::new(record.rules, written.dealer, totals, deal);
            let mut steps = vec![hand.clone()];
            steps.extend(
                written.actions.iter().map_while(|&action| hand.act(action).ok().map(|()| hand.clone())),
            );
            let score = hand.position().score().map(|hand| hand.score).unwrap_or_default();
            totals = ByTeam::from_fn(|team| totals[team] + score[team]);
            Some(Story(steps))
        });
        stories.collect()
    }

    /// The hand after so many actions, or after all that there are.
    pub fn after(&self, actions: usize) -> &Hand {
        &self.0[actions.min(self.0.len() - 1)]
    }

    pub fn end(&self) -> &Hand {
        self.after(usize::MAX)
    }

    pub fn actions(&self) -> &[Action] {
        self.end().position().actions()
    }

    /// The number of every action that the seat took, forced ones included.
    pub fn turns(&self, seat: Seat) -> impl Iterator<Item = usize> {
        (0..self.actions().len()).filter(move |&number| {
            self.after(number).position().turn() == Some(seat) && self.actions()[number] != Action::Timeout
        })
    }

    /// One of the seat's [`Story::turns`].
    pub fn moment(&self, seat: Seat, number: usize) -> Moment {
        Moment { number, view: self.after(number).view(seat), played: self.actions()[number] }
    }

    pub fn moments(&self, seat: Seat) -> impl Iterator<Item = Moment> {
        self.turns(seat).map(move |number| self.moment(seat, number))
    }
}

impl Moment {
    /// The trick's number, from 0, if the action is a card.
    pub fn trick(&self) -> Option<usize> {
        matches!(self.played, Action::Play(_)).then(|| self.view.position().tricks().len())
    }

    /// Whether anything else was legal.
    pub fn had_choice(&self) -> bool {
        match self.view.next() {
            Some(Next::Bid { min_bid, .. }) => min_bid.is_some(),
            Some(Next::Trump { suits, .. }) => suits.len() > 1,
            Some(Next::Play { cards, may_throw_in, .. }) => cards.len() > 1 || may_throw_in,
            other => other.is_some(),
        }
    }
}

impl Verdict {
    pub fn percent(&self) -> u8 {
        (100.0 * self.made).round() as u8
    }

    pub fn is_mistake(&self) -> bool {
        self.loss > 0.0
    }
}

/// Judges a legal action of the seat on turn.
pub fn judge(view: &View, played: Action, effort: Effort) -> Option<Verdict> {
    // A forced card is tried only for the graph, which needs no fine comparison.
    let is_forced = view.legal_cards().kinds().count() == 1 && !view.position().may_throw_in();
    let effort = if is_forced { Effort { percent: effort.percent.div_ceil(4), ..effort } } else { effort };
    let first = sample(view, played, seed(view, 1), effort, ERRORS_TO_SUSPECT)?;
    let acquittal = Verdict { best: played, loss: 0.0, error: 0.0, ..first };
    // The expert also minds custom, such as bids that tell its partner things.
    if !first.is_mistake() || advice(view, effort) == Some(played) {
        return Some(acquittal);
    }
    let second = sample(view, played, seed(view, 2), effort, ERRORS_TO_CONFIRM);
    Some(second.filter(Verdict::is_mistake).unwrap_or(acquittal))
}

fn sample(view: &View, played: Action, seed: u64, effort: Effort, errors: f32) -> Option<Verdict> {
    let valuations = bots::evaluate(view, Some(played), seed, effort);
    let own = valuations.iter().find(|valuation| valuation.action == played)?;
    let trifle = TRIFLE * view.rules().trick_points() as f32;
    // Errors are those of the gaps to the first action, so their sum bounds that of any other gap.
    let is_better = |other: &&Valuation| {
        other.points - own.points > (errors * (own.error + other.error)).max(trifle)
            && other.utility > own.utility
            && !only_hurries(view, played, other.action)
    };
    let best = valuations.iter().find(is_better).unwrap_or(own);
    let tenths = |points: f32| (10.0 * points).round() / 10.0;
    Some(Verdict {
        best: best.action,
        loss: tenths(best.points - own.points),
        error: tenths(own.error + best.error),
        made: own.made,
    })
}

/// Where a made bid scores all the points, a low bid loses nothing: its maker may bid again if topped.
fn only_hurries(view: &View, played: Action, other: Action) -> bool {
    let is_higher_bid = matches!((played, other), (Action::Bid(low), Action::Bid(high)) if low < high);
    is_higher_bid && view.rules().made_bid == MadeBid::Points
}
