//! An open record: the step that is being looked at, and what the coach has found so far.

use crate::{
    coach::{Decision, HandReplay, OpenPlay, Verdict},
    formats::link::SharedHand,
    i18n::{Formatter, Messages, Tens, t},
    protocol::api::Participant,
    puzzles::PuzzleHand,
    rules::{Hand, Phase, Points, Record, Seat, Standing},
    ui::{
        layout::compass,
        players::name_of,
        review::{AnalysisState, DecisionView, Improvement, Progress, StepView},
    },
};

/// An action of the record: its hand, and its number there.
pub type Place = (usize, usize);

pub struct ReviewSession {
    pub record: Record,
    replays: Vec<HandReplay>,
    pub seat: Seat,
    pub hand: usize,
    /// How many of the hand's actions have been taken.
    pub step: usize,
    /// Whether the search for mistakes covers every hand, or just this one.
    pub covers_whole_game: bool,
    pub findings: Vec<Finding>,
    /// By hand and seat, the play with all cards open.
    pub solved: Vec<((usize, Seat), Vec<OpenPlay>)>,
    /// By seat. Empty unless the game was played online.
    pub players: Vec<Participant>,
}

pub struct Finding {
    pub place: Place,
    pub verdict: Verdict,
    /// Why the better action is better.
    pub reason: Option<String>,
}

impl ReviewSession {
    /// Takes a legal record. None if it has no hand.
    pub fn new(record: Record, standing: Standing, seat: Seat) -> Option<ReviewSession> {
        let replays = Some(HandReplay::all(&record, standing)).filter(|replays| !replays.is_empty())?;
        Some(ReviewSession {
            record,
            replays,
            seat,
            hand: 0,
            step: 0,
            covers_whole_game: false,
            findings: Vec::new(),
            solved: Vec::new(),
            players: Vec::new(),
        })
    }

    fn replay(&self) -> &HandReplay {
        &self.replays[self.hand]
    }

    fn current(&self) -> &Hand {
        self.replay().after(self.step)
    }

    fn last_step(&self) -> usize {
        self.replay().actions().len()
    }

    /// Goes as near to the place as the record reaches.
    pub fn go(&mut self, (hand, step): Place) {
        self.hand = hand.min(self.replays.len() - 1);
        self.step = step.min(self.last_step());
    }

    /// The steps at which something ends: the auction, the meld, each trick.
    pub fn boundaries(&self) -> impl DoubleEndedIterator<Item = usize> {
        let stage = |step| {
            let position = self.replay().after(step).position();
            (position.phase() == Phase::Bid, position.meld_is_laid(), position.tricks().len())
        };
        (0..=self.last_step())
            .filter(move |&step| step == 0 || step == self.last_step() || stage(step) != stage(step - 1))
    }

    /// The seat's actions in one hand.
    fn places_in(&self, hand: usize) -> impl Iterator<Item = Place> {
        self.replays[hand].turns(self.seat).map(move |number| (hand, number))
    }

    /// The actions to judge, those of the hand on show first.
    fn places(&self) -> impl Iterator<Item = Place> {
        let others = (0..self.replays.len()).filter(|&hand| self.covers_whole_game && hand != self.hand);
        std::iter::once(self.hand).chain(others).flat_map(|hand| self.places_in(hand))
    }

    fn finding(&self, place: Place) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.place == place)
    }

    pub fn unjudged(&self) -> impl Iterator<Item = Place> {
        self.places().filter(|place| self.finding(*place).is_none())
    }

    pub fn decision(&self, (hand, number): Place) -> Decision {
        self.replays[hand].decision(self.seat, number)
    }

    /// None until the hand on show is solved for the seat.
    pub fn open_plays(&self) -> Option<&[OpenPlay]> {
        self.solved.iter().find(|(key, _)| *key == (self.hand, self.seat)).map(|(_, plays)| &plays[..])
    }

    /// A record of the hand on show.
    pub fn hand_alone(&self) -> Record {
        Record { rules: self.record.rules, hands: vec![self.replay().end().record()] }
    }

    /// The hand as it stood at one of the seat's decisions.
    pub fn before(&self, (hand, number): Place) -> PuzzleHand {
        PuzzleHand::new(self.record.rules, &self.replays[hand].after(number).record(), self.seat)
    }

    pub fn shared_hand(&self) -> SharedHand {
        let (standing, hand) = (self.current().position().standing(), self.replay().end().record());
        SharedHand { rules: self.record.rules, seat: self.seat, standing, hand }
    }

    /// The game up to this step, turned so that the seat under review is the first.
    pub fn record_so_far(&self) -> Record {
        let mut hands: Vec<_> =
            self.record.hands[..=self.hand].iter().map(|hand| hand.turned_to(self.seat)).collect();
        hands[self.hand].actions.truncate(self.step);
        Record { rules: self.record.rules, hands }
    }

    fn decision_view(&self, place: Place) -> DecisionView {
        let (decision, finding) = (self.decision(place), self.finding(place));
        DecisionView {
            hand_number: place.0,
            step: place.1,
            played: decision.played,
            had_choice: decision.had_choice(),
            trick: decision.trick(),
            chance: finding.map(|finding| finding.verdict.percent()),
            better: finding.filter(|finding| finding.verdict.is_mistake()).map(
                |Finding { verdict, reason, .. }| Improvement {
                    action: verdict.best,
                    gain: verdict.loss.round() as Points,
                    reason: reason.clone(),
                },
            ),
        }
    }

    pub fn view<'a>(&'a self, messages: &'a Messages, tens: Tens, state: AnalysisState) -> StepView<'a> {
        let (rules, position) = (&self.record.rules, self.current().position());
        // Where the record has no name, a player goes by where they sit.
        let name = |seat: Seat| match self.players.get(seat.index()) {
            Some(player) => name_of(messages, player),
            None if rules.is_two_handed() && seat != self.seat => t!(messages, "review.opponent"),
            None => t!(messages, "review.player", form = compass(rules.seating(), self.seat, seat)),
        };
        let verdicts = self.places().filter_map(|place| Some((place, self.finding(place)?.verdict)));
        let mut mistakes: Vec<_> = verdicts.filter(|(_, verdict)| verdict.is_mistake()).collect();
        mistakes.sort_by_cached_key(|(_, verdict)| u64::MAX - (verdict.loss * 100.0) as u64);
        // Solving the hand with open cards is the last step.
        let (total, left) =
            (self.places().count() + 1, self.unjudged().count() + usize::from(self.open_plays().is_none()));
        let decisions = || self.places_in(self.hand).map(|place| self.decision_view(place));
        StepView {
            formatter: Formatter::new(messages, rules, tens, Some(self.seat), name),
            has_names: !self.players.is_empty(),
            hand_number: self.hand,
            void_hands: self
                .replays
                .iter()
                .map(|hand| hand.end().position().misdeal_caller().is_some())
                .collect(),
            step: self.step,
            last_step: self.last_step(),
            hand: self.current(),
            before: self.replay().after(self.step.saturating_sub(1)).position(),
            end: self.replay().end().position(),
            trick: position.trick().filter(|trick| !trick.cards().is_empty()).or(position.tricks().last()),
            decision: decisions().find(|decision| decision.step == self.step),
            plays: decisions().filter(|decision| decision.trick.is_some()).collect(),
            mistakes: mistakes.into_iter().map(|(place, _)| self.decision_view(place)).collect(),
            open_plays: self.open_plays().unwrap_or_default(),
            covers_whole_game: self.covers_whole_game,
            progress: (left > 0).then_some(Progress { done: total - left, total, state }),
            link: None,
        }
    }
}
