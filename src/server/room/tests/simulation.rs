//! A room with a simulated task, store, clock and clients, for tests and fuzzing.
//!
//! Every message and log entry goes through JSON, and the `oracle` checks every room and hand that is sent.

use std::{collections::VecDeque, fmt::Debug};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::oracle;
use crate::{
    bots::{self, Level},
    protocol::api::Participant,
    protocol::socket::{
        ClientMessage, DealChecker, DealVerdict, Refusal, RoomView, ServerMessage, Speed, TableSettings,
    },
    rules::Seed,
    server::room::{
        Assignment, ConnectionId, Identity, JoinMode, JoinRequest, Refused, Results, Retention, Room,
        SavedLine, SavedRoom, Tick, Timeouts,
        durable::{DurableState, Entry},
    },
    table::{Millis, OnTimeout, Snapshot},
};

pub const TIMEOUTS: Timeouts = Timeouts { seat: 60_000, table: 86_400_000 };

#[derive(Default)]
pub struct Client {
    pub connection: Option<ConnectionId>,
    pub token: Option<String>,
    pub identity: Option<Identity>,
    /// Whether it has stopped answering pings and sending pledges, as a sleeping phone does.
    pub asleep: bool,
    pub page_revision: Option<u32>,
    pub room: Option<RoomView>,
    pub refusals: Vec<Refusal>,
    pub verdicts: Vec<DealVerdict>,
    pub received: Vec<ServerMessage>,
    checker: DealChecker,
    rejoined: bool,
}

pub struct Simulation {
    pub clients: [Client; 6],
    pub now: Millis,
    pub disk_is_full: bool,
    /// Whether the room has asked to be unloaded. The next join loads it again.
    pub is_unloaded: bool,
    /// All that has been stored beside the log.
    pub results: Vec<Results>,
    pub room: Room,
    log: Vec<Entry>,
    /// The log so far, replayed.
    stored: Option<DurableState>,
    chat: VecDeque<SavedLine>,
    next_tick: Option<Millis>,
    /// The source of seeds and connection ids.
    counter: u64,
}

pub fn settings(rules: &str, turn_seconds: u32, on_timeout: OnTimeout) -> TableSettings {
    let rules = rules.parse().expect("rules");
    TableSettings { rules, turn_seconds, on_timeout, level: Level::Easy, speed: Speed::Normal }
}

impl Simulation {
    /// A lobby, with the first clients in the first seats.
    pub fn open(settings: TableSettings, quick: bool, people: usize) -> Simulation {
        let mut simulation = Simulation {
            clients: Default::default(),
            now: 0,
            disk_is_full: false,
            is_unloaded: false,
            room: Room::open(settings, quick, TIMEOUTS, Seed::from_number(0), 0),
            log: Vec::new(),
            results: Vec::new(),
            stored: None,
            chat: VecDeque::new(),
            next_tick: None,
            counter: 0,
        };
        (0..people).for_each(|client| simulation.join(client, JoinMode::Sit).expect("a seat"));
        simulation
    }

    pub fn join(&mut self, client: usize, mode: JoinMode) -> Result<(), Refused> {
        self.counter += 1;
        let (connection, token) = (self.counter, self.clients[client].token.clone());
        self.disconnect(client);
        if std::mem::take(&mut self.is_unloaded) {
            self.room = self.resumed(self.room.idle_for(self.now));
        }
        self.room.join(
            &JoinRequest {
                page_revision: self.clients[client].page_revision,
                connection,
                name: "Anna".into(),
                token,
                mode,
                client_id: Some(client as u64),
                identity: self.clients[client].identity.clone(),
            },
            "CODE",
            self.now,
        )?;
        let is_stored = self.store(None);
        if is_stored {
            (self.clients[client].connection, self.clients[client].rejoined) = (Some(connection), true);
        } else {
            self.room.disconnect(connection, self.now);
        }
        self.run_until_idle();
        is_stored.then_some(()).ok_or_else(Refused::storage)
    }

