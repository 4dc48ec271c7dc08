use super::{
    Action, BySeat, ByTeam, Card, Cards, Illegal, Melds, Points, Rules, Seat, Suit, Team, Trick,
    auction::Auction, word_enum,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Bid,
    Trump,
    Give,
    /// The melds are about to be laid, which takes no action.
    Meld,
    Play,
    Done(Ending),
}

word_enum!(
    /// How a hand ended.
    Ending {
        Played = "played",
        ThrownIn = "thrown-in",
        /// Thrown in by itself: meld and every trick together would not reach the bid.
        OutOfReach = "out-of-reach",
        NoMarriage = "no-marriage",
        Timeout = "timeout",
    }
);

impl Phase {
    pub(super) fn expectation(self) -> &'static str {
        match self {
            Phase::Bid => "the auction is on: bid or pass",
            Phase::Trump => "the declarer must name trump now",
            Phase::Give => "cards must be passed now",
            Phase::Meld => "the melds are not laid yet",
            Phase::Play => "a card must be played now",
            Phase::Done(_) => "the hand is over",
        }
    }
}

/// A hand as it stands on the table. It has no field for the cards that anyone holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    rules: Rules,
    dealer: Seat,
    totals: ByTeam<Points>,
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
    pub(super) fn new(rules: Rules, dealer: Seat, totals: ByTeam<Points>) -> Position {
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
            shown: BySeat::default(),
            meld: BySeat::default(),
            tricks: Vec::new(),
            trick: None,
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn dealer(&self) -> Seat {
        self.dealer
    }

    /// The game's totals before this hand.
    pub fn totals(&self) -> ByTeam<Points> {
        self.totals
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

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

    pub fn auction(&self) -> &Auction {
        &self.auction
    }

    /// The declarer and the bid, once the auction is over.
    pub fn contract(&self) -> Option<(Seat, Points)> {
        self.auction.high().filter(|_| self.auction.turn().is_none())
    }

    pub fn trump(&self) -> Option<Suit> {
        self.trump
    }

    /// The passes of cards so far, each with its giver. They hold no cards for the other team.
    pub fn gifts(&self) -> Vec<(Seat, Cards)> {
        let givers = self.contract().into_iter().flat_map(|(declarer, _)| [declarer.partner(), declarer]);
        let gifts = self.actions.iter().filter_map(|action| match action {
            Action::Give(cards) => Some(*cards),
            _ => None,
        });
        givers.zip(gifts).collect()
    }

    pub fn meld_is_laid(&self) -> bool {
        self.trick.is_some()
    }

    /// Each seat's meld as laid; empty before the meld.
    pub fn shown(&self) -> &BySeat<Cards> {
        &self.shown
    }

    pub fn meld(&self) -> BySeat<Points> {
        self.meld
    }

    pub fn team_meld(&self, team: Team) -> Points {
        team.seats().into_iter().map(|seat| self.meld[seat]).sum()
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
        match self.contract() {
            // While the declarer chooses what to give back, the two hands are uneven.
            Some((declarer, _)) if self.gifts().len() == 1 && seat == declarer => {
                dealt + self.rules.pass_cards
            }
            Some((declarer, _)) if self.gifts().len() == 1 && seat == declarer.partner() => {
                dealt - self.rules.pass_cards
            }
            _ => dealt - self.played(seat).len(),
        }
    }

    /// Trick points so far, with the last trick's bonus once it is taken.
    pub fn trick_points(&self) -> ByTeam<Points> {
        let mut points = ByTeam::default();
        for (i, trick) in self.tricks.iter().enumerate() {
            let bonus = if i + 1 == self.rules.hand_size() { self.rules.last_trick } else { 0 };
            if let Some((winner, _)) = trick.winning() {
                points[winner.team()] += trick.points(&self.rules) + bonus;
            }
        }
        points
    }

    pub fn may_throw_in(&self) -> bool {
        self.rules.throw_in && self.awaits_first_lead()
    }

    pub fn awaits_first_lead(&self) -> bool {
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

    /// Whether the seat on turn may act so. Without its `hand`, only what everyone can see is checked.
    pub(super) fn check(&self, action: Action, hand: Option<Cards>) -> Result<(), Illegal> {
        let rules = &self.rules;
        match (self.phase, action) {
            (Phase::Done(_) | Phase::Meld, _) => Err(Illegal::WrongPhase(self.phase)),
            (_, Action::Timeout) => Ok(()),
            (Phase::Bid, Action::Bid(bid)) => self.auction.check(rules, Some(bid)),
            (Phase::Bid, Action::Pass) => self.auction.check(rules, None),
            (Phase::Trump, Action::Trump(suit)) => match hand {
                Some(hand) if !self.trump_choices(hand).contains(&suit) => Err(Illegal::NoMarriage(suit)),
                _ => Ok(()),
            },
            (Phase::Give, Action::Give(cards)) => match hand {
                None if cards.is_empty() => Ok(()),
                _ if cards.len() != rules.pass_cards => Err(Illegal::GiveCount(rules.pass_cards)),
                _ => hand.and_then(|hand| cards.first_beyond(hand)).map(Illegal::NotHeld).map_or(Ok(()), Err),
            },
            (Phase::Play, Action::Play(card)) => {
                hand.zip(self.trick).map_or(Ok(()), |(hand, trick)| trick.check(card, hand, rules))
            }
            (_, Action::ThrowIn) if !rules.throw_in => Err(Illegal::NoThrowIn),
            (Phase::Play, Action::ThrowIn) if self.may_throw_in() => Ok(()),
            (Phase::Play, Action::ThrowIn) => Err(Illegal::TooLateToThrowIn),
            _ => Err(Illegal::WrongPhase(self.phase)),
        }
    }

    /// Carries out an action that passed [`Position::check`].
    pub(super) fn push(&mut self, action: Action) {
        self.actions.push(action);
        match action {
            Action::Bid(bid) => self.call(Some(bid)),
            Action::Pass => self.call(None),
            Action::Trump(suit) => {
                self.trump = Some(suit);
                self.phase = Phase::Meld;
                if self.rules.pass_cards > 0 {
                    (self.phase, self.turn) = (Phase::Give, self.turn.partner());
                }
            }
            Action::Give(_) if self.gifts().len() == 1 => self.turn = self.turn.partner(),
            Action::Give(_) => self.phase = Phase::Meld,
            Action::Play(card) => self.play(card),
            Action::ThrowIn => self.end(Ending::ThrownIn),
            Action::Timeout => self.end(Ending::Timeout),
        }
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
            self.tricks.push(std::mem::replace(trick, Trick::new(winner, trump)));
        }
        self.turn = trick.turn();
        if self.tricks.len() == self.rules.hand_size() {
            self.end(Ending::Played);
        }
    }

    /// Lays the melds that these cards hold, and starts the play.
    pub(super) fn lay_meld(&mut self, cards: &BySeat<Cards>) {
        let (Some(trump), Some((declarer, bid))) = (self.trump, self.contract()) else { return };
        for seat in Seat::ALL {
            let melds = Melds::of(cards[seat], trump, &self.rules);
            (self.shown[seat], self.meld[seat]) = (melds.shown, melds.points);
        }
        (self.phase, self.trick) = (Phase::Play, Some(Trick::new(declarer, trump)));
        let reach = self.rules.counted_meld(self.team_meld(declarer.team())) + self.rules.trick_points();
        if self.rules.throw_in && bid > reach {
            self.end(Ending::OutOfReach);
        }
    }

    pub(super) fn end(&mut self, ending: Ending) {
        self.phase = Phase::Done(ending);
    }

    /// This position without what `viewer` may not know. A spectator is no seat.
    pub fn seen_by(&self, viewer: Option<Seat>) -> Position {
        let mut seen = self.clone();
        if viewer.map(Seat::team) != self.contract().map(|(declarer, _)| declarer.team()) {
            for action in &mut seen.actions {
                if let Action::Give(cards) = action {
                    *cards = Cards::EMPTY;
                }
            }
        }
        seen
    }
}
