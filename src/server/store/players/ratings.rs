//! Stored ratings, and the leaderboards.

use std::collections::BTreeMap;

use sqlx::{AssertSqlSafe, query};

use super::{accounts, participant};
use crate::{
    protocol::api::{Leader, Participant, Period, Rating},
    rules::{Preset, Rules, Seat},
    server::{
        rating::{self, BOT, NEWCOMER, Skill},
        room::RatedResult,
        store::{connection::Connection, error::Result, unix_millis},
    },
};

/// How many different players someone must have met to be on a leaderboard.
const MET_TO_BE_LISTED: i64 = 10;
const LEADERS: usize = 50;
const PARTS_OF_A_POINT: f64 = 1000.0;

fn skill(rating: i64, uncertainty: i64) -> Skill {
    Skill { rating: rating as f64 / PARTS_OF_A_POINT, uncertainty: uncertainty as f64 / PARTS_OF_A_POINT }
}

fn parts(points: f64) -> i64 {
    (points * PARTS_OF_A_POINT).round() as i64
}

/// As 202612, in UTC.
fn this_month() -> i64 {
    let today = time::UtcDateTime::now();
    i64::from(today.year()) * 100 + i64::from(u8::from(today.month()))
}

/// By preset, whether played or not.
pub async fn of(connection: &mut Connection, player: &str) -> Result<BTreeMap<String, Rating>> {
    let stored = query("SELECT preset, skill, games FROM ratings WHERE player = $1").bind(player);
    let stored: Vec<(String, i64, i64)> = connection.rows(stored).await?;
    let unplayed = Preset::ALL.iter().map(|preset| (preset.to_string(), rating::shown(NEWCOMER, 0)));
    let played =
        stored.into_iter().map(|(preset, rating, games)| (preset, rating::shown(skill(rating, 0), games)));
    Ok(unplayed.chain(played).collect())
}

/// The skill and the number of games.
async fn read(transaction: &mut Connection, player: &str, preset: Preset) -> Result<(Skill, i64)> {
    let stored = query("SELECT skill, uncertainty, games FROM ratings WHERE player = $1 AND preset = $2");
    let row: Option<(i64, i64, i64)> = transaction.row(stored.bind(player).bind(preset.name())).await?;
    Ok(row.map_or((NEWCOMER, 0), |(rating, uncertainty, games)| (skill(rating, uncertainty), games)))
}

pub async fn apply(transaction: &mut Connection, result: &RatedResult) -> Result<()> {
    let mut ids: Vec<&String> = result.players.iter().map(|(_, player, _)| player).collect();
    // In one order everywhere, so that two transactions seldom wait for each other.
    ids.sort();
    let mut existing = Vec::new();
    for id in ids {
        existing.extend(accounts::lock(transaction, id).await?.then_some(id));
    }
    let seating = result.seats.seating();
    let mut stored = seating.by_seat(|_| (BOT, 0));
    for seat in seating.seats() {
        if let Some(player) = &result.seats[seat] {
            stored[seat] = read(transaction, player, result.preset).await?;
        }
    }
    let skills = seating.by_seat(|seat| stored[seat].0);
    for (seat, player, winner) in result.players.iter().filter(|(_, player, _)| existing.contains(&player)) {
        let ((before, games), after) = (stored[*seat], rating::after_game(&skills, *seat, *winner));
        let upsert = query(
            "INSERT INTO ratings (player, preset, skill, uncertainty, games, month, gain, listed)
             VALUES ($1, $2, $3, $4, $5, $6, $7, 0)
             ON CONFLICT (player, preset) DO UPDATE SET skill = $3, uncertainty = $4, games = $5, month = $6,
               gain = $7 + CASE WHEN ratings.month = $6 THEN ratings.gain ELSE 0 END",
        );
        let upsert = upsert.bind(player).bind(result.preset.name()).bind(parts(after.rating));
        let upsert = upsert.bind(parts(after.uncertainty)).bind(games + 1).bind(this_month());
        transaction.execute(upsert.bind(parts(after.rating) - parts(before.rating))).await?;
        let point = query(
            "INSERT INTO rating_history (player, preset, number, at, rating) VALUES ($1, $2, $3, $4, $5)",
        );
        let point = point.bind(player).bind(result.preset.name()).bind(games + 1).bind(unix_millis());
        transaction.execute(point.bind(rating::shown(after, 0).rating)).await?;
        update_listing(transaction, player).await?;
    }
    Ok(())
}

/// Counts a loss, against bots, for everyone who never came back to their rated game at this table.
pub async fn settle_abandoned(transaction: &mut Connection, code: &str) -> Result<()> {
    let unfinished =
        query("SELECT player, rated_preset FROM seats WHERE code = $1 AND rated_preset IS NOT NULL");
    for (player, preset) in transaction.rows::<(String, String)>(unfinished.bind(code)).await? {
        let Ok(preset) = preset.parse() else { continue };
        let seats = Rules::of(preset).seating().by_seat(|seat| (seat == Seat::FIRST).then(|| player.clone()));
        apply(transaction, &RatedResult { preset, seats, players: vec![(Seat::FIRST, player, None)] })
            .await?;
    }
    Ok(())
}

pub async fn update_listing(transaction: &mut Connection, player: &str) -> Result<()> {
    let update = query(
        "UPDATE ratings SET listed = (SELECT count(*) FROM players WHERE id = $1 AND met >= $2 AND banned = 0)
         WHERE player = $1",
    );
    transaction.execute(update.bind(player).bind(MET_TO_BE_LISTED)).await.map(drop)
}

/// All time is ordered by rating, and the month by the points won in it.
pub async fn leaders(connection: &mut Connection, preset: Preset, period: Period) -> Result<Vec<Leader>> {
    let order = if period == Period::Month { "AND month = $2 ORDER BY gain" } else { "ORDER BY skill" };
    let leaders = format!(
        "SELECT id, name, picture, skill, ratings.games, CASE WHEN month = $2 THEN gain ELSE 0 END
         FROM ratings JOIN players ON id = player WHERE preset = $1 AND listed = 1 {order} DESC LIMIT {LEADERS}"
    );
    let rows = connection.rows(query(AssertSqlSafe(leaders)).bind(preset.name()).bind(this_month())).await?;
    let leader = |(id, name, picture, rating, games, gain)| Leader {
        player: Participant {
            rating: Some(rating::shown(skill(rating, 0), games)),
            ..participant((id, name, picture))
        },
        gain: skill(gain, 0).rating.round() as i64,
    };
    Ok(rows.into_iter().map(leader).collect())
}
