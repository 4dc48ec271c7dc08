//! The routes of a player's own account, and of their dealings with others.

use std::sync::Arc;

use axum::{Extension, Json, extract::State, http::Method};
use serde_json::{Value, json};

use super::{
    Answer, Shared, done,
    error::ApiError,
    extract::{Body, Caller, Segments},
    games::cursor,
    random,
};
use crate::{
    protocol::{
        api::{Credentials, Invitation, PICTURES, PlayerChange, Profile, Reason, Relation, Report, Waiting},
        socket::TableCode,
    },
    rules::Seed,
    server::{
        events::Request,
        limits::{ClientAddress, Rate},
        registry::Registry,
        room::player_name,
        store::{
            clubs,
            players::{accounts, daily, games, profiles, safety},
        },
    },
};

fn checked(change: PlayerChange) -> Result<PlayerChange, ApiError> {
    if change.picture.is_some_and(|picture| picture >= PICTURES) {
        return Err(ApiError::bad(format!("a picture is a number below {PICTURES}")));
    }
    let name = change
        .name
        .as_deref()
        .map(player_name)
        .transpose()
        .map_err(|refused| ApiError::bad(refused.message))?;
    Ok(PlayerChange { name, ..change })
}

pub async fn create(
    State(services): Shared,
    Extension(address): Extension<ClientAddress>,
    Body(player): Body<PlayerChange>,
) -> Answer<Credentials> {
    let player = checked(player)?;
    let name = player.name.as_deref().ok_or(ApiError::bad("a player needs a name"))?;
    if !services.limits.take(Rate::NewPlayers, address, services.now()) {
        return Err(ApiError::new(Reason::TooFast, "too many new players from your address: wait a minute"));
    }
    let (id, key) = (random()?, random()?.to_string());
    let (picture, id) =
        (player.picture.unwrap_or(id.as_bytes()[31] % PICTURES), id.to_string()[..32].to_owned());
    let mut transaction = services.store.transaction().await?;
    accounts::create(&mut transaction, &id, &key, name, picture).await?;
    accounts::change(&mut transaction, &id, &player).await?;
    transaction.commit().await?;
    Ok(Json(Credentials { id, key }))
}

pub async fn profile(
    State(services): Shared,
    Segments(id): Segments<String>,
    caller: Option<Caller>,
) -> Answer<Profile> {
    let viewer = caller.map(|Caller(account)| account.id).unwrap_or_default();
    let profile =
        profiles::profile(&mut services.store.reader().await?, &id, &viewer, profiles::CHARTED).await?;
    profile.map(Json).ok_or(ApiError::not_found("player"))
}

pub async fn change(
    State(services): Shared,
    Segments(id): Segments<String>,
    caller: Caller,
    Body(change): Body<PlayerChange>,
) -> Answer<Value> {
    caller.own(&id)?.in_good_standing()?;
    let (change, mut transaction) = (checked(change)?, services.store.transaction().await?);
    accounts::change(&mut transaction, &id, &change).await?;
    transaction.commit().await?;
    done()
}

pub async fn delete(
    State(services): Shared,
    Extension(registry): Extension<Arc<Registry>>,
    Segments(id): Segments<String>,
    caller: Caller,
) -> Answer<Value> {
    caller.own(&id)?;
    let mut transaction = services.store.transaction().await?;
    let seats = profiles::waiting(&mut transaction, &id).await?.seats;
    accounts::delete(&mut transaction, &id).await?;
    transaction.commit().await?;
    registry.tell(&seats, &Request::Revoke { player: id, is_deleted: true }).await;
    done()
}

#[derive(serde::Deserialize)]
pub struct NewKey {
    key: String,
}

/// The caller picks the new key, so that an answer that is lost does not lose the player.
pub async fn replace_key(
    State(services): Shared,
    Extension(registry): Extension<Arc<Registry>>,
    Segments(id): Segments<String>,
    caller: Caller,
    Body(NewKey { key }): Body<NewKey>,
) -> Answer<Credentials> {
    caller.own(&id)?;
    key.parse::<Seed>()
        .ok()
        .filter(|_| key.len() == 64)
        .ok_or(ApiError::bad("a key is 64 random hexadecimal digits"))?;
    let mut transaction = services.store.transaction().await?;
    let seats = profiles::waiting(&mut transaction, &id).await?.seats;
    accounts::replace_key(&mut transaction, &id, &key).await?;
    transaction.commit().await?;
    registry.tell(&seats, &Request::Revoke { player: id.clone(), is_deleted: false }).await;
    Ok(Json(Credentials { id, key }))
}

