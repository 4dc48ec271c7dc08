//! A table of a club's event.

use super::simulation::{Simulation, settings};
use crate::{
    protocol::{
        api::Participant,
        socket::{ClientMessage, Refusal, ServerMessage, commitment},
    },
    rules::{Seat, Seed},
    server::room::{Assignment, Identity, JoinMode, Plan, Report},
    table::{OnTimeout, Snapshot, Stage},
};

struct EventTable {
    game: Simulation,
    assignment: Assignment,
}

impl EventTable {
    /// Client n is player n. The first three are expected, and a bot has the last seat.
    fn new(rules: &str, seed: Option<Seed>) -> EventTable {
        let mut game = Simulation::open(settings(rules, 30, OnTimeout::Autoplay), false, 0);
        for (client, number) in game.clients.iter_mut().zip(0..) {
            client.identity = Some(Identity { id: format!("p{number}"), ..Identity::default() });
        }
        let (event, plan) = ("event".into(), Plan::default());
        let assignment =
            Assignment { event, round: 1, table: 1, seed, is_reference: false, revision: 0, plan };
        let mut table = EventTable { game, assignment };
        table.change(|plan| {
            plan.seats = (0..4).map(|number| (number < 3).then(|| format!("p{number}"))).collect()
        });
        table
    }

    fn started(rules: &str, seed: Option<Seed>) -> EventTable {
        let mut table = EventTable::new(rules, seed);
        (0..3).for_each(|client| table.game.join(client, JoinMode::SitOrWatch).unwrap());
        table
    }

    fn change(&mut self, change: impl FnOnce(&mut Plan)) {
        change(&mut self.assignment.plan);
        self.assignment.revision += 1;
        let person =
            |id: &String| Participant { name: id.clone(), id: Some(id.clone()), ..Participant::default() };
        self.game.assign(
            &self.assignment,
            &self.assignment.plan.seats.iter().flatten().map(person).collect::<Vec<_>>(),
        );
    }

    fn shown(&self) -> &Snapshot {
        self.game.room_of(0).table.as_ref().unwrap()
    }

    fn report(&self) -> Report {
        self.game.room.report().unwrap()
    }

    fn play_until(&mut self, is_wanted: impl Fn(&Snapshot) -> bool) {
        for turn in 0..100_000 {
            if is_wanted(self.shown()) {
                return;
            }
            self.game.play(turn % 5);
            self.game.wait(100);
        }
        panic!("the table is stuck");
    }

    /// By hand, the numbers of the players for whom it counts.
    fn credits(&self) -> Vec<String> {
        let number = |id: &Option<String>| id.as_ref().map_or("-".into(), |id| id[1..].to_owned());
        self.report().hands.iter().map(|hand| hand.players.iter().map(number).collect()).collect()
    }
}

#[test]
fn it_starts_when_its_players_have_come_and_nobody_else_gets_a_seat() {
    let mut table = EventTable::new("basic,hands=1", None);
    for client in [4, 1, 0] {
        table.game.join(client, JoinMode::SitOrWatch).unwrap();
    }
    table.game.wait(59_000);
    assert_eq!((table.report().is_started, table.report().away), (false, vec!["p2".into()]));
    assert_eq!(table.game.send(0, ClientMessage::Start), Some(Refusal::NotHost));
    assert_eq!(table.game.send(4, ClientMessage::Sit(Seat::try_from(3).unwrap())), Some(Refusal::SeatTaken));
    table.game.join(2, JoinMode::Watch).unwrap();
    assert_eq!(table.game.seats(), [Some(0), Some(1), Some(2), None, None]);
    table.play_until(|shown| shown.stage == Stage::Over);
    assert_eq!(table.credits(), ["012-"]);
    assert_eq!(table.game.send(0, ClientMessage::Rematch), Some(Refusal::NotNow));
    assert!(table.game.results.is_empty(), "the event keeps the game");
}

#[test]
fn bots_play_it_out_if_nobody_comes_even_after_a_crash() {
    let mut table = EventTable::new("basic,hands=2", None);
    table.game.wait(70_000);
    table.game.crash(1000);
    table.game.wait(600_000);
    assert!(table.report().is_over && table.game.is_unloaded);
    assert_eq!(table.credits(), ["----", "----"]);
}

