//! Getting a client to a table, on whichever server runs it: opening one, joining by code, and quick play.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::oneshot,
    time::{sleep, timeout},
};

use super::{
    events::{Event, Inbox, Outbox, Request},
    limits::ClientAddress,
    local_tables::{LocalTables, Source, entropy},
    relay,
    room::{self, ConnectionId, JoinMode, JoinRequest, Refused, check_settings},
    services::Services,
    store::Owner,
};
use crate::{
    bots::Level,
    protocol::socket::{ClientMessage, Refusal, Speed, TableCode, TableSettings},
    rules::Rules,
    table::OnTimeout,
};

/// How long a client waits for a table that is changing servers, before it is told to come again.
/// The page gives up on a connection after 6 s.
const JOIN_TIME: Duration = Duration::from_secs(4);
const FIRST_RETRY: Duration = Duration::from_millis(20);
const LONGEST_RETRY: Duration = Duration::from_millis(640);

/// None if the table stopped or moved before it answered.
type Answer = Option<Result<Inbox, Refused>>;

pub struct Registry {
    pub services: Arc<Services>,
    pub local: Arc<LocalTables>,
}

/// A connection that is not at a table yet.
pub struct Client {
    pub id: ConnectionId,
    pub address: ClientAddress,
    pub outbox: Outbox,
}

impl Client {
    fn request(
        &self,
        name: String,
        token: Option<String>,
        mode: JoinMode,
        client_id: Option<u64>,
    ) -> Request {
        Request::Join(JoinRequest { connection: self.id, name, token, mode, client_id })
    }
}

impl Registry {
    pub fn new(services: Arc<Services>) -> Arc<Registry> {
        Arc::new(Registry { local: LocalTables::new(services.clone()), services })
    }

    /// Connects a client to the table that its first message asks for.
    pub async fn join(&self, client: &Client, message: ClientMessage) -> Result<Inbox, Refused> {
        let joining = async {
            match message {
                ClientMessage::Open { name, settings } => {
                    check_settings(&settings)?;
                    let request = client.request(name, None, JoinMode::Sit, None);
                    retry(|| self.open(client, &request, settings, None)).await
                }
                ClientMessage::Quick { name, rules, client_id } => {
                    self.join_quick(client, name, rules, client_id).await
                }
                ClientMessage::Join { code, name, token, watch } => {
                    self.join_by_code(client, &code, name, token, watch).await
                }
                _ => Err(Refused::not_now("a connection starts with open, quick or join")),
            }
        };
        let outcome = self.services.stopping.run_until_cancelled(timeout(JOIN_TIME, joining)).await;
        outcome.and_then(Result::ok).unwrap_or_else(|| Err(Refused::restarting()))
    }

    /// Answers a request that another server has passed on. It is never passed on again.
    pub async fn ask_here(&self, code: TableCode, request: &Request, outbox: &Outbox) -> Answer {
        ask(self.local.start(code, Source::Store), request, outbox).await
    }

    async fn ask_anywhere(&self, client: &Client, code: TableCode, request: &Request) -> Answer {
        if let Some(inbox) = self.local.get(code) {
            return ask(inbox, request, &client.outbox).await;
        }
        match self.services.store.owner(code).await.ok()? {
            None => Some(Err(Refused::no_such_table())),
            Some(Owner::Here) => self.ask_here(code, request, &client.outbox).await,
            Some(Owner::Other(lease, contact)) => {
                relay::connect(&self.services, lease, contact, code, request, &client.outbox).await
            }
        }
    }

    async fn open(
        &self,
        client: &Client,
        request: &Request,
        settings: TableSettings,
        tried: Option<Vec<TableCode>>,
    ) -> Answer {
        let code = match entropy() {
            Ok(entropy) => TableCode::from_entropy(entropy),
            Err(refused) => return Some(Err(refused)),
        };
        let inbox = self.local.start(code, Source::New { settings, opener: client.address, tried });
        ask(inbox, request, &client.outbox).await
    }

    async fn join_quick(
        &self,
        client: &Client,
        name: String,
        rules: Rules,
        client_id: Option<u64>,
    ) -> Result<Inbox, Refused> {
        let (turn_seconds, on_timeout) = (30, OnTimeout::Autoplay);
        let settings =
            TableSettings { rules, turn_seconds, on_timeout, level: Level::Normal, speed: Speed::Normal };
        if let Some(client_id) = client_id {
            self.withdraw(client, client_id).await;
        }
        let (request, mut tried) = (client.request(name, None, JoinMode::Sit, client_id), Vec::new());
        loop {
            let lobbies = self.services.store.quick_lobbies(&room::rules_key(&rules)).await;
            let lobby =
                lobbies.map_err(|_| Refused::storage())?.into_iter().find(|code| !tried.contains(code));
            let Some(code) = lobby else {
                match self.open(client, &request, settings, Some(tried.clone())).await {
                    // Others may have filled the new lobby before its opener was seated.
                    Some(Err(Refused { reason: Refusal::SeatTaken | Refusal::NoSuchTable, .. })) | None => {}
                    Some(outcome) => return outcome,
                }
                sleep(FIRST_RETRY).await;
                continue;
            };
            match retry(|| self.ask_anywhere(client, code, &request)).await {
                Err(Refused { reason: Refusal::SeatTaken | Refusal::NoSuchTable, .. }) => tried.push(code),
                outcome => return outcome,
            }
        }
    }

    /// Frees any seat that this client still has in a quick play lobby. If that fails, the lobby frees it in time.
    async fn withdraw(&self, client: &Client, client_id: u64) {
        for code in self.services.store.lobbies_of(&room::client_key(client_id)).await.unwrap_or_default() {
            self.ask_anywhere(client, code, &Request::Withdraw(client_id)).await;
        }
    }

    async fn join_by_code(
        &self,
        client: &Client,
        code: &str,
        name: String,
        token: Option<String>,
        watch: bool,
    ) -> Result<Inbox, Refused> {
        let limits = &self.services.limits;
        // An address that has guessed too often can still return to its seats, and learns nothing else.
        let may_guess = limits.may_guess(client.address, self.services.now());
        let mode = match (may_guess, watch) {
            (false, _) => JoinMode::TokenOnly,
            (true, true) => JoinMode::Watch,
            (true, false) => JoinMode::SitOrWatch,
        };
        let outcome = match code.parse().ok().filter(|_| may_guess || token.is_some()) {
            Some(code) => {
                let request = client.request(name, token, mode, None);
                retry(|| self.ask_anywhere(client, code, &request)).await
            }
            None => Err(Refused::no_such_table()),
        };
        outcome.map_err(|refused| match refused.reason {
            Refusal::NoSuchTable if may_guess => {
                limits.count_wrong_guess(client.address, self.services.now());
                refused
            }
            Refusal::NoSuchTable => {
                Refused::new(Refusal::TooManyGuesses, "too many wrong codes from your address: wait a minute")
            }
            _ => refused,
        })
    }
}

async fn ask(inbox: Inbox, request: &Request, outbox: &Outbox) -> Answer {
    let (reply, answer) = oneshot::channel();
    inbox.send(Event::Request(request.clone(), outbox.clone(), reply)).await.ok()?;
    Some(answer.await.ok()?.map(|()| inbox))
}

/// Repeats an attempt until it has an answer.
async fn retry<F: Future<Output = Answer>>(attempt: impl Fn() -> F) -> Result<Inbox, Refused> {
    let mut pause = FIRST_RETRY;
    loop {
        if let Some(outcome) = attempt().await {
            return outcome;
        }
        sleep(pause).await;
        pause = (pause * 2).min(LONGEST_RETRY);
    }
}
