//! What outlives a table: a finished game, and the ratings that a game's end or a leaver changes.

use super::{durable::DurableState, state::Room};
use crate::{
    protocol::api::{Missed, Participant, PlayerId},
    rules::{BySeat, Game, Preset, Seat, Side},
};

/// To be stored in the same transaction as the journal.
#[derive(Default)]
pub struct Results {
    pub game: Option<FinishedGame>,
    pub rated: Option<RatedResult>,
}

pub struct FinishedGame {
    pub id: String,
    pub game: Game,
    pub is_public: bool,
    pub is_rated: bool,
    /// A player has only an id here, a guest only a name, and a bot neither.
    pub seats: BySeat<Participant>,
    /// The first hand that each seat's last occupant was dealt, counting void hands.
    pub first_hands: BySeat<usize>,
}

pub struct RatedResult {
    pub preset: Preset,
    /// Whose rating stands for each seat. Any other seat counts as a bot's.
    pub seats: BySeat<Option<PlayerId>>,
    /// Those whose rating changes, each with the game's winner, or none if they left.
    pub players: Vec<(Seat, PlayerId, Option<Side>)>,
}

impl Room {
    /// Those that the journal brings about.
    pub fn results(&self) -> Results {
        let Some((before, table)) =
            self.stored_state.as_deref().filter(|before| before.is_undecided()).zip(self.table())
        else {
            return Results::default();
        };
        let (seating, winner) = (self.state.seating(), table.game().winner());
        let players: Vec<_> = seating
            .seats()
            .filter_map(|seat| {
                let (player, has_stayed) =
                    (before.starters[seat].clone()?, self.state.starters[seat].is_some());
                let winner_if_there = winner.filter(|_| has_stayed && !table.players()[seat].bot);
                (winner.is_some() || !has_stayed).then_some((seat, player, winner_if_there))
            })
            .collect();
        let rated = (!players.is_empty()).then(|| RatedResult {
            preset: self.state.settings.rules.nearest_preset().0,
            seats: seating
                .by_seat(|seat| before.seats[seat].as_ref().filter(|person| !person.left)?.player.clone()),
            players,
        });
        Results { game: self.state.finished_game(), rated }
    }
}

impl DurableState {
    fn missed(&self, seat: Seat) -> Option<Missed> {
        let has_stayed = self.starters[seat].is_some() && !self.table.as_ref()?.players()[seat].bot;
        (self.is_rated() && !has_stayed).then_some(if self.first_hands[seat] > 0 {
            Missed::Start
        } else {
            Missed::Left
        })
    }

    fn finished_game(&self) -> Option<FinishedGame> {
        let (id, game) = (self.game_id()?, self.table.as_ref()?.game().clone());
        let seats = self.seating().by_seat(|seat| match &self.seats[seat] {
            Some(person) if person.player.is_some() => {
                Participant { id: person.player.clone(), missed: self.missed(seat), ..Default::default() }
            }
            Some(person) => Participant { name: person.name.clone(), ..Default::default() },
            None => Participant::default(),
        });
        let (is_public, is_rated, first_hands) = (self.public, self.is_rated(), self.first_hands);
        Some(FinishedGame { id, game, is_public, is_rated, seats, first_hands })
    }
}
