//! All the tables: opening one, finding one by its code, and quick play.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tokio::sync::{mpsc, oneshot};

use super::{
    limits::{ClientAddress, Permit, Resource},
    room::{ConnectionId, JoinMode, JoinRequest, Refused, Room, check_settings},
    room_task::{Event, Inbox, Outbox, RoomTask},
    services::Services,
};
use crate::{
    bots::Level,
    protocol::socket::{ClientMessage, Refusal, Speed, TableCode, TableSettings},
    rules::{Rules, Seed},
    table::OnTimeout,
};

/// Events that may wait for one table. Beyond that, their senders wait.
const INBOX_CAPACITY: usize = 32;

/// More than a table has seats, since people also leave.
const CLIENT_IDS_KEPT: usize = 16;

type Reply = oneshot::Receiver<Result<(), Refused>>;

pub struct Registry {
    pub services: Arc<Services>,
    tables: Mutex<Tables>,
}

#[derive(Default)]
struct Tables {
    inboxes: HashMap<TableCode, Inbox>,
    /// The quick play tables that may have a free seat, oldest first.
    quick_lobbies: Vec<QuickLobby>,
    is_closed: bool,
}

struct QuickLobby {
    code: TableCode,
    rules: Rules,
    /// The `client_id`s of the latest people sent here, newest first.
    client_ids: Vec<u64>,
}

/// Unregisters a table when its task ends, even by a panic.
struct Registration {
    registry: Arc<Registry>,
    code: TableCode,
    _permit: Permit,
}

impl Drop for Registration {
    fn drop(&mut self) {
        let mut tables = self.registry.tables();
        tables.inboxes.remove(&self.code);
        tables.quick_lobbies.retain(|lobby| lobby.code != self.code);
    }
}

/// A connection that is not at a table yet.
pub struct Client {
    pub id: ConnectionId,
    pub address: ClientAddress,
    pub outbox: Outbox,
}

impl Client {
    fn join_request(
        &self,
        name: String,
        token: Option<String>,
        mode: JoinMode,
        client_id: Option<u64>,
    ) -> (Event, Reply) {
        let (reply, receiver) = oneshot::channel();
        let request = JoinRequest { connection: self.id, name, token, mode, client_id };
        (Event::Join(request, self.outbox.clone(), reply), receiver)
    }
}

impl Registry {
    pub fn new(services: Arc<Services>) -> Arc<Registry> {
        Arc::new(Registry { services, tables: Mutex::default() })
    }

    /// Connects a client to the table that its first message asks for.
    pub async fn join(self: &Arc<Self>, client: &Client, message: ClientMessage) -> Result<Inbox, Refused> {
        let outcome = match message {
            ClientMessage::Open { name, settings } => self.open(client, name, settings).await,
            ClientMessage::Quick { name, rules, client_id } => {
                self.join_quick(client, name, rules, client_id).await
            }
            ClientMessage::Join { code, name, token, watch } => {
                self.join_by_code(client, &code, name, token, watch).await
            }
            _ => Err(Refused::not_now("a connection starts with open, quick or join")),
        };
        outcome.map_err(|refused| if self.tables().is_closed { Refused::restarting() } else { refused })
    }

    pub fn resume(self: &Arc<Self>, code: TableCode, room: Room) {
        self.spawn(&mut self.tables(), code, room, self.services.limits.resumed_table(), None);
    }

    /// Stops every table, and opens no more.
    pub async fn close(&self) {
        let inboxes: Vec<Inbox> = {
            let mut tables = self.tables();
            tables.is_closed = true;
            tables.inboxes.values().cloned().collect()
        };
        for inbox in inboxes {
            inbox.send(Event::Stop).await.ok();
        }
    }

