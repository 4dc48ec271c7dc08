//! The store: every table's log, in SQLite or PostgreSQL. One set of queries serves both.
//!
//! A server claims a table when someone asks for it, and releases it when nobody is there. Only the
//! owner writes: see `lease`.

pub mod backup;
pub mod clubs;
mod connection;
mod database;
mod error;
mod expiry;
mod lease;
mod location;
mod opening;
pub mod players;
mod rows;
mod writer;

use std::{
    collections::BTreeMap,
    fs::File,
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use sqlx::query;
use tokio::{
    sync::{mpsc, oneshot, watch},
    task::JoinHandle,
};
use tokio_util::sync::CancellationToken;

pub use self::{
    connection::Connection,
    database::options as connect_options,
    error::StoreError,
    lease::{Contact, LeaseId, Status},
    location::{Location, PostgresUrl, UrlParser},
    opening::{NewTable, Opening},
    writer::{Change, Outcome, Write},
};
use self::{
    database::Database,
    error::Result,
    lease::Leases,
    writer::{Job, Writer},
};
use super::{
    metrics::Metrics,
    room::{Listing, SavedRoom, Timeouts},
};
use crate::protocol::{api::Rating, socket::TableCode};

pub struct Store {
    database: Database,
    leases: Arc<Leases>,
    urgent: mpsc::UnboundedSender<Job>,
    releases: mpsc::UnboundedSender<Job>,
    maintenance: JoinHandle<()>,
    /// Opening waits here, so that it takes one connection and lets moves go between.
    opening: tokio::sync::Mutex<()>,
    counting: tokio::sync::Mutex<()>,
    _folder_lock: Option<File>,
}

/// Who runs a table.
pub enum Owner {
    /// Nobody, or this server.
    Here,
    Other(LeaseId, Contact),
}

async fn open_database(location: &Location, lease: Option<Duration>) -> Result<(Database, Option<File>)> {
    if let Some(url) = &location.database {
        return Ok((Database::postgres(url, lease).await?, None));
    }
    let lock = location::lock_folder(&location.data)?;
    Ok((Database::sqlite(&location::sqlite_file(&location.data)).await?, Some(lock)))
}

/// Opens a store that servers may be running on. It must be of this release, since migrating it could stop them.
pub async fn open_beside_servers(location: &Location) -> Result<Database> {
    let file = location::sqlite_file(&location.data);
    match &location.database {
        Some(url) => {
            database::require_current(database::options(&url.url)?).await?;
            Database::postgres(url, None).await
        }
        None => {
            std::fs::metadata(&file)?;
            database::require_current(database::sqlite_options(&file, "rw")?).await?;
            Database::sqlite(&file).await
        }
    }
}

impl Store {
    /// `contact` is this server's, and is given if the store is PostgreSQL.
    pub async fn open(
        location: &Location,
        contact: Option<Contact>,
        lease: Duration,
        timeouts: Timeouts,
        metrics: Arc<Metrics>,
    ) -> Result<Store> {
        let (database, _folder_lock) = open_database(location, Some(lease)).await?;
        let leases = Leases::start(database.clone(), contact, lease, metrics.connections.clone()).await?;
        let ((urgent, urgent_jobs), (releases, release_jobs)) =
            (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        tokio::spawn(
            Writer::new(database.clone(), leases.clone(), metrics.clone()).run(urgent_jobs, release_jobs),
        );
        let maintenance = tokio::spawn({
            let (database, leases) = (database.clone(), leases.clone());
            async move { _ = tokio::join!(leases.maintain(), expiry::run(&database, &leases, timeouts, &metrics)) }
        });
        let (opening, counting) = Default::default();
        Ok(Store { database, leases, urgent, releases, maintenance, opening, counting, _folder_lock })
    }

    pub fn status(&self) -> Status {
        *self.leases.status.borrow()
    }

    pub fn watch_status(&self) -> watch::Receiver<Status> {
        self.leases.status.subscribe()
    }

    /// Tries a write, unless the last one worked.
    pub async fn is_writable(&self) -> bool {
        self.status().is_writable || self.leases.probe().await
    }

    /// A signal for the end of another server's lease.
    pub fn end_of(&self, lease: LeaseId) -> CancellationToken {
        self.leases.end_of(lease)
    }

    /// Waits for as long as it takes to know the outcome.
    pub async fn change(&self, code: TableCode, lease: LeaseId, change: Change) -> Outcome {
        match self.status() {
            status if status.lease != Some(lease) => return Outcome::NotOwner,
            status if !status.is_writable => return Outcome::Failed,
            _ => {}
        }
        let queue = if matches!(change, Change::Release { .. }) { &self.releases } else { &self.urgent };
        let (done, outcome) = oneshot::channel();
        queue.send(Job { code, lease, change, queued_at: Instant::now(), done }).ok();
        outcome.await.unwrap_or(Outcome::NotOwner)
    }

    pub async fn open_table(&self, lease: LeaseId, table: &NewTable) -> Result<Opening> {
        let _turn = self.opening.lock().await;
        match self.status().is_writable {
            true => opening::open(&self.database, lease, table).await,
            false => Err(StoreError::NoAnswer),
        }
    }

    /// None if there is no such table.
    pub async fn owner(&self, code: TableCode) -> Result<Option<Owner>> {
        let mut connection = self.database.reader().await?;
        let owner = query("SELECT owner FROM tables WHERE code = $1").bind(code.to_string());
        let Some((owner,)) = connection.row::<(Option<LeaseId>,)>(owner).await? else { return Ok(None) };
        let Some(lease) = owner.filter(|_| owner != self.status().lease) else {
            return Ok(Some(Owner::Here));
        };
        let contact = query("SELECT address, secret FROM leases WHERE id = $1").bind(lease);
        let contact = connection.row::<(String, String)>(contact).await?;
        let contact =
            contact.and_then(|(address, secret)| Some(Contact { address: address.parse().ok()?, secret }));
        Ok(Some(contact.map_or(Owner::Here, |contact| Owner::Other(lease, contact))))
    }

    pub async fn read(&self, code: TableCode) -> Result<Option<(SavedRoom, Listing)>> {
        rows::read_room(&mut self.database.reader().await?, &code.to_string()).await
    }

    pub async fn quick_tables(&self, rules: &str, with_games: bool) -> Result<Vec<TableCode>> {
        opening::quick_tables(&mut self.database.reader().await?, rules, with_games).await
    }

    /// The number of connections to all servers, and each listed table's summary.
    pub async fn public_tables(&self) -> Result<(i64, Vec<String>)> {
        let connection = &mut self.database.reader().await?;
        Ok((self.leases.count_connections(connection).await?, opening::public_tables(connection).await?))
    }

    pub async fn rated_table(&self, player: &str) -> Result<Option<TableCode>> {
        let code = players::profiles::rated_table(&mut self.database.reader().await?, player).await?;
        Ok(code.and_then(|code| code.parse().ok()))
    }

    pub async fn ratings(&self, player: &str) -> Result<BTreeMap<String, Rating>> {
        players::ratings::of(&mut self.database.reader().await?, player).await
    }

    /// For the queries in [`players`].
    pub async fn reader(&self) -> Result<Connection> {
        self.database.reader().await
    }

    pub async fn transaction(&self) -> Result<Connection> {
        self.database.transaction().await
    }

    pub async fn lobbies_of(&self, client: &str) -> Result<Vec<TableCode>> {
        opening::lobbies_of(&mut self.database.reader().await?, client).await
    }

    /// Those of all servers. Anyone may ask for `/metrics`, so only one request at a time reaches the database.
    pub async fn count_tables(&self) -> Option<i64> {
        let _turn = self.counting.try_lock().ok().filter(|_| self.status().is_writable)?;
        opening::count(&mut self.database.reader().await.ok()?).await.ok()
    }

    /// Frees this server's tables, which must have stopped, and disconnects.
    pub async fn close(&self) {
        self.maintenance.abort();
        if let Err(why) = self.leases.end().await {
            tracing::warn!(%why, "the tables could not be freed, and will be when the lease expires");
        }
        self.database.close().await;
    }
}

pub fn unix_millis() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as i64)
}
