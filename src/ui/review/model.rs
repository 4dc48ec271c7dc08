//! What the review is drawn from.

use crate::{
    coach::OpenPlay,
    i18n::{Formatter, t},
    protocol::api::Reason,
    rules::{Action, Hand, Points, Position, RecordErrorKind, Trick},
};

pub struct ReviewView<'a> {
    /// None until a record is open.
    pub step: Option<Box<StepView<'a>>>,
    pub error: Option<&'a OpenError>,
    /// The address of the game's menu.
    pub home: String,
    /// Whether a game is on its way from a server.
    pub is_loading: bool,
}

/// Why a link or a file did not open, or a game could not start from it.
#[derive(Debug, Clone, PartialEq)]
pub enum OpenError {
    LinkCut,
    LinkAltered,
    LinkNewer(u64),
    LinkUnknown,
    /// With the hand and the action at fault, from 0.
    Record(RecordErrorKind, Option<usize>, Option<usize>),
    NoHands,
    Server(Option<Reason>),
    NoRandomness,
}

/// One step of one hand, seen from the seat under review.
pub struct StepView<'a> {
    pub formatter: Formatter<'a>,
    /// Whether the formatter has the players' real names.
    pub has_names: bool,
    pub hand_number: usize,
    /// For each deal of the record, whether it was a misdeal.
    pub void_hands: Vec<bool>,
    /// How many of the hand's actions have been taken, and how many it has.
    pub step: usize,
    pub last_step: usize,
    pub hand: &'a Hand,
    /// The position one step earlier.
    pub before: &'a Position,
    pub end: &'a Position,
    /// A finished trick stays until the next card.
    pub trick: Option<&'a Trick>,
    /// The seat's action that comes next, if one does.
    pub decision: Option<DecisionView>,
    /// The seat's cards in this hand, trick by trick.
    pub plays: Vec<DecisionView>,
    /// The costliest first.
    pub mistakes: Vec<DecisionView>,
    /// Empty until the hand is solved, and where it cannot be.
    pub open_plays: &'a [OpenPlay],
    pub covers_whole_game: bool,
    /// None once every decision is judged.
    pub progress: Option<Progress>,
    /// The link to this hand, and whether it reached the clipboard.
    pub link: Option<&'a (String, bool)>,
}

impl StepView<'_> {
    /// As the score sheet numbers it, which leaves out misdeals.
    pub fn hand_name(&self, hand: usize) -> String {
        let number = self.void_hands[..hand].iter().filter(|&&is_void| !is_void).count() + 1;
        match self.void_hands[hand] {
            true => t!(self.formatter, "misdeal"),
            false => t!(self.formatter, "review.hand", number = number),
        }
    }
}

pub struct DecisionView {
    pub hand_number: usize,
    pub step: usize,
    pub played: Action,
    pub had_choice: bool,
    /// The trick's number, from 0, if the action is a card.
    pub trick: Option<usize>,
    /// The chance in percent that the bid is made, once the decision is judged.
    pub chance: Option<u8>,
    pub better: Option<Improvement>,
}

pub struct Improvement {
    pub action: Action,
    pub gain: Points,
    pub reason: Option<String>,
}

pub struct Progress {
    pub done: usize,
    pub total: usize,
    pub state: AnalysisState,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AnalysisState {
    Running,
    Cancelled,
    Failed,
}

impl From<RecordErrorKind> for OpenError {
    fn from(kind: RecordErrorKind) -> OpenError {
        OpenError::Record(kind, None, None)
    }
}
