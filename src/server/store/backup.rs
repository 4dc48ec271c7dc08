//! A backup is a SQLite store in one file, whichever engine it came from.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::Path,
};

use futures_util::TryStreamExt;
use serde::Serialize;
use serde_json::{Value, json};
use sqlx::{
    AssertSqlSafe, Column, ConnectOptions, Connection as _, Row,
    any::{AnyRow, AnyTypeInfoKind},
    query,
};
use tempfile::NamedTempFile;

use super::{
    connection::{Connection, Engine},
    database::{Database, sqlite_options},
    error::{Result, StoreError},
    location::{Location, lock_folder, sqlite_file},
    opening, rows, unix_millis,
};

/// Those that are copied as they are. A test checks that no table is forgotten.
const PLAIN_TABLES: [&str; 16] = [
    "players",
    "seats",
    "ratings",
    "rating_history",
    "games",
    "game_players",
    "acquaintances",
    "relations",
    "invitations",
    "reports",
    "daily",
    "clubs",
    "club_members",
    "club_tables",
    "events",
    "table_reports",
];

#[derive(Debug, Default, Serialize)]
pub struct Copied {
    pub tables: i64,
    pub players: i64,
    pub games: i64,
    /// The first characters of the codes of tables that cannot be read, and were left out.
    pub damaged: Vec<String>,
}

impl fmt::Display for Copied {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Tables: {}, players: {}, finished games: {}", self.tables, self.players, self.games)?;
        self.damaged.iter().try_for_each(|code| write!(f, "\nLeft out as damaged: {code}…"))
    }
}

/// Works while servers run. An earlier backup in `file` is replaced only by a whole new one.
pub async fn back_up(from: &Location, file: &Path) -> Result<Copied> {
    let file = std::path::absolute(file)?;
    if file.exists() {
        let live = sqlite_file(&from.data).canonicalize().ok();
        if live == Some(file.canonicalize()?) || !is_replaceable(&file)? {
            return Err(io::Error::other(
                "the backup needs a file of its own, and that one holds something else",
            )
            .into());
        }
    }
    // Only its owner can read it.
    let folder = file.parent().unwrap_or(&file);
    let copy = NamedTempFile::new_in(folder)?;
    let copied = match &from.database {
        Some(_) => {
            // By way of a working store, whose snapshot needs no other file beside it.
            let (source, working) = (super::open_beside_servers(from).await?, NamedTempFile::new_in(folder)?);
            let target = Database::sqlite(working.path()).await?;
            let copied = copy_tables(&source, &target).await;
            target.close().await;
            let copied = copied?;
            snapshot(working.path(), copy.path()).await.map(|_| copied)?
        }
        None => snapshot(&sqlite_file(&from.data), copy.path()).await?,
    };
    copy.as_file().sync_all()?;
    copy.persist(file).map_err(io::Error::from)?;
    Ok(copied)
}

/// Whether a file is empty, or an SQLite database.
fn is_replaceable(file: &Path) -> io::Result<bool> {
    const HEADER: &[u8] = b"SQLite format 3\0";
    let mut start = Vec::new();
    Ok(file.is_file()
        && File::open(file)?.take(HEADER.len() as u64).read_to_end(&mut start).is_ok()
        && HEADER.starts_with(&start))
}

/// Fills an empty store from a backup, or from the folder of a SQLite store that no server is using.
pub async fn restore(from: &Path, to: &Location) -> Result<Copied> {
    let file = if from.is_dir() { sqlite_file(from) } else { from.into() };
    // The source may be of an older version, so it is a copy that is migrated.
    let copy = NamedTempFile::new()?;
    let _lock = (from.is_dir() && file.exists()).then(|| lock_folder(from)).transpose()?;
    snapshot(&file, copy.path()).await?;
    let source = Database::sqlite(copy.path()).await?;
    let (target, _lock) = super::open_database(to, None).await?;
    let copied = copy_tables(&source, &target).await;
    source.close().await;
    target.close().await;
    copied
}

