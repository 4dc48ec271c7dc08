//! Reading an event with all that it needs to know, and storing it with all that follows from its change.

use std::collections::HashMap;

use sqlx::query;

use super::{members, parse, to_json};
use crate::{
    protocol::{
        api::Participant,
        clubs::{EventSettings, EventSummary},
        socket::Digest,
    },
    rules::{Game, Record, Seed},
    server::{
        club::{Event, Facts, Place, RoundTable, calendar},
        room::{Assignment, FinishedGame, Report, Retention, Room, Timeouts},
        store::{
            connection::Connection,
            error::{Result, StoreError},
            players::{self, games},
            rows, unix_millis,
        },
    },
};

/// How many finished events a club's page lists.
const PAST_LISTED: i64 = 60;

pub struct Loaded {
    pub event: Event,
    pub facts: Facts,
    /// For each table with a report that still exists, whether a server is running it.
    pub is_running: HashMap<String, bool>,
}

fn random() -> Result<Seed> {
    Seed::random().map_err(|why| std::io::Error::other(why.to_string()).into())
}

pub async fn club_of(connection: &mut Connection, id: &str) -> Result<Option<String>> {
    let row: Option<(String,)> =
        connection.row(query("SELECT club FROM events WHERE id = $1").bind(id)).await?;
    Ok(row.map(|(club,)| club))
}

pub async fn load(connection: &mut Connection, id: &str) -> Result<Option<Loaded>> {
    let row: Option<(String,)> =
        connection.row(query("SELECT state FROM events WHERE id = $1").bind(id)).await?;
    let Some(event) = row.map(|(state,)| parse::<Event>(&state)).transpose()? else { return Ok(None) };
    let tables = query(
        "SELECT own.code, report, (SELECT CAST(count(owner) AS BIGINT) FROM tables WHERE code = own.code GROUP BY code)
         FROM table_reports AS own WHERE event = $1",
    );
    let (mut reports, mut is_running) = (HashMap::new(), HashMap::new());
    for (code, report, owners) in connection.rows::<(String, String, Option<i64>)>(tables.bind(id)).await? {
        is_running.extend(owners.map(|owners| (code.clone(), owners > 0)));
        reports.insert(code, parse(&report)?);
    }
    let members = members::list(connection, &event.club).await?;
    let mut facts = Facts { now: unix_millis(), members, others: Vec::new(), reports, entropy: random()? };
    let correctors =
        event.rounds.iter().flat_map(|round| &round.tables).flat_map(|table| table.corrections.values());
    let named =
        event.entrants.iter().map(|entrant| &entrant.id).chain(correctors.map(|correction| &correction.by));
    let others: Vec<&String> = named.filter(|id| facts.member(id).is_none()).collect();
    if !others.is_empty() {
        facts.others = players::by_ids(connection, &others).await?;
    }
    Ok(Some(Loaded { event, facts, is_running }))
}

/// The events that may have something to do.
pub async fn due(connection: &mut Connection) -> Result<Vec<String>> {
    let due = query("SELECT id FROM events WHERE due_at <= $1").bind(unix_millis());
    Ok(connection.rows::<(String,)>(due).await?.into_iter().map(|(id,)| id).collect())
}

/// Soonest first.
pub async fn unfinished(connection: &mut Connection, club: &str) -> Result<Vec<EventSummary>> {
    let events = query("SELECT summary FROM events WHERE club = $1 AND season = 0 ORDER BY at").bind(club);
    connection.rows::<(String,)>(events).await?.iter().map(|(summary,)| parse(summary)).collect()
}

/// Newest first.
pub async fn finished(connection: &mut Connection, club: &str) -> Result<Vec<EventSummary>> {
    let events = query("SELECT summary FROM events WHERE club = $1 AND season > 0 ORDER BY at DESC LIMIT $2");
    let events = connection.rows::<(String,)>(events.bind(club).bind(PAST_LISTED)).await?;
    events.iter().map(|(summary,)| parse(summary)).collect()
}

pub async fn of_season(connection: &mut Connection, club: &str, season: i64) -> Result<Vec<Vec<Place>>> {
    let events = query("SELECT places FROM events WHERE club = $1 AND season = $2").bind(club).bind(season);
    connection.rows::<(String,)>(events).await?.iter().map(|(places,)| parse(places)).collect()
}

pub async fn create(
    transaction: &mut Connection,
    id: String,
    club: String,
    settings: EventSettings,
) -> Result<()> {
    let (now, reports) = (unix_millis(), HashMap::new());
    let facts = Facts { now, members: Vec::new(), others: Vec::new(), reports, entropy: random()? };
    write(transaction, &Event::new(id, club, settings, now), &facts).await
}

async fn write(transaction: &mut Connection, event: &Event, facts: &Facts) -> Result<()> {
    let write = query(
        "INSERT INTO events (id, club, season, at, due_at, summary, places, state) VALUES ($1, $2, 0, $3, $4, $5, $6, $7)
         ON CONFLICT (id) DO UPDATE SET at = $3, due_at = $4, summary = $5, places = $6, state = $7",
    );
    let at = event.started_at.or(event.settings.starts_at).unwrap_or(event.since);
    let due_at = if facts.reports.is_empty() { event.due_at().unwrap_or(i64::MAX) } else { 0 };
    let write =
        write.bind(&event.id).bind(&event.club).bind(at).bind(due_at).bind(to_json(&event.summary(facts)));
    transaction.execute(write.bind(to_json(&event.places(facts))).bind(to_json(event))).await.map(drop)
}

