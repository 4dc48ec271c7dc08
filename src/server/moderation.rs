//! The operator's commands for players. They work while servers run.

use serde_json::json;

use super::{
    room::player_name,
    store::{
        Location, StoreError, open_beside_servers,
        players::{accounts, safety},
    },
};
use crate::protocol::api::PlayerChange;

#[derive(Debug, clap::Subcommand)]
pub enum Task {
    /// List the reports of the last 90 days, oldest first
    Reports,
    /// Give a player another name
    Rename { id: String, name: String },
    /// Keep a player from joining tables, and off the leaderboards
    Ban { id: String },
    /// Lift a ban
    Unban { id: String },
    /// Delete a player and all that is theirs
    Delete { id: String },
}

#[derive(Debug, thiserror::Error)]
pub enum TaskError {
    #[error("there is no player with that id")]
    NoSuchPlayer,
    #[error("{0}")]
    BadName(String),
    #[error("cannot use the store: {0}")]
    Store(#[from] StoreError),
}

/// Returns the lines to print.
pub async fn run(store: &Location, task: Task, json: bool) -> Result<Vec<String>, TaskError> {
    let database = open_beside_servers(store).await?;
    let (mut transaction, mut lines) = (database.transaction().await?, Vec::new());
    let is_found = match task {
        Task::Reports => {
            let line = if json { |report: &_| json!(report).to_string() } else { describe };
            lines.extend(safety::reports(&mut transaction, None).await?.iter().map(line));
            true
        }
        Task::Rename { name, .. } if name.trim().is_empty() => {
            return Err(TaskError::BadName("the name is empty".into()));
        }
        Task::Rename { id, name } => {
            let name = Some(player_name(&name).map_err(|refused| TaskError::BadName(refused.message))?);
            accounts::change(&mut transaction, &id, &PlayerChange { name, ..PlayerChange::default() }).await?
        }
        Task::Ban { id } => accounts::set_banned(&mut transaction, &id, true).await?,
        Task::Unban { id } => accounts::set_banned(&mut transaction, &id, false).await?,
        Task::Delete { id } => accounts::delete(&mut transaction, &id).await?,
    };
    transaction.commit().await?;
    database.close().await;
    is_found.then_some(lines).ok_or(TaskError::NoSuchPlayer)
}

fn describe(report: &safety::StoredReport) -> String {
    let date = time::UtcDateTime::from_unix_timestamp(report.at / 1000)
        .unwrap_or(time::UtcDateTime::UNIX_EPOCH)
        .date();
    let who = if report.player.is_empty() { "a guest" } else { &report.player };
    let said = if report.line.is_empty() { String::new() } else { format!(" said {:?}", report.line) };
    format!("{date} {who} {:?}{said}, reported by {}", report.name, report.reporter)
}
