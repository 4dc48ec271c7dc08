use std::io;

use sqlx::migrate::MigrateError;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("another server is using it")]
    InUse,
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
    #[error(transparent)]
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
