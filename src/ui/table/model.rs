//! What the table is drawn from.

use super::guide::GuideView;
use crate::{
    i18n::Formatter,
    protocol::{
        api::DailyStanding,
        socket::{DealVerdict, EventPlace, RoomView},
    },
    rules::{Action, BySeat, BySide, Cards, HandScore, Points, Position, Seat, Side, Suit, Trick, View},
    settings::Settings,
    table::{Countdown, Millis, OnTimeout, Snapshot, Stage},
    ui::{
        build::IS_FULL,
        chat::ChatButton,
        command::{Command, HeldCard},
    },
};

pub struct TableView<'a> {
    pub formatter: Formatter<'a>,
    pub snapshot: &'a Snapshot,
    /// The snapshot's stage, except that it is still the play while the last trick is on show.
    pub stage: Stage,
    /// A trick that is over and still on show.
    pub finished_trick: Option<&'a Trick>,
    pub countdown: Option<Countdown>,
    /// Whether the countdown is low enough for a warning.
    pub is_urgent: bool,
    /// The player's view, when the table waits for them.
    pub decision: Option<View>,
    pub draft: &'a Draft,
    pub bidding: BidAids,
    /// The trump whose meld is lit in the hand.
    pub lit_suit: Option<Suit>,
    /// Some while the meld lies on the felt.
    pub melds: Option<LaidMelds>,
    pub settings: &'a Settings,
    pub is_claiming: bool,
    /// Whether the player has chosen to make no meld, and waits to draw.
    pub has_declined: bool,
    pub is_coach_thinking: bool,
    pub single_hand: Option<SingleHand>,
    pub guide: Option<GuideView>,
    pub session: SessionView<'a>,
    pub allows_review: bool,
}

pub struct BidAids {
    /// The meld that each seat's bid has shown.
    pub meld_shown: BySeat<Option<Points>>,
    /// Where the bid picker starts, if that is legal.
    pub suggested: Points,
    /// A higher bid is likely to fail, or gains nothing, so its button is not highlighted.
    pub sound_up_to: Points,
    /// The bids that would now show meld, each with that meld.
    pub meld_bids: Vec<(Points, Points)>,
    /// The one of those that fits the player's hand.
    pub own_meld_bid: Option<Points>,
}

#[derive(Clone, Copy)]
pub struct LaidMelds {
    /// How many players have laid theirs, from the declarer on.
    pub count: usize,
    /// The one that a small screen shows.
    pub shown: Seat,
}

/// What the player has begun to do about the decision on the screen.
#[derive(Debug, Default)]
pub struct Draft {
    pub bid: Option<Points>,
    /// The card that a first tap lifted.
    pub lifted: Option<HeldCard>,
    /// The cards to pass or bury.
    pub marked: Vec<HeldCard>,
    /// Why the card that they tried cannot be used.
    pub error: Option<String>,
    /// The coach's action, and the sentence that gives it with its reason.
    pub hint: Option<(Action, String)>,
}

impl Draft {
    pub fn marked_cards(&self) -> Cards {
        self.marked.iter().map(|held| held.card).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum SingleHand {
    Lesson,
    Exercise,
    /// With the expert's score, once the coach has it, and the days played in a row.
    Daily {
        expert: Option<BySide<Points>>,
        streak: usize,
        /// Among today's players, once a server has said.
        standing: Option<DailyStanding>,
    },
}

/// What the table shows beside the game itself.
pub struct SessionView<'a> {
    pub halt: Option<Halt>,
    pub is_reconnecting: bool,
    /// Whether the player's move is on its way to the server.
    pub is_sending: bool,
    pub on_timeout: OnTimeout,
    /// Whether hints, odds and undo are offered.
    pub allows_help: bool,
    pub can_undo: bool,
    pub is_practice: bool,
    pub shared: Option<SharedTable<'a>>,
}

/// The part of a table that other people bring.
pub struct SharedTable<'a> {
    pub room: &'a RoomView,
    /// How long ago the room arrived.
    pub room_age: Millis,
    pub chat: ChatButton,
    /// What players have just said, the latest first.
    pub speech: Vec<(Seat, String)>,
    /// Who has just come or gone.
    pub event: Option<String>,
    /// The player's rating before this game, if it counts for them.
    pub rating_before: Option<i64>,
    /// The check of the deal whose score is on show.
    pub deal_verdict: Option<DealVerdict>,
}

/// The game does not go on in this tab until the player says so.
pub struct Halt {
    /// Otherwise it is paused.
    pub is_in_other_tab: bool,
    pub resume: Command,
}

impl TableView<'_> {
    pub fn position(&self) -> &Position {
        &self.snapshot.position
    }

    /// Always None in the solo build, which so leaves out the code that draws it.
    #[inline(always)]
    pub fn shared(&self) -> Option<&SharedTable<'_>> {
        self.session.shared.as_ref().filter(|_| IS_FULL)
    }

    /// Likewise.
    #[inline(always)]
    pub fn guide(&self) -> Option<&GuideView> {
        self.guide.as_ref().filter(|_| IS_FULL)
    }

    pub fn own_cards(&self) -> Cards {
        self.snapshot.own.map_or(Cards::EMPTY, |own| own.cards)
    }

    /// Whether the deal may still be on its way to the players.
    pub fn is_dealing(&self) -> bool {
        self.snapshot.stage == Stage::Bid || self.position().actions().is_empty()
    }

    /// The number of the trick on show, from 0.
    pub fn trick_number(&self) -> usize {
        self.position().tricks().len() - usize::from(self.finished_trick.is_some())
    }

    /// The side that wins the finished trick on show, and the points that it adds to that side's.
    pub fn trick_taken(&self) -> Option<(Side, Points)> {
        let (trick, rules) = (self.finished_trick?, self.position().rules());
        let bonus = if self.position().tricks().len() == rules.trick_count() { rules.last_trick } else { 0 };
        Some((self.formatter.seating.side_of(trick.winning()?.0), trick.points(rules) + bonus))
    }

    /// Some at a table of a club's event.
    #[inline(always)]
    pub fn event(&self) -> Option<&EventPlace> {
        self.shared()?.room.event.as_ref()
    }

    /// The hand whose score is on show.
    pub fn scored_hand(&self) -> Option<&HandScore> {
        self.snapshot
            .sheet
            .last()
            .filter(|_| self.stage == Stage::Score && self.position().misdeal_caller().is_none())
    }

    pub fn has_laid_meld(&self, seat: Seat) -> bool {
        let waiting = self.melds.zip(self.position().contract());
        waiting.is_none_or(|(melds, (declarer, _))| {
            self.formatter.seating.distance(declarer, seat) < melds.count
        })
    }

    pub fn is_hinted(&self, action: Action) -> bool {
        let best = self.guide().and_then(|guide| guide.answer).map(|(_, best)| best);
        best.or(self.draft.hint.as_ref().map(|hint| hint.0)) == Some(action)
    }

    /// Whether hints and odds are offered.
    pub fn allows_help(&self) -> bool {
        self.session.allows_help && self.guide().is_none_or(|guide| guide.allows_help)
    }
}

impl SessionView<'_> {
    /// A table that shows nothing but the game.
    pub fn new(on_timeout: OnTimeout) -> Self {
        SessionView {
            halt: None,
            is_reconnecting: false,
            is_sending: false,
            on_timeout,
            allows_help: false,
            can_undo: false,
            is_practice: false,
            shared: None,
        }
    }
}
