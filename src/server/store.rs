//! The store: an append-only log by table and step, in SQLite.
//!
//! The server only appends, reads everything at the start, and removes expired tables.
//! One thread writes, and puts whatever is waiting into one transaction, so many tables share each sync.

use std::{
    collections::HashMap,
    fs::{self, File, TryLockError},
    io,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::{Duration, Instant, SystemTime},
};

use rusqlite::{Connection, params};
use tokio::sync::oneshot;

use super::{metrics::Metrics, room::Entry};
use crate::{protocol::socket::TableCode, table::Millis};

const FILE: &str = "pinochle.sqlite";
/// A sync costs more processor time than a move, so a busy store waits this long to collect a larger batch.
const BATCH_DELAY: Duration = Duration::from_millis(2);
const SCHEMA_VERSION: u32 = 1;
const SCHEMA: &str = "
    CREATE TABLE log (
        code  TEXT    NOT NULL,
        step  INTEGER NOT NULL,
        at    INTEGER NOT NULL,
        entry TEXT    NOT NULL,
        PRIMARY KEY (code, step)
    ) STRICT, WITHOUT ROWID;";

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("another server is using it")]
    InUse,
    #[error("its schema is version {0}, newer than this program, which reads version {SCHEMA_VERSION}")]
    Newer(u32),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
}

/// One table's log, and how long ago it was last written.
pub struct TableLog {
    pub code: TableCode,
    pub entries: Vec<Entry>,
    pub age: Millis,
}

enum Change {
    Append {
        code: TableCode,
        first_step: u32,
        entries: Vec<String>,
    },
    Remove(TableCode),
    /// Writes something, to learn whether the disk accepts writes again.
    Probe,
}

enum Job {
    Write(Change, oneshot::Sender<bool>),
    Close(oneshot::Sender<()>),
}

/// An open database, before its writer thread starts.
pub struct Database {
    connection: Connection,
    _lock: File,
}

pub struct Store {
    jobs: mpsc::Sender<Job>,
    is_failing: Arc<AtomicBool>,
}

