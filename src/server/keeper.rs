//! The task that runs one room: it gives it events and the time, stores its journal, and delivers its post.

use std::{collections::HashMap, future::pending, sync::Arc, time::Duration};

use axum::extract::ws::Utf8Bytes;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until},
};

use super::{
    Server,
    code::Code,
    room::{Arrival, Link, Next, Refused, Room},
};
use crate::{
    rules::Action,
    table::{Millis, online::Request},
};

/// Messages for a connection, which closes when their sender is dropped.
pub type Outbox = mpsc::Sender<Vec<Utf8Bytes>>;

pub enum Event {
    Arrive(Arrival, Outbox, oneshot::Sender<Result<(), Refused>>),
    Request(Link, Box<Request>, Instant),
    Depart(Link),
    /// The server is shutting down.
    Stop,
}

pub struct Keeper {
    server: Arc<Server>,
    code: Code,
    room: Room,
    outboxes: HashMap<Link, Outbox>,
    /// The step for which a bot is thinking.
    thought: Option<(u32, oneshot::Receiver<Action>)>,
}

impl Keeper {
    pub fn new(server: Arc<Server>, code: Code, room: Room) -> Keeper {
        Keeper { server, code, room, outboxes: HashMap::new(), thought: None }
    }

    /// Runs until the table expires or the server stops.
    pub async fn run(mut self, mut events: mpsc::Receiver<Event>) {
        // A table is opened with its first arrival waiting, and must not expire before it.
        let (mut event, mut action_read) = (events.try_recv().ok(), None);
        loop {
            match event.take() {
                Some(Event::Arrive(arrival, outbox, reply)) => self.arrive(arrival, outbox, reply).await,
                Some(Event::Request(link, request, read)) => {
                    let is_action = matches!(*request, Request::Act { .. });
                    self.room.request(link, *request, self.server.now());
                    action_read = (is_action && self.room.journal().is_some()).then_some(read);
                    self.store(Some(link)).await;
                }
                Some(Event::Depart(link)) => self.drop_link(link),
                Some(Event::Stop) => return self.stop(),
                None => {}
            }
            let wake = loop {
                match self.room.tick(self.server.now()) {
                    Next::Store => drop(self.store(None).await),
                    Next::Wait(wake) => break wake,
                    Next::Expire => return self.expire().await,
                }
            };
            let all_kept_up = self.deliver();
            if let Some(read) = action_read.take() {
                self.server.metrics.action_seconds.observe(read.elapsed().as_secs_f64());
            }
            if all_kept_up {
                self.ask_bot();
                event = self.wait(&mut events, wake).await;
            }
        }
    }

    async fn wait(&mut self, events: &mut mpsc::Receiver<Event>, wake: Option<Millis>) -> Option<Event> {
        const LONGEST_SLEEP: Millis = 3_600_000;
        let wake = wake.unwrap_or(Millis::MAX).min(self.server.now() + LONGEST_SLEEP);
        let thought = async {
            let Some((step, answer)) = &mut self.thought else { return pending().await };
            (*step, answer.await)
        };
        tokio::select! {
            event = events.recv() => return Some(event.unwrap_or(Event::Stop)),
            () = sleep_until(self.server.started + Duration::from_millis(wake)) => {}
            (step, answer) = thought => match answer {
                Ok(action) => {
                    self.thought = None;
                    self.room.bot_answer(step, action);
                }
                // Asking again at once would spin.
                Err(_) => {
                    self.thought = None;
                    tokio::time::sleep(Duration::from_secs(1)).await;
                }
            },
        }
        None
    }

    async fn arrive(
        &mut self,
        arrival: Arrival,
        outbox: Outbox,
        reply: oneshot::Sender<Result<(), Refused>>,
    ) {
        let mut outcome = self.room.arrive(&arrival, &self.code.to_string(), self.server.now());
        if outcome.is_ok() && !self.store(None).await {
            outcome = Err(Refused::storage());
        }
        self.outboxes.insert(arrival.link, outbox);
        let is_refused = outcome.is_err();
        if reply.send(outcome).is_err() || is_refused {
            self.drop_link(arrival.link);
        }
    }

    fn drop_link(&mut self, link: Link) {
        self.outboxes.remove(&link);
        self.room.depart(link, self.server.now());
    }

    /// Whether the room's last change stands.
    async fn store(&mut self, asker: Option<Link>) -> bool {
        let Some((first_step, entries)) = self.room.journal() else { return true };
        let is_stored = self.server.store.append(self.code, first_step, entries).await;
        if is_stored {
            self.server.metrics.entries.inc_by(entries.len() as u64);
            self.room.commit();
        } else {
            self.room.roll_back(asker, self.server.now());
        }
        is_stored
    }

    /// Never waits for a client: one whose outbox is full is dropped, and then this gives false.
    fn deliver(&mut self) -> bool {
        let mut all_kept_up = true;
        for parcel in self.room.post(self.server.now()) {
            let texts = parcel.notices.iter().map(|notice| self.server.encode(notice)).collect();
            let is_taken =
                self.outboxes.get(&parcel.link).is_some_and(|outbox| outbox.try_send(texts).is_ok());
            if parcel.is_last || !is_taken {
                self.drop_link(parcel.link);
            }
            all_kept_up &= is_taken;
        }
        all_kept_up
    }

    fn ask_bot(&mut self) {
        let wanted = self.room.bot_step();
        if wanted != self.thought.as_ref().map(|(step, _)| *step) {
            // The bot's randomness has nothing to do with the deal's.
            self.thought = wanted.and_then(|step| {
                let (level, view) = self.room.bot_question()?;
                Some((step, self.server.pool.ask(level, view, getrandom::u64().unwrap_or(step.into()))))
            });
        }
    }

    fn stop(self) {
        for outbox in self.outboxes.values() {
            outbox.try_send(vec![self.server.encode(&super::restarting().into())]).ok();
        }
    }

    /// If the removal fails, the table expires again after the next start.
    async fn expire(mut self) {
        self.deliver();
        self.server.store.remove(self.code).await;
        self.server.metrics.tables_expired.inc();
        tracing::info!(table = self.code.hint(), "table expired");
    }
}