pub async fn export(
    State(services): Shared,
    Extension(address): Extension<ClientAddress>,
    Segments(id): Segments<String>,
    caller: Caller,
) -> Answer<Value> {
    caller.own(&id)?;
    if !services.limits.take(Rate::Exports, address, services.now()) {
        return Err(ApiError::new(Reason::TooFast, "too many exports from your address: wait a minute"));
    }
    let (store, mut records, mut next) = (&services.store, Vec::new(), None::<String>);
    loop {
        // A connection for each page, so that others get theirs between.
        let connection = &mut store.reader().await?;
        let page = games::history(connection, &id, &id, next.as_deref().and_then(cursor)).await?;
        for game in &page.games {
            records.extend(games::record(connection, &game.id).await?);
        }
        next = page.next;
        if next.is_none() {
            return Ok(Json(json!({
                "format": "pinochle-player",
                "version": 1,
                "id": id,
                "profile": profiles::profile(connection, &id, &id, i64::MAX / 2).await?,
                "daily": daily::results(connection, &id).await?,
                "reports": safety::reports(connection, Some(&id)).await?,
                "clubs": clubs::of_player(connection, &id).await?,
                "games": records,
            })));
        }
    }
}

pub async fn waiting(
    State(services): Shared,
    Segments(id): Segments<String>,
    caller: Caller,
) -> Answer<Waiting> {
    caller.own(&id)?;
    Ok(Json(profiles::waiting(&mut services.store.reader().await?, &id).await?))
}

pub async fn invite(
    State(services): Shared,
    Segments(other): Segments<String>,
    caller: Caller,
    Body(invitation): Body<Invitation>,
) -> Answer<Value> {
    let (sender, code) =
        (caller.in_good_standing()?, invitation.table.parse::<TableCode>().map_err(ApiError::bad)?);
    let mut transaction = services.store.transaction().await?;
    let is_allowed = profiles::invite(&mut transaction, &sender.id, &other, &code.to_string()).await?;
    transaction.commit().await?;
    let refusal = "you can invite someone you have played with, to a table where you sit";
    if is_allowed { done() } else { Err(ApiError::new(Reason::NotYours, refusal)) }
}

pub async fn relate(
    State(services): Shared,
    method: Method,
    Segments((id, relation, other)): Segments<(String, Relation, String)>,
    caller: Caller,
) -> Answer<Value> {
    caller.own(&id)?;
    let mut transaction = services.store.transaction().await?;
    let outcome = safety::relate(&mut transaction, &id, relation, &other, method == Method::PUT).await?;
    transaction.commit().await?;
    answer(outcome, "player", format!("a player {relation} at most {} others", safety::MAX_RELATIONS))
}

pub async fn report(State(services): Shared, caller: Caller, Body(report): Body<Report>) -> Answer<Value> {
    let reporter = caller.in_good_standing()?;
    if report.player.as_ref().is_some_and(|id| hex::decode(id).is_err()) {
        return Err(ApiError::not_found("player"));
    }
    let mut transaction = services.store.transaction().await?;
    let outcome = safety::report(&mut transaction, &reporter.id, &report).await?;
    transaction.commit().await?;
    let what = if report.line.is_some() { "line in that table's recent chat" } else { "player" };
    answer(outcome, what, format!("a player makes at most {} reports a day", safety::REPORTS_A_DAY))
}

fn answer(outcome: safety::Outcome, what: &str, limit: String) -> Answer<Value> {
    match outcome {
        safety::Outcome::Done => done(),
        safety::Outcome::NotFound => Err(ApiError::not_found(what)),
        safety::Outcome::TooMany => Err(ApiError::new(Reason::TooMany, limit)),
    }
}
