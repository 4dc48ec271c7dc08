//! The task that makes a server's changes to its tables. Whatever is waiting goes into one transaction,
//! so many tables share each sync.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use sqlx::{AssertSqlSafe, query};
use tokio::{
    sync::{mpsc, oneshot},
    time::sleep,
};

use super::{
    clubs::events,
    connection::{Connection, Engine},
    database::{ANSWER_TIME, Database},
    error::Result,
    lease::{LeaseId, Leases},
    players::{games, ratings},
    rows::{self, LogRow},
    unix_millis,
};
use crate::{
    protocol::socket::TableCode,
    server::{
        metrics::Metrics,
        room::{Listing, Report, Results, SeatedPlayer},
    },
    table::Millis,
};

/// A sync costs more processor time than a move, so a busy store waits this long to collect a larger batch.
const BATCH_DELAY: Duration = Duration::from_millis(1);
const MAX_BATCH: usize = 512;
/// Releases in one batch. Thousands can come at once, and moves must not wait for them.
const MAX_RELEASES: usize = 32;
const RESOLVE_RETRY: Duration = Duration::from_millis(250);

pub enum Change {
    /// Takes a table that has no owner.
    Claim,
    Write(Box<Write>),
    /// Gives up a table that nobody has been at for `idle`.
    Release {
        idle: Millis,
    },
}

impl Change {
    fn only_appends(&self) -> bool {
        let Change::Write(write) = self else { return false };
        matches!(
            **write,
            Write {
                listing: None,
                players: None,
                chat: None,
                report: None,
                results: Results { game: None, rated: None },
                ..
            }
        )
    }
}

/// Entries for the log, and whatever else has changed.
pub struct Write {
    pub first_step: u32,
    pub entries: Vec<String>,
    pub listing: Option<Listing>,
    pub players: Option<Vec<SeatedPlayer>>,
    pub chat: Option<String>,
    /// For the table's event, with the record of its finished hands.
    pub report: Option<(Report, String)>,
    pub results: Results,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Stored,
    /// Nothing of it is stored.
    Failed,
    /// The table is not this server's, or its log is not as the server thought. Only a new claim tells what is stored.
    NotOwner,
}

pub struct Job {
    pub code: TableCode,
    pub lease: LeaseId,
    pub change: Change,
    pub queued_at: Instant,
    pub done: oneshot::Sender<Outcome>,
}

pub struct Writer {
    database: Database,
    leases: Arc<Leases>,
    metrics: Arc<Metrics>,
    /// A lease, and the number of transactions that have been committed under it.
    commits: (LeaseId, i64),
}

impl Writer {
    pub fn new(database: Database, leases: Arc<Leases>, metrics: Arc<Metrics>) -> Writer {
        Writer { database, leases, metrics, commits: (0, 0) }
    }

    /// A table waits for one job at a time, so the queues are bounded by the number of tables.
    pub async fn run(
        mut self,
        mut urgent: mpsc::UnboundedReceiver<Job>,
        mut releases: mpsc::UnboundedReceiver<Job>,
    ) {
        loop {
            let mut batch = Vec::new();
            tokio::select! {
                biased;
                1.. = urgent.recv_many(&mut batch, MAX_BATCH) => {}
                Some(job) = releases.recv() => batch.push(job),
                else => return,
            }
            batch.extend(std::iter::from_fn(|| releases.try_recv().ok()).take(MAX_RELEASES));
            let is_busy = batch.len() > 1;
            self.write(batch).await;
            if is_busy {
                sleep(BATCH_DELAY).await;
            }
        }
    }

    async fn write(&mut self, mut batch: Vec<Job>) {
        let Some(lease) = self.leases.status.borrow().lease else { return answer(batch, Outcome::NotOwner) };
        answer(batch.extract_if(.., |job| job.lease != lease), Outcome::NotOwner);
        // These have waited out an outage, and one of them could be a loss on time.
        answer(batch.extract_if(.., |job| job.queued_at.elapsed() > ANSWER_TIME), Outcome::Failed);
        if batch.is_empty() {
            return;
        }
        if let Ok(outcomes) = self.attempt(lease, &batch).await {
            return batch.into_iter().zip(outcomes).for_each(|(job, outcome)| answer([job], outcome));
        }
        // One table may be the cause, so each is tried alone for as long as the store itself works.
        let mut is_writable = self.leases.probe().await;
        for job in batch {
            let outcome = match is_writable {
                true => self.attempt(lease, std::slice::from_ref(&job)).await.map(|outcomes| outcomes[0]),
                false => Ok(Outcome::Failed),
            };
            if let Err(why) = &outcome {
                tracing::error!(table = job.code.prefix(), %why, "a table's change cannot be stored");
                is_writable = self.leases.probe().await;
            }
            let is_conflict = outcome.as_ref().is_err_and(|why| why.is_conflict());
            answer([job], outcome.unwrap_or(if is_conflict { Outcome::NotOwner } else { Outcome::Failed }));
        }
    }