impl Database {
    pub fn open(folder: &Path) -> Result<Database, StoreError> {
        let mut builder = fs::DirBuilder::new();
        // The log holds the cards of hands under way.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        let lock = File::create(folder.join("lock"))?;
        lock.try_lock().map_err(|why| match why {
            TryLockError::WouldBlock => StoreError::InUse,
            TryLockError::Error(why) => why.into(),
        })?;

        let connection = Connection::open(folder.join(FILE))?;
        let version = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if version > SCHEMA_VERSION {
            return Err(StoreError::Newer(version));
        }
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA cache_size = -16384; PRAGMA journal_size_limit = 67108864;",
        )?;
        if version == 0 {
            connection
                .execute_batch(&format!("BEGIN; {SCHEMA} PRAGMA user_version = {SCHEMA_VERSION}; COMMIT;"))?;
        }
        Ok(Database { connection, _lock: lock })
    }

    /// Passes each table's log to `resume`. One that cannot be read is reported, and stays in the file.
    pub fn read(&self, mut resume: impl FnMut(TableLog) -> Result<(), String>) -> Result<(), StoreError> {
        let mut tables = self.connection.prepare("SELECT code, max(at) FROM log GROUP BY code")?;
        let mut steps =
            self.connection.prepare("SELECT step, entry FROM log WHERE code = ? ORDER BY step")?;
        let written: HashMap<String, i64> =
            tables.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?;
        for (code, at) in written {
            let rows: Vec<(u32, String)> =
                steps.query_map([&code], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?;
            let age = unix_millis().saturating_sub(at).max(0) as Millis;
            if let Err(why) = parse(&code, &rows, age).and_then(&mut resume) {
                tracing::error!(table = code, why, "a table cannot be resumed");
            }
        }
        Ok(())
    }

    pub fn start(mut self, metrics: Arc<Metrics>) -> io::Result<Store> {
        let (jobs, queue) = mpsc::channel();
        let store = Store { jobs, is_failing: Arc::default() };
        let is_failing = store.is_failing.clone();
        thread::Builder::new().name("store".into()).spawn(move || {
            let mut closing = None;
            while closing.is_none()
                && let Ok(first) = queue.recv()
            {
                let mut batch = Vec::new();
                for job in std::iter::once(first).chain(queue.try_iter()) {
                    match job {
                        Job::Write(change, done) => batch.push((change, done)),
                        Job::Close(done) => closing = Some(done),
                    }
                }
                let is_busy = batch.len() > 1;
                self.write_batch(batch, &is_failing, &metrics);
                if is_busy {
                    thread::sleep(BATCH_DELAY);
                }
            }
            drop(self);
            closing.map(|done| done.send(()));
        })?;
        Ok(store)
    }

    fn write_batch(
        &mut self,
        batch: Vec<(Change, oneshot::Sender<bool>)>,
        is_failing: &AtomicBool,
        metrics: &Metrics,
    ) {
        let started = Instant::now();
        let outcome = self.write(batch.iter().map(|(change, _)| change));
        metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        metrics.store_failures.inc_by(outcome.is_err().into());
        match (&outcome, is_failing.swap(outcome.is_err(), Ordering::Relaxed)) {
            (Err(why), false) => {
                tracing::error!(%why, "the store cannot be written: tables wait until it can")
            }
            (Ok(()), true) => tracing::info!("the store can be written again"),
            _ => {}
        }
        for (_, done) in batch {
            done.send(outcome.is_ok()).ok();
        }
    }

    fn write<'a>(&mut self, changes: impl Iterator<Item = &'a Change>) -> rusqlite::Result<()> {
        let (transaction, at) = (self.connection.transaction()?, unix_millis());
        let mut insert = transaction.prepare_cached("INSERT INTO log VALUES (?, ?, ?, ?)")?;
        for change in changes {
            match change {
                Change::Append { code, first_step, entries } => {
                    for (step, entry) in (*first_step..).zip(entries) {
                        insert.execute(params![code.to_string(), step, at, entry])?;
                    }
                }
                Change::Remove(code) => {
                    transaction.execute("DELETE FROM log WHERE code = ?", [code.to_string()])?;
                }
                Change::Probe => transaction.pragma_update(None, "user_version", SCHEMA_VERSION)?,
            }
        }
        drop(insert);
        transaction.commit()
    }
}

impl Store {
    /// Whether the entries are on disk. If not, none of them is.
    pub async fn append(&self, code: TableCode, first_step: u32, entries: &[Entry]) -> bool {
        match entries.iter().map(serde_json::to_string).collect() {
            Ok(entries) => self.write(Change::Append { code, first_step, entries }).await,
            Err(_) => false,
        }
    }

    pub async fn remove(&self, code: TableCode) -> bool {
        self.write(Change::Remove(code)).await
    }

    pub async fn is_writable(&self) -> bool {
        !self.is_failing.load(Ordering::Relaxed) || self.write(Change::Probe).await
    }

    /// Finishes the waiting writes, and leaves the database in one file.
    pub async fn close(&self) {
        let (done, closed) = oneshot::channel();
        self.jobs.send(Job::Close(done)).ok();
        closed.await.ok();
    }

    async fn write(&self, change: Change) -> bool {
        let (done, written) = oneshot::channel();
        self.jobs.send(Job::Write(change, done)).ok();
        written.await.unwrap_or(false)
    }
}

fn parse(code: &str, rows: &[(u32, String)], age: Millis) -> Result<TableLog, String> {
    let entry = |(expected, (step, entry)): (u32, &(u32, String))| {
        if *step != expected {
            return Err(format!("step {expected} is missing"));
        }
        serde_json::from_str(entry).map_err(|why| format!("step {step}: {why}"))
    };
    let entries = (0..).zip(rows).map(entry).collect::<Result<_, _>>()?;
    Ok(TableLog { code: code.parse().map_err(|_| "not a table code")?, entries, age })
}

fn unix_millis() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as i64)
}
