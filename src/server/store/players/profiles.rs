//! What a player's profile shows, and what waits for them.

use std::collections::BTreeMap;

use sqlx::{AssertSqlSafe, query};

use super::{
    INVITATION_LIFETIME, PlayerRow,
    games::{self, VISIBLE},
    participant, ratings, safety,
};
use crate::{
    protocol::api::{BestMeld, GameSummary, Invitation, OwnProfile, Partner, Profile, Relation, Waiting},
    server::store::{connection::Connection, error::Result, unix_millis},
};

/// How many of the latest ratings a profile's chart has.
pub const CHARTED: i64 = 100;

/// `viewer` is the asker's id, or empty. Private games count in the totals, and show nowhere else to others.
pub async fn profile(
    connection: &mut Connection,
    id: &str,
    viewer: &str,
    charted: i64,
) -> Result<Option<Profile>> {
    let player = query(
        "SELECT name, picture, free_chat, games, wins, bids, bids_made, met FROM players WHERE id = $1",
    );
    let row: Option<(String, i64, i64, _, _, _, _, _)> = connection.row(player.bind(id)).await?;
    let Some((name, picture, free_chat, games, wins, bids, bids_made, met)) = row else { return Ok(None) };

    let (ratings, mut rating_history) = (ratings::of(connection, id).await?, BTreeMap::new());
    for (preset, rating) in ratings.iter().filter(|(_, rating)| rating.games > 0) {
        let points = query(
            "SELECT at, rating FROM rating_history WHERE player = $1 AND preset = $2 AND number > $3 ORDER BY number",
        );
        let points = connection.rows(points.bind(id).bind(preset).bind(rating.games - charted)).await?;
        rating_history.insert(preset.clone(), points);
    }

    let melds = format!(
        "SELECT best_meld, game, played_at, (SELECT summary FROM games WHERE id = own.game)
         FROM game_players AS own WHERE player = $1 AND best_meld > 0 AND {VISIBLE}
         ORDER BY best_meld DESC LIMIT 3"
    );
    let melds = connection.rows(query(AssertSqlSafe(melds)).bind(id).bind(viewer)).await?;
    let best_meld = |(points, game, played_at, summary): (_, _, _, String)| {
        Ok(BestMeld { points, game, played_at, rules: games::parse::<GameSummary>(&summary)?.rules })
    };
    let best_melds = melds.into_iter().map(best_meld).collect::<Result<_>>()?;

    let count = if id == viewer { "partnered" } else { "public_partnered" };
    let partners = format!(
        "SELECT id, name, picture, times FROM players JOIN
           (SELECT other, {count} AS times FROM acquaintances WHERE player = $1 AND {count} > 0 ORDER BY 2 DESC LIMIT 5) AS usual
         ON id = other ORDER BY times DESC"
    );
    let partners = connection.rows(query(AssertSqlSafe(partners)).bind(id)).await?.into_iter();
    let partners = partners
        .map(|(id, name, picture, games)| Partner { player: participant((id, name, picture)), games })
        .collect();

    let own = if id == viewer { Some(own_profile(connection, id, free_chat != 0).await?) } else { None };
    let picture = picture.try_into().unwrap_or(0);
    Ok(Some(Profile {
        name,
        picture,
        ratings,
        rating_history,
        games,
        wins,
        bids,
        bids_made,
        met,
        best_melds,
        partners,
        own,
    }))
}

async fn own_profile(connection: &mut Connection, id: &str, free_chat: bool) -> Result<OwnProfile> {
    let recent = query(
        "SELECT id, name, picture FROM players JOIN
           (SELECT other, last_at FROM acquaintances WHERE player = $1 ORDER BY last_at DESC LIMIT 8) AS recent
         ON id = other ORDER BY last_at DESC",
    );
    let recent: Vec<PlayerRow> = connection.rows(recent.bind(id)).await?;
    let blocked = safety::related(connection, id, Relation::Blocks).await?;
    Ok(OwnProfile {
        free_chat,
        muted: safety::related(connection, id, Relation::Mutes).await?,
        recent: recent.into_iter().map(participant).filter(|player| !blocked.contains(player)).collect(),
        blocked,
    })
}

pub async fn waiting(connection: &mut Connection, id: &str) -> Result<Waiting> {
    let seats = query(
        "SELECT code FROM seats JOIN tables USING (code) WHERE player = $1 ORDER BY opened_at DESC LIMIT 10",
    );
    let seats: Vec<String> =
        connection.rows::<(String,)>(seats.bind(id)).await?.into_iter().map(|(code,)| code).collect();
    let invitations = query(
        "SELECT code, name FROM invitations JOIN tables USING (code) JOIN players ON id = sender
         WHERE player = $1 AND at > $2 AND retention IN ('lobby', 'game') ORDER BY at DESC LIMIT 3",
    );
    let invitations = connection.rows(invitations.bind(id).bind(unix_millis() - INVITATION_LIFETIME)).await?;
    let invitations = invitations.into_iter().map(|(table, from)| Invitation { table, from });
    Ok(Waiting {
        invitations: invitations.filter(|invitation| !seats.contains(&invitation.table)).collect(),
        seats,
    })
}

/// The table at which the player has a rated game to finish, if any.
pub async fn rated_table(connection: &mut Connection, id: &str) -> Result<Option<String>> {
    let seat =
        query("SELECT code FROM seats WHERE player = $1 AND rated_preset IS NOT NULL LIMIT 1").bind(id);
    Ok(connection.row::<(String,)>(seat).await?.map(|(code,)| code))
}

/// Returns false unless the sender sits at that table and has played with the other. An invitation to someone
/// who blocks the sender is dropped, and the sender is not told.
pub async fn invite(transaction: &mut Connection, sender: &str, other: &str, code: &str) -> Result<bool> {
    let allowed = query(
        "SELECT 1 FROM acquaintances JOIN seats USING (player) WHERE player = $1 AND other = $2 AND code = $3",
    );
    if transaction.number(allowed.bind(sender).bind(other).bind(code)).await? == 0 {
        return Ok(false);
    }
    let insert = query(
        "INSERT INTO invitations (player, sender, code, at) SELECT $2, $1, $3, $4
         WHERE NOT EXISTS (SELECT 1 FROM relations WHERE player = $2 AND kind = $5 AND other = $1)
         ON CONFLICT (player, sender) DO UPDATE SET code = $3, at = $4",
    );
    let insert = insert.bind(sender).bind(other).bind(code).bind(unix_millis()).bind(Relation::Blocks.name());
    transaction.execute(insert).await.map(|_| true)
}
