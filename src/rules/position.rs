use super::{
    Action, BySeat, BySide, Card, Cards, Ending, HandScore, IllegalAction, Melds, Phase, Points, Rules, Seat,
    Seating, Side, Suit, Trick, auction::Auction,
};

/// The public state of a hand. It never contains the cards that anyone holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    rules: Rules,
    dealer: Seat,
    totals: BySide<Points>,
    actions: Vec<Action>,
    phase: Phase,
    turn: Seat,
    auction: Auction,
    trump: Option<Suit>,
    shown: BySeat<Cards>,
    meld: BySeat<Points>,
    tricks: Vec<Trick>,
    trick: Option<Trick>,
}

impl Position {
    pub(crate) fn new(rules: Rules, dealer: Seat, totals: BySide<Points>) -> Position {
        let auction = Auction::new(&rules, dealer);
        Position {
            rules,
            dealer,
            totals,
            actions: Vec::new(),
            phase: Phase::Bid,
            turn: auction.turn().unwrap_or(dealer),
            auction,
            trump: None,
            shown: rules.seating().by_seat(|_| Cards::EMPTY),
            meld: rules.seating().by_seat(|_| 0),
            tricks: Vec::new(),
            trick: None,
        }
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Who sits where, and who plays with whom.
    pub fn seating(&self) -> Seating {
        self.rules.seating()
    }

    /// Who dealt.
    pub fn dealer(&self) -> Seat {
        self.dealer
    }

    /// The game's totals before this hand.
    pub fn totals(&self) -> BySide<Points> {
        self.totals
    }

    /// This hand's actions so far.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The part of the hand that is under way.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// How the hand ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        if let Phase::Done(ending) = self.phase { Some(ending) } else { None }
    }

    /// The seat that must act, while the hand lasts.
    pub fn turn(&self) -> Option<Seat> {
        self.ending().is_none().then_some(self.turn)
    }

    /// The seat that ran out of time.
    pub fn forfeited(&self) -> Option<Seat> {
        (self.ending() == Some(Ending::Timeout)).then_some(self.turn)
    }

    /// The bidding.
    pub fn auction(&self) -> &Auction {
        &self.auction
    }

    /// The declarer and the bid, once the auction is over.
    pub fn contract(&self) -> Option<(Seat, Points)> {
        self.auction.high().filter(|_| self.auction.turn().is_none())
    }

    /// The trump suit, once it is named.
    pub fn trump(&self) -> Option<Suit> {
        self.trump
    }

    /// The passes of cards so far, each with its giver. The other side sees them as empty.
    pub fn passed_cards(&self) -> Vec<(Seat, Cards)> {
        let givers = self
            .contract()
            .into_iter()
            .flat_map(|(declarer, _)| [self.seating().partner(declarer), Some(declarer)])
            .flatten();
        let passes = self.actions.iter().filter_map(|action| match action {
            Action::Give(cards) => Some(*cards),
            _ => None,
        });
        givers.zip(passes).collect()
    }

    /// Whether the melds are on the table.
    pub fn meld_is_laid(&self) -> bool {
        self.trick.is_some()
    }

    /// Each seat's meld as laid; empty before the meld.
    pub fn shown(&self) -> &BySeat<Cards> {
        &self.shown
    }

    /// Each seat's meld points; 0 before the meld.
    pub fn meld(&self) -> BySeat<Points> {
        self.meld
    }

    /// The sum of a side's meld points.
    pub fn side_meld(&self, side: Side) -> Points {
        self.seating().seats_of(side).map(|seat| self.meld[seat]).sum()
    }

    /// The finished tricks.
    pub fn tricks(&self) -> &[Trick] {
        &self.tricks
    }

    /// The trick being played, which may have no card yet; none before the meld.
    pub fn trick(&self) -> Option<&Trick> {
        self.trick.as_ref()
    }

    /// The cards that a seat has played.
    pub fn played(&self, seat: Seat) -> Cards {
        let plays = self.tricks.iter().chain(&self.trick).flat_map(Trick::plays);
        plays.filter(|play| play.0 == seat).map(|play| play.1).collect()
    }

