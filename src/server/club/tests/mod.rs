mod calendar;
mod course;
mod scoring;
mod seating;

use serde_json::json;

use super::{ChangeError, Event, Facts, checked_settings};
use crate::{
    protocol::{
        api::Participant,
        clubs::{ClubMember, EventChange, PlayedHand},
    },
    rules::{Points, Rules, Seat, Seed},
    server::room::Report,
};

const START: i64 = 1_800_000_000_000;

/// An event whose tables are played by the test. Members are `p0`, `p1` and so on, and `p0` organises.
struct Evening {
    event: Event,
    facts: Facts,
}

fn id(number: usize) -> String {
    format!("p{number}")
}

impl Evening {
    /// Two more people than `players` are members.
    fn new(players: usize, settings: serde_json::Value) -> Evening {
        let settings = checked_settings(serde_json::from_value(settings).unwrap(), Rules::default()).unwrap();
        let member = |number| ClubMember {
            player: Participant { name: id(number), id: Some(id(number)), ..Participant::default() },
            organiser: number == 0,
            here: true,
        };
        let (members, entropy) = ((0..players + 2).map(member).collect(), Seed::from_number(0));
        let facts = Facts { now: START, members, others: Vec::new(), reports: Default::default(), entropy };
        let mut evening =
            Evening { event: Event::new("event".into(), "club".into(), settings, START), facts };
        (0..players).for_each(|number| evening.change(json!({"check_in": id(number)})));
        evening
    }

    fn attempt(&mut self, caller: &str, change: serde_json::Value) -> Result<(), ChangeError> {
        let (mut event, change): (_, EventChange) =
            (self.event.clone(), serde_json::from_value(change).unwrap());
        self.facts.entropy = Seed::from_number(self.event.rounds.len() as u64 + 1);
        event.change(change, caller, &self.facts)?;
        self.event = serde_json::from_value(json!(event)).unwrap();
        assert_eq!(self.event, event, "it does not come back from the store as it was");
        Ok(())
    }

    #[track_caller]
    fn change(&mut self, change: serde_json::Value) {
        self.attempt("p0", change).unwrap();
    }

    fn open(&mut self) -> Vec<Vec<Option<String>>> {
        self.change(json!({"open_round": self.event.rounds.len() + 1}));
        self.seats()
    }

    fn seats(&self) -> Vec<Vec<Option<String>>> {
        self.event.rounds.last().unwrap().of_people().map(|table| table.seats.clone()).collect()
    }

    /// Seats the players in the order of their numbers, whatever the draw said.
    fn open_in_order(&mut self) {
        self.open();
        let mut players: Vec<_> = self.event.checked_in().map(|entrant| entrant.id.clone()).collect();
        players.reverse();
        let tables =
            self.event.rounds.last_mut().unwrap().tables.iter_mut().filter(|table| table.bots.is_none());
        tables.flat_map(|table| &mut table.seats).for_each(|seat| *seat = players.pop());
    }

    /// Reports these scores for a table of the latest round, numbered from 0.
    fn play<const SIDES: usize>(&mut self, table: usize, scores: &[[Points; SIDES]]) {
        let table = &self.event.rounds.last().unwrap().tables[table];
        let hand = |(index, &score): (usize, &[Points; SIDES])| PlayedHand {
            index,
            declarer: Seat::FIRST,
            bid: 100,
            trump: None,
            score: score.into(),
            players: table.seats.clone(),
        };
        let (is_over, hands) =
            (scores.len() == self.event.settings.hands, scores.iter().enumerate().map(hand).collect());
        self.facts
            .reports
            .insert(table.code.clone(), Report { is_started: true, is_over, hands, ..Report::default() });
        self.wait(0);
    }

    fn wait(&mut self, time: i64) {
        self.facts.now += time;
        self.facts.entropy = Seed::from_number(self.facts.now as u64);
        self.event.advance(&self.facts);
    }

    /// Each row's place, name, score and tie-break.
    fn standings(&self) -> Vec<String> {
        let rows = self.event.standings(&self.facts).into_iter();
        rows.map(|row| format!("{} {} {} {}", row.place, row.player.name, row.score, row.tie_break)).collect()
    }
}
