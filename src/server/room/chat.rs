//! A table's chat. The recent lines are stored beside the log, so that talk does not fill it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{
    durable::Person,
    names,
    refused::Refused,
    state::{Connection, Room},
};
use crate::protocol::socket::{ChatLine, Phrase, Refusal, ServerMessage};

/// How many lines are kept, and shown to someone who joins.
const RECENT_LINES: usize = 20;

/// This is a stored format: add to it, and change nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedLine {
    pub line: ChatLine,
    /// The sender's id for the line, by which a repeat is known.
    pub id: Option<u32>,
}

impl Connection {
    fn hears(&self, line: &ChatLine, is_public: bool) -> bool {
        !is_public || self.free_chat || line.phrase.is_some() || line.from == self.person.id
    }
}

impl Room {
    /// The recent lines, if they have changed since they were stored.
    pub fn unstored_chat(&self) -> Option<&VecDeque<SavedLine>> {
        self.has_unstored_chat.then_some(&self.chat)
    }

    pub fn commit_chat(&mut self) {
        self.has_unstored_chat = false;
    }

    pub(super) fn send_recent_chat(&mut self, index: usize) {
        let connection = &mut self.connections[index];
        let lines = self
            .chat
            .iter()
            .map(|saved| &saved.line)
            .filter(|line| connection.hears(line, self.state.public));
        let messages: Vec<_> = lines.cloned().map(ServerMessage::Chat).collect();
        connection.queued.extend(messages);
    }

    pub(super) fn say_once(
        &mut self,
        sender: usize,
        id: u32,
        phrase: Option<Phrase>,
        typed: &str,
    ) -> Result<(), Refused> {
        let text =
            if phrase.is_some() { String::new() } else { names::chat_line(typed, Refusal::ChatEmpty)? };
        let absent = self.absent.iter().map(|absent| &absent.person);
        let known: Vec<u32> = self.people().chain(absent).map(|person| person.id).collect();
        self.last_chat_ids.retain(|person_id, _| known.contains(person_id));
        if self.last_chat_ids.insert(self.connections[sender].person.id, id) != Some(id) {
            self.say(sender, Some(id), phrase, text);
        }
        self.connections[sender].queued.push(ServerMessage::ChatAck(id));
        Ok(())
    }

    pub(super) fn say(&mut self, sender: usize, id: Option<u32>, phrase: Option<Phrase>, text: String) {
        let Person { id: from, name, player, .. } = self.person(sender).clone();
        let line = ChatLine { from, player, name, phrase, text };
        for connection in
            self.connections.iter_mut().filter(|connection| connection.hears(&line, self.state.public))
        {
            connection.queued.push(ServerMessage::Chat(line.clone()));
        }
        if self.chat.len() >= RECENT_LINES {
            self.chat.pop_front();
        }
        self.chat.push_back(SavedLine { line, id });
        self.has_unstored_chat = true;
    }
}
