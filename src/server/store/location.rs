//! Where a store is, as the command line says it.

use std::{
    fmt,
    fs::{DirBuilder, File, TryLockError},
    path::{Path, PathBuf},
    str::FromStr,
};

use sqlx::postgres::PgConnectOptions;
use url::Url;

use super::error::{Result, StoreError};

#[derive(Debug, Clone, clap::Args)]
pub struct Location {
    /// The folder of the SQLite store
    #[arg(long, value_name = "DIR", default_value = "pinochle-data", global = true)]
    pub data: PathBuf,
    /// Use PostgreSQL instead: postgres://USER:PASSWORD@HOST/DATABASE?sslmode=verify-full
    #[arg(long, value_name = "URL", env = "PINOCHLE_DATABASE", hide_env_values = true, value_parser = UrlParser, global = true)]
    pub database: Option<PostgresUrl>,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.database {
            Some(url) => url.fmt(f),
            None => self.data.display().fmt(f),
        }
    }
}

pub fn sqlite_file(folder: &Path) -> PathBuf {
    folder.join("pinochle.sqlite")
}

/// Creates the folder if need be, and keeps other processes out of it until the result is dropped.
pub fn lock_folder(folder: &Path) -> Result<File> {
    if folder.is_file() {
        return Err(
            std::io::Error::other("--data needs a folder; pinochle restore fills one from a backup").into()
        );
    }
    let mut builder = DirBuilder::new();
    // The log holds the cards of hands under way.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let lock = File::create(folder.join("lock"))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse(folder.into())),
        Err(TryLockError::Error(why)) => Err(why.into()),
    }
}

/// It prints without its password.
#[derive(Clone)]
pub struct PostgresUrl {
    pub url: Url,
    pub host: String,
    pub port: u16,
}

impl FromStr for PostgresUrl {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<PostgresUrl, String> {
        let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "postgres" | "postgresql"));
        let url = url.ok_or("write it as postgres://USER:PASSWORD@HOST/DATABASE")?;
        let options: PgConnectOptions = text.parse().map_err(|why: sqlx::Error| why.to_string())?;
        Ok(PostgresUrl { url, host: options.get_host().into(), port: options.get_port() })
    }
}

impl fmt::Display for PostgresUrl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "postgres://{}:{}{}", self.host, self.port, self.url.path())
    }
}

impl fmt::Debug for PostgresUrl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// clap's own parsers print a bad value, and this one may hold a password.
#[derive(Clone)]
pub struct UrlParser;

impl clap::builder::TypedValueParser for UrlParser {
    type Value = PostgresUrl;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> std::result::Result<PostgresUrl, clap::Error> {
        value.to_string_lossy().parse().map_err(|why| {
            clap::Error::raw(
                clap::error::ErrorKind::InvalidValue,
                format!("the URL in --database or PINOCHLE_DATABASE is wrong: {why}\n"),
            )
        })
    }
}