    /// How many cards a seat holds.
    pub fn cards_left(&self, seat: Seat) -> usize {
        let dealt = self.rules.hand_size();
        match self.passed_cards()[..] {
            // While the declarer chooses what to give back, the two hands are uneven.
            [(giver, _)] if seat == giver => dealt - self.rules.pass_cards,
            [(giver, _)] if self.seating().are_allies(seat, giver) => dealt + self.rules.pass_cards,
            _ => dealt - self.played(seat).len(),
        }
    }

    /// Trick points so far, with the last trick's bonus once it is taken.
    pub fn trick_points(&self) -> BySide<Points> {
        let mut points = self.seating().by_side(|_| 0);
        for (i, trick) in self.tricks.iter().enumerate() {
            let bonus = if i + 1 == self.rules.hand_size() { self.rules.last_trick } else { 0 };
            if let Some((winner, _)) = trick.winning() {
                points[self.seating().side_of(winner)] += trick.points(&self.rules) + bonus;
            }
        }
        points
    }

    /// The score of a hand that is over. A hand lost on time has none.
    pub fn score(&self) -> Option<HandScore> {
        let (ending, (declarer, bid)) = self.ending().zip(self.contract())?;
        let (rules, seating, tricks) = (self.rules(), self.seating(), self.trick_points());
        let mut score = match ending {
            Ending::Timeout => return None,
            Ending::Played => seating.by_side(|side| rules.side_points(self.side_meld(side), tricks[side])),
            _ => seating.by_side(|side| rules.counted_meld(self.side_meld(side))),
        };
        let declarers = seating.side_of(declarer);
        let points = if ending == Ending::Played { score[declarers] } else { 0 };
        score[declarers] = rules.declarer_score(bid, points);
        Some(HandScore { declarer, bid, trump: self.trump(), meld: self.meld(), tricks, score, ending })
    }

    /// The trick points that the declarer's side has yet to take, once the meld is laid.
    pub fn still_needed(&self) -> Option<Points> {
        let (declarer, bid) = self.contract().filter(|_| self.meld_is_laid())?;
        let side = self.seating().side_of(declarer);
        Some((self.rules().tricks_needed(bid, self.side_meld(side)) - self.trick_points()[side]).max(0))
    }

    pub(crate) fn may_throw_in(&self) -> bool {
        self.rules.throw_in && self.awaits_first_lead()
    }

    pub(crate) fn awaits_first_lead(&self) -> bool {
        self.phase == Phase::Play
            && self.tricks.is_empty()
            && self.trick.is_some_and(|trick| trick.cards().is_empty())
    }

    /// The suits that the holder of `hand` may name as trump.
    pub fn trump_choices(&self, hand: Cards) -> Vec<Suit> {
        Suit::ALL
            .into_iter()
            .filter(|&suit| !self.rules.trump_needs_marriage || hand.has_marriage(suit))
            .collect()
    }

    /// Checks an action of the seat on turn. Without its `hand`, only what everyone can see is checked.
    pub(super) fn check(&self, action: Action, hand: Option<Cards>) -> Result<(), IllegalAction> {
        let rules = &self.rules;
        match (self.phase, action) {
            (Phase::Done(_) | Phase::Meld, _) => Err(IllegalAction::WrongPhase(self.phase)),
            (_, Action::Timeout) => Ok(()),
            (Phase::Bid, Action::Bid(bid)) => self.auction.check(rules, Some(bid)),
            (Phase::Bid, Action::Pass) => self.auction.check(rules, None),
            (Phase::Trump, Action::Trump(suit)) => match hand {
                Some(hand) if !self.trump_choices(hand).contains(&suit) => {
                    Err(IllegalAction::NoMarriage(suit))
                }
                _ => Ok(()),
            },
            (Phase::Give, Action::Give(cards)) => match hand {
                None if cards.is_empty() => Ok(()),
                _ if cards.len() != rules.pass_cards => Err(IllegalAction::GiveCount(rules.pass_cards)),
                _ => hand
                    .and_then(|hand| cards.first_beyond(hand))
                    .map(IllegalAction::NotHeld)
                    .map_or(Ok(()), Err),
            },
            (Phase::Play, Action::Play(card)) => {
                hand.zip(self.trick).map_or(Ok(()), |(hand, trick)| trick.check(card, hand, rules))
            }
            (_, Action::ThrowIn) if !rules.throw_in => Err(IllegalAction::NoThrowIn),
            (Phase::Play, Action::ThrowIn) if self.may_throw_in() => Ok(()),
            (Phase::Play, Action::ThrowIn) => Err(IllegalAction::TooLateToThrowIn),
            _ => Err(IllegalAction::WrongPhase(self.phase)),
        }
    }

