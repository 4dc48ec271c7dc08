//! Reading, writing and deleting one table's rows.

use sqlx::{AssertSqlSafe, query};

use super::{
    connection::Connection,
    error::{Result, StoreError},
    players::ratings,
    unix_millis,
};
use crate::server::room::{Listing, Retention, SavedRoom, SeatedPlayer};

/// The table's code, the step, the time and the entry.
pub type LogRow = (String, i64, i64, String);

pub async fn append(transaction: &mut Connection, rows: &[LogRow]) -> Result<()> {
    if !rows.is_empty() {
        let insert = format!(
            "INSERT INTO log (code, step, at, entry)
             SELECT value ->> 0, CAST(value ->> 1 AS BIGINT), CAST(value ->> 2 AS BIGINT), value ->> 3 FROM {}",
            transaction.engine.json_items()
        );
        let rows = serde_json::to_string(rows).map_err(std::io::Error::from)?;
        transaction.execute(query(AssertSqlSafe(insert)).bind(rows)).await?;
    }
    Ok(())
}

pub async fn set_listing(transaction: &mut Connection, code: &str, listing: &Listing) -> Result<()> {
    let Listing { retention, quick_rules, quick_clients, open_rules, summary } = listing;
    let update = query(
        "UPDATE tables SET retention = $2, quick_rules = $3, quick_clients = $4, open_rules = $5, summary = $6 WHERE code = $1",
    );
    let update = update.bind(code).bind(retention.name()).bind(quick_rules).bind(quick_clients);
    transaction.execute(update.bind(open_rules).bind(summary)).await.map(drop)
}

pub async fn set_players(transaction: &mut Connection, code: &str, players: &[SeatedPlayer]) -> Result<()> {
    transaction.execute(query("DELETE FROM seats WHERE code = $1").bind(code)).await?;
    for (player, preset) in players {
        let insert = query(
            "INSERT INTO seats (code, player, rated_preset) SELECT $1, id, $3 FROM players WHERE id = $2",
        );
        transaction
            .execute(insert.bind(code).bind(player).bind(preset.map(|preset| preset.to_string())))
            .await?;
    }
    Ok(())
}

pub async fn delete(transaction: &mut Connection, code: &str) -> Result<()> {
    ratings::settle_abandoned(transaction, code).await?;
    set_players(transaction, code, &[]).await?;
    transaction.execute(query("DELETE FROM club_tables WHERE code = $1").bind(code.to_owned())).await?;
    transaction.execute(query("DELETE FROM log WHERE code = $1").bind(code.to_owned())).await?;
    transaction.execute(query("DELETE FROM tables WHERE code = $1").bind(code.to_owned())).await.map(drop)
}

pub async fn read_log(connection: &mut Connection, code: &str) -> Result<Vec<LogRow>> {
    let log = query("SELECT code, step, at, entry FROM log WHERE code = $1 ORDER BY step");
    connection.rows(log.bind(code.to_owned())).await
}

/// None if the table has no entries, because its first player was refused.
pub async fn read_room(connection: &mut Connection, code: &str) -> Result<Option<(SavedRoom, Listing)>> {
    let table = query(
        "SELECT retention, quick_rules, quick_clients, open_rules, summary, chat, idle_since FROM tables WHERE code = $1",
    );
    let table: Option<(String, _, _, _, _, String, i64)> =
        connection.row(table.bind(code.to_owned())).await?;
    let rows = read_log(connection, code).await?;
    let Some((retention, quick_rules, quick_clients, open_rules, summary, chat, idle_since)) =
        table.filter(|_| !rows.is_empty())
    else {
        return Ok(None);
    };
    let entry = |(expected, (_, step, _, entry)): (i64, &LogRow)| match *step == expected {
        true => serde_json::from_str(entry).map_err(|why| StoreError::Damaged(format!("step {step}: {why}"))),
        false => Err(StoreError::Damaged(format!("step {expected} is missing"))),
    };
    let room = SavedRoom {
        log: (0..).zip(&rows).map(entry).collect::<Result<_>>()?,
        // Unreadable chat is no reason to lose a game.
        chat: serde_json::from_str(&chat).unwrap_or_default(),
        idle: (unix_millis() - idle_since).try_into().unwrap_or(0),
    };
    let retention = retention.parse().unwrap_or(Retention::Game);
    Ok(Some((room, Listing { retention, quick_rules, quick_clients, open_rules, summary })))
}
