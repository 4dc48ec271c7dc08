//! What one seat knows, and its JSON form.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{
    Action, BySeat, ByTeam, Card, Cards, Illegal, Melds, Phase, Points, Position, Rules, Seat, Suit,
};

/// All that a player or a bot ever gets: the table, and one seat's own cards.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct View {
    position: Position,
    seat: Seat,
    hand: Cards,
}

/// The decision that is due, and its choices.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "phase", rename_all = "lowercase")]
pub enum Next {
    Bid { seat: Seat, min_bid: Option<Points>, may_pass: bool },
    Trump { seat: Seat, suits: Vec<Suit> },
    Give { seat: Seat },
    Play { seat: Seat, cards: Vec<Card>, may_throw_in: bool },
}

impl View {
    pub(super) fn of(position: Position, seat: Seat, hand: Cards) -> View {
        View { position, seat, hand }
    }

    /// Joins a position and a hand that came from outside, if they can belong together.
    pub fn new(position: &Position, seat: Seat, hand: Cards) -> Result<View, String> {
        let view = View::of(position.seen_by(Some(seat)), seat, hand);
        let due = position.cards_left(seat);
        if hand.len() != due {
            return Err(format!(
                "the hand has {} cards, but seat {seat} holds {due} at this point",
                hand.len()
            ));
        }
        let others = (1..4).map(|places| seat.after(places));
        let seen = others.fold(hand + position.played(seat), |all, other| {
            all + position.played(other).union(position.shown()[other])
        });
        position.rules().check_in_deck(seen)?;
        if let Some(trump) = position.trump().filter(|_| position.meld_is_laid()) {
            let meld = Melds::of(hand + position.played(seat), trump, position.rules()).shown;
            if meld != position.shown()[seat] {
                return Err(format!("seat {seat} must have shown \"{meld}\""));
            }
        }
        if position.phase() == Phase::Trump && view.is_on_turn() && position.trump_choices(hand).is_empty() {
            return Err("the hand is over: the declarer has no marriage".into());
        }
        Ok(view)
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn rules(&self) -> &Rules {
        self.position.rules()
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The cards held now.
    pub fn hand(&self) -> Cards {
        self.hand
    }

    pub fn is_on_turn(&self) -> bool {
        self.position.turn() == Some(self.seat)
    }

    /// The cards that the other three hold between them.
    pub fn unseen(&self) -> Cards {
        let rest = self.rules().whole_deck() - self.hand;
        Seat::ALL.into_iter().fold(rest, |rest, seat| rest - self.position.played(seat))
    }

    /// The cards that this seat may play now; none when it is not to play.
    pub fn legal_cards(&self) -> Cards {
        match self.position.trick() {
            Some(trick) if self.is_on_turn() => trick.legal(self.hand, self.rules()),
            _ => Cards::EMPTY,
        }
    }

    /// Whether the action is legal for this seat, taking it to be on turn.
    pub fn check(&self, action: Action) -> Result<(), Illegal> {
        self.position.check(action, Some(self.hand))
    }

    /// This seat's decision, if it is on turn.
    pub fn next(&self) -> Option<Next> {
        let (position, seat) = (&self.position, self.seat);
        let (auction, rules) = (position.auction(), position.rules());
        Some(match position.phase() {
            _ if !self.is_on_turn() => return None,
            Phase::Bid => {
                Next::Bid { seat, min_bid: auction.min_bid(rules), may_pass: auction.may_pass(rules) }
            }
            Phase::Trump => Next::Trump { seat, suits: position.trump_choices(self.hand) },
            Phase::Give => Next::Give { seat },
            Phase::Play => Next::Play {
                seat,
                cards: self.legal_cards().kinds().collect(),
                may_throw_in: position.may_throw_in(),
            },
            Phase::Meld | Phase::Done(_) => return None,
        })
    }
}

/// Far beyond any game, and small enough that sums cannot overflow.
const MAX_TOTAL: Points = 100_000_000;

/// The JSON of a view; without `seat` and `hand`, of a position.
#[derive(Serialize, Deserialize)]
struct Written {
    rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<Seat>,
    dealer: Seat,
    totals: ByTeam<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hand: Option<Cards>,
    actions: Vec<Action>,
    #[serde(default)]
    shown: Vec<Cards>,
}

impl Written {
    fn of(position: &Position, seat: Option<Seat>, hand: Option<Cards>) -> Written {
        let (rules, dealer, totals) = (*position.rules(), position.dealer(), position.totals());
        Written {
            rules,
            seat,
            dealer,
            totals,
            hand,
            actions: position.actions().to_vec(),
            shown: position.shown().0.to_vec(),
        }
    }

    fn position(&self) -> Result<Position, String> {
        if self.totals.0.iter().any(|total| !(-MAX_TOTAL..=MAX_TOTAL).contains(total)) {
            return Err(format!("a total is beyond {MAX_TOTAL}"));
        }
        let shown = match self.shown[..] {
            [] => BySeat::default(),
            [a, b, c, d] => BySeat([a, b, c, d]),
            _ => return Err("\"shown\" must be a list of four strings of cards".into()),
        };
        self.rules.check_in_deck(shown.0.into_iter().fold(Cards::EMPTY, |all, meld| all + meld))?;
        let mut position = Position::new(self.rules, self.dealer, self.totals);
        for (number, &action) in self.actions.iter().enumerate() {
            position.check(action, None).map_err(|why| format!("action {number} ({action}): {why}"))?;
            position.push(action);
            if position.phase() == Phase::Meld {
                position.lay_meld(&shown);
            }
        }
        Ok(position)
    }
}

impl Position {
    /// The position after these actions, checked as one read from JSON is. For the worker, which has no JSON reader.
    pub fn after(
        rules: Rules,
        dealer: Seat,
        totals: ByTeam<Points>,
        actions: Vec<Action>,
        shown: Vec<Cards>,
    ) -> Result<Position, String> {
        Written { rules, seat: None, dealer, totals, hand: None, actions, shown }.position()
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Written::of(self, None, None).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
        Written::deserialize(deserializer)?.position().map_err(de::Error::custom)
    }
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Written::of(&self.position, Some(self.seat), Some(self.hand)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for View {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<View, D::Error> {
        let written = Written::deserialize(deserializer)?;
        let seat = written.seat.ok_or_else(|| de::Error::missing_field("seat"))?;
        let hand = written.hand.ok_or_else(|| de::Error::missing_field("hand"))?;
        written.position().and_then(|position| View::new(&position, seat, hand)).map_err(de::Error::custom)
    }
}