    pub fn disconnect(&mut self, client: usize) {
        if let Some(connection) = self.clients[client].connection.take() {
            self.room.disconnect(connection, self.now);
            self.run_until_idle();
        }
    }

    /// As when the client asks for quick play again.
    pub fn withdraw(&mut self, client: usize) {
        self.room.withdraw(client as u64, self.now);
        self.store(None);
        self.run_until_idle();
    }

    /// As when a club's event tells the table what to do.
    pub fn assign(&mut self, assignment: &Assignment, people: &[Participant]) {
        self.room.assign(assignment, people, self.now).expect("a valid assignment");
        self.store(None);
        self.run_until_idle();
    }

    /// Returns the reason if the request is refused.
    pub fn send(&mut self, client: usize, message: ClientMessage) -> Option<Refusal> {
        round_trip(&message);
        let (connection, before) = (self.clients[client].connection?, self.clients[client].refusals.len());
        self.room.handle(connection, message, self.now);
        self.store(Some(connection));
        self.run_until_idle();
        self.clients[client].refusals.get(before).copied()
    }

    /// Makes the client's move, or proceeds from a pause, if the table waits for either.
    pub fn play(&mut self, client: usize) -> Option<Refusal> {
        let table = self.clients[client].room.as_ref()?.table.as_ref()?;
        let message = match table.decision() {
            Some(view) => ClientMessage::Act { step: table.step, action: bots::rule_of_thumb(&view)? },
            None if table.reading[table.own?.seat] => ClientMessage::Proceed(table.step),
            None => return None,
        };
        self.send(client, message)
    }

    pub fn wait(&mut self, time: Millis) {
        let end = self.now + time;
        while let Some(next_tick) = self.next_tick.filter(|&next_tick| next_tick <= end && !self.is_unloaded)
        {
            assert!(next_tick > self.now, "the room would spin");
            self.now = next_tick;
            self.run_until_idle();
        }
        self.now = end;
    }

    /// As when the server finds that the store is away, or back.
    pub fn set_store_writable(&mut self, is_writable: bool) {
        self.disk_is_full = !is_writable;
        self.room.set_store_writable(is_writable, self.now);
        self.run_until_idle();
    }

    pub fn retention(&self) -> Retention {
        self.room.listing("").retention
    }

    /// Loses everything but what is stored, and restarts after `outage`.
    pub fn crash(&mut self, outage: Millis) {
        self.now += outage;
        (self.room, self.is_unloaded) = (self.resumed(0), false);
        self.clients.iter_mut().for_each(|client| client.connection = None);
        self.run_until_idle();
    }

    /// Checks that the log gives the game that the clients see.
    pub fn assert_stored(&mut self) {
        let mut copy = self.resumed(0);
        let request = JoinRequest {
            page_revision: None,
            connection: 0,
            name: String::new(),
            token: None,
            mode: JoinMode::Watch,
            client_id: None,
            identity: None,
        };
        copy.join(&request, "CODE", self.now).expect("room to watch");
        let Some(ServerMessage::Room(stored)) = copy.take_outgoing(self.now).remove(0).messages.pop() else {
            panic!("no room")
        };
        let game = |table: &Snapshot| (table.step, table.position.seen_by(None), table.sheet.clone());
        for room in self.clients.iter().filter_map(|client| client.connection.and(client.room.as_ref())) {
            assert_eq!(room.table.as_ref().map(game), stored.table.as_ref().map(game));
            assert_eq!((room.settings, room.draw.commitment), (stored.settings, stored.draw.commitment));
        }
    }

    fn resumed(&mut self, idle: Millis) -> Room {
        self.counter += 1;
        let saved = SavedRoom { log: self.log.clone(), chat: self.chat.clone(), idle };
        Room::resume(saved, TIMEOUTS, Seed::from_number(self.counter), self.now).expect("a log")
    }