#[test]
fn a_hand_counts_for_whoever_had_the_seat_before_its_first_trick() {
    let mut table = EventTable::started("basic,hands=3", None);
    table.change(|plan| plan.seats[3] = Some("p3".into()));
    table.game.join(3, JoinMode::SitOrWatch).unwrap();
    table.play_until(|shown| shown.position.tricks().len() == 2);
    table.change(|plan| plan.seats[1] = Some("p4".into()));
    assert_eq!(table.game.clients[1].refusals.first(), Some(&Refusal::Removed));
    table.play_until(|shown| shown.sheet.len() == 1 && shown.position.tricks().len() == 2);
    table.game.join(4, JoinMode::SitOrWatch).unwrap();
    table.play_until(|shown| shown.stage == Stage::Over);
    assert_eq!(table.credits(), ["0123", "0-23", "0423"]);
}

#[test]
fn a_pause_stops_the_clock_the_bots_and_the_players() {
    let mut table = EventTable::started("basic,hands=1", None);
    table.play_until(|shown| shown.turn() == Some(Seat::FIRST));
    let (step, earlier) = (table.shown().step, table.assignment.clone());
    table.change(|plan| plan.is_paused = true);
    table.game.assign(&earlier, &[]);
    table.game.wait(3_600_000);
    assert_eq!((table.game.play(0), table.shown().step), (Some(Refusal::NotNow), step));
    table.change(|plan| plan.is_paused = false);
    assert!(table.shown().countdown.unwrap().left > 29_000);
    assert_eq!(table.game.play(0), None);
}

#[test]
fn an_ended_round_stops_the_game_in_the_middle_of_a_hand() {
    let mut table = EventTable::started("basic,hands=4", None);
    table.play_until(|shown| shown.sheet.len() == 1 && shown.stage == Stage::Play);
    table.change(|plan| plan.is_closed = true);
    table.game.wait(5000);
    assert_eq!(
        (table.shown().stage, table.shown().winner, table.game.room_of(0).turn),
        (Stage::Over, None, None)
    );
    table.game.assert_stored();
    assert_eq!((table.report().is_over, table.report().hands.len()), (true, 1));
}

#[test]
fn a_tie_is_not_played_off() {
    let mut table = EventTable::started("basic,hands=2", Some(Seed::from_number(30)));
    table.play_until(|shown| shown.stage == Stage::Over);
    let (shown, totals) = (table.shown(), table.shown().totals());
    assert_eq!((shown.sheet.len(), shown.winner, totals.as_slice()[0]), (2, None, totals.as_slice()[1]));
}

#[test]
fn duplicate_deals_from_the_rounds_seed_and_shows_it_to_nobody() {
    let seed = Seed::from_number(7);
    let mut table = EventTable::started("basic,hands=2", Some(seed));
    assert_eq!(table.game.join(4, JoinMode::Watch).unwrap_err().reason, Refusal::TableFull);
    let rules = table.game.room_of(0).settings.rules;
    assert_eq!(table.shown().position.dealer(), seed.first_dealer(rules.seating()));
    for hand in 0..2 {
        table.play_until(|shown| shown.sheet.len() == hand && shown.stage == Stage::Bid);
        assert_eq!(table.shown().own.unwrap().cards, seed.deal(hand, &rules).hands()[Seat::FIRST]);
        assert_eq!(table.game.room_of(0).draw.commitment, commitment(&seed));
    }
    table.change(|plan| plan.seats[1] = None);
    assert_eq!(table.game.clients[1].refusals.first(), Some(&Refusal::Removed));
    assert_eq!(table.game.join(1, JoinMode::Watch).unwrap_err().reason, Refusal::TableFull);
    table.play_until(|shown| shown.stage == Stage::Over);
    let received = &table.game.clients[0].received;
    assert!(!received.iter().any(|message| matches!(message, ServerMessage::Hand(_))));
    assert!(!serde_json::json!(received).to_string().contains(&seed.to_string()));
    assert_eq!(table.game.room_of(0).game_id, None);
}
