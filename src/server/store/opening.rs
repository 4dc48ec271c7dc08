//! Opening a table, within limits that hold for all servers together.

use sqlx::{AssertSqlSafe, query};

use super::{
    connection::{Connection, Engine},
    database::Database,
    error::Result,
    lease::LeaseId,
    rows, unix_millis,
};
use crate::{
    protocol::socket::TableCode,
    server::room::{Listing, Retention, matching},
};

pub struct NewTable {
    pub code: TableCode,
    /// Stands for the address that opens it.
    pub opener: String,
    pub listing: Listing,
    /// The tables of quick play that have refused the opener. Any other makes this table needless.
    pub tried: Vec<TableCode>,
    pub joins_games: bool,
    pub max_tables: u32,
    pub tables_per_address: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Opened,
    LobbyExists,
    TooManyInAll,
    TooManyForAddress,
}

pub async fn open(database: &Database, lease: LeaseId, table: &NewTable) -> Result<Opening> {
    let mut transaction = database.transaction().await?;
    if transaction.engine == Engine::Postgres {
        // One at a time, so that the counts hold and people who arrive together share a lobby.
        transaction
            .execute(query("SELECT 1 FROM pg_advisory_xact_lock(hashtext('pinochle tables'))"))
            .await?;
    }
    let opening = check(&mut transaction, table).await?;
    if opening == Opening::Opened {
        let insert = query(
            "INSERT INTO tables (code, owner, retention, idle_since, opened_at, opener, quick_rules)
             VALUES ($1, $2, $3, $4, $4, $5, $6)",
        );
        let insert = insert.bind(table.code.to_string()).bind(lease).bind(table.listing.retention.name());
        let insert =
            insert.bind(unix_millis()).bind(table.opener.clone()).bind(table.listing.quick_rules.clone());
        transaction.execute(insert).await?;
    }
    transaction.commit().await.map(|()| opening)
}

async fn check(transaction: &mut Connection, table: &NewTable) -> Result<Opening> {
    if let Some(rules) = &table.listing.quick_rules
        && quick_tables(transaction, rules, table.joins_games)
            .await?
            .iter()
            .any(|code| !table.tried.contains(code))
    {
        return Ok(Opening::LobbyExists);
    }
    let own = query("SELECT count(*) FROM tables WHERE opener = $1").bind(table.opener.clone());
    if transaction.number(own).await? >= table.tables_per_address.into() {
        let abandoned = format!(
            "SELECT code FROM tables WHERE opener = $1 AND owner IS NULL AND retention IN ($2, $3) AND idle_since < $4
             ORDER BY idle_since LIMIT 1 {}",
            transaction.engine.skip_locked()
        );
        let abandoned = query(AssertSqlSafe(abandoned)).bind(table.opener.clone());
        let abandoned = abandoned.bind(Retention::Lobby.name()).bind(Retention::Empty.name());
        // A lobby whose server has just stopped has no owner either, but its people are on their way back.
        match transaction.row::<(String,)>(abandoned.bind(unix_millis() - ABANDONED_AFTER)).await? {
            Some((code,)) => rows::delete(transaction, &code).await?,
            None => return Ok(Opening::TooManyForAddress),
        }
    }
    let is_full = count(transaction).await? >= table.max_tables.into();
    Ok(if is_full { Opening::TooManyInAll } else { Opening::Opened })
}

const ABANDONED_AFTER: i64 = crate::server::room::UNLOAD_AFTER.cast_signed();

pub async fn count(connection: &mut Connection) -> Result<i64> {
    connection.number(query("SELECT count(*) FROM tables")).await
}

/// Where quick play may send someone, best first. A full lobby is among them, since someone may leave it.
pub async fn quick_tables(
    connection: &mut Connection,
    rules: &str,
    with_games: bool,
) -> Result<Vec<TableCode>> {
    let lobbies = query("SELECT code, summary FROM tables WHERE quick_rules = $1 ORDER BY opened_at");
    let mut tables: Vec<(String, Option<String>)> = connection.rows(lobbies.bind(rules)).await?;
    if with_games {
        let games = query(
            "SELECT code, summary FROM tables WHERE open_rules = $1 AND quick_rules IS NULL AND owner IS NOT NULL
             ORDER BY opened_at DESC LIMIT 50",
        );
        tables.extend(connection.rows(games.bind(rules)).await?);
        tables.sort_by_cached_key(|(_, summary)| {
            matching::preference(
                summary.as_ref().and_then(|summary| serde_json::from_str(summary).ok()).as_ref(),
            )
        });
    }
    Ok(tables.into_iter().filter_map(|(code, _)| code.parse().ok()).collect())
}

/// The newest public tables that someone is at. Those that take newcomers come first.
pub async fn public_tables(connection: &mut Connection) -> Result<Vec<String>> {
    let tables = query(
        "SELECT summary FROM tables WHERE summary IS NOT NULL AND owner IS NOT NULL
         ORDER BY open_rules IS NULL, opened_at DESC LIMIT 50",
    );
    Ok(connection.rows::<(String,)>(tables).await?.into_iter().map(|(summary,)| summary).collect())
}

/// The quick play lobbies in which this client has a seat.
pub async fn lobbies_of(connection: &mut Connection, client: &str) -> Result<Vec<TableCode>> {
    let lobbies = query("SELECT code FROM tables WHERE quick_rules IS NOT NULL AND quick_clients LIKE $1");
    Ok(codes(connection.rows(lobbies.bind(format!("%{client}%"))).await?))
}

fn codes(rows: Vec<(String,)>) -> Vec<TableCode> {
    rows.into_iter().filter_map(|(code,)| code.parse().ok()).collect()
}