    /// An error means that nothing was stored.
    async fn attempt(&mut self, lease: LeaseId, jobs: &[Job]) -> Result<Vec<Outcome>> {
        let started = Instant::now();
        let outcomes = self.transact(lease, jobs).await;
        self.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        self.metrics.store_failures.inc_by(outcomes.is_err().into());
        Ok(outcomes?.unwrap_or_else(|| {
            self.leases.lose(lease);
            vec![Outcome::NotOwner; jobs.len()]
        }))
    }

    /// None if the lease has ended.
    async fn transact(&mut self, lease: LeaseId, jobs: &[Job]) -> Result<Option<Vec<Outcome>>> {
        let before = if self.commits.0 == lease { self.commits.1 } else { 0 };
        let is_shared = self.database.engine == Engine::Postgres;
        let mut transaction = self.database.urgent().await?;
        // Moves alone are one statement, which SQLite commits by itself with less work.
        if is_shared || !jobs.iter().all(|job| job.change.only_appends()) {
            transaction = transaction.begin().await?;
        }
        // The count also differs if the database has gone back in time, as when a lagging replica takes over.
        let fence = query("UPDATE leases SET commits = $2 + 1 WHERE id = $1 AND commits = $2");
        if is_shared && transaction.execute(fence.bind(lease).bind(before)).await? == 0 {
            return transaction.commit().await.map(|()| None);
        }
        let outcomes = apply(&mut transaction, lease, jobs).await?;
        if let Err(why) = transaction.commit().await {
            match if is_shared { self.count_commits(lease).await } else { Some(before) } {
                Some(count) if count == before + 1 => {}
                Some(_) => return Err(why),
                None => return Ok(None),
            }
        }
        self.commits = (lease, before + 1);
        Ok(Some(outcomes))
    }

    /// Resolves a commit that got no answer. The row's lock waits for that transaction, if it is still open.
    async fn count_commits(&self, lease: LeaseId) -> Option<i64> {
        tracing::warn!("a commit's outcome is unknown: its tables wait until the database tells");
        loop {
            let count = query("SELECT commits FROM leases WHERE id = $1 FOR NO KEY UPDATE").bind(lease);
            if let Ok(mut connection) = self.database.urgent().await
                && let Ok(row) = connection.row::<(i64,)>(count).await
            {
                return row.map(|(count,)| count);
            }
            sleep(RESOLVE_RETRY).await;
        }
    }
}

fn answer(jobs: impl IntoIterator<Item = Job>, outcome: Outcome) {
    jobs.into_iter().for_each(|job| _ = job.done.send(outcome));
}

async fn apply(transaction: &mut Connection, lease: LeaseId, jobs: &[Job]) -> Result<Vec<Outcome>> {
    let (mut outcomes, mut log, now) = (Vec::new(), Vec::<LogRow>::new(), unix_millis());
    for Job { code, change, .. } in jobs {
        let (code, mut outcome) = (code.to_string(), Outcome::Stored);
        match change {
            Change::Claim => {
                let claim = format!(
                    "UPDATE tables SET owner = $2 WHERE code =
                       (SELECT code FROM tables WHERE code = $1 AND coalesce(owner, $2) = $2 {})",
                    transaction.engine.skip_locked()
                );
                if transaction.execute(query(AssertSqlSafe(claim)).bind(code).bind(lease)).await? == 0 {
                    outcome = Outcome::NotOwner;
                }
            }
            Change::Release { idle } => {
                let release =
                    query("UPDATE tables SET owner = NULL, idle_since = $3 WHERE code = $1 AND owner = $2");
                transaction.execute(release.bind(code).bind(lease).bind(now - idle.cast_signed())).await?;
            }
            Change::Write(write) => {
                let Write { first_step, entries, listing, players, chat, report, results } = &**write;
                if let Some(game) = &results.game {
                    games::save(transaction, game).await?;
                }
                if let Some(rated) = &results.rated {
                    ratings::apply(transaction, rated).await?;
                }
                if let Some(players) = players {
                    rows::set_players(transaction, &code, players).await?;
                }
                let steps = (i64::from(*first_step)..).zip(entries);
                log.extend(steps.map(|(step, entry)| (code.clone(), step, now, entry.clone())));
                if let Some(listing) = listing {
                    rows::set_listing(transaction, &code, listing).await?;
                }
                if let Some((report, record)) = report {
                    events::set_report(transaction, &code, report, record).await?;
                }
                if let Some(chat) = chat {
                    let update = query("UPDATE tables SET chat = $2 WHERE code = $1");
                    transaction.execute(update.bind(code).bind(chat.clone())).await?;
                }
            }
        }
        outcomes.push(outcome);
    }
    rows::append(transaction, &log).await?;
    Ok(outcomes)
}
