//! The task that runs one room: it passes in events and the time, stores the journal, and delivers the messages.

use std::{collections::HashMap, future::pending, sync::Arc, time::Duration};

use tokio::{
    sync::{mpsc, oneshot},
    time::{sleep, sleep_until},
};

use super::{
    events::{Event, Outbox, Reply, Request},
    room::{ConnectionId, JoinRequest, Listing, Refused, Report, Room, SeatedPlayer, Tick},
    services::Services,
    store::{Change, LeaseId, Outcome, Write},
};
use crate::{
    protocol::socket::{ClientMessage, TableCode},
    rules::Action,
    table::Millis,
};

/// After a write that takes longer, the turn's clock starts again, since nobody has seen the turn yet.
const SLOW_WRITE: Millis = 500;

pub struct RoomTask {
    services: Arc<Services>,
    code: TableCode,
    lease: LeaseId,
    room: Room,
    stored_listing: Listing,
    stored_players: Vec<SeatedPlayer>,
    stored_report: Option<Report>,
    /// The code as text, which every listing needs.
    name: String,
    outboxes: HashMap<ConnectionId, Outbox>,
    /// The step for which a bot is deciding, and its answer.
    bot_decision: Option<(u32, oneshot::Receiver<Action>)>,
}

/// This server may no longer run the table.
struct Stopped;

impl RoomTask {
    pub fn new(
        services: Arc<Services>,
        code: TableCode,
        lease: LeaseId,
        room: Room,
        listing: Listing,
    ) -> RoomTask {
        let (outboxes, stored_players, name) = (HashMap::new(), room.seated_players(), code.to_string());
        RoomTask {
            services,
            code,
            lease,
            room,
            stored_listing: listing,
            stored_players,
            stored_report: None,
            name,
            outboxes,
            bot_decision: None,
        }
    }

    /// Runs until nobody is at the table, or it has to stop. Returns how long nobody has been there.
    pub async fn run(mut self, events: &mut mpsc::Receiver<Event>) -> Millis {
        if self.serve(events).await.is_ok() {
            self.deliver();
            return self.room.idle_for(self.services.now());
        }
        for outbox in self.outboxes.values() {
            outbox.try_send(self.services.delivery(&[Refused::restarting().into()])).ok();
        }
        0
    }

    async fn serve(&mut self, events: &mut mpsc::Receiver<Event>) -> Result<(), Stopped> {
        // A table starts with a request waiting. Handle that first, or the empty table could be unloaded.
        let mut event = events.try_recv().ok();
        loop {
            self.check_store()?;
            let mut action_read_at = None;
            match event.take() {
                Some(Event::Request(Request::Join(request), outbox, reply)) => {
                    self.join(request, outbox, reply).await?
                }
                Some(Event::Request(Request::Withdraw(client_id), _, reply)) => {
                    self.room.withdraw(client_id, self.services.now());
                    self.store(None).await?;
                    reply.send(Ok(())).ok();
                }
                Some(Event::Request(Request::Revoke { player, is_deleted }, _, reply)) => {
                    let outcome = self.room.revoke(&player, is_deleted, self.services.now());
                    self.store(None).await?;
                    reply.send(outcome).ok();
                }
                Some(Event::Request(Request::Assign(assignment, people), _, reply)) => {
                    let outcome = self.room.assign(&assignment, &people, self.services.now());
                    self.store(None).await?;
                    reply.send(outcome).ok();
                }
                Some(Event::Message(connection, message, read_at)) => {
                    let is_action = matches!(*message, ClientMessage::Act { .. });
                    self.room.handle(connection, *message, self.services.now());
                    action_read_at = (is_action && self.room.journal().is_some()).then_some(read_at);
                    self.store(Some(connection)).await?;
                }
                Some(Event::Disconnect(connection)) => {
                    self.disconnect(connection);
                    self.store(None).await?;
                }
                Some(Event::Wake) => _ = self.store(None).await?,
                None => {}
            }
            let next_tick = loop {
                match self.room.tick(self.services.now()) {
                    Tick::Store => _ = self.store(None).await?,
                    Tick::Wait(next_tick) => break next_tick,
                    Tick::Unload => return self.store(None).await.map(drop),
                }
            };
            let all_kept_up = self.deliver();
            if let Some(read) = action_read_at {
                self.services.metrics.action_seconds.observe(read.elapsed().as_secs_f64());
            }
            if all_kept_up {
                self.ask_bot();
                event = self.wait(events, next_tick).await;
            }
        }
    }

    fn check_store(&mut self) -> Result<(), Stopped> {
        let status = self.services.store.status();
        self.room.set_store_writable(status.is_writable, self.services.now());
        (status.lease == Some(self.lease) && !self.services.stopping.is_cancelled())
            .then_some(())
            .ok_or(Stopped)
    }

