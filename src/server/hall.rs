//! All the tables: opening one, finding one by its code, and quick play.

use std::{collections::HashMap, sync::Arc};

use tokio::sync::{mpsc, oneshot};

use super::{
    Server,
    code::Code,
    gate::{Client, Kind, Permit},
    keeper::{Event, Keeper, Outbox},
    lock, restarting,
    room::{Arrival, Link, Refused, Room, Wish, check_settings},
};
use crate::{
    bots::Level,
    rules::{Rules, Seed},
    table::{
        OnTimeout,
        online::{Reason, Request, Settings, Speed},
    },
};

/// Events that may wait for one table. Beyond that, their senders wait.
const INBOX: usize = 32;

pub type Inbox = mpsc::Sender<Event>;
type Reply = oneshot::Receiver<Result<(), Refused>>;

#[derive(Default)]
pub struct Hall {
    tables: HashMap<Code, Inbox>,
    /// The quick play tables that may have a free seat, oldest first.
    waiting: Vec<(Rules, Code)>,
    is_closed: bool,
}

/// Takes a table off the list when its keeper ends, by a panic too.
struct Listing {
    server: Arc<Server>,
    code: Code,
    _permit: Permit,
}

impl Drop for Listing {
    fn drop(&mut self) {
        let mut hall = lock(&self.server.hall);
        hall.tables.remove(&self.code);
        hall.waiting.retain(|&(_, code)| code != self.code);
    }
}

/// A connection that wants a table.
pub struct Caller {
    pub link: Link,
    pub client: Client,
    pub outbox: Outbox,
}

impl Caller {
    fn knock(&self, name: String, token: Option<String>, wish: Wish) -> (Event, Reply) {
        let (reply, receiver) = oneshot::channel();
        (Event::Arrive(Arrival { link: self.link, name, token, wish }, self.outbox.clone(), reply), receiver)
    }
}

impl Server {
    /// Takes a connection to the table that its first request asks for.
    pub async fn enter(self: &Arc<Server>, caller: &Caller, request: Request) -> Result<Inbox, Refused> {
        let outcome = match request {
            Request::Open { name, settings } => self.open(caller, name, settings).await,
            Request::Quick { name, rules } => self.quick(caller, name, rules).await,
            Request::Join { code, name, token, watch } => self.join(caller, &code, name, token, watch).await,
            _ => Err(Refused::new(Reason::NotNow, "a connection starts with open, quick or join")),
        };
        outcome.map_err(|refused| if lock(&self.hall).is_closed { restarting() } else { refused })
    }

    pub fn resume(self: &Arc<Server>, code: Code, room: Room) {
        self.list(&mut lock(&self.hall), code, room, self.gate.resumed_table(), None);
    }

    /// Asks every table to say goodbye to its people, and opens no more.
    pub async fn close_hall(&self) {
        let inboxes: Vec<Inbox> = {
            let mut hall = lock(&self.hall);
            hall.is_closed = true;
            hall.tables.values().cloned().collect()
        };
        for inbox in inboxes {
            inbox.send(Event::Stop).await.ok();
        }
    }

    async fn open(
        self: &Arc<Server>,
        caller: &Caller,
        name: String,
        settings: Settings,
    ) -> Result<Inbox, Refused> {
        check_settings(&settings)?;
        let (knock, reply) = caller.knock(name, None, Wish::Sit);
        let inbox = self.create(&mut lock(&self.hall), caller.client, settings, false, knock)?;
        answer(reply).await.map(|()| inbox)
    }