    /// A panic in one task must not lock the others out.
    fn tables(&self) -> MutexGuard<'_, Tables> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn open(
        self: &Arc<Self>,
        client: &Client,
        name: String,
        settings: TableSettings,
    ) -> Result<Inbox, Refused> {
        check_settings(&settings)?;
        let (request, reply) = client.join_request(name, None, JoinMode::Sit, None);
        let inbox = self.create(&mut self.tables(), client.address, settings, false, request)?;
        await_reply(reply).await.map(|()| inbox)
    }

    async fn join_quick(
        self: &Arc<Self>,
        client: &Client,
        name: String,
        rules: Rules,
        client_id: Option<u64>,
    ) -> Result<Inbox, Refused> {
        let (turn_seconds, on_timeout) = (30, OnTimeout::Autoplay);
        let settings =
            TableSettings { rules, turn_seconds, on_timeout, level: Level::Normal, speed: Speed::Normal };
        if let Some(client_id) = client_id {
            self.withdraw(client_id).await;
        }
        // A full lobby stays listed, since someone may leave it.
        let mut full = Vec::new();
        loop {
            let (request, reply) = client.join_request(name.clone(), None, JoinMode::Sit, client_id);
            // Search and create under one lock, so that people who arrive together share a table.
            let (inbox, found) = {
                let mut tables = self.tables();
                let is_suitable = |lobby: &QuickLobby| lobby.rules == rules && !full.contains(&lobby.code);
                let code =
                    tables.quick_lobbies.iter().find(|lobby| is_suitable(lobby)).map(|lobby| lobby.code);
                let outcome = match code.and_then(|code| Some((tables.inboxes.get(&code)?.clone(), code))) {
                    Some((inbox, code)) => (inbox, Some((code, request))),
                    None => (self.create(&mut tables, client.address, settings, true, request)?, None),
                };
                // Whether found or just created, it is now the first suitable lobby.
                if let Some((lobby, id)) =
                    tables.quick_lobbies.iter_mut().find(|lobby| is_suitable(lobby)).zip(client_id)
                {
                    lobby.client_ids.insert(0, id);
                    lobby.client_ids.truncate(CLIENT_IDS_KEPT);
                }
                outcome
            };
            let Some((code, request)) = found else { return await_reply(reply).await.map(|()| inbox) };
            inbox.send(request).await.ok();
            match await_reply(reply).await {
                Err(Refused { reason: Refusal::SeatTaken, .. }) => full.push(code),
                Err(Refused { reason: Refusal::NoSuchTable, .. }) => {
                    self.tables().quick_lobbies.retain(|lobby| lobby.code != code);
                }
                outcome => return outcome.map(|()| inbox),
            }
        }
    }

    /// Frees any seat that this client still has in a quick play lobby.
    async fn withdraw(&self, client_id: u64) {
        let inboxes: Vec<Inbox> = {
            let tables = self.tables();
            let lobbies = tables.quick_lobbies.iter().filter(|lobby| lobby.client_ids.contains(&client_id));
            lobbies.filter_map(|lobby| tables.inboxes.get(&lobby.code).cloned()).collect()
        };
        for inbox in inboxes {
            inbox.send(Event::Withdraw(client_id)).await.ok();
        }
    }

    async fn join_by_code(
        &self,
        client: &Client,
        code: &str,
        name: String,
        token: Option<String>,
        watch: bool,
    ) -> Result<Inbox, Refused> {
        let (limits, now) = (&self.services.limits, self.services.now());
        // An address that has guessed too often can still return to its seats, and learns nothing else.
        let may_guess = limits.take_guess(client.address, now);
        let mode = match (may_guess, watch) {
            (false, _) => JoinMode::TokenOnly,
            (true, true) => JoinMode::Watch,
            (true, false) => JoinMode::SitOrWatch,
        };
        let inbox = code.parse().ok().and_then(|code| self.tables().inboxes.get(&code).cloned());
        let outcome = match inbox {
            Some(inbox) => {
                if may_guess {
                    limits.refund_guess(client.address, now);
                }
                let (request, reply) = client.join_request(name, token, mode, None);
                inbox.send(request).await.ok();
                await_reply(reply).await.map(|()| inbox)
            }
            None => Err(Refused::no_such_table()),
        };
        outcome.map_err(|refused| match refused.reason {
            Refusal::NoSuchTable if !may_guess => {
                Refused::new(Refusal::TooManyGuesses, "too many wrong codes from your address: wait a minute")
            }
            _ => refused,
        })
    }

    fn create(
        self: &Arc<Self>,
        tables: &mut Tables,
        address: ClientAddress,
        settings: TableSettings,
        quick: bool,
        first: Event,
    ) -> Result<Inbox, Refused> {
        if tables.is_closed {
            return Err(Refused::restarting());
        }
        let now = self.services.now();
        let permit = self.services.limits.permit(Resource::Table, Some(address), now)?;
        let entropy = || Seed::random().map_err(|why| Refused::new(Refusal::ServerFull, why.to_string()));
        let mut code = TableCode::from_entropy(entropy()?);
        while tables.inboxes.contains_key(&code) {
            code = TableCode::from_entropy(entropy()?);
        }
        let room = Room::open(settings, quick, self.services.config.timeouts(), entropy()?, now);
        tracing::info!(table = code.prefix(), rules = %settings.rules, quick, "table opened");
        Ok(self.spawn(tables, code, room, permit, Some(first)))
    }

    /// Registers a room and starts its task, with `first` waiting in its inbox.
    fn spawn(
        self: &Arc<Self>,
        tables: &mut Tables,
        code: TableCode,
        room: Room,
        permit: Permit,
        first: Option<Event>,
    ) -> Inbox {
        let (inbox, events) = mpsc::channel(INBOX_CAPACITY);
        first.map(|event| inbox.try_send(event));
        tables.inboxes.insert(code, inbox.clone());
        tables.quick_lobbies.extend(room.quick_lobby().map(|settings| QuickLobby {
            code,
            rules: settings.rules,
            client_ids: Vec::new(),
        }));
        let (registry, task) = (self.clone(), Box::new(RoomTask::new(self.services.clone(), code, room)));
        tokio::spawn(async move {
            let _registration = Registration { registry, code, _permit: permit };
            task.run(events).await;
        });
        inbox
    }
}

/// A table that ends without replying has just expired.
async fn await_reply(reply: Reply) -> Result<(), Refused> {
    reply.await.unwrap_or_else(|_| Err(Refused::no_such_table()))
}
