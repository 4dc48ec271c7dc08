//! What the controls of a club's pages do.

use serde::{Deserialize, Serialize};
use strum::Display;

use crate::{
    protocol::{
        api::PlayerId,
        clubs::{ClubChange, EventChange, EventSettings},
    },
    rules::{Rules, Seat},
    ui::command::{Command, Destination},
};

/// Each has the id of its club or event.
#[derive(Debug, Clone, PartialEq, Display, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
pub enum ClubPage {
    List,
    /// With the link's value in place of the id.
    Invitation(String),
    Club(String),
    Season(String, i64),
    Event(String),
    Projector(String),
    Round(String, usize),
}

/// A dialog, with what has been entered in it so far.
#[derive(Debug, Clone, PartialEq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum ClubDialog {
    Invite,
    Manage,
    Rules(Rules),
    Member(PlayerId),
    Evening(EveningDraft),
    Partner(PlayerId),
    #[strum(to_string = "seat {table} {seat}")]
    Seat {
        table: usize,
        seat: Seat,
    },
    #[strum(to_string = "correction {table} {hand}")]
    Correction {
        table: usize,
        hand: usize,
        typed: Vec<String>,
    },
    #[strum(to_string = "{command}")]
    Confirm {
        question: String,
        label: String,
        command: Box<ClubCommand>,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct EveningDraft {
    pub settings: EventSettings,
    /// As a field for a date and a time has it.
    pub time: String,
    /// None for a new evening.
    pub rounds_opened: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum ClubField {
    NewName,
    ClubName,
    Time,
    Rounds,
    Hands,
    Clock,
    Break,
    #[strum(to_string = "score-{0}")]
    Score(usize),
}

#[derive(Debug, Clone, PartialEq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum ClubCommand {
    JoinClub,
    #[strum(to_string = "{0}")]
    Change(ClubChange),
    DeleteClub,
    #[strum(to_string = "{0}")]
    Event(EventChange),
    /// From the club's page, for the event with this id.
    CheckIn(String),
    #[strum(to_string = "ask {0}")]
    Open(Box<ClubDialog>),
    /// Opens the form for the evening on show, or else for a new one.
    PlanEvening,
    Enter(ClubField, String),
    /// Sends what has been entered in the dialog.
    Save,
    ShareClub,
    Calendar,
    Csv,
    Print,
    OpenProjector,
    Review {
        game: String,
        hand: usize,
        seat: usize,
    },
}

impl From<ClubCommand> for Command {
    fn from(command: ClubCommand) -> Command {
        Command::Club(Box::new(command))
    }
}

impl From<ClubPage> for Command {
    fn from(page: ClubPage) -> Command {
        Destination::Club(page).into()
    }
}

impl From<ClubDialog> for Command {
    fn from(dialog: ClubDialog) -> Command {
        ClubCommand::Open(Box::new(dialog)).into()
    }
}

impl From<ClubChange> for Command {
    fn from(change: ClubChange) -> Command {
        ClubCommand::Change(change).into()
    }
}

impl From<EventChange> for Command {
    fn from(change: EventChange) -> Command {
        ClubCommand::Event(change).into()
    }
}
