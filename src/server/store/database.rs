//! Opening a database of either engine, and bringing its schema up to date.

use std::{path::Path, time::Duration};

use sqlx::{
    AnyConnection, AnyPool, AssertSqlSafe, ConnectOptions, Connection as _, Executor, SqlSafeStr,
    any::{AnyConnectOptions, AnyPoolOptions},
    migrate::{MigrateError, Migration, MigrationType, Migrator},
};
use url::Url;

use super::{
    connection::{Connection, Engine},
    error::{Result, StoreError},
    location::PostgresUrl,
};

/// A version means the same schema on both engines. A released file must never change.
const SQLITE_MIGRATIONS: &[(i64, &str)] = &[
    (1, include_str!("sqlite/1-log.sql")),
    (2, include_str!("sqlite/2-tables.sql")),
    (3, concat!(include_str!("3-players.sql"), "PRAGMA user_version = 3;")),
    (4, concat!(include_str!("4-clubs.sql"), "PRAGMA user_version = 4;")),
];
const POSTGRES_MIGRATIONS: &[(i64, &str)] = &[
    (2, include_str!("postgres/2-tables.sql")),
    (
        3,
        concat!(
            include_str!("3-players.sql"),
            "ALTER TABLE leases ADD COLUMN connections BIGINT NOT NULL DEFAULT 0;"
        ),
    ),
    (4, include_str!("4-clubs.sql")),
];
pub const SCHEMA_VERSION: i64 = 4;

const SQLITE_SETUP: &str = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA cache_size = -16384; PRAGMA journal_size_limit = 67108864";
/// Every query has an index. Without `enable_seqscan`, a plan made for an empty table would outlive it.
const POSTGRES_SETUP: &str = "SET default_transaction_isolation = 'read committed';
    SET enable_seqscan = off; SET jit = off; SET client_min_messages = warning;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

const CONNECT_TIME: Duration = Duration::from_secs(10);
/// How long a server waits for PostgreSQL's answer, before it takes the database to be away.
pub const ANSWER_TIME: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Database {
    pub engine: Engine,
    /// One connection, for moves and the lease. They never wait behind other work on PostgreSQL.
    urgent: AnyPool,
    writers: AnyPool,
    readers: AnyPool,
    answer_time: Option<Duration>,
}

impl Database {
    pub async fn sqlite(file: &Path) -> Result<Database> {
        let options = sqlite_options(file, "rwc")?;
        let mut first = options.connect().await?;
        let found = sqlx::query_scalar("PRAGMA user_version").fetch_one(&mut first).await?;
        if found > SCHEMA_VERSION {
            return Err(StoreError::Newer { found, known: SCHEMA_VERSION });
        }
        first.execute("PRAGMA journal_mode = WAL").await?;
        migrate(&mut first, SQLITE_MIGRATIONS).await?;
        first.close().await?;
        let pool = |size| pool(SQLITE_SETUP.into()).max_connections(size).connect_lazy_with(options.clone());
        let writer = pool(1);
        let (urgent, readers) = (writer.clone(), pool(2));
        Ok(Database { engine: Engine::Sqlite, urgent, writers: writer, readers, answer_time: None })
    }

    /// A server passes the length of its lease. PostgreSQL ends any transaction that it leaves open for
    /// that long, so that a frozen server cannot keep its locks.
    pub async fn postgres(url: &PostgresUrl, lease: Option<Duration>) -> Result<Database> {
        let options = options(&url.url)?;
        let first = tokio::time::timeout(CONNECT_TIME, options.connect()).await;
        let mut first = first.map_err(|_| StoreError::NoAnswer)??;
        first.execute(POSTGRES_SETUP).await?;
        migrate(&mut first, POSTGRES_MIGRATIONS).await?;
        first.close().await?;
        let idle = lease.map_or(0, |lease| lease.max(ANSWER_TIME).as_millis());
        let setup = format!("{POSTGRES_SETUP}; SET idle_in_transaction_session_timeout = {idle}");
        let pool = |size| pool(setup.clone()).max_connections(size).acquire_timeout(ANSWER_TIME);
        // A connection that died with the database is noticed at its next use, which the writer repeats.
        let urgent = pool(1).connect_lazy_with(options.clone());
        let writers = pool(6).test_before_acquire(true).connect_lazy_with(options);
        let (readers, answer_time) = (writers.clone(), lease.map(|_| ANSWER_TIME));
        Ok(Database { engine: Engine::Postgres, urgent, writers, readers, answer_time })
    }

    pub async fn urgent(&self) -> Result<Connection> {
        self.connect(&self.urgent).await
    }

    pub async fn reader(&self) -> Result<Connection> {
        self.connect(&self.readers).await
    }

    pub async fn transaction(&self) -> Result<Connection> {
        self.connect(&self.writers).await?.begin().await
    }

    async fn connect(&self, pool: &AnyPool) -> Result<Connection> {
        let pooled = pool.acquire().await.map_err(|why| match why {
            sqlx::Error::PoolTimedOut => StoreError::NoAnswer,
            why => why.into(),
        })?;
        Ok(Connection::new(pooled, self.engine, self.answer_time))
    }

    /// Leaves a SQLite store in one file.
    pub async fn close(&self) {
        for pool in [&self.readers, &self.writers, &self.urgent] {
            pool.close().await;
        }
    }
}

/// `mode` is SQLite's: `ro`, `rw`, or `rwc` to create the file if need be.
pub fn sqlite_options(file: &Path, mode: &str) -> Result<AnyConnectOptions> {
    let file = Url::from_file_path(std::path::absolute(file)?).map_err(|()| StoreError::NotAStore)?;
    let url = Url::parse(&format!("sqlite://{}?mode={mode}", file.path()));
    options(&url.map_err(|_| StoreError::NotAStore)?)
}

pub fn options(url: &Url) -> Result<AnyConnectOptions> {
    sqlx::any::install_default_drivers();
    Ok(AnyConnectOptions::from_url(url)?.disable_statement_logging())
}

pub async fn require_current(options: AnyConnectOptions) -> Result<()> {
    let mut connection = options.connect().await?;
    let found =
        sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations").fetch_one(&mut connection).await;
    connection.close().await?;
    // A newer one is refused when it is opened.
    found.ok().filter(|found: &i64| *found >= SCHEMA_VERSION).map(drop).ok_or(StoreError::NotCurrent)
}

fn pool(setup: String) -> AnyPoolOptions {
    let pool = AnyPoolOptions::new().idle_timeout(None).max_lifetime(None).test_before_acquire(false);
    pool.after_connect(move |connection, _| {
        let setup = AssertSqlSafe(setup.clone());
        Box::pin(async move { connection.execute(setup).await.map(drop) })
    })
}

async fn migrate(connection: &mut AnyConnection, files: &[(i64, &'static str)]) -> Result<()> {
    let migrations = files.iter().map(|&(version, sql)| {
        Migration::new(version, "pinochle".into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    match Migrator::with_migrations(migrations.collect()).run(connection).await {
        Err(MigrateError::VersionMissing(found)) => Err(StoreError::Newer { found, known: SCHEMA_VERSION }),
        outcome => Ok(outcome?),
    }
}
