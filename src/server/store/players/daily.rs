//! Results of the deal of the day.

use sqlx::query;

use super::DAY;
use crate::{
    protocol::api::DailyStanding,
    server::store::{connection::Connection, error::Result, unix_millis},
};

/// Whether it is this day somewhere on Earth, or was an hour ago.
pub fn is_current(day: u32) -> bool {
    const HOUR: i64 = DAY / 24;
    ((unix_millis() - 13 * HOUR) / DAY..=(unix_millis() + 14 * HOUR) / DAY).contains(&day.into())
}

/// Only a player's first result of a day counts.
pub async fn enter(transaction: &mut Connection, player: &str, day: u32, lead: i64) -> Result<DailyStanding> {
    let day = i64::from(day);
    let insert = query("INSERT INTO daily (player, day, lead) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
    transaction.execute(insert.bind(player).bind(day).bind(lead)).await?;
    let lead = transaction
        .number(query("SELECT lead FROM daily WHERE player = $1 AND day = $2").bind(player).bind(day))
        .await?;
    let counts = query("SELECT count(*) FILTER (WHERE lead > $2), count(*) FROM daily WHERE day = $1")
        .bind(day)
        .bind(lead);
    let (ahead, players): (i64, i64) = transaction.row(counts).await?.unwrap_or_default();
    Ok(DailyStanding { lead, place: ahead + 1, players })
}

/// Each day with its lead.
pub async fn results(connection: &mut Connection, player: &str) -> Result<Vec<(i64, i64)>> {
    connection.rows(query("SELECT day, lead FROM daily WHERE player = $1 ORDER BY day").bind(player)).await
}
