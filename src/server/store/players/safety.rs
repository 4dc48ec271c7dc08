//! Mutes, blocks and reports.

use serde::Serialize;
use sqlx::query;

use super::{DAY, participant};
use crate::{
    protocol::{
        api::{Participant, Relation, Report},
        socket::TableCode,
    },
    server::{
        room::SavedLine,
        store::{connection::Connection, error::Result, unix_millis},
    },
};

pub const MAX_RELATIONS: i64 = 500;
pub const REPORTS_A_DAY: i64 = 20;

pub enum Outcome {
    Done,
    NotFound,
    TooMany,
}

#[derive(Serialize)]
pub struct StoredReport {
    pub at: i64,
    pub reporter: String,
    /// Empty for a guest.
    pub player: String,
    /// As it was when it was reported.
    pub name: String,
    /// Empty if the name is what was reported.
    pub line: String,
}

pub async fn related(connection: &mut Connection, player: &str, kind: Relation) -> Result<Vec<Participant>> {
    let others = query(
        "SELECT id, name, picture FROM relations JOIN players ON id = other WHERE player = $1 AND kind = $2 ORDER BY name",
    );
    Ok(connection.rows(others.bind(player).bind(kind.name())).await?.into_iter().map(participant).collect())
}

pub async fn relate(
    transaction: &mut Connection,
    player: &str,
    kind: Relation,
    other: &str,
    is_on: bool,
) -> Result<Outcome> {
    let with_values = |sql: &'static str| query(sql).bind(player).bind(kind.name()).bind(other);
    if !is_on {
        let delete = with_values("DELETE FROM relations WHERE player = $1 AND kind = $2 AND other = $3");
        return transaction.execute(delete).await.map(|_| Outcome::Done);
    }
    if other == player || name_of(transaction, other).await?.is_none() {
        return Ok(Outcome::NotFound);
    }
    let count = with_values("SELECT count(*) FROM relations WHERE player = $1 AND kind = $2 AND other <> $3");
    if transaction.number(count).await? >= MAX_RELATIONS {
        return Ok(Outcome::TooMany);
    }
    let insert =
        with_values("INSERT INTO relations (player, kind, other) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
    transaction.execute(insert).await?;
    if kind == Relation::Blocks {
        let invitation = query("DELETE FROM invitations WHERE player = $1 AND sender = $2");
        transaction.execute(invitation.bind(player).bind(other)).await?;
    }
    Ok(Outcome::Done)
}

async fn name_of(connection: &mut Connection, id: &str) -> Result<Option<String>> {
    Ok(connection
        .row::<(String,)>(query("SELECT name FROM players WHERE id = $1").bind(id))
        .await?
        .map(|(name,)| name))
}

/// A line is taken from the table's own chat, so that nobody can be reported for words that they did not say.
pub async fn report(transaction: &mut Connection, reporter: &str, report: &Report) -> Result<Outcome> {
    let found = match (report.table.as_ref().and_then(|code| code.parse::<TableCode>().ok()), &report.line) {
        (Some(code), Some(text)) => {
            let chat = query("SELECT chat FROM tables WHERE code = $1").bind(code.to_string());
            let (chat,) = transaction.row::<(String,)>(chat).await?.unwrap_or_default();
            let lines = serde_json::from_str::<Vec<SavedLine>>(&chat)
                .unwrap_or_default()
                .into_iter()
                .map(|saved| saved.line);
            let mut lines =
                lines.filter(|line| line.text == *text && line.player == report.player && !text.is_empty());
            lines.next().map(|line| (line.name, line.text))
        }
        (None, Some(_)) => None,
        (_, None) => name_of(transaction, report.player.as_deref().unwrap_or_default())
            .await?
            .map(|name| (name, String::new())),
    };
    let Some((name, line)) = found else { return Ok(Outcome::NotFound) };
    let today = query("SELECT count(*) FROM reports WHERE reporter = $1 AND at > $2")
        .bind(reporter)
        .bind(unix_millis() - DAY);
    if transaction.number(today).await? >= REPORTS_A_DAY {
        return Ok(Outcome::TooMany);
    }
    let insert = query(
        "INSERT INTO reports (reporter, player, name, line, at) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
    );
    let insert = insert.bind(reporter).bind(report.player.clone().unwrap_or_default()).bind(name).bind(line);
    transaction.execute(insert.bind(unix_millis())).await.map(|_| Outcome::Done)
}

/// Oldest first: all, or those that one player has made.
pub async fn reports(connection: &mut Connection, reporter: Option<&str>) -> Result<Vec<StoredReport>> {
    let reports = match reporter {
        Some(id) => {
            query("SELECT at, reporter, player, name, line FROM reports WHERE reporter = $1 ORDER BY at")
                .bind(id)
        }
        None => query("SELECT at, reporter, player, name, line FROM reports ORDER BY at"),
    };
    let report = |(at, reporter, player, name, line)| StoredReport { at, reporter, player, name, line };
    Ok(connection.rows(reports).await?.into_iter().map(report).collect())
}
