//! The routes of tables, finished games, leaderboards and the deal of the day.

use axum::{
    Json,
    extract::{RawQuery, State},
};
use serde_json::{Value, value::RawValue};

use super::{
    Answer, Shared,
    error::ApiError,
    extract::{Body, Caller, Segments},
};
use crate::{
    protocol::api::{DailyEntry, DailyStanding, History, Leaderboard, Period, Tables, daily_seed},
    rules::{Game, Preset, Record, Rules, Seat, Seed},
    server::store::players::{accounts, daily, games, ratings},
};

/// The time and the id in a history's `next`.
pub fn cursor(text: &str) -> Option<(i64, &str)> {
    let (time, id) = text.split_once('-').filter(|(_, id)| hex::decode(id).is_ok())?;
    Some((time.parse().ok()?, id))
}

pub async fn history(
    State(services): Shared,
    Segments(id): Segments<String>,
    RawQuery(query): RawQuery,
    caller: Option<Caller>,
) -> Answer<History> {
    let next = query.iter().flat_map(|query| query.split('&')).find_map(|pair| pair.strip_prefix("next="));
    let after = next
        .map(|next| cursor(next).ok_or(ApiError::bad("next must be as an earlier page gave it")))
        .transpose()?;
    let viewer = caller.map(|Caller(account)| account.id).unwrap_or_default();
    let connection = &mut services.store.reader().await?;
    let history = games::history(connection, &id, &viewer, after).await?;
    if history.games.is_empty() && !accounts::lock(connection, &id).await? {
        return Err(ApiError::not_found("player"));
    }
    Ok(Json(history))
}

/// The id is the permission: it cannot be guessed, and a private game's is given only to its table.
pub async fn record(State(services): Shared, Segments(id): Segments<String>) -> Answer<Value> {
    games::record(&mut services.store.reader().await?, &id)
        .await?
        .map(Json)
        .ok_or(ApiError::not_found("game"))
}

/// A player is not shown the tables of those whom they block, or who block them.
pub async fn tables(State(services): Shared, caller: Option<Caller>) -> Answer<Tables<Box<RawValue>>> {
    let (online, mut summaries) = services.store.public_tables().await?;
    if let Some(Caller(account)) = caller {
        let avoided = accounts::avoided(&mut services.store.reader().await?, &account.id).await?;
        summaries.retain(|summary| !avoided.iter().any(|id| summary.contains(id)));
    }
    Ok(Json(Tables { online, tables: summaries.into_iter().flat_map(RawValue::from_string).collect() }))
}

pub async fn leaderboard(
    State(services): Shared,
    Segments((preset, period)): Segments<(Preset, Period)>,
) -> Answer<Leaderboard> {
    Ok(Json(Leaderboard {
        leaders: ratings::leaders(&mut services.store.reader().await?, preset, period).await?,
    }))
}

pub async fn daily(
    State(services): Shared,
    Segments(day): Segments<u32>,
    caller: Caller,
    Body(DailyEntry { record }): Body<DailyEntry>,
) -> Answer<DailyStanding> {
    let player = caller.in_good_standing()?;
    if !daily::is_current(day) {
        return Err(ApiError::bad("that day is over, or has not begun"));
    }
    let lead = daily_lead(day, &record)?;
    let mut transaction = services.store.transaction().await?;
    let standing = daily::enter(&mut transaction, &player.id, day, lead).await?;
    transaction.commit().await?;
    Ok(Json(standing))
}

/// The first seat's lead, from a replay of the record's moves on the day's own deal.
fn daily_lead(day: u32, record: &Record) -> Result<i64, ApiError> {
    let mut game = Game::from_seed(Rules::default(), &Seed::from_number(daily_seed(day)));
    for &action in record.hands.iter().flat_map(|hand| &hand.actions) {
        game.act(action).map_err(|why| ApiError::bad(format!("{action}: {why}")))?;
    }
    let hand = game.sheet().first().filter(|_| game.record() == *record);
    let hand = hand.ok_or(ApiError::bad("the record is not that day's deal, played to its score"))?;
    let seating = game.rules().seating();
    Ok(seating.lead(seating.side_of(Seat::FIRST), &hand.score).into())
}
