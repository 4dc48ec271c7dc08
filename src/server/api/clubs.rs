//! The routes of a club: its link, its members, its page and its seasons.

use axum::{Extension, Json, extract::State, response::Response};
use serde_json::Value;

use super::{
    Answer, Shared, done,
    error::ApiError,
    extract::{Body, Caller, Segments},
    files, new_id,
};
use crate::{
    protocol::{
        api::{Participant, Reason},
        clubs::{
            Club, ClubChange, ClubList, ClubSummary, Created, Csv, EventSettings, MAX_CLUB_NAME_CHARS,
            NewClub, Season,
        },
        socket::TableCode,
    },
    server::{
        club::{checked_settings, season_standings},
        limits::{ClientAddress, Rate},
        room::title,
        services::Services,
        store::{
            Connection,
            clubs::{self, StoredClub, events, members, members::Role},
            players, unix_millis,
        },
    },
};

const MAX_MEMBERS: usize = 500;
const MAX_CLUBS_A_PLAYER: usize = 50;

async fn membership(
    connection: &mut Connection,
    id: &str,
    player: &str,
) -> Result<(StoredClub, members::Membership), ApiError> {
    let club = clubs::read(connection, id).await?.ok_or(ApiError::not_found("club"))?;
    let member =
        members::find(connection, &club.id, player).await?.filter(|member| member.role != Role::Removed);
    Ok((club, member.ok_or(ApiError::new(Reason::NotYours, "only the club's members can do that"))?))
}

/// Checks that the player is a member, and notes that they are here. Gives the club, and whether they organise it.
pub async fn visit(services: &Services, id: &str, player: &str) -> Result<(StoredClub, bool), ApiError> {
    let (club, member) = membership(&mut services.store.reader().await?, id, player).await?;
    if member.is_unseen && services.store.status().is_writable {
        let mut transaction = services.store.transaction().await?;
        members::mark_seen(&mut transaction, &club.id, player).await?;
        transaction.commit().await?;
    }
    Ok((club, member.role == Role::Organiser))
}

pub fn only_organisers() -> ApiError {
    ApiError::new(Reason::NotYours, "only an organiser can do that")
}

/// Clubs and events are as cheap to ask for as players, and share their limit.
pub fn count_creation(services: &Services, address: ClientAddress) -> Result<(), ApiError> {
    let refusal = "too many new clubs and events from your address: wait a minute";
    services
        .limits
        .take(Rate::NewPlayers, address, services.now())
        .then_some(())
        .ok_or(ApiError::new(Reason::TooFast, refusal))
}

fn checked_name(typed: &str) -> Result<String, ApiError> {
    let name = title(typed).filter(|name| name.chars().count() <= MAX_CLUB_NAME_CHARS);
    name.ok_or(ApiError::bad(format!("a club's name has 1 to {MAX_CLUB_NAME_CHARS} characters")))
}

async fn add_member(
    transaction: &mut Connection,
    club: &str,
    player: &str,
    role: Role,
) -> Result<(), ApiError> {
    if clubs::of_player(transaction, player).await?.len() >= MAX_CLUBS_A_PLAYER {
        return Err(ApiError::new(
            Reason::TooMany,
            format!("a player is in at most {MAX_CLUBS_A_PLAYER} clubs"),
        ));
    }
    if members::list(transaction, club).await?.len() >= MAX_MEMBERS {
        return Err(ApiError::new(Reason::TooMany, format!("a club has at most {MAX_MEMBERS} members")));
    }
    Ok(members::set_role(transaction, club, player, role).await?)
}

pub async fn create(
    State(services): Shared,
    Extension(address): Extension<ClientAddress>,
    caller: Caller,
    Body(NewClub { name, rules }): Body<NewClub>,
) -> Answer<Created> {
    let (player, name, id) = (caller.in_good_standing()?, checked_name(&name)?, new_id()?);
    count_creation(&services, address)?;
    let mut transaction = services.store.transaction().await?;
    clubs::write(&mut transaction, &StoredClub { id: id.clone(), link: id.clone(), name, rules, season: 1 })
        .await?;
    add_member(&mut transaction, &id, &player.id, Role::Organiser).await?;
    transaction.commit().await?;
    Ok(Json(Created { id }))
}