    async fn quick(
        self: &Arc<Server>,
        caller: &Caller,
        name: String,
        rules: Rules,
    ) -> Result<Inbox, Refused> {
        let (turn_seconds, on_timeout) = (30, OnTimeout::Autoplay);
        let settings =
            Settings { rules, turn_seconds, on_timeout, level: Level::Normal, speed: Speed::Normal };
        // A full lobby stays on the list, since someone may leave it.
        let mut full = Vec::new();
        loop {
            let (knock, reply) = caller.knock(name.clone(), None, Wish::Sit);
            // Looking and opening under one lock brings people who come together to one table.
            let (inbox, found) = {
                let mut hall = lock(&self.hall);
                let code = hall
                    .waiting
                    .iter()
                    .find(|(wanted, code)| *wanted == rules && !full.contains(code))
                    .map(|waiting| waiting.1);
                match code.and_then(|code| Some((hall.tables.get(&code)?.clone(), code))) {
                    Some((inbox, code)) => (inbox, Some((code, knock))),
                    None => (self.create(&mut hall, caller.client, settings, true, knock)?, None),
                }
            };
            let Some((code, knock)) = found else { return answer(reply).await.map(|()| inbox) };
            inbox.send(knock).await.ok();
            match answer(reply).await {
                Err(Refused { reason: Reason::SeatTaken, .. }) => full.push(code),
                Err(Refused { reason: Reason::NoSuchTable, .. }) => {
                    lock(&self.hall).waiting.retain(|waiting| waiting.1 != code);
                }
                outcome => return outcome.map(|()| inbox),
            }
        }
    }

    async fn join(
        &self,
        caller: &Caller,
        code: &str,
        name: String,
        token: Option<String>,
        watch: bool,
    ) -> Result<Inbox, Refused> {
        // An address that has guessed too often can still return to its seats, and learns nothing else.
        let may_guess = self.gate.guess(caller.client, self.now());
        let wish = match (may_guess, watch) {
            (false, _) => Wish::Nothing,
            (true, true) => Wish::Watch,
            (true, false) => Wish::SitOrWatch,
        };
        let inbox = code.parse().ok().and_then(|code| lock(&self.hall).tables.get(&code).cloned());
        let outcome = match inbox {
            Some(inbox) => {
                if may_guess {
                    self.gate.guessed_right(caller.client, self.now());
                }
                let (knock, reply) = caller.knock(name, token, wish);
                inbox.send(knock).await.ok();
                answer(reply).await.map(|()| inbox)
            }
            None => Err(Refused::no_such_table()),
        };
        outcome.map_err(|refused| match refused.reason {
            Reason::NoSuchTable if !may_guess => {
                Refused::new(Reason::TooManyGuesses, "too many wrong codes from your address: wait a minute")
            }
            _ => refused,
        })
    }

    fn create(
        self: &Arc<Server>,
        hall: &mut Hall,
        client: Client,
        settings: Settings,
        quick: bool,
        knock: Event,
    ) -> Result<Inbox, Refused> {
        if hall.is_closed {
            return Err(restarting());
        }
        let permit = self.gate.permit(Kind::Table, Some(client), self.now())?;
        let entropy = || Seed::random().map_err(|why| Refused::new(Reason::ServerFull, why.to_string()));
        let mut code = Code::from_entropy(entropy()?);
        while hall.tables.contains_key(&code) {
            code = Code::from_entropy(entropy()?);
        }
        let room = Room::open(settings, quick, self.config.patience(), entropy()?, self.now());
        tracing::info!(table = code.hint(), rules = %settings.rules, quick, "table opened");
        Ok(self.list(hall, code, room, permit, Some(knock)))
    }

    fn list(
        self: &Arc<Server>,
        hall: &mut Hall,
        code: Code,
        room: Room,
        permit: Permit,
        first: Option<Event>,
    ) -> Inbox {
        let (inbox, events) = mpsc::channel(INBOX);
        first.map(|event| inbox.try_send(event));
        hall.tables.insert(code, inbox.clone());
        hall.waiting.extend(room.seeks_players().map(|settings| (settings.rules, code)));
        let (server, keeper) = (self.clone(), Box::new(Keeper::new(self.clone(), code, room)));
        tokio::spawn(async move {
            let _listing = Listing { server, code, _permit: permit };
            keeper.run(events).await;
        });
        inbox
    }
}

/// A table that ends before it answers has just expired.
async fn answer(reply: Reply) -> Result<(), Refused> {
    reply.await.unwrap_or_else(|_| Err(Refused::no_such_table()))
}
