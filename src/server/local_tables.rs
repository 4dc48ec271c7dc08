//! The tables that this server runs: opening or loading one, and releasing it when its task ends.

use std::{collections::HashMap, panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::{sync::mpsc, time::sleep};
use tokio_util::task::TaskTracker;

use super::{
    events::{self, Event, Inbox},
    limits::ClientAddress,
    room::{Listing, Refused, Room},
    room_task::RoomTask,
    services::Services,
    store::{Change, LeaseId, NewTable, Opening, Outcome, StoreError},
};
use crate::{
    protocol::socket::{Refusal, TableCode, TableSettings},
    rules::Seed,
    table::Millis,
};

pub struct LocalTables {
    services: Arc<Services>,
    inboxes: Mutex<HashMap<TableCode, Inbox>>,
    tasks: TaskTracker,
}

pub enum Source {
    Store,
    New { settings: Box<TableSettings>, opener: ClientAddress, quick: Option<QuickSearch> },
}

#[derive(Clone, Default)]
pub struct QuickSearch {
    /// The tables that have refused the newcomer.
    pub tried: Vec<TableCode>,
    /// Whether they may be sent to a game under way, and not only to a lobby.
    pub joins_games: bool,
}

/// Why a table does not start. With no refusal, those who asked for it try again.
type NotStarted = Option<Refused>;

pub fn entropy() -> Result<Seed, Refused> {
    Seed::random().map_err(|why| Refused::new(Refusal::ServerFull, why.to_string()))
}

impl LocalTables {
    pub fn new(services: Arc<Services>) -> Arc<LocalTables> {
        Arc::new(LocalTables { services, inboxes: Mutex::default(), tasks: TaskTracker::new() })
    }

    pub fn get(&self, code: TableCode) -> Option<Inbox> {
        self.inboxes.lock().get(&code).cloned()
    }

    /// Starts a table's task, unless it is running. Events wait in the inbox while it starts.
    pub fn start(self: &Arc<Self>, code: TableCode, source: Source) -> Inbox {
        let mut inboxes = self.inboxes.lock();
        let inbox = inboxes.entry(code).or_insert_with(|| {
            let (inbox, events) = events::inbox();
            self.tasks.spawn(self.clone().run(code, source, events));
            self.services.metrics.tables_loaded.inc();
            inbox
        });
        inbox.clone()
    }

    /// Tells the tables of each change in the store's status. Returns once the server is stopping and they have ended.
    pub async fn supervise(&self) {
        let mut status = self.services.store.watch_status();
        while !self.services.stopping.is_cancelled() {
            self.services.stopping.run_until_cancelled(status.changed()).await;
            // A table whose inbox is full is about to look anyway.
            self.inboxes.lock().values().for_each(|inbox| _ = inbox.try_send(Event::Wake));
        }
        self.tasks.close();
        self.tasks.wait().await;
    }

    async fn run(self: Arc<Self>, code: TableCode, source: Source, mut events: mpsc::Receiver<Event>) {
        let lease = self.services.store.status().lease.filter(|_| !self.services.stopping.is_cancelled());
        if let Some(lease) = lease {
            let outcome = AssertUnwindSafe(self.play(code, lease, source, &mut events)).catch_unwind().await;
            let idle = outcome.unwrap_or(Ok(0));
            events.close();
            while let Ok(event) = events.try_recv() {
                if let (Event::Request(.., reply), Err(Some(refused))) = (event, &idle) {
                    reply.send(Err(refused.clone())).ok();
                }
            }
            self.release(code, lease, idle.unwrap_or(0)).await;
        }
        self.inboxes.lock().remove(&code);
        self.services.metrics.tables_loaded.dec();
    }

    /// Returns how long nobody has been at the table.
    async fn play(
        &self,
        code: TableCode,
        lease: LeaseId,
        source: Source,
        events: &mut mpsc::Receiver<Event>,
    ) -> Result<Millis, NotStarted> {
        // Boxed, so that the memory of these futures is freed once the table runs.
        let (room, listing) = match source {
            Source::Store => Box::pin(self.load(code, lease)).await?,
            Source::New { settings, opener, quick } => {
                Box::pin(self.open(code, lease, *settings, opener, quick)).await?
            }
        };
        Ok(RoomTask::new(self.services.clone(), code, lease, room, listing).run(events).await)
    }

    async fn load(&self, code: TableCode, lease: LeaseId) -> Result<(Room, Listing), NotStarted> {
        let Services { store, config, .. } = &*self.services;
        if store.change(code, lease, Change::Claim).await != Outcome::Stored {
            return Err(None);
        }
        let entropy = entropy()?;
        let loaded = store.read(code).await.and_then(|saved| {
            let Some((saved, listing)) = saved else { return Ok(None) };
            let room = Room::resume(saved, config.timeouts(), entropy, self.services.now());
            Ok(Some((room.map_err(|why| StoreError::Damaged(why.to_string()))?, listing)))
        });
        match loaded {
            Ok(loaded) => loaded.ok_or(Some(Refused::no_such_table())),
            Err(why) => {
                tracing::error!(table = code.prefix(), %why, "a table cannot be loaded");
                Err(why.is_damage().then(Refused::no_such_table))
            }
        }
    }

    async fn open(
        &self,
        code: TableCode,
        lease: LeaseId,
        settings: TableSettings,
        opener: ClientAddress,
        search: Option<QuickSearch>,
    ) -> Result<(Room, Listing), NotStarted> {
        let Services { store, config, .. } = &*self.services;
        let (quick, max_tables, tables_per_address) =
            (search.is_some(), config.max_tables, config.tables_per_address);
        let room = Room::open(settings, quick, config.timeouts(), entropy()?, self.services.now());
        let (opener, listing, QuickSearch { tried, joins_games }) =
            (opener.key(), room.listing(""), search.unwrap_or_default());
        let table = NewTable { code, joins_games, opener, listing, tried, max_tables, tables_per_address };
        let too_many = |who: &str, limit: u32| {
            Err(Some(Refused::new(
                Refusal::TooManyTables,
                format!("{who} is at its limit of {limit} tables"),
            )))
        };
        match store.open_table(lease, &table).await {
            Ok(Opening::Opened) => {
                tracing::info!(table = code.prefix(), rules = %settings.rules, quick, "table opened");
                Ok((room, table.listing))
            }
            Ok(Opening::LobbyExists) => Err(None),
            Ok(Opening::TooManyInAll) => too_many("the server", max_tables),
            Ok(Opening::TooManyForAddress) => too_many("your address", tables_per_address),
            Err(why) => {
                tracing::warn!(%why, "a table cannot be opened");
                Err(Some(Refused::storage()))
            }
        }
    }

    /// A table that did not start is released too, since its claim or its opening may have been stored.
    /// A server that is stopping frees all its tables at once instead.
    async fn release(&self, code: TableCode, lease: LeaseId, idle: Millis) {
        let Services { store, stopping, .. } = &*self.services;
        while !stopping.is_cancelled()
            && store.change(code, lease, Change::Release { idle }).await == Outcome::Failed
        {
            sleep(Duration::from_millis(250)).await;
        }
    }
}