pub async fn list(
    State(services): Shared,
    Segments(id): Segments<String>,
    caller: Caller,
) -> Answer<ClubList> {
    caller.own(&id)?;
    Ok(Json(ClubList { clubs: clubs::of_player(&mut services.store.reader().await?, &id).await? }))
}

/// The club that this link admits the player to, and whether they are a member already.
async fn admission(
    connection: &mut Connection,
    link: &str,
    player: &str,
) -> Result<(StoredClub, bool), ApiError> {
    let unknown = || ApiError::new(Reason::NotFound, "no club has this link: it may have been replaced");
    let club = clubs::read(connection, link).await?.ok_or_else(unknown)?;
    match members::find(connection, &club.id, player).await?.map(|member| member.role) {
        Some(Role::Organiser | Role::Member) => Ok((club, true)),
        _ if club.link != link => Err(unknown()),
        Some(Role::Removed) => {
            Err(ApiError::new(Reason::NotYours, "an organiser has removed you from this club"))
        }
        None => Ok((club, false)),
    }
}

pub async fn invitation(
    State(services): Shared,
    Segments(link): Segments<String>,
    caller: Option<Caller>,
) -> Answer<ClubSummary> {
    let (player, connection) =
        (caller.map(|Caller(account)| account.id), &mut services.store.reader().await?);
    let (club, is_member) = admission(connection, &link, &player.unwrap_or_default()).await?;
    let members = members::list(connection, &club.id).await?.len() as i64;
    Ok(Json(ClubSummary { id: is_member.then_some(club.id), name: club.name, members }))
}

/// For a member, it only notes that they are here.
pub async fn join(
    State(services): Shared,
    Segments(link): Segments<String>,
    caller: Caller,
) -> Answer<Created> {
    let (player, mut transaction) = (caller.in_good_standing()?, services.store.transaction().await?);
    clubs::lock(&mut transaction, &link).await?;
    let (club, is_member) = admission(&mut transaction, &link, &player.id).await?;
    match is_member {
        true => members::mark_seen(&mut transaction, &club.id, &player.id).await?,
        false => add_member(&mut transaction, &club.id, &player.id, Role::Member).await?,
    }
    transaction.commit().await?;
    Ok(Json(Created { id: club.id }))
}

pub async fn page(
    State(services): Shared,
    Segments(id): Segments<String>,
    Caller(player): Caller,
) -> Answer<Club> {
    let (StoredClub { id, link, name, rules, season }, organiser) = visit(&services, &id, &player.id).await?;
    let connection = &mut services.store.reader().await?;
    Ok(Json(Club {
        members: members::list(connection, &id).await?,
        tables: clubs::open_tables(connection, &id).await?,
        events: events::unfinished(connection, &id).await?,
        past: events::finished(connection, &id).await?,
        now: unix_millis(),
        id,
        name,
        link,
        rules,
        organiser,
        season,
    }))
}

pub async fn change(
    State(services): Shared,
    Segments(id): Segments<String>,
    caller: Caller,
    Body(change): Body<ClubChange>,
) -> Answer<Value> {
    let (player, mut transaction) = (caller.in_good_standing()?.id, services.store.transaction().await?);
    clubs::lock(&mut transaction, &id).await?;
    let (club, member) = membership(&mut transaction, &id, &player).await?;
    match change {
        ClubChange::Remove(other) if other == player => {
            members::leave(&mut transaction, &club.id, &player).await?
        }
        ClubChange::AddTable(code) => {
            let code = code.parse::<TableCode>().map_err(ApiError::bad)?.to_string();
            let is_seated = clubs::add_table(&mut transaction, &club.id, &code, &player).await?;
            is_seated
                .then_some(())
                .ok_or(ApiError::new(Reason::NotYours, "you can add a table at which you sit"))?
        }
        change if member.role == Role::Organiser => organise(&mut transaction, club, &player, change).await?,
        _ => return Err(only_organisers()),
    }
    transaction.commit().await?;
    done()
}

