//! Making, finding, changing and deleting a player.

use sqlx::{AssertSqlSafe, query};

use super::{games, ratings};
use crate::{
    protocol::{
        api::{PlayerChange, PlayerId, Relation},
        socket::Digest,
    },
    server::{
        room::Identity,
        store::{clubs::members, connection::Connection, error::Result, unix_millis},
    },
};

pub struct Account {
    pub id: PlayerId,
    pub name: String,
    pub picture: u8,
    pub free_chat: bool,
    pub is_banned: bool,
}

/// A key is 256 random bits, so a plain hash is enough.
fn hash(key: &str) -> String {
    Digest::of(key).to_string()
}

pub async fn create(
    transaction: &mut Connection,
    id: &str,
    key: &str,
    name: &str,
    picture: u8,
) -> Result<()> {
    let insert =
        query("INSERT INTO players (id, key_hash, name, picture, created_at) VALUES ($1, $2, $3, $4, $5)");
    let insert = insert.bind(id).bind(hash(key)).bind(name).bind(i64::from(picture)).bind(unix_millis());
    transaction.execute(insert).await.map(drop)
}

pub async fn by_key(connection: &mut Connection, key: &str) -> Result<Option<Account>> {
    let player =
        query("SELECT id, name, picture, free_chat, banned FROM players WHERE key_hash = $1").bind(hash(key));
    let row: Option<(String, String, i64, i64, i64)> = connection.row(player).await?;
    Ok(row.map(|(id, name, picture, free_chat, banned)| Account {
        id,
        name,
        picture: picture.try_into().unwrap_or(0),
        free_chat: free_chat != 0,
        is_banned: banned != 0,
    }))
}

/// Those whom a player blocks, and who block them.
pub async fn avoided(connection: &mut Connection, id: &str) -> Result<Vec<PlayerId>> {
    let blocks = query(
        "SELECT other FROM relations WHERE player = $1 AND kind = $2
         UNION SELECT player FROM relations WHERE other = $1 AND kind = $2 LIMIT 1000",
    );
    let avoids: Vec<(String,)> = connection.rows(blocks.bind(id).bind(Relation::Blocks.name())).await?;
    Ok(avoids.into_iter().map(|(id,)| id).collect())
}

/// All that a table needs to know of a player.
pub async fn identity(connection: &mut Connection, account: &Account) -> Result<Identity> {
    Ok(Identity {
        id: account.id.clone(),
        picture: account.picture,
        free_chat: account.free_chat,
        ratings: ratings::of(connection, &account.id).await?,
        avoids: avoided(connection, &account.id).await?,
    })
}

/// Returns whether there is such a player.
pub async fn change(transaction: &mut Connection, id: &str, change: &PlayerChange) -> Result<bool> {
    let update = query(
        "UPDATE players SET name = coalesce($2, name), picture = coalesce($3, picture), free_chat = coalesce($4, free_chat)
         WHERE id = $1",
    );
    let update = update.bind(id).bind(change.name.clone()).bind(change.picture.map(i64::from));
    Ok(transaction.execute(update.bind(change.free_chat.map(i64::from))).await? > 0)
}

pub async fn replace_key(transaction: &mut Connection, id: &str, key: &str) -> Result<()> {
    transaction
        .execute(query("UPDATE players SET key_hash = $2 WHERE id = $1").bind(id).bind(hash(key)))
        .await
        .map(drop)
}

/// Returns whether there is such a player.
pub async fn set_banned(transaction: &mut Connection, id: &str, is_banned: bool) -> Result<bool> {
    let update = query("UPDATE players SET banned = $2 WHERE id = $1").bind(id).bind(i64::from(is_banned));
    let exists = transaction.execute(update).await? > 0;
    ratings::update_listing(transaction, id).await.map(|()| exists)
}

/// Keeps others from changing or deleting the player until the transaction ends. Returns whether there is one.
pub async fn lock(transaction: &mut Connection, id: &str) -> Result<bool> {
    let lock = format!("SELECT 1 FROM players WHERE id = $1 {}", transaction.engine.for_update());
    Ok(transaction.number(query(AssertSqlSafe(lock)).bind(id)).await? > 0)
}

/// Returns whether there was such a player.
pub async fn delete(transaction: &mut Connection, id: &str) -> Result<bool> {
    // Clubs are locked before players, as they are when a round ends.
    members::leave_all(transaction, id).await?;
    if !lock(transaction, id).await? {
        return Ok(false);
    }
    games::forget(transaction, id).await?;
    for delete in [
        "DELETE FROM acquaintances WHERE other = $1 AND player IN (SELECT other FROM acquaintances WHERE player = $1)",
        "DELETE FROM acquaintances WHERE player = $1",
        "DELETE FROM relations WHERE player = $1 OR other = $1",
        "DELETE FROM invitations WHERE player = $1 OR sender = $1",
        "DELETE FROM reports WHERE player = $1 OR reporter = $1",
        "DELETE FROM ratings WHERE player = $1",
        "DELETE FROM rating_history WHERE player = $1",
        "DELETE FROM daily WHERE player = $1",
        "DELETE FROM seats WHERE player = $1",
        "DELETE FROM players WHERE id = $1",
    ] {
        transaction.execute(query(delete).bind(id)).await?;
    }
    Ok(true)
}