    async fn wait(&mut self, events: &mut mpsc::Receiver<Event>, next_tick: Option<Millis>) -> Option<Event> {
        const MAX_SLEEP: Millis = 3_600_000;
        let next_tick = next_tick.unwrap_or(Millis::MAX).min(self.services.now() + MAX_SLEEP);
        let bot_decision = async {
            let Some((step, answer)) = &mut self.bot_decision else { return pending().await };
            (*step, answer.await)
        };
        tokio::select! {
            Some(event) = events.recv() => return Some(event),
            () = sleep_until(self.services.instant(next_tick)) => {}
            (step, answer) = bot_decision => {
                self.bot_decision = None;
                match answer {
                    Ok(action) => self.room.set_bot_action(step, action),
                    // Asking again at once would spin.
                    Err(_) => sleep(Duration::from_secs(1)).await,
                }
            }
        }
        None
    }

    async fn join(&mut self, request: JoinRequest, outbox: Outbox, reply: Reply) -> Result<(), Stopped> {
        // A request that was given up must not replace the connection that followed it.
        if reply.is_closed() {
            return Ok(());
        }
        let mut outcome = self.room.join(&request, &self.name, self.services.now());
        if outcome.is_ok() && !self.store(None).await? {
            outcome = Err(Refused::storage());
        }
        self.outboxes.insert(request.connection, outbox);
        let is_refused = outcome.is_err();
        if reply.send(outcome).is_err() || is_refused {
            self.disconnect(request.connection);
        }
        Ok(())
    }

    fn disconnect(&mut self, connection: ConnectionId) {
        self.outboxes.remove(&connection);
        self.room.disconnect(connection, self.services.now());
    }

    /// Stores what has changed. Returns false if the journal could not be stored, and was undone.
    /// Chat that cannot be stored is still delivered, and goes with a later write.
    async fn store(&mut self, sender: Option<ConnectionId>) -> Result<bool, Stopped> {
        let (journal, chat, listing) =
            (self.room.journal(), self.room.unstored_chat(), self.room.listing(&self.name));
        let (has_journal, is_relisted) = (journal.is_some(), listing != self.stored_listing);
        let report = self.room.report();
        let is_reported = report == self.stored_report;
        if !has_journal && chat.is_none() && !is_relisted && is_reported {
            return Ok(true);
        }
        let (first_step, entries) = journal.unwrap_or_default();
        let (count, started) = (entries.len() as u64, self.services.now());
        let (players, results) = (self.room.seated_players(), self.room.results());
        let rated: Vec<_> =
            results.rated.iter().flat_map(|rated| &rated.players).map(|(_, id, _)| id.clone()).collect();
        let change = Change::Write(Box::new(Write {
            first_step,
            entries: entries.iter().map(to_json).collect(),
            listing: is_relisted.then(|| listing.clone()),
            players: (players != self.stored_players).then(|| players.clone()),
            chat: chat.map(to_json),
            report: report
                .clone()
                .filter(|_| !is_reported)
                .map(|report| (report, self.room.finished_record())),
            results,
        }));
        let outcome = self.services.store.change(self.code, self.lease, change).await;
        let now = self.services.now();
        match outcome {
            Outcome::Stored => {
                self.services.metrics.entries.inc_by(count);
                (self.stored_listing, self.stored_players, self.stored_report) = (listing, players, report);
                self.room.commit_chat();
                if has_journal {
                    self.room.commit();
                }
                for player in rated {
                    if let Ok(ratings) = self.services.store.ratings(&player).await {
                        self.room.set_ratings(player, ratings);
                    }
                }
            }
            Outcome::Failed => self.room.roll_back(sender, now),
            Outcome::NotOwner => return Err(Stopped),
        }
        if now - started > SLOW_WRITE {
            self.room.restart_clock(now);
        }
        self.room.set_store_writable(self.services.store.status().is_writable, now);
        Ok(outcome == Outcome::Stored || !has_journal)
    }

    /// Never waits for a client: one whose outbox is full is dropped, and then this returns false.
    fn deliver(&mut self) -> bool {
        let mut all_kept_up = true;
        for outgoing in self.room.take_outgoing(self.services.now()) {
            let delivery = self.services.delivery(&outgoing.messages);
            let is_queued = self
                .outboxes
                .get(&outgoing.connection)
                .is_some_and(|outbox| outbox.try_send(delivery).is_ok());
            if outgoing.is_last || !is_queued {
                self.disconnect(outgoing.connection);
            }
            all_kept_up &= is_queued;
        }
        all_kept_up
    }

    fn ask_bot(&mut self) {
        let wanted = self.room.bot_step();
        if wanted != self.bot_decision.as_ref().map(|(step, _)| *step) {
            // The bot's seed is independent of the deal's.
            self.bot_decision = wanted.and_then(|step| {
                let (level, view) = self.room.bot_view()?;
                Some((
                    step,
                    self.services.bots.decide_later(
                        level,
                        view,
                        getrandom::u64().unwrap_or(step.into()),
                        self.room.is_reference(),
                    ),
                ))
            });
        }
    }
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("a stored value has only string keys")
}