impl Loaded {
    /// The codes of the tables that have done all that the event asked of them, or are gone.
    pub fn spent_tables(&self) -> Vec<String> {
        let is_spent = |(table, assignment): &(&RoundTable, Assignment)| {
            self.facts.reports.get(&table.code).is_some_and(|report| {
                let is_closed = self.event.rounds[assignment.round - 1].is_closed;
                let has_obeyed = table.hands.is_some() && report.plan == assignment.plan;
                is_closed && (has_obeyed || !self.is_running.contains_key(&table.code))
            })
        };
        self.event.tables().filter(is_spent).map(|(table, _)| table.code.clone()).collect()
    }

    /// Stores the event, which was `before`. It opens new tables, keeps finished games, and plans next week's event.
    pub async fn save(&mut self, transaction: &mut Connection, before: &Event) -> Result<()> {
        self.event.revision += 1;
        let spent = self.spent_tables();
        let Loaded { event, facts, is_running } = self;
        for (table, assignment) in event.tables() {
            match before.rounds.get(assignment.round - 1).map(|round| &round.tables[assignment.table - 1]) {
                None => {
                    let report = open_table(transaction, event, table, &assignment, facts).await?;
                    facts.reports.insert(table.code.clone(), report);
                    is_running.insert(table.code.clone(), false);
                }
                Some(earlier) if earlier.hands.is_none() => keep_game(transaction, event, table).await?,
                Some(_) => {}
            }
        }
        for code in spent {
            transaction.execute(query("DELETE FROM table_reports WHERE code = $1").bind(&code)).await?;
            facts.reports.remove(&code);
        }
        write(transaction, event, facts).await?;
        if event.is_finished && !before.is_finished {
            finish(transaction, event, facts.now).await?;
        }
        if facts.members.is_empty() {
            super::delete(transaction, &event.club).await?;
        }
        Ok(())
    }

    /// The names and pictures of a table's players.
    pub fn people(&self, table: &RoundTable) -> Vec<Participant> {
        people(table, &self.facts)
    }
}

fn people(table: &RoundTable, facts: &Facts) -> Vec<Participant> {
    table.seats.iter().flatten().map(|id| facts.player(id)).filter(|player| !player.former).collect()
}

/// An event in which no round was opened leaves nothing behind.
async fn finish(transaction: &mut Connection, event: &Event, now: i64) -> Result<()> {
    let finish = match event.rounds.is_empty() {
        true => "DELETE FROM events WHERE id = $1",
        false => "UPDATE events SET season = (SELECT season FROM clubs WHERE id = club) WHERE id = $1",
    };
    transaction.execute(query(finish).bind(&event.id)).await?;
    let Some(at) = calendar::next_week(&event.settings, now) else { return Ok(()) };
    let (id, settings) = (Digest::of(random()?.as_bytes()).to_id(), event.settings.clone());
    create(transaction, id, event.club.clone(), EventSettings { starts_at: Some(at), ..settings }).await
}

/// Stores a table as if it had been opened and unloaded. Whichever server is first asked for it runs it.
async fn open_table(
    transaction: &mut Connection,
    event: &Event,
    table: &RoundTable,
    assignment: &Assignment,
    facts: &Facts,
) -> Result<Report> {
    let mut room = Room::open(event.table_settings(table), false, Timeouts::default(), random()?, 0);
    room.assign(assignment, &people(table, facts), 0)
        .map_err(|refused| StoreError::Damaged(refused.message))?;
    let insert = query("INSERT INTO tables (code, retention, idle_since, opened_at) VALUES ($1, $2, $3, $3)");
    transaction.execute(insert.bind(&table.code).bind(Retention::Game.name()).bind(facts.now)).await?;
    let entries = (0..).zip(room.journal().unwrap_or_default().1);
    let log: Vec<_> =
        entries.map(|(step, entry)| (table.code.clone(), step, facts.now, to_json(entry))).collect();
    rows::append(transaction, &log).await?;
    rows::set_players(transaction, &table.code, &room.seated_players()).await?;
    let report = room.report().unwrap_or_default();
    let insert = query("INSERT INTO table_reports (code, event, report, record) VALUES ($1, $2, $3, '')");
    transaction.execute(insert.bind(&table.code).bind(&event.id).bind(to_json(&report))).await?;
    Ok(report)
}

/// Adds a table's game to its players' histories, if it has a result now.
async fn keep_game(transaction: &mut Connection, event: &Event, table: &RoundTable) -> Result<()> {
    let Some((id, hands)) = event.game_id(table).zip(table.hands.as_ref()) else { return Ok(()) };
    let record = query("SELECT record FROM table_reports WHERE code = $1").bind(&table.code);
    let (record,): (String,) = transaction.row(record).await?.unwrap_or_default();
    let replayed = Record::from_json(&record).and_then(|mut record| {
        // The table may have finished another hand since its report was read.
        record.hands.truncate(hands.last().map_or(0, |hand| hand.index + 1));
        Game::replay(&record)
    });
    let game = replayed
        .ok()
        .flatten()
        .ok_or_else(|| StoreError::Damaged("an event's game cannot be read".into()))?;
    let (seating, players) = (game.rules().seating(), table.last_players());
    let seats =
        seating.by_seat(|seat| Participant { id: players[seat.index()].clone(), ..Participant::default() });
    let first_hands = seating.by_seat(|seat| {
        hands
            .iter()
            .find(|hand| hand.players[seat.index()] == players[seat.index()])
            .map_or(0, |hand| hand.index)
    });
    games::save(
        transaction,
        &FinishedGame { id, game, is_public: false, is_rated: false, seats, first_hands },
    )
    .await
}

pub async fn set_report(
    transaction: &mut Connection,
    code: &str,
    report: &Report,
    record: &str,
) -> Result<()> {
    let update = query("UPDATE table_reports SET report = $2, record = $3 WHERE code = $1");
    transaction.execute(update.bind(code).bind(to_json(report)).bind(record)).await.map(drop)
}
