//! A server's right to write to its tables.
//!
//! On PostgreSQL it is a row of `leases`, which the server renews. Any server deletes a row that has
//! expired, and frees its tables in the same transaction. Every write first updates its lease's row, so
//! none can follow that. On SQLite the folder's lock does the same job, and the lease never ends.

use std::{
    collections::HashMap,
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;
use sqlx::{AssertSqlSafe, query};
use tokio::{sync::watch, time::timeout};
use tokio_util::sync::CancellationToken;

use super::{
    connection::Connection,
    database::{Database, SCHEMA_VERSION},
    error::Result,
    unix_millis,
};

pub type LeaseId = i64;

/// How other servers reach a server.
#[derive(Debug, Clone)]
pub struct Contact {
    pub address: SocketAddr,
    pub secret: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Status {
    /// None from the loss of one lease until the next is granted.
    pub lease: Option<LeaseId>,
    pub is_writable: bool,
}

pub struct Leases {
    database: Database,
    /// None on SQLite.
    contact: Option<Contact>,
    length: Duration,
    /// This server's WebSockets.
    connections: Gauge,
    pub status: watch::Sender<Status>,
    /// Other servers' leases, each with the signal of its end.
    watched: Mutex<HashMap<LeaseId, CancellationToken>>,
    /// One renewal at a time, or two could each take a new lease.
    renewing: tokio::sync::Mutex<()>,
}

const SQLITE_LEASE: LeaseId = 0;
const LONGEST_INTERVAL: Duration = Duration::from_secs(1);

impl Leases {
    /// Fails if the store cannot be written.
    pub async fn start(
        database: Database,
        contact: Option<Contact>,
        length: Duration,
        connections: Gauge,
    ) -> Result<Arc<Leases>> {
        if contact.is_none() {
            let mut transaction = database.transaction().await?;
            free_tables(&mut transaction, SQLITE_LEASE).await?;
            transaction.commit().await?;
        }
        let status = watch::Sender::new(Status { lease: None, is_writable: true });
        let (watched, renewing) = Default::default();
        let leases = Leases { database, contact, length, connections, status, watched, renewing };
        leases.renew().await?;
        Ok(Arc::new(leases))
    }

    /// Renews this server's lease, and ends those that have expired.
    pub async fn maintain(&self) {
        let mut failed_at: Option<Instant> = None;
        loop {
            let is_needed = self.contact.is_some() || !self.status.borrow().is_writable;
            if is_needed && !self.probe().await {
                failed_at = Some(Instant::now());
            }
            // Nobody could renew while the database was away, so everyone gets time to do it.
            let has_recovered = failed_at.is_none_or(|at| at.elapsed() > self.length);
            if self.contact.is_some()
                && has_recovered
                && let Err(why) = self.end_expired().await
            {
                tracing::warn!(%why, "the other servers' leases cannot be checked");
            }
            // A lease that a write has found to be lost is replaced at once.
            let mut status = self.status.subscribe();
            let is_lost = |status: &Status| status.lease.is_none() && status.is_writable;
            timeout((self.length / 5).min(LONGEST_INTERVAL), status.wait_for(is_lost)).await.ok();
        }
    }

    /// Finds out whether the store can be written, by renewing the lease.
    pub async fn probe(&self) -> bool {
        // Whoever waited for a renewal under way shares its outcome.
        let Ok(_renewing) = self.renewing.try_lock() else {
            drop(self.renewing.lock().await);
            return self.status.borrow().is_writable;
        };
        let outcome = self.renew().await;
        let is_writable = outcome.is_ok();
        if self
            .status
            .send_if_modified(|status| std::mem::replace(&mut status.is_writable, is_writable) != is_writable)
        {
            match outcome {
                Ok(()) => tracing::info!("the store can be written again"),
                Err(why) => tracing::error!(%why, "the store cannot be written: tables wait until it can"),
            }
        }
        is_writable
    }

    async fn renew(&self) -> Result<()> {
        const EXPIRY: &str = "now() + $2 * interval '1 millisecond'";
        let mut connection = self.database.urgent().await?;
        let Some(Contact { address, secret }) = &self.contact else {
            connection
                .execute(query(AssertSqlSafe(format!("PRAGMA user_version = {SCHEMA_VERSION}"))))
                .await?;
            self.grant(SQLITE_LEASE);
            return Ok(());
        };
        let (held, length) = (self.status.borrow().lease, self.length.as_millis() as i64);
        if let Some(id) = held {
            let renewal = query(AssertSqlSafe(format!(
                "UPDATE leases SET expires_at = {EXPIRY}, connections = $3 WHERE id = $1"
            )));
            if connection.execute(renewal.bind(id).bind(length).bind(self.connections.get())).await? == 1 {
                return Ok(());
            }
            self.lose(id);
        }
        let id = getrandom::u64().map_err(|why| std::io::Error::other(why.to_string()))?.cast_signed();
        let insert =
            format!("INSERT INTO leases (id, expires_at, address, secret) VALUES ($1, {EXPIRY}, $3, $4)");
        let insert = query(AssertSqlSafe(insert)).bind(id).bind(length);
        connection.execute(insert.bind(address.to_string()).bind(secret.clone())).await?;
        self.grant(id);
        Ok(())
    }

    /// The WebSockets of all servers. The others' are as of their last renewal.
    pub async fn count_connections(&self, connection: &mut Connection) -> Result<i64> {
        let own = self.status.borrow().lease.unwrap_or_default();
        let others =
            query("SELECT coalesce(sum(connections), 0)::bigint FROM leases WHERE id <> $1").bind(own);
        Ok(self.connections.get() + if self.contact.is_some() { connection.number(others).await? } else { 0 })
    }

    fn grant(&self, id: LeaseId) {
        self.status.send_if_modified(|status| status.lease.replace(id) != Some(id));
    }

    /// Notes that the database no longer honours this lease.
    pub fn lose(&self, id: LeaseId) {
        if self.status.send_if_modified(|status| status.lease.take_if(|held| *held == id).is_some()) {
            tracing::warn!("this server's lease has ended: its tables go on wherever their players return");
        }
    }

    /// A signal for the end of another server's lease.
    pub fn end_of(&self, id: LeaseId) -> CancellationToken {
        self.watched.lock().entry(id).or_default().clone()
    }

    async fn end_expired(&self) -> Result<()> {
        // A lease that is first watched after the query may be missing from its answer.
        let watched: Vec<LeaseId> = self.watched.lock().keys().copied().collect();
        let all = query("SELECT id, expires_at < now() FROM leases");
        let mut leases: Vec<(LeaseId, bool)> = self.database.reader().await?.rows(all).await?;
        if leases.iter().any(|&(_, has_expired)| has_expired) {
            let mut transaction = self.database.transaction().await?;
            let expired =
                query("SELECT id FROM leases WHERE expires_at < now() AND id <> $1 FOR UPDATE SKIP LOCKED");
            let expired = expired.bind(self.status.borrow().lease.unwrap_or_default());
            for (id,) in transaction.rows::<(LeaseId,)>(expired).await? {
                let tables = delete(&mut transaction, id).await?;
                tracing::warn!(tables, "a server's lease has expired");
                leases.retain(|&(other, _)| other != id);
            }
            transaction.commit().await?;
        }
        for id in watched.into_iter().filter(|&id| leases.iter().all(|&(live, _)| live != id)) {
            self.watched.lock().remove(&id).inspect(|end| end.cancel());
        }
        Ok(())
    }

    /// Frees this server's tables for others, at once.
    pub async fn end(&self) -> Result<()> {
        // Held for good, so that no later probe takes a new lease.
        std::mem::forget(self.renewing.lock().await);
        let Some(id) = self.status.borrow().lease else { return Ok(()) };
        let mut transaction = self.database.urgent().await?.begin().await?;
        match self.contact {
            Some(_) => delete(&mut transaction, id).await?,
            None => free_tables(&mut transaction, id).await?,
        };
        transaction.commit().await
    }
}

/// Returns the number of tables freed.
async fn delete(transaction: &mut Connection, id: LeaseId) -> Result<u64> {
    transaction.execute(query("SELECT id FROM leases WHERE id = $1 FOR UPDATE").bind(id)).await?;
    let tables = free_tables(transaction, id).await?;
    transaction.execute(query("DELETE FROM leases WHERE id = $1").bind(id)).await?;
    Ok(tables)
}

async fn free_tables(transaction: &mut Connection, id: LeaseId) -> Result<u64> {
    let free = query("UPDATE tables SET owner = NULL, idle_since = $2 WHERE owner = $1");
    transaction.execute(free.bind(id).bind(unix_millis())).await
}
