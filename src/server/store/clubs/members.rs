//! A club's roster. A club that has members always has an organiser.

use sqlx::query;

use crate::{
    protocol::clubs::ClubMember,
    rules::text_enum,
    server::{
        room::number_namesakes,
        store::{connection::Connection, error::Result, players::participant, unix_millis},
    },
};

/// A member is here for this long after being seen, which is noted no more often than the second.
const HERE_FOR: i64 = 75_000;
const SEEN_INTERVAL: i64 = 25_000;

text_enum! {
    /// The names are stored.
    pub enum Role { Organiser, Member, Removed }
}

pub struct Membership {
    pub role: Role,
    /// Whether [`mark_seen`] is due.
    pub is_unseen: bool,
}

pub async fn find(connection: &mut Connection, club: &str, player: &str) -> Result<Option<Membership>> {
    let member = query("SELECT role, seen_at FROM club_members WHERE club = $1 AND player = $2");
    let row: Option<(String, i64)> = connection.row(member.bind(club).bind(player)).await?;
    Ok(row.map(|(role, seen_at)| Membership {
        role: role.parse().unwrap_or(Role::Removed),
        is_unseen: unix_millis() - seen_at > SEEN_INTERVAL,
    }))
}

pub async fn mark_seen(transaction: &mut Connection, club: &str, player: &str) -> Result<()> {
    let update = query("UPDATE club_members SET seen_at = $3 WHERE club = $1 AND player = $2");
    transaction.execute(update.bind(club).bind(player).bind(unix_millis())).await.map(drop)
}

/// The longest-standing first. A later member of the same name is numbered.
pub async fn list(connection: &mut Connection, club: &str) -> Result<Vec<ClubMember>> {
    let members = query(
        "SELECT id, name, picture, role, seen_at FROM club_members JOIN players ON id = player
         WHERE club = $1 AND role <> 'removed' ORDER BY joined_at, id",
    );
    let (rows, now): (Vec<(_, _, _, String, i64)>, _) =
        (connection.rows(members.bind(club)).await?, unix_millis());
    let member = |(id, name, picture, role, seen_at): (_, _, _, String, i64)| ClubMember {
        player: participant((id, name, picture)),
        organiser: role == Role::Organiser.name(),
        here: now - seen_at < HERE_FOR,
    };
    let mut members: Vec<ClubMember> = rows.into_iter().map(member).collect();
    number_namesakes(members.iter_mut().map(|member| &mut member.player.name));
    Ok(members)
}

/// Adds the player, if need be.
pub async fn set_role(transaction: &mut Connection, club: &str, player: &str, role: Role) -> Result<()> {
    let write = query(
        "INSERT INTO club_members (club, player, role, joined_at, seen_at) VALUES ($1, $2, $3, $4, $4)
         ON CONFLICT (club, player) DO UPDATE SET role = $3",
    );
    transaction.execute(write.bind(club).bind(player).bind(role.name()).bind(unix_millis())).await.map(drop)
}

pub async fn forget_removed(transaction: &mut Connection, club: &str) -> Result<()> {
    let delete = query("DELETE FROM club_members WHERE club = $1 AND role = 'removed'");
    transaction.execute(delete.bind(club)).await.map(drop)
}

/// The last organiser's place goes to the longest-standing member, and the last member takes the club with them.
pub async fn leave(transaction: &mut Connection, club: &str, player: &str) -> Result<()> {
    let delete = query("DELETE FROM club_members WHERE club = $1 AND player = $2");
    transaction.execute(delete.bind(club).bind(player)).await?;
    let members = list(transaction, club).await?;
    match members.first().and_then(|member| member.player.id.as_ref()) {
        None => super::delete(transaction, club).await,
        Some(_) if members.iter().any(|member| member.organiser) => Ok(()),
        Some(first) => set_role(transaction, club, first, Role::Organiser).await,
    }
}

pub async fn leave_all(transaction: &mut Connection, player: &str) -> Result<()> {
    let clubs = query("SELECT club FROM club_members WHERE player = $1 ORDER BY club").bind(player);
    for (club,) in transaction.rows::<(String,)>(clubs).await? {
        super::lock(transaction, &club).await?;
        leave(transaction, &club, player).await?;
    }
    Ok(())
}
