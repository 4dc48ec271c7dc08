//! The routes of a club's events.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{RawQuery, State},
    response::Response,
};
use url::{Url, form_urlencoded};

use super::{
    Answer, Shared,
    clubs::{count_creation, only_organisers, visit},
    error::ApiError,
    extract::{Body, Caller, Segments},
    files, new_id,
};
use crate::{
    protocol::{
        api::Reason,
        clubs::{Created, Csv, EventChange, EventSettings, EventView, RoundView},
    },
    server::{
        club::{Event, calendar, checked_settings},
        event_task,
        limits::ClientAddress,
        registry::Registry,
        services::Services,
        store::clubs::{self, StoredClub, events, events::Loaded},
    },
};

const MAX_UNFINISHED: usize = 20;

/// The event's club, if the player is a member.
async fn club_of(services: &Services, id: &str, player: &str) -> Result<StoredClub, ApiError> {
    let club = events::club_of(&mut services.store.reader().await?, id).await?;
    Ok(visit(services, &club.ok_or(ApiError::not_found("event"))?, player).await?.0)
}

async fn read(services: &Services, id: &str, player: &str) -> Result<(StoredClub, Loaded), ApiError> {
    let club = club_of(services, id, player).await?;
    Ok((
        club,
        events::load(&mut services.store.reader().await?, id).await?.ok_or(ApiError::not_found("event"))?,
    ))
}

pub async fn create(
    State(services): Shared,
    Extension(address): Extension<ClientAddress>,
    Segments(club): Segments<String>,
    caller: Caller,
    Body(settings): Body<EventSettings>,
) -> Answer<Created> {
    let (club, is_organiser) = visit(&services, &club, &caller.in_good_standing()?.id).await?;
    is_organiser.then_some(()).ok_or_else(only_organisers)?;
    let (settings, id) = (checked_settings(settings, club.rules)?, new_id()?);
    count_creation(&services, address)?;
    let mut transaction = services.store.transaction().await?;
    clubs::lock(&mut transaction, &club.id).await?;
    if events::unfinished(&mut transaction, &club.id).await?.len() >= MAX_UNFINISHED {
        return Err(ApiError::new(
            Reason::TooMany,
            format!("a club has at most {MAX_UNFINISHED} unfinished events"),
        ));
    }
    events::create(&mut transaction, id.clone(), club.id, settings).await?;
    transaction.commit().await?;
    Ok(Json(Created { id }))
}

pub async fn view(
    State(services): Shared,
    Segments(id): Segments<String>,
    Caller(player): Caller,
) -> Answer<EventView> {
    let (club, Loaded { event, facts, .. }) = read(&services, &id, &player.id).await?;
    Ok(Json(event.view(&player.id, club.name, &facts)))
}

pub async fn round(
    State(services): Shared,
    Segments((id, number)): Segments<(String, usize)>,
    Caller(player): Caller,
) -> Answer<RoundView> {
    let (_, Loaded { event, facts, .. }) = read(&services, &id, &player.id).await?;
    event.round_view(number, &player.id, &facts).map(Json).ok_or(ApiError::not_found("round that has ended"))
}

async fn apply(
    registry: &Arc<Registry>,
    id: &str,
    caller: Caller,
    change: impl FnOnce(&Event, &str) -> EventChange,
) -> Answer<EventView> {
    let (player, services) = (caller.in_good_standing()?.id, &registry.services);
    let club = club_of(services, id, &player).await?;
    let spare_tables =
        i64::from(services.config.max_tables) - services.store.count_tables().await.unwrap_or(0);
    let changed = event_task::update(registry, &club.id, id, |event, facts| {
        let rounds = event.rounds.len();
        event.change(change(event, &player), &player, facts)?;
        let opened = event.rounds[rounds..].iter().map(|round| round.tables.len() as i64).sum::<i64>();
        let refusal = ApiError::new(Reason::TooMany, "the server is at its limit of tables");
        (opened <= spare_tables.max(0)).then_some(()).ok_or(refusal)
    });
    let Loaded { event, facts, .. } = changed.await?.ok_or(ApiError::not_found("event"))?;
    Ok(Json(event.view(&player, club.name, &facts)))
}

pub async fn change(
    Extension(registry): Extension<Arc<Registry>>,
    Segments(id): Segments<String>,
    caller: Caller,
    Body(change): Body<EventChange>,
) -> Answer<EventView> {
    apply(&registry, &id, caller, |_, _| change).await
}

pub async fn enter(
    Extension(registry): Extension<Arc<Registry>>,
    Segments(id): Segments<String>,
    caller: Caller,
) -> Answer<EventView> {
    apply(&registry, &id, caller, |_, player| EventChange::CheckIn(player.into())).await
}

pub async fn open_round(
    Extension(registry): Extension<Arc<Registry>>,
    Segments(id): Segments<String>,
    caller: Caller,
) -> Answer<EventView> {
    apply(&registry, &id, caller, |event, _| EventChange::OpenRound(event.rounds.len() + 1)).await
}

pub async fn standings_csv(
    services: Shared,
    id: Segments<String>,
    caller: Caller,
) -> Result<Response, ApiError> {
    let Json(EventView { settings, standings, .. }) = view(services, id, caller).await?;
    let headings = ["Place", "Name", if settings.duplicate { "Percent" } else { "Points" }, "Lead", "Hands"];
    Ok(files::csv(
        Csv { headings, is_percent: settings.duplicate, has_decimal_comma: false }.write(&standings),
    ))
}

/// Only the page knows its own address, so it passes the club's link as `?link=`.
pub async fn calendar_file(
    State(services): Shared,
    Segments(id): Segments<String>,
    RawQuery(query): RawQuery,
    Caller(player): Caller,
) -> Result<Response, ApiError> {
    let (club, Loaded { event, .. }) = read(&services, &id, &player.id).await?;
    let link = form_urlencoded::parse(query.unwrap_or_default().as_bytes())
        .find(|(name, _)| name == "link")
        .map(|(_, link)| Url::parse(&link).map_err(|why| ApiError::bad(format!("link: {why}"))))
        .transpose()?;
    let file = calendar::file(&event, &club.name, link.as_ref().map(Url::as_str));
    file.map(files::calendar).ok_or(ApiError::new(Reason::NotNow, "this event has no time"))
}
