//! A room with its keeper, its store, its clock and its clients all made up, for tests and fuzzing.
//!
//! Whatever happens, it checks that clients are told only their own cards and only what is stored.

use std::collections::VecDeque;

use super::room::{Arrival, Entry, Link, Next, Patience, Refused, Room, Wish};
use crate::{
    bots::{self, Level},
    rules::{Action, Seed},
    table::{
        Millis, OnTimeout, Snapshot, Stage,
        online::{self, Checker, Notice, Reason, Request, Settings, Speed, Verdict},
    },
};

pub const PATIENCE: Patience = Patience { seat: 60_000, table: 86_400_000 };

#[derive(Default)]
pub struct Client {
    pub link: Option<Link>,
    pub token: Option<String>,
    /// Whether it has stopped answering pings and draws, as a sleeping phone does.
    pub asleep: bool,
    pub room: Option<online::Room>,
    pub refusals: Vec<Reason>,
    pub verdicts: Vec<Verdict>,
    pub heard: Vec<Notice>,
    checker: Checker,
    rejoined: bool,
}

pub struct Simulation {
    pub clients: [Client; 6],
    pub now: Millis,
    pub disk_is_full: bool,
    pub expired: bool,
    room: Room,
    log: Vec<String>,
    written: Millis,
    wake: Option<Millis>,
    /// Stands in for randomness, and names links.
    counter: u64,
}

pub fn settings(rules: &str, turn_seconds: u32, on_timeout: OnTimeout) -> Settings {
    let rules = rules.parse().expect("rules");
    Settings { rules, turn_seconds, on_timeout, level: Level::Easy, speed: Speed::Normal }
}

impl Simulation {
    /// A lobby, with the first clients in the first seats.
    pub fn open(settings: Settings, quick: bool, people: usize) -> Simulation {
        let mut simulation = Simulation {
            clients: Default::default(),
            now: 0,
            disk_is_full: false,
            expired: false,
            room: Room::open(settings, quick, PATIENCE, Seed::from_number(0), 0),
            log: Vec::new(),
            written: 0,
            wake: None,
            counter: 0,
        };
        (0..people).for_each(|client| simulation.join(client, Wish::Sit).expect("a seat"));
        simulation
    }

    pub fn join(&mut self, client: usize, wish: Wish) -> Result<(), Refused> {
        self.counter += 1;
        let (link, token) = (self.counter, self.clients[client].token.clone());
        self.disconnect(client);
        self.room.arrive(&Arrival { link, name: "Anna".into(), token, wish }, "CODE", self.now)?;
        let is_stored = self.store(None);
        if is_stored {
            (self.clients[client].link, self.clients[client].rejoined) = (Some(link), true);
        } else {
            self.room.depart(link, self.now);
        }
        self.settle();
        is_stored.then_some(()).ok_or_else(Refused::storage)
    }

    pub fn disconnect(&mut self, client: usize) {
        if let Some(link) = self.clients[client].link.take() {
            self.room.depart(link, self.now);
            self.settle();
        }
    }

    /// Gives the reason if the request is refused.
    pub fn send(&mut self, client: usize, request: Request) -> Option<Reason> {
        let (link, before) = (self.clients[client].link?, self.clients[client].refusals.len());
        self.room.request(link, request, self.now);
        self.store(Some(link));
        self.settle();
        self.clients[client].refusals.get(before).copied()
    }

    /// Makes the client's move, or goes on from a pause, if the table waits for either.
    pub fn play(&mut self, client: usize) -> Option<Reason> {
        let table = self.clients[client].room.as_ref()?.table.as_ref()?;
        let request = match table.decision() {
            Some(view) => Request::Act { step: table.step, action: bots::quick(&view)? },
            None if table.reading[table.own?.seat] => Request::Proceed(table.step),
            None => return None,
        };
        self.send(client, request)
    }

    pub fn wait(&mut self, time: Millis) {
        let end = self.now + time;
        while let Some(wake) = self.wake.filter(|&wake| wake <= end && !self.expired) {
            assert!(wake > self.now, "the room would spin");
            self.now = wake;
            self.settle();
        }
        self.now = end;
    }

