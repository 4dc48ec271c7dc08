//! The one way out of a table: what a seat, or a spectator, may see.

use serde::{Deserialize, Serialize};

use super::{Countdown, Millis, Stage, Table};
use crate::rules::{BySeat, Cards, HandScore, Position, Seat, Team, View};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// Empty for a bot with no name of its own: the page names those in its reader's language.
    pub name: String,
    /// Whether a bot makes this seat's moves.
    pub bot: bool,
    /// Whether the seat's person is disconnected.
    pub away: bool,
}

/// The viewer's own seat and cards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holding {
    pub seat: Seat,
    pub cards: Cards,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub step: u32,
    pub stage: Stage,
    pub position: Position,
    /// None for a spectator.
    pub own: Option<Holding>,
    pub players: BySeat<Player>,
    /// Who has yet to read the meld or the score.
    pub reading: BySeat<bool>,
    pub sheet: Vec<HandScore>,
    pub countdown: Option<Countdown>,
    pub winner: Option<Team>,
}

impl Snapshot {
    /// The seat that may act now.
    pub fn turn(&self) -> Option<Seat> {
        self.position.turn().filter(|_| !matches!(self.stage, Stage::Meld | Stage::Score | Stage::Over))
    }

    /// The viewer's view, if it is their turn.
    pub fn decision(&self) -> Option<View> {
        let own = self.own.filter(|own| self.turn() == Some(own.seat))?;
        View::new(&self.position, own.seat, own.cards).ok()
    }
}

impl Table {
    /// The table as a seat sees it, or with no seat as a spectator does.
    pub fn snapshot(&self, viewer: Option<Seat>, now: Millis) -> Snapshot {
        let hand = self.game.hand();
        Snapshot {
            step: self.step,
            stage: self.stage(),
            position: hand.position().seen_by(viewer),
            own: viewer.map(|seat| Holding { seat, cards: hand.held()[seat] }),
            players: self.players.clone(),
            reading: self.reading(),
            sheet: self.game.sheet().to_vec(),
            countdown: self.countdown(now),
            winner: self.game.winner(),
        }
    }
}
