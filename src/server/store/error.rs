use std::{io, path::PathBuf};

use sqlx::migrate::MigrateError;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{}: another server is using it", .0.display())]
    InUse(PathBuf),
    #[error("its schema is version {found}, newer than this program, which reads version {known}")]
    Newer { found: i64, known: i64 },
    #[error("it holds tables or players already")]
    NotEmpty,
    #[error("it is not a store of this program")]
    NotAStore,
    #[error("no server of this release has run on it: use the release that does")]
    NotCurrent,
    #[error("the database does not answer")]
    NoAnswer,
    #[error("{0}")]
    Damaged(String),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{}", describe(.0))]
    Sql(#[from] sqlx::Error),
    #[error(transparent)]
    Migration(#[from] MigrateError),
}

pub type Result<T> = std::result::Result<T, StoreError>;

impl StoreError {
    /// Whether the rows that were read are at fault, and not the database.
    pub fn is_damage(&self) -> bool {
        use sqlx::Error::{ColumnDecode, Decode};
        matches!(self, StoreError::Damaged(_) | StoreError::Sql(Decode(_) | ColumnDecode { .. }))
    }

    /// Whether a row with the same key is there already.
    pub fn is_conflict(&self) -> bool {
        matches!(self, StoreError::Sql(sqlx::Error::Database(why)) if why.is_unique_violation())
    }
}

/// sqlx would add the line of PostgreSQL's own source, which reads as one of the operator's.
fn describe(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().into())
}