/// Copies a SQLite store as it stands, whatever its version.
async fn snapshot(from: &Path, to: &Path) -> Result<Copied> {
    std::fs::metadata(from).map_err(|why| io::Error::other(format!("{}: {why}", from.display())))?;
    // Only a connection that may write removes the write-ahead log's files again.
    let mut source = sqlite_options(from, "rw")?.connect().await?;
    let has_log =
        query("SELECT name FROM sqlite_schema WHERE name = 'log'").fetch_optional(&mut source).await?;
    has_log.ok_or(StoreError::NotAStore)?;
    let path = std::path::absolute(to)?.to_string_lossy().into_owned();
    query("VACUUM INTO $1").bind(path).execute(&mut source).await?;
    source.close().await?;
    let mut copy = sqlite_options(to, "ro")?.connect().await?;
    let tables = sqlx::query_scalar("SELECT count(*) FROM log WHERE step = 0").fetch_one(&mut copy).await?;
    // A store of version 1 has neither.
    let players = sqlx::query_scalar("SELECT count(*) FROM players").fetch_one(&mut copy).await.unwrap_or(0);
    let games = sqlx::query_scalar("SELECT count(*) FROM games").fetch_one(&mut copy).await.unwrap_or(0);
    copy.close().await?;
    Ok(Copied { tables, players, games, damaged: Vec::new() })
}

async fn copy_tables(source: &Database, target: &Database) -> Result<Copied> {
    let (mut from, mut to) = (source.transaction().await?, target.transaction().await?);
    if from.engine == Engine::Postgres {
        from.execute(query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")).await?;
    }
    if opening::count(&mut to).await? > 0 || count_players_and_games(&mut to).await? != (0, 0) {
        return Err(StoreError::NotEmpty);
    }
    let mut copied = Copied::default();
    for (code,) in from.rows::<(String,)>(query("SELECT code FROM tables ORDER BY code")).await? {
        match copy_table(&mut from, &mut to, &code).await {
            Err(why) if why.is_damage() => copied.damaged.push(code.chars().take(4).collect()),
            outcome => copied.tables += outcome.map(|()| 1)?,
        }
    }
    for table in PLAIN_TABLES {
        copy_rows(&mut from, &mut to, table).await?;
    }
    (copied.players, copied.games) = count_players_and_games(&mut to).await?;
    from.commit().await?;
    to.commit().await.map(|()| copied)
}

async fn count_players_and_games(connection: &mut Connection) -> Result<(i64, i64)> {
    let counts = query("SELECT (SELECT count(*) FROM players), (SELECT count(*) FROM games)");
    Ok(connection.row(counts).await?.unwrap_or_default())
}

async fn copy_table(from: &mut Connection, to: &mut Connection, code: &str) -> Result<()> {
    type TableRow = (Option<i64>, i64, String, i64, Option<String>, Option<String>, String, String);
    let row = query(
        "SELECT owner, idle_since, retention, opened_at, opener, quick_rules, quick_clients, chat
         FROM tables WHERE code = $1",
    );
    let row: Option<TableRow> = from.row(row.bind(code.to_owned())).await?;
    let Some((owner, idle_since, retention, opened_at, opener, rules, clients, chat)) = row else {
        return Ok(());
    };
    let log = rows::read_log(from, code).await?;
    if log.iter().any(|(.., entry)| entry.contains('\0')) {
        return Err(StoreError::Damaged("an entry holds a zero byte".into()));
    }
    let insert = query(
        "INSERT INTO tables (code, idle_since, retention, opened_at, opener, quick_rules, quick_clients, chat)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
    );
    let insert =
        insert.bind(code.to_owned()).bind(owner.map_or(idle_since, |_| unix_millis())).bind(retention);
    to.execute(insert.bind(opened_at).bind(opener).bind(rules).bind(clients).bind(chat)).await?;
    rows::append(to, &log).await
}

async fn copy_rows(from: &mut Connection, to: &mut Connection, table: &str) -> Result<()> {
    let mut chunks = from.stream(query(AssertSqlSafe(format!("SELECT * FROM {table}")))).try_chunks(1000);
    while let Some(rows) = chunks.try_next().await.map_err(|failure| failure.1)? {
        let columns = rows[0].columns();
        let names: Vec<&str> = columns.iter().map(Column::name).collect();
        let values = columns.iter().enumerate().map(|(index, column)| match column.type_info().kind() {
            AnyTypeInfoKind::BigInt => format!("CAST(value ->> {index} AS BIGINT)"),
            _ => format!("value ->> {index}"),
        });
        let (names, values, items) =
            (names.join(", "), values.collect::<Vec<_>>().join(", "), to.engine.json_items());
        let insert =
            query(AssertSqlSafe(format!("INSERT INTO {table} ({names}) SELECT {values} FROM {items}")));
        let rows: Value = rows.iter().map(row_json).collect::<Result<_>>()?;
        to.execute(insert.bind(rows.to_string())).await?;
    }
    Ok(())
}

fn row_json(row: &AnyRow) -> Result<Value> {
    let cell = |index: usize| match row.try_get::<i64, _>(index) {
        Ok(number) => Ok(json!(number)),
        Err(_) => Ok(json!(row.try_get::<Option<String>, _>(index)?)),
    };
    (0..row.len()).map(cell).collect()
}