async fn organise(
    transaction: &mut Connection,
    mut club: StoredClub,
    caller: &str,
    change: ClubChange,
) -> Result<(), ApiError> {
    let mut roles = Vec::new();
    match change {
        ClubChange::Rename(name) => club.name = checked_name(&name)?,
        ClubChange::Rules(rules) => {
            club.rules = *rules;
            pass_on_rules(transaction, &club).await?
        }
        ClubChange::ReplaceLink(link) if link == club.link => {
            club.link = new_id()?;
            members::forget_removed(transaction, &club.id).await?;
        }
        ClubChange::StartSeason(season) if season == club.season + 1 => club.season = season,
        ClubChange::Promote(player) => roles.push((player, Role::Organiser)),
        ClubChange::Demote(player) => roles.push((player, Role::Member)),
        ClubChange::HandOver(player) => {
            roles.extend([(caller.into(), Role::Member), (player, Role::Organiser)])
        }
        ClubChange::Remove(player) => roles.push((player, Role::Removed)),
        ClubChange::ReplaceLink(_) | ClubChange::StartSeason(_) | ClubChange::AddTable(_) => {}
    }
    let roster = members::list(transaction, &club.id).await?;
    for (player, role) in roles {
        match roster.iter().any(|member| member.player.id.as_ref() == Some(&player)) {
            true => members::set_role(transaction, &club.id, &player, role).await?,
            false if role == Role::Removed => {}
            false => return Err(ApiError::not_found("member")),
        }
    }
    if !members::list(transaction, &club.id).await?.iter().any(|member| member.organiser) {
        return Err(ApiError::new(
            Reason::NotNow,
            "a club needs an organiser: hand it to another member first",
        ));
    }
    Ok(clubs::write(transaction, &club).await?)
}

/// Events that have not started take the club's new rules.
async fn pass_on_rules(transaction: &mut Connection, club: &StoredClub) -> Result<(), ApiError> {
    for summary in
        events::unfinished(transaction, &club.id).await?.into_iter().filter(|it| it.started_at.is_none())
    {
        let Some(mut loaded) = events::load(transaction, &summary.id).await? else { continue };
        let before = loaded.event.clone();
        loaded.event.settings =
            checked_settings(EventSettings { rules: None, ..summary.settings }, club.rules)?;
        loaded.save(transaction, &before).await?;
    }
    Ok(())
}

pub async fn delete(
    State(services): Shared,
    Segments(id): Segments<String>,
    Caller(player): Caller,
) -> Answer<Value> {
    let mut transaction = services.store.transaction().await?;
    clubs::lock(&mut transaction, &id).await?;
    let (club, member) = membership(&mut transaction, &id, &player.id).await?;
    (member.role == Role::Organiser).then_some(()).ok_or_else(only_organisers)?;
    clubs::delete(&mut transaction, &club.id).await?;
    transaction.commit().await?;
    done()
}

pub async fn season(
    State(services): Shared,
    Segments((id, number)): Segments<(String, i64)>,
    Caller(player): Caller,
) -> Answer<Season> {
    let (club, _) = visit(&services, &id, &player.id).await?;
    (1..=club.season).contains(&number).then_some(()).ok_or(ApiError::not_found("season"))?;
    let connection = &mut services.store.reader().await?;
    let events = events::of_season(connection, &club.id, number).await?;
    let ids: std::collections::BTreeSet<&String> =
        events.iter().flatten().map(|place| &place.player).collect();
    // A member's name is as the roster numbers it.
    let mut players =
        Vec::from_iter(members::list(connection, &club.id).await?.into_iter().map(|it| it.player));
    players.extend(players::by_ids(connection, &Vec::from_iter(ids)).await?);
    let standings = season_standings(&events, |id| {
        players.iter().find(|it| it.id.as_deref() == Some(id)).cloned().unwrap_or_else(Participant::former)
    });
    Ok(Json(Season { club_name: club.name, latest: club.season, events: events.len(), standings }))
}

pub async fn season_csv(
    services: Shared,
    path: Segments<(String, i64)>,
    caller: Caller,
) -> Result<Response, ApiError> {
    let Json(Season { standings, .. }) = season(services, path, caller).await?;
    let csv = Csv {
        headings: ["Place", "Name", "Points", "Won", "Evenings"],
        is_percent: false,
        has_decimal_comma: false,
    };
    Ok(files::csv(csv.write(&standings)))
}
