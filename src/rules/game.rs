use std::cmp::Reverse;

use super::{
    Action, BySide, Deal, Hand, HandRecord, HandScore, IllegalAction, NextHandError, Phase, Points, Record,
    RecordError, RecordErrorKind, Rules, Seat, Side,
};

/// A game from its first deal on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    earlier: Vec<HandRecord>,
    hand: Hand,
    sheet: Vec<HandScore>,
}

impl Game {
    pub fn new(rules: Rules, dealer: Seat, deal: Deal) -> Game {
        Game {
            rules,
            earlier: Vec::new(),
            hand: Hand::new(rules, dealer, rules.seating().by_side(|_| 0), deal),
            sheet: Vec::new(),
        }
    }

    /// Plays a record through, checking everything. A record with no hands is no game yet.
    pub fn replay(record: &Record) -> Result<Option<Game>, RecordError> {
        let mut game: Option<Game> = None;
        for (index, hand) in record.hands.iter().enumerate() {
            let deal =
                Deal::new(hand.deal, &record.rules).map_err(|error| RecordError::in_hand(index, error))?;
            let game = match &mut game {
                None => game.insert(Game::new(record.rules, hand.dealer, deal)),
                Some(game) => {
                    game.deal(deal).map_err(|error| RecordError::in_hand(index, error))?;
                    game
                }
            };
            let (expected, found) = (game.hand.position().dealer(), hand.dealer);
            if found != expected {
                return Err(RecordError::in_hand(index, RecordErrorKind::WrongDealer { expected, found }));
            }
            for (number, &action) in hand.actions.iter().enumerate() {
                game.act(action).map_err(|error| {
                    RecordError::in_action(index, number, RecordErrorKind::IllegalAction { action, error })
                })?;
            }
        }
        Ok(game)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The hand under way, or the last one if it is over.
    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    /// The number of [`Game::hand`], from 0.
    pub fn hand_index(&self) -> usize {
        self.earlier.len()
    }

    /// The scored hands.
    pub fn sheet(&self) -> &[HandScore] {
        &self.sheet
    }

    pub fn totals(&self) -> BySide<Points> {
        HandScore::totals(self.rules.seating(), &self.sheet)
    }

    pub fn winner(&self) -> Option<Side> {
        let (seating, totals) = (self.rules.seating(), self.totals());
        match self.hand.position().forfeited() {
            Some(seat) => {
                seating.other_sides(seating.side_of(seat)).min_by_key(|&side| Reverse(totals[side]))
            }
            None => self.rules.winner(totals, seating.side_of(self.sheet.last()?.declarer)),
        }
    }

    /// Starts the next hand, with the next dealer.
    pub fn deal(&mut self, deal: Deal) -> Result<(), NextHandError> {
        let position = self.hand.position();
        if self.winner().is_some() {
            return Err(NextHandError::GameOver);
        }
        if !matches!(position.phase(), Phase::Done(_)) {
            return Err(NextHandError::HandUnfinished);
        }
        let next = Hand::new(self.rules, position.seating().next(position.dealer()), self.totals(), deal);
        self.earlier.push(std::mem::replace(&mut self.hand, next).record());
        Ok(())
    }

    /// Carries out an action for the seat on turn, and scores the hand if that ends it.
    pub fn act(&mut self, action: Action) -> Result<(), IllegalAction> {
        self.hand.act(action)?;
        self.sheet.extend(self.hand.position().score());
        Ok(())
    }

    pub fn record(&self) -> Record {
        let mut hands = self.earlier.clone();
        hands.push(self.hand.record());
        Record { rules: self.rules, hands }
    }

    /// The record without a hand that is under way, which would give its cards away.
    pub fn finished_record(&self) -> Record {
        let mut record = self.record();
        if self.hand.position().ending().is_none() {
            record.hands.pop();
        }
        record
    }
}
