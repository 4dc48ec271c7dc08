//! Shorthand for setting up and inspecting a simulated table.

use super::simulation::{Simulation, settings};
use crate::{
    protocol::socket::{ClientMessage, RoomView},
    rules::{Action, Seat},
    server::room::JoinMode,
    table::{OnTimeout, Snapshot, Stage},
};

pub fn lobby(people: usize, on_timeout: OnTimeout) -> Simulation {
    Simulation::open(settings("basic,target=300", 30, on_timeout), false, people)
}

/// A game that has just been dealt, which client 5 watches.
pub fn game(people: usize, on_timeout: OnTimeout) -> Simulation {
    started(lobby(people, on_timeout))
}

pub fn started(mut game: Simulation) -> Simulation {
    game.join(5, JoinMode::Watch).unwrap();
    assert_eq!(game.send(0, ClientMessage::Start), None);
    game
}

impl Simulation {
    pub fn room_of(&self, client: usize) -> &RoomView {
        self.clients[client].room.as_ref().unwrap()
    }

    pub fn watched(&self) -> &Snapshot {
        self.room_of(5).table.as_ref().unwrap()
    }

    pub fn actions(&self) -> &[Action] {
        self.watched().position.actions()
    }

    pub fn on_turn(&self) -> usize {
        self.watched().turn().unwrap().index()
    }

    pub fn seats(&self) -> Vec<Option<usize>> {
        let seat = |client: usize| self.clients[client].room.as_ref()?.seat().map(Seat::index);
        (0..5).map(seat).collect()
    }

    pub fn play_until(&mut self, is_wanted: impl Fn(&Snapshot) -> bool) {
        for turn in 0..100_000 {
            if is_wanted(self.watched()) {
                return;
            }
            self.play(turn % 5);
            if !is_wanted(self.watched()) {
                self.wait(100);
            }
        }
        panic!("the table is stuck");
    }

    pub fn play_to(&mut self, stage: Stage) {
        self.play_until(|table| table.stage == stage);
    }
}
