use super::{
    Action, ByTeam, Deal, Hand, HandRecord, HandScore, Illegal, Phase, Points, Record, RecordError, Rules,
    Seat, Team,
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
            hand: Hand::new(rules, dealer, ByTeam::default(), deal),
            sheet: Vec::new(),
        }
    }

    /// Plays a record through, checking everything. A record with no hands is no game yet.
    pub fn replay(record: &Record) -> Result<Option<Game>, RecordError> {
        let mut game: Option<Game> = None;
        for (index, hand) in record.hands.iter().enumerate() {
            let bad_hand = |message: String| RecordError::in_hand(index, message);
            let deal = Deal::new(hand.deal, &record.rules).map_err(bad_hand)?;
            let game = match &mut game {
                None => game.insert(Game::new(record.rules, hand.dealer, deal)),
                Some(game) => {
                    game.deal(deal).map_err(|why| bad_hand(why.into()))?;
                    game
                }
            };
            let due = game.hand.position().dealer();
            if hand.dealer != due {
                return Err(bad_hand(format!("seat {due} deals this hand, not seat {}", hand.dealer)));
            }
            for (number, &action) in hand.actions.iter().enumerate() {
                game.act(action)
                    .map_err(|why| RecordError::in_action(index, number, format!("{action}: {why}")))?;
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

    pub fn totals(&self) -> ByTeam<Points> {
        HandScore::totals(&self.sheet)
    }

    pub fn winner(&self) -> Option<Team> {
        match self.hand.position().forfeited() {
            Some(seat) => Some(seat.team().other()),
            None => self.rules.winner(self.totals(), self.sheet.last()?.declarer.team()),
        }
    }

    /// Starts the next hand, with the next dealer.
    pub fn deal(&mut self, deal: Deal) -> Result<(), &'static str> {
        let position = self.hand.position();
        if self.winner().is_some() {
            return Err("the game is already over");
        }
        if !matches!(position.phase(), Phase::Done(_)) {
            return Err("the hand before is not finished");
        }
        let next = Hand::new(self.rules, position.dealer().next(), self.totals(), deal);
        self.earlier.push(std::mem::replace(&mut self.hand, next).record());
        Ok(())
    }

    /// Carries out an action for the seat on turn, and scores the hand if that ends it.
    pub fn act(&mut self, action: Action) -> Result<(), Illegal> {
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
    pub fn open_record(&self) -> Record {
        let mut record = self.record();
        if self.hand.position().ending().is_none() {
            record.hands.pop();
        }
        record
    }
}
