//! Lasting players, and all that is theirs.

pub mod accounts;
pub mod daily;
pub mod games;
pub mod profiles;
pub mod ratings;
pub mod safety;

use sqlx::{AssertSqlSafe, query};

use super::{connection::Connection, error::Result, unix_millis};
use crate::protocol::api::Participant;

const DAY: i64 = 86_400_000;
const INVITATION_LIFETIME: i64 = DAY / 24;
const REPORT_LIFETIME: i64 = 90 * DAY;
const DAILY_DAYS: i64 = 30;

/// A player's id, name and picture.
type PlayerRow = (String, String, i64);

pub(super) fn participant((id, name, picture): PlayerRow) -> Participant {
    Participant { name, id: Some(id), picture: picture.try_into().ok(), ..Participant::default() }
}

/// Those of these players who have not been deleted.
pub async fn by_ids(connection: &mut Connection, ids: &[&String]) -> Result<Vec<Participant>> {
    let players = format!(
        "SELECT id, name, picture FROM players WHERE id IN (SELECT value ->> 0 FROM {})",
        connection.engine.json_items()
    );
    let ids: serde_json::Value = ids.iter().map(|id| vec![id.as_str()]).collect();
    let players = connection.rows(query(AssertSqlSafe(players)).bind(ids.to_string())).await?;
    Ok(players.into_iter().map(participant).collect())
}

/// Deletes what is kept for a limited time.
pub(super) async fn remove_old(transaction: &mut Connection) -> Result<()> {
    let now = unix_millis();
    for (delete, before) in [
        ("DELETE FROM invitations WHERE at < $1", now - INVITATION_LIFETIME),
        ("DELETE FROM reports WHERE at < $1", now - REPORT_LIFETIME),
        ("DELETE FROM daily WHERE day < $1", now / DAY - DAILY_DAYS),
    ] {
        transaction.execute(query(delete).bind(before)).await?;
    }
    Ok(())
}
