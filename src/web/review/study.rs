//! An open record: the place that is being looked at, and what the coach has found so far.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    coach::{Moment, Story, Verdict, link::SharedHand},
    rules::{Action, BySeat, ByTeam, Hand, Phase, Points, Record, Seat, Trick},
};

/// The worker's answer about one action.
#[derive(Debug, Clone, Deserialize)]
pub struct Finding {
    pub verdict: Verdict,
    pub reason: Option<String>,
}

/// An action of the record: its hand, and its number there.
pub type Place = (usize, usize);

pub struct Study {
    pub record: Record,
    pub stories: Vec<Story>,
    pub seat: Seat,
    pub hand: usize,
    /// How many of the hand's actions have been taken.
    pub step: usize,
    /// Whether the search for mistakes covers every hand, or just this one.
    pub whole_game: bool,
    pub findings: BTreeMap<Place, Finding>,
}

impl Study {
    /// Takes a legal record, which needs a hand.
    pub fn new(record: Record, totals: ByTeam<Points>, seat: Seat) -> Option<Study> {
        let stories = Some(Story::all(&record, totals)).filter(|stories| !stories.is_empty())?;
        Some(Study { record, stories, seat, hand: 0, step: 0, whole_game: false, findings: BTreeMap::new() })
    }

    pub fn story(&self) -> &Story {
        &self.stories[self.hand]
    }

    pub fn now(&self) -> &Hand {
        self.story().after(self.step)
    }

    pub fn steps(&self) -> usize {
        self.story().actions().len()
    }

    pub fn go(&mut self, (hand, step): Place) {
        self.hand = hand.min(self.stories.len() - 1);
        self.step = step.min(self.steps());
    }

    /// The trick on the table. A finished one stays until the next card.
    pub fn trick(&self) -> Option<&Trick> {
        let position = self.now().position();
        position.trick().filter(|trick| !trick.cards().is_empty()).or(position.tricks().last())
    }

    /// The steps at which something ends: the auction, the meld, each trick.
    pub fn landmarks(&self) -> impl DoubleEndedIterator<Item = usize> {
        let stage = |step| {
            let position = self.story().after(step).position();
            (position.phase() == Phase::Bid, position.meld_is_laid(), position.tricks().len())
        };
        (0..=self.steps())
            .filter(move |&step| step == 0 || step == self.steps() || stage(step) != stage(step - 1))
    }

    /// The seat's actions in one hand.
    pub fn places_in(&self, hand: usize) -> impl Iterator<Item = Place> {
        self.stories[hand].turns(self.seat).map(move |number| (hand, number))
    }

    /// The actions to judge, those of the hand on show first.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let others = (0..self.stories.len()).filter(|&hand| self.whole_game && hand != self.hand);
        std::iter::once(self.hand).chain(others).flat_map(|hand| self.places_in(hand))
    }

    pub fn unjudged(&self) -> impl Iterator<Item = Place> {
        self.places().filter(|place| !self.findings.contains_key(place))
    }

    pub fn moment(&self, (hand, number): Place) -> Moment {
        self.stories[hand].moment(self.seat, number)
    }

    /// The costliest first.
    pub fn mistakes(&self) -> Vec<(Place, Verdict)> {
        let verdicts = self.places().filter_map(|place| Some((place, self.findings.get(&place)?.verdict)));
        let mut mistakes: Vec<_> = verdicts.filter(|(_, verdict)| verdict.is_mistake()).collect();
        mistakes.sort_by(|a, b| b.1.loss.total_cmp(&a.1.loss));
        mistakes
    }

    /// The seat's action that comes next, if one does, and what was found about it.
    pub fn decision(&self) -> Option<(Action, Option<&Finding>)> {
        let place = self.places_in(self.hand).find(|place| place.1 == self.step)?;
        Some((self.story().actions()[self.step], self.findings.get(&place)))
    }

    pub fn shared(&self) -> SharedHand {
        let (totals, hand) = (self.now().position().totals(), self.story().end().record());
        SharedHand { rules: self.record.rules, seat: self.seat, totals, hand }
    }

    /// The game up to this step, turned so that the seat is seat 0.
    pub fn record_so_far(&self) -> Record {
        let mut hands = self.record.hands[..=self.hand].to_vec();
        hands[self.hand].actions.truncate(self.step);
        for hand in &mut hands {
            hand.dealer = Seat::ALL[hand.dealer.places_from(self.seat)];
            hand.deal = BySeat::from_fn(|seat| hand.deal[self.seat.after(seat.index())]);
        }
        Record { rules: self.record.rules, hands }
    }
}
