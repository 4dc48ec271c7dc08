//! A connection from a pool, and the few words in which the engines' SQL differs.

use std::time::Duration;

use futures_util::stream::BoxStream;
use sqlx::{
    Any, AnyConnection, Execute, Executor, FromRow,
    any::{AnyArguments, AnyRow},
    pool::PoolConnection,
};

use super::error::{Result, StoreError};

pub type Query = sqlx::query::Query<'static, Any, AnyArguments>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Sqlite,
    Postgres,
}

impl Engine {
    /// Ends a `SELECT` of rows that are about to change. SQLite has one writer, and needs no such lock.
    pub fn skip_locked(self) -> &'static str {
        if self == Engine::Postgres { "FOR UPDATE SKIP LOCKED" } else { "" }
    }

    pub fn for_update(self) -> &'static str {
        if self == Engine::Postgres { "FOR UPDATE" } else { "" }
    }

    /// A table with a row for each item of the JSON array in `$1`. The item is in the column `value`.
    pub fn json_items(self) -> &'static str {
        if self == Engine::Postgres { "json_array_elements(CAST($1 AS json))" } else { "json_each($1)" }
    }
}

/// It returns to its pool only if it is idle. Otherwise it is closed, which also rolls a transaction back.
pub struct Connection {
    pub engine: Engine,
    pooled: Option<PoolConnection<Any>>,
    answer_time: Option<Duration>,
    is_waiting: bool,
    is_in_transaction: bool,
}

impl Connection {
    pub fn new(pooled: PoolConnection<Any>, engine: Engine, answer_time: Option<Duration>) -> Connection {
        Connection { engine, pooled: Some(pooled), answer_time, is_waiting: false, is_in_transaction: false }
    }

    pub async fn begin(mut self) -> Result<Connection> {
        self.is_in_transaction = true;
        self.execute(if self.engine == Engine::Sqlite { "BEGIN IMMEDIATE" } else { "BEGIN" }).await?;
        Ok(self)
    }

    pub async fn commit(mut self) -> Result<()> {
        if self.is_in_transaction {
            self.execute("COMMIT").await?;
        }
        self.is_in_transaction = false;
        Ok(())
    }

    /// Returns the number of rows changed.
    pub async fn execute(&mut self, query: impl Execute<'static, Any> + 'static) -> Result<u64> {
        let answer = within(self.answer_time, self.start().execute(query)).await?;
        self.is_waiting = false;
        Ok(answer.rows_affected())
    }

    pub async fn rows<T: for<'r> FromRow<'r, AnyRow>>(&mut self, query: Query) -> Result<Vec<T>> {
        let rows = within(self.answer_time, self.start().fetch_all(query)).await?;
        self.is_waiting = false;
        Ok(rows.iter().map(T::from_row).collect::<sqlx::Result<_>>()?)
    }

    pub async fn row<T: for<'r> FromRow<'r, AnyRow>>(&mut self, query: Query) -> Result<Option<T>> {
        Ok(self.rows(query).await?.pop())
    }

    /// The answer to a query of one number, or 0 if it has no row.
    pub async fn number(&mut self, query: Query) -> Result<i64> {
        Ok(self.row::<(i64,)>(query).await?.unwrap_or_default().0)
    }

    /// For an answer too large to hold. It has no time limit, and must be read to its end.
    pub fn stream(&mut self, query: Query) -> BoxStream<'_, sqlx::Result<AnyRow>> {
        self.pooled.as_mut().expect("it is taken only on drop").fetch(query)
    }

    fn start(&mut self) -> &mut AnyConnection {
        self.is_waiting = true;
        self.pooled.as_mut().expect("it is taken only on drop")
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if self.is_waiting || self.is_in_transaction {
            self.pooled.take().map(PoolConnection::detach);
        }
    }
}

async fn within<T>(limit: Option<Duration>, answer: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    match limit {
        Some(limit) => Ok(tokio::time::timeout(limit, answer).await.map_err(|_| StoreError::NoAnswer)??),
        None => Ok(answer.await?),
    }
}
