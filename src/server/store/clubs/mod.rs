//! Clubs: their members, tables and events.

pub mod events;
pub mod members;

use sqlx::{AssertSqlSafe, query};

use super::{
    connection::Connection,
    error::{Result, StoreError},
    players::participant,
};
use crate::{
    protocol::clubs::{ClubSummary, ClubTable},
    rules::Rules,
    server::room::Retention,
};

pub struct StoredClub {
    pub id: String,
    pub link: String,
    pub name: String,
    pub rules: Rules,
    pub season: i64,
}

fn parse<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|why| StoreError::Damaged(format!("a stored club or event: {why}")))
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::json!(value).to_string()
}

/// Makes the club, or changes it.
pub async fn write(transaction: &mut Connection, club: &StoredClub) -> Result<()> {
    let write = query(
        "INSERT INTO clubs (id, link, name, rules, season) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (id) DO UPDATE SET link = $2, name = $3, rules = $4, season = $5",
    );
    let write = write.bind(&club.id).bind(&club.link).bind(&club.name).bind(to_json(&club.rules));
    transaction.execute(write.bind(club.season)).await.map(drop)
}

/// Finds a club by its id or its link. One without members is being deleted.
pub async fn read(connection: &mut Connection, id_or_link: &str) -> Result<Option<StoredClub>> {
    let club = query(
        "SELECT id, link, name, rules, season FROM clubs
         WHERE (id = $1 OR link = $1) AND EXISTS (SELECT 1 FROM club_members WHERE club = id)",
    );
    let row: Option<(_, _, _, String, _)> = connection.row(club.bind(id_or_link)).await?;
    row.map(|(id, link, name, rules, season)| {
        Ok(StoredClub { id, link, name, rules: parse(&rules)?, season })
    })
    .transpose()
}

/// Keeps others from changing the club, its members and its events until the transaction ends.
pub async fn lock(transaction: &mut Connection, id_or_link: &str) -> Result<()> {
    let lock = format!("SELECT 1 FROM clubs WHERE id = $1 OR link = $1 {}", transaction.engine.for_update());
    transaction.number(query(AssertSqlSafe(lock)).bind(id_or_link)).await.map(drop)
}

/// An event with tables stays until it has stopped them, and the club's row with it, for its lock. The event then
/// calls this again. Finished games stay in their players' histories.
pub async fn delete(transaction: &mut Connection, id: &str) -> Result<()> {
    for delete in [
        "DELETE FROM events WHERE club = $1 AND id NOT IN (SELECT event FROM table_reports)",
        "DELETE FROM club_tables WHERE club = $1",
        "DELETE FROM club_members WHERE club = $1",
        "DELETE FROM clubs WHERE id = $1 AND id NOT IN (SELECT club FROM events WHERE club = $1)",
    ] {
        transaction.execute(query(delete).bind(id)).await?;
    }
    Ok(())
}

pub async fn of_player(connection: &mut Connection, player: &str) -> Result<Vec<ClubSummary>> {
    let clubs = query(
        "SELECT id, name, (SELECT count(*) FROM club_members WHERE club = id AND role <> 'removed')
         FROM club_members AS own JOIN clubs ON id = own.club
         WHERE player = $1 AND role <> 'removed' ORDER BY joined_at",
    );
    let rows = connection.rows(clubs.bind(player)).await?.into_iter();
    Ok(rows.map(|(id, name, members)| ClubSummary { id: Some(id), name, members }).collect())
}

/// Returns false unless the player sits at that table.
pub async fn add_table(transaction: &mut Connection, club: &str, code: &str, player: &str) -> Result<bool> {
    let insert = query(
        "INSERT INTO club_tables (code, club) SELECT code, $2 FROM seats WHERE code = $1 AND player = $3
         ON CONFLICT (code) DO UPDATE SET club = $2",
    );
    Ok(transaction.execute(insert.bind(code).bind(club).bind(player)).await? > 0)
}

/// Those that are loaded, and have a player in a lobby or a game.
pub async fn open_tables(connection: &mut Connection, club: &str) -> Result<Vec<ClubTable>> {
    let seats = query(
        "SELECT listed.code, retention, id, name, picture FROM club_tables AS listed
         JOIN tables ON tables.code = listed.code JOIN seats ON seats.code = listed.code JOIN players ON id = player
         WHERE club = $1 AND owner IS NOT NULL ORDER BY opened_at, listed.code, name LIMIT 200",
    );
    let seats: Vec<(String, String, String, String, i64)> = connection.rows(seats.bind(club)).await?;
    let tables = seats.chunk_by(|a, b| a.0 == b.0).map(|seats| ClubTable {
        code: seats[0].0.clone(),
        playing: seats[0].1 == Retention::Game.name(),
        players: seats
            .iter()
            .cloned()
            .map(|(.., id, name, picture)| participant((id, name, picture)))
            .collect(),
    });
    Ok(tables.collect())
}