    /// Loses all but the log, for the length of the outage.
    pub fn crash(&mut self, outage: Millis) {
        self.now += outage;
        self.room = self.resumed();
        self.clients.iter_mut().for_each(|client| client.link = None);
        self.settle();
    }

    /// Checks that the log gives the game that the clients see.
    pub fn assert_stored(&mut self) {
        let mut copy = self.resumed();
        let arrival = Arrival { link: 0, name: String::new(), token: None, wish: Wish::Watch };
        copy.arrive(&arrival, "CODE", self.now).expect("room to watch");
        let Some(Notice::Room(stored)) = copy.post(self.now).remove(0).notices.pop() else {
            panic!("no room")
        };
        let game = |table: &Snapshot| (table.step, table.position.seen_by(None), table.sheet.clone());
        for room in self.clients.iter().filter_map(|client| client.link.and(client.room.as_ref())) {
            assert_eq!(room.table.as_ref().map(game), stored.table.as_ref().map(game));
            assert_eq!((room.settings, room.draw.commitment), (stored.settings, stored.draw.commitment));
        }
    }

    fn resumed(&mut self) -> Room {
        let log: Vec<Entry> =
            self.log.iter().map(|entry| serde_json::from_str(entry).expect("an entry")).collect();
        self.counter += 1;
        Room::resume(&log, self.now - self.written, PATIENCE, Seed::from_number(self.counter), self.now)
            .expect("a log")
    }

    fn store(&mut self, asker: Option<Link>) -> bool {
        let Some((first_step, entries)) = self.room.journal() else { return true };
        assert_eq!(first_step as usize, self.log.len());
        if self.disk_is_full {
            self.room.roll_back(asker, self.now);
        } else {
            self.log.extend(entries.iter().map(|entry| serde_json::to_string(entry).expect("JSON")));
            self.written = self.now;
            self.room.commit();
        }
        !self.disk_is_full
    }

    /// Runs the room, the bots and the clients' automatic answers until all of them wait.
    fn settle(&mut self) {
        let mut answers = VecDeque::new();
        while !self.expired {
            match self.room.tick(self.now) {
                Next::Store => {
                    self.store(None);
                    continue;
                }
                Next::Wait(wake) => self.wake = wake,
                Next::Expire => self.expired = true,
            }
            for parcel in self.room.post(self.now) {
                let Some(client) = self.clients.iter_mut().find(|client| client.link == Some(parcel.link))
                else {
                    continue;
                };
                for notice in parcel.notices {
                    self.counter += 1;
                    answers.extend(client.hear(notice, self.counter).map(|answer| (parcel.link, answer)));
                }
                client.link = client.link.filter(|_| !parcel.is_last);
            }
            if let Some((step, (_, view))) = self.room.bot_step().zip(self.room.bot_question()) {
                self.room.bot_answer(step, bots::quick(&view).expect("a move"));
            } else if let Some((link, answer)) = answers.pop_front() {
                self.room.request(link, answer, self.now);
            } else {
                break;
            }
        }
    }
}

impl Client {
    fn hear(&mut self, notice: Notice, number: u64) -> Option<Request> {
        let mut answer = None;
        match &notice {
            Notice::Welcome { token, .. } => self.token = Some(token.clone()),
            Notice::Room(room) => {
                room.table.iter().for_each(|table| assert_private(room, table));
                if !self.asleep {
                    let fresh = Seed::from_number(u64::MAX - number);
                    answer = self.checker.see(room, std::mem::take(&mut self.rejoined), fresh);
                }
                self.room = Some(*room.clone());
            }
            Notice::Hand(reveal) => {
                self.verdicts.push(self.checker.verify(reveal));
                assert!(!self.verdicts.contains(&Verdict::Failed), "an honest deal failed its check");
            }
            Notice::Refused { reason, .. } => self.refusals.push(*reason),
            Notice::Ping if !self.asleep => answer = Some(Request::Pong),
            Notice::Ping | Notice::Pong | Notice::Chat(_) => {}
        }
        self.heard.push(notice);
        answer
    }
}

fn assert_private(room: &online::Room, table: &Snapshot) {
    assert_eq!(table.own.map(|own| own.seat), room.seat());
    assert_eq!(table.position, table.position.seen_by(room.seat()));
    assert!(table.stage == Stage::Over || !table.position.actions().contains(&Action::Timeout));
}
