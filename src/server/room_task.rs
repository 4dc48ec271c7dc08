//! The task that runs one room: it passes in events and the time, stores the journal, and delivers the messages.

use std::{collections::HashMap, future::pending, sync::Arc, time::Duration};

use axum::extract::ws::Utf8Bytes;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep, sleep_until},
};

use super::{
    room::{ConnectionId, JoinRequest, Refused, Room, Tick},
    services::Services,
};
use crate::{
    protocol::socket::{ClientMessage, ServerMessage, TableCode},
    rules::Action,
    table::Millis,
};

pub type Inbox = mpsc::Sender<Event>;
/// A connection closes when its outbox is dropped.
pub type Outbox = mpsc::Sender<Delivery>;

/// Encoded messages for one connection.
pub struct Delivery {
    pub texts: Vec<Utf8Bytes>,
    /// Whether one of them is a room update.
    pub has_room: bool,
}

pub enum Event {
    Join(JoinRequest, Outbox, oneshot::Sender<Result<(), Refused>>),
    /// A message, and when it was read from the socket.
    Message(ConnectionId, Box<ClientMessage>, Instant),
    Disconnect(ConnectionId),
    /// The client with this id has asked for quick play again.
    Withdraw(u64),
    /// The server is shutting down.
    Stop,
}

pub struct RoomTask {
    services: Arc<Services>,
    code: TableCode,
    room: Room,
    outboxes: HashMap<ConnectionId, Outbox>,
    /// The step for which a bot is deciding, and its answer.
    bot_decision: Option<(u32, oneshot::Receiver<Action>)>,
}

impl RoomTask {
    pub fn new(services: Arc<Services>, code: TableCode, room: Room) -> RoomTask {
        RoomTask { services, code, room, outboxes: HashMap::new(), bot_decision: None }
    }

    /// Runs until the table expires or the server stops.
    pub async fn run(mut self, mut events: mpsc::Receiver<Event>) {
        // A table is opened with its first join request waiting. Handle that first, or the empty table could expire.
        let (mut event, mut action_read_at) = (events.try_recv().ok(), None);
        loop {
            match event.take() {
                Some(Event::Join(request, outbox, reply)) => self.join(request, outbox, reply).await,
                Some(Event::Message(connection, message, read_at)) => {
                    let is_action = matches!(*message, ClientMessage::Act { .. });
                    self.room.handle(connection, *message, self.services.now());
                    action_read_at = (is_action && self.room.journal().is_some()).then_some(read_at);
                    self.store(Some(connection)).await;
                }
                Some(Event::Disconnect(connection)) => self.disconnect(connection),
                Some(Event::Withdraw(client_id)) => {
                    self.room.withdraw(client_id, self.services.now());
                    self.store(None).await;
                }
                Some(Event::Stop) => return self.stop(),
                None => {}
            }
            let next_tick = loop {
                match self.room.tick(self.services.now()) {
                    Tick::Store => drop(self.store(None).await),
                    Tick::Wait(next_tick) => break next_tick,
                    Tick::Expire => return self.expire().await,
                }
            };
            let all_kept_up = self.deliver();
            if let Some(read) = action_read_at.take() {
                self.services.metrics.action_seconds.observe(read.elapsed().as_secs_f64());
            }
            if all_kept_up {
                self.ask_bot();
                event = self.wait(&mut events, next_tick).await;
            }
        }
    }

    async fn wait(&mut self, events: &mut mpsc::Receiver<Event>, next_tick: Option<Millis>) -> Option<Event> {
        const MAX_SLEEP: Millis = 3_600_000;
        let next_tick = next_tick.unwrap_or(Millis::MAX).min(self.services.now() + MAX_SLEEP);
        let bot_decision = async {
            let Some((step, answer)) = &mut self.bot_decision else { return pending().await };
            (*step, answer.await)
        };
        tokio::select! {
            event = events.recv() => return Some(event.unwrap_or(Event::Stop)),
            () = sleep_until(self.services.instant(next_tick)) => {}
            (step, answer) = bot_decision => match answer {
                Ok(action) => {
                    self.bot_decision = None;
                    self.room.set_bot_action(step, action);
                }
                // Asking again at once would spin.
                Err(_) => {
                    self.bot_decision = None;
                    sleep(Duration::from_secs(1)).await;
                }
            },
        }
        None
    }

    async fn join(
        &mut self,
        request: JoinRequest,
        outbox: Outbox,
        reply: oneshot::Sender<Result<(), Refused>>,
    ) {
        let mut outcome = self.room.join(&request, &self.code.to_string(), self.services.now());
        if outcome.is_ok() && !self.store(None).await {
            outcome = Err(Refused::storage());
        }
        self.outboxes.insert(request.connection, outbox);
        let is_refused = outcome.is_err();
        if reply.send(outcome).is_err() || is_refused {
            self.disconnect(request.connection);
        }
    }

    fn disconnect(&mut self, connection: ConnectionId) {
        self.outboxes.remove(&connection);
        self.room.disconnect(connection, self.services.now());
    }

    /// Stores the room's journal, or undoes it. Returns false if it was undone.
    async fn store(&mut self, sender: Option<ConnectionId>) -> bool {
        let Some((first_step, entries)) = self.room.journal() else { return true };
        let is_stored = self.services.store.append(self.code, first_step, entries).await;
        if is_stored {
            self.services.metrics.entries.inc_by(entries.len() as u64);
            self.room.commit();
        } else {
            self.room.roll_back(sender, self.services.now());
        }
        is_stored
    }

    /// Never waits for a client: one whose outbox is full is dropped, and then this returns false.
    fn deliver(&mut self) -> bool {
        let mut all_kept_up = true;
        for outgoing in self.room.take_outgoing(self.services.now()) {
            let delivery = self.encode(&outgoing.messages);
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

    fn encode(&self, messages: &[ServerMessage]) -> Delivery {
        Delivery {
            texts: messages.iter().map(|message| self.services.encode(message)).collect(),
            has_room: messages.iter().any(|message| matches!(message, ServerMessage::Room(_))),
        }
    }

    fn ask_bot(&mut self) {
        let wanted = self.room.bot_step();
        if wanted != self.bot_decision.as_ref().map(|(step, _)| *step) {
            // The bot's seed is independent of the deal's.
            self.bot_decision = wanted.and_then(|step| {
                let (level, view) = self.room.bot_view()?;
                Some((
                    step,
                    self.services.bots.decide_later(level, view, getrandom::u64().unwrap_or(step.into())),
                ))
            });
        }
    }

    fn stop(self) {
        for outbox in self.outboxes.values() {
            outbox.try_send(self.encode(&[Refused::restarting().into()])).ok();
        }
    }

    /// If the removal fails, the table expires again after the next start.
    async fn expire(mut self) {
        self.deliver();
        self.services.store.remove(self.code).await;
        self.services.metrics.tables_expired.inc();
        tracing::info!(table = self.code.prefix(), "table expired");
    }
}
