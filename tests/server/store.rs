//! An empty store of either engine, and a way to look into it.

use std::{path::PathBuf, process::Command};

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};

use crate::{postgres::Postgres, server::program};

pub struct Store {
    pub data: TempDir,
    pub postgres: Option<Postgres>,
}

/// A connection of the test's own.
pub struct Sql {
    connection: Option<AnyConnection>,
    runtime: Runtime,
}

impl Store {
    /// Of the engine that `PINOCHLE_TEST_ENGINE` names: `sqlite`, the default, or `postgres`.
    pub fn new() -> Store {
        match std::env::var("PINOCHLE_TEST_ENGINE").as_deref() {
            Ok("postgres") => Store::postgres(),
            Ok("sqlite") | Err(_) => Store::sqlite(),
            Ok(other) => panic!("there is no engine {other}"),
        }
    }

    pub fn sqlite() -> Store {
        Store { data: TempDir::new().unwrap(), postgres: None }
    }

    pub fn postgres() -> Store {
        Store::on(Postgres::new())
    }

    pub fn on(postgres: Postgres) -> Store {
        Store { postgres: Some(postgres), ..Store::sqlite() }
    }

    /// As the release d91b473 left it, with four tables.
    pub fn of_first_release() -> Store {
        let store = Store::sqlite();
        store.sql().execute(include_str!("../data/server-store-v1.sql"));
        store
    }

    pub fn file(&self) -> PathBuf {
        self.data.path().join("pinochle.sqlite")
    }

    /// The program with these arguments, on this store.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = program();
        command.args(arguments.split_whitespace()).arg("--data").arg(self.data.path());
        command.envs(self.postgres.as_ref().map(|postgres| ("PINOCHLE_DATABASE", postgres.url())));
        command
    }

    pub fn sql(&self) -> Sql {
        sqlx::any::install_default_drivers();
        let url = self
            .postgres
            .as_ref()
            .map_or(format!("sqlite://{}?mode=rwc", self.file().display()), Postgres::url);
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        Sql { connection: Some(runtime.block_on(AnyConnection::connect(&url)).unwrap()), runtime }
    }

    /// Makes every write to the log wait, until the result is dropped.
    pub fn block_writes(&self) -> Sql {
        let mut sql = self.sql();
        sql.execute(if self.postgres.is_some() { "BEGIN; LOCK TABLE log" } else { "BEGIN IMMEDIATE" });
        sql
    }
}

impl Sql {
    pub fn execute(&mut self, sql: &str) {
        self.runtime.block_on(self.connection.as_mut().unwrap().execute(AssertSqlSafe(sql))).unwrap();
    }

    pub fn texts(&mut self, sql: &str) -> Vec<String> {
        let query = sqlx::query_scalar(AssertSqlSafe(sql));
        self.runtime.block_on(query.fetch_all(self.connection.as_mut().unwrap())).unwrap()
    }

    /// The actions in a table's log.
    pub fn actions(&mut self, code: &str) -> Vec<String> {
        let entries = self.texts(&format!("SELECT entry FROM log WHERE code = '{code}' ORDER BY step"));
        let action =
            |entry: &String| Some(entry.parse::<serde_json::Value>().ok()?["act"]["action"].as_str()?.into());
        entries.iter().filter_map(action).collect()
    }
}

impl Drop for Sql {
    fn drop(&mut self) {
        self.runtime.block_on(self.connection.take().unwrap().close()).ok();
    }
}