    /// Carries out an action that passed [`Position::check`].
    pub(super) fn push(&mut self, action: Action) {
        self.actions.push(action);
        let partner = self.seating().partner(self.turn);
        match action {
            Action::Bid(bid) => self.call(Some(bid)),
            Action::Pass => self.call(None),
            Action::Trump(suit) => {
                self.trump = Some(suit);
                self.phase = Phase::Meld;
                if let Some(partner) = partner.filter(|_| self.rules.pass_cards > 0) {
                    (self.phase, self.turn) = (Phase::Give, partner);
                }
            }
            Action::Give(_) if self.passed_cards().len() == 1 => self.turn = partner.unwrap_or(self.turn),
            Action::Give(_) => self.phase = Phase::Meld,
            Action::Play(card) => self.play(card),
            Action::ThrowIn => self.end(Ending::ThrownIn),
            Action::Timeout => self.end(Ending::Timeout),
        }
    }

    /// Applies an action as an onlooker sees it. `shown` is laid when the meld is due.
    pub(crate) fn observe(&mut self, action: Action, shown: &BySeat<Cards>) -> Result<(), IllegalAction> {
        self.check(action, None)?;
        self.push(action);
        if self.phase == Phase::Meld {
            self.lay_meld(shown);
        }
        Ok(())
    }

    fn call(&mut self, bid: Option<Points>) {
        self.auction.push(&self.rules, self.turn, bid);
        if let Some(next) = self.auction.turn() {
            self.turn = next;
        } else if let Some((declarer, _)) = self.auction.high() {
            (self.phase, self.turn) = (Phase::Trump, declarer);
        }
    }

    fn play(&mut self, card: Card) {
        let (Some(trick), Some(trump)) = (&mut self.trick, self.trump) else { return };
        trick.push(card);
        if let Some((winner, _)) = trick.winning().filter(|_| trick.is_complete()) {
            self.tricks.push(std::mem::replace(trick, Trick::new(self.rules.seating(), winner, trump)));
        }
        self.turn = trick.turn();
        if self.tricks.len() == self.rules.hand_size() {
            self.end(Ending::Played);
        }
    }

    /// Lays the melds that these cards hold, and starts the play.
    pub(super) fn lay_meld(&mut self, cards: &BySeat<Cards>) {
        let (Some(trump), Some((declarer, bid))) = (self.trump, self.contract()) else { return };
        for seat in self.seating().seats() {
            let melds = Melds::of(cards[seat], trump, &self.rules);
            (self.shown[seat], self.meld[seat]) = (melds.shown, melds.points);
        }
        (self.phase, self.trick) = (Phase::Play, Some(Trick::new(self.rules.seating(), declarer, trump)));
        let reach = self.rules.counted_meld(self.side_meld(self.seating().side_of(declarer)))
            + self.rules.trick_points();
        if self.rules.throw_in && bid > reach {
            self.end(Ending::OutOfReach);
        }
    }

    pub(crate) fn end(&mut self, ending: Ending) {
        self.phase = Phase::Done(ending);
    }

    /// This position without the passed cards that `viewer` may not see. `None` is a spectator.
    pub fn seen_by(&self, viewer: Option<Seat>) -> Position {
        let mut seen = self.clone();
        if !viewer
            .zip(self.contract())
            .is_some_and(|(viewer, (declarer, _))| self.seating().are_allies(viewer, declarer))
        {
            for action in &mut seen.actions {
                if let Action::Give(cards) = action {
                    *cards = Cards::EMPTY;
                }
            }
        }
        seen
    }
}
