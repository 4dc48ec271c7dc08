//! Requests under way, and what each one is for.

use serde::{Serialize, de::DeserializeOwned};

use super::account;
use crate::{
    client::{
        clubs::ClubCall,
        context::Context,
        io::{Effect, HttpRequest, HttpResponse},
        store::StoredPlayer,
    },
    protocol::{
        self,
        api::{Failure, Period, PlayerId, Reason},
    },
    rules::Preset,
};

#[derive(Debug, Clone, PartialEq)]
pub enum Call {
    /// With the name sent.
    Register(String),
    Rename(String),
    Waiting,
    Daily,
    Tables,
    Profile(PlayerId),
    History(PlayerId),
    Leaders(Preset, Period),
    /// The profile of a recovery link's player.
    Recover(StoredPlayer),
    /// A change of the player's own, after which their profile is read again.
    Change,
    ReplaceKey,
    Export,
    Delete,
    Report,
    Invite(PlayerId),
    Game,
    Club(ClubCall),
}

#[derive(Default)]
pub struct Requests {
    sent: u32,
    /// Each with its number, and the key that went with it.
    pending: Vec<(u32, Call, Option<String>)>,
}

/// The body, or why there is none. A server that did not answer gives no reason.
pub struct Reply(pub Result<String, Option<Reason>>);

impl Reply {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Option<Reason>> {
        protocol::from_json(self.0.as_ref().map_err(|reason| *reason)?).or(Err(None))
    }
}

impl Requests {
    pub fn is_pending(&self, is_wanted: impl Fn(&Call) -> bool) -> bool {
        self.pending.iter().any(|(_, call, _)| is_wanted(call))
    }
}

impl Context {
    pub fn get(&mut self, call: Call, path: &str) {
        if !self.requests.is_pending(|pending| *pending == call) {
            self.send_text(call, "GET", path, None);
        }
    }

    pub fn send(&mut self, call: Call, method: &'static str, path: &str, body: &impl Serialize) {
        self.send_text(call, method, path, serde_json::to_string(body).ok());
    }

    /// The key goes to the server that it was stored for, and in a header alone.
    pub fn send_text(&mut self, call: Call, method: &'static str, path: &str, body: Option<String>) {
        let key = match &call {
            Call::Recover(player) => Some(player.key.clone()),
            Call::Register(_) | Call::Leaders(..) | Call::Game => None,
            _ => self.account.player.as_ref().map(|player| player.key.clone()),
        };
        self.requests.sent += 1;
        let (id, address) = (self.requests.sent, format!("{}api/{path}", self.address.server));
        self.requests.pending.push((id, call, key.clone()));
        self.effects.push(Effect::Fetch(HttpRequest { id, method, address, key, body }));
    }

    pub fn take_reply(
        &mut self,
        HttpResponse { id, is_success, body }: HttpResponse,
    ) -> Option<(Call, Reply)> {
        let (_, call, key) = self.requests.pending.extract_if(.., |(sent, ..)| *sent == id).next()?;
        if is_success {
            return Some((call, Reply(Ok(body))));
        }
        let reason = protocol::from_json::<Failure>(&body).ok().map(|failure| failure.error.reason);
        if let Some(key) = key.filter(|_| reason == Some(Reason::BadKey)) {
            account::key_refused(&key, self);
        }
        Some((call, Reply(Err(reason))))
    }
}
