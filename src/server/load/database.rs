//! A temporary schema in PostgreSQL for the servers under load, and the work that the database does for them.

use std::collections::HashMap;

use serde::Serialize;
use sqlx::{AnyConnection, AssertSqlSafe, ConnectOptions, Executor};

use super::servers::cpu_seconds;
use crate::server::store::{PostgresUrl, StoreError, connect_options};

pub struct Schema {
    connection: AnyConnection,
    name: String,
    /// Leads into this schema.
    pub url: String,
}

/// Running totals.
pub struct Counters {
    wal_bytes: i64,
    commits: i64,
    /// By process. Empty unless the database runs on this machine.
    cpu_seconds: HashMap<i64, f64>,
}

#[derive(Debug, Serialize)]
pub struct WorkForAMove {
    pub commits: f64,
    pub wal_bytes: f64,
    pub cpu_micros: Option<f64>,
}

impl Schema {
    pub async fn create(database: &PostgresUrl) -> Result<Schema, StoreError> {
        let (name, mut url) = (format!("pinochle_load_{}", std::process::id()), database.url.clone());
        url.query_pairs_mut().append_pair("options[search_path]", &name);
        let mut connection = connect_options(&url)?.connect().await?;
        connection.execute(AssertSqlSafe(format!("CREATE SCHEMA {name}"))).await?;
        Ok(Schema { connection, name, url: url.into() })
    }

    pub async fn counters(&mut self) -> Result<Counters, StoreError> {
        let totals =
            "SELECT (pg_current_wal_lsn() - '0/0')::bigint, coalesce(sum(commits), 0)::bigint FROM leases";
        let (wal_bytes, commits) = sqlx::query_as(totals).fetch_one(&mut self.connection).await?;
        let processes: Vec<i64> = sqlx::query_scalar("SELECT pid::bigint FROM pg_stat_activity")
            .fetch_all(&mut self.connection)
            .await?;
        let cpu_seconds =
            processes.into_iter().filter_map(|pid| Some((pid, cpu_seconds(pid, "postgres")?))).collect();
        Ok(Counters { wal_bytes, commits, cpu_seconds })
    }

    pub async fn remove(mut self) -> Result<(), StoreError> {
        self.connection.execute(AssertSqlSafe(format!("DROP SCHEMA {} CASCADE", self.name))).await?;
        Ok(())
    }
}

impl Counters {
    pub fn since(&self, before: &Counters, moves: usize) -> WorkForAMove {
        let cpu =
            self.cpu_seconds.iter().map(|(pid, after)| after - before.cpu_seconds.get(pid).unwrap_or(&0.0));
        WorkForAMove {
            commits: (self.commits - before.commits) as f64 / moves as f64,
            wal_bytes: (self.wal_bytes - before.wal_bytes) as f64 / moves as f64,
            cpu_micros: cpu.reduce(|sum, seconds| sum + seconds).map(|seconds| seconds * 1e6 / moves as f64),
        }
    }
}