    fn store(&mut self, sender: Option<ConnectionId>) -> bool {
        if let Some(chat) = self.room.unstored_chat().filter(|_| !self.disk_is_full) {
            round_trip(chat);
            self.chat = chat.clone();
            self.room.commit_chat();
        }
        let Some((first_step, entries)) = self.room.journal() else { return true };
        assert_eq!(first_step as usize, self.log.len());
        if self.disk_is_full {
            self.room.roll_back(sender, self.now);
        } else {
            for entry in entries {
                round_trip(entry);
                self.log.push(entry.clone());
                match &mut self.stored {
                    Some(stored) => stored.apply(entry, self.now).expect("an entry that fits"),
                    None => self.stored = DurableState::replay(&self.log, self.now).ok(),
                }
            }

            self.results.extend(
                Some(self.room.results()).filter(|results| results.game.is_some() || results.rated.is_some()),
            );
            self.room.commit();
        }
        !self.disk_is_full
    }

    /// Runs the room, the bots and the clients' automatic answers until all of them wait.
    fn run_until_idle(&mut self) {
        let mut answers = VecDeque::new();
        while !self.is_unloaded {
            self.room.set_store_writable(self.room.is_store_writable, self.now);
            match self.room.tick(self.now) {
                Tick::Store => {
                    self.store(None);
                    continue;
                }
                Tick::Wait(next_tick) => self.next_tick = next_tick,
                Tick::Unload => self.is_unloaded = true,
            }
            for outgoing in self.room.take_outgoing(self.now) {
                let Some(client) =
                    self.clients.iter_mut().find(|client| client.connection == Some(outgoing.connection))
                else {
                    continue;
                };
                for message in outgoing.messages {
                    let (mut json, stored) = (round_trip(&message), self.stored.as_ref().expect("a log"));
                    match message {
                        ServerMessage::Room(_) => oracle::assert_private(json["room"].take(), stored),
                        ServerMessage::Hand(_) => oracle::assert_finished(&json["hand"], stored),
                        _ => {}
                    }
                    self.counter += 1;
                    answers.extend(
                        client.receive(message, self.counter).map(|answer| (outgoing.connection, answer)),
                    );
                }
                client.connection = client.connection.filter(|_| !outgoing.is_last);
            }
            if let Some((step, (_, view))) = self.room.bot_step().zip(self.room.bot_view()) {
                self.room.set_bot_action(step, bots::rule_of_thumb(&view).expect("a move"));
            } else if let Some((connection, answer)) = answers.pop_front() {
                self.room.handle(connection, answer, self.now);
            } else {
                break;
            }
        }
    }
}

impl Client {
    fn receive(&mut self, message: ServerMessage, number: u64) -> Option<ClientMessage> {
        let mut answer = None;
        match &message {
            ServerMessage::Welcome { token, .. } => self.token = Some(token.clone()),
            ServerMessage::Room(room) => {
                if !self.asleep {
                    let fresh = Seed::from_number(u64::MAX - number);
                    answer = self.checker.observe(room, std::mem::take(&mut self.rejoined), fresh);
                }
                self.room = Some(*room.clone());
            }
            ServerMessage::Hand(reveal) => {
                self.verdicts.push(self.checker.verify(reveal));
                assert!(!self.verdicts.contains(&DealVerdict::Failed), "an honest deal failed its check");
            }
            ServerMessage::Refused { reason, .. } => self.refusals.push(*reason),
            ServerMessage::Ping if !self.asleep => answer = Some(ClientMessage::Pong),
            ServerMessage::Ping
            | ServerMessage::Pong
            | ServerMessage::Chat(_)
            | ServerMessage::ChatAck(_) => {}
        }
        self.received.push(message);
        answer
    }
}

/// The JSON of a value, which must read back as the same value.
fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> Value {
    let json = serde_json::to_value(value).expect("JSON");
    assert_eq!(&T::deserialize(&json).expect("readable JSON"), value);
    json
}
