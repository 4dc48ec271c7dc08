//! An online table as the page knows it: the line to the server, the room, the chat and the checked deals.

use super::{effect::Effect, json, messages::Messages, stored::Ticket};
use crate::{
    rules::{HandRecord, Record, Seed},
    table::{
        Millis,
        online::{Chat, Notice, Reason, Request, Room, SOCKET_PATH, Verdict},
    },
};

/// The server speaks at least every 15 seconds, so a line that is quiet for this long is dead.
const SILENCE: Millis = 40_000;
/// How long a new line, or one that is being tested, has to answer.
const ANSWER_TIME: Millis = 6000;
const LONGEST_RETRY: Millis = 5000;
const CHAT_LINES: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Line {
    /// Connecting or connected, and given up at this time unless the server speaks.
    Open {
        dead_at: Millis,
        joined: bool,
    },
    Retry {
        at: Millis,
    },
    /// Closed for good.
    Refused(Reason),
}

pub struct FinishedHand {
    pub record: HandRecord,
    pub verdict: Verdict,
}

pub struct Online {
    socket: String,
    /// The first message of a connection, until the server has given a token.
    opening: Request,
    pub ticket: Ticket,
    pub line: Line,
    failures: u32,
    pub room: Option<Room>,
    /// The chat, each line with its time of arrival; 0 for those said before joining.
    pub chat: Vec<(Chat, Millis)>,
    pub unread: usize,
    pub hands: Vec<FinishedHand>,
    /// The step for which an action is on its way, and so no other is sent.
    pub answered: Option<u32>,
}

/// What the app has to act on.
pub enum News {
    Room,
    Chat,
    Refused(Reason),
}

impl Online {
    pub fn new(server: &str, opening: Request, ticket: Ticket, now: Millis) -> Online {
        Online {
            socket: format!("ws{}{SOCKET_PATH}", server.strip_prefix("http").unwrap_or(server)),
            opening,
            ticket,
            line: Line::Retry { at: now },
            failures: 0,
            room: None,
            chat: Vec::new(),
            unread: 0,
            hands: Vec::new(),
            answered: None,
        }
    }

    pub fn is_joined(&self) -> bool {
        matches!(self.line, Line::Open { joined: true, .. })
    }

    pub fn send(&self, request: &Request, effects: &mut Vec<Effect>) {
        effects.push(Effect::Send(json::write(request)));
    }

    /// Keeps the line up, and returns when to look again.
    pub fn advance(&mut self, now: Millis, effects: &mut Vec<Effect>) -> Option<Millis> {
        match self.line {
            Line::Open { dead_at: at, .. } | Line::Retry { at } if at > now => Some(at),
            Line::Refused(_) => None,
            _ => {
                effects.push(Effect::Connect(self.socket.clone()));
                // A slow network gets longer each time, or it would never get through.
                self.failures += u32::from(matches!(self.line, Line::Open { .. }));
                let dead_at = now + (ANSWER_TIME << self.failures.min(3));
                self.line = Line::Open { dead_at, joined: false };
                Some(dead_at)
            }
        }
    }

    pub fn opened(&mut self, name: String, effects: &mut Vec<Effect>) {
        let Ticket { code, token, .. } = self.ticket.clone();
        let rejoin = Request::Join { code, name, token: Some(token), watch: false };
        self.send(if self.ticket.token.is_empty() { &self.opening } else { &rejoin }, effects);
    }

    pub fn closed(&mut self, now: Millis) {
        if !matches!(self.line, Line::Refused(_)) {
            self.line = Line::Retry { at: now + (250 << self.failures.min(8)).min(LONGEST_RETRY) };
            self.failures += 1;
        }
    }

    /// Tests the line at once, as after a phone's sleep.
    pub fn wake(&mut self, now: Millis, effects: &mut Vec<Effect>) {
        match &mut self.line {
            Line::Open { dead_at, joined: true } => {
                *dead_at = (*dead_at).min(now + ANSWER_TIME);
                self.send(&Request::Ping, effects);
            }
            Line::Retry { at } => *at = now,
            _ => {}
        }
    }

    pub fn hear(&mut self, text: &str, now: Millis, effects: &mut Vec<Effect>) -> Option<News> {
        let joined = self.is_joined();
        if let Line::Open { dead_at, .. } = &mut self.line {
            *dead_at = now + SILENCE;
        }
        match json::read(&json::parse(text).ok()?).ok()? {
            Notice::Welcome { code, token } => {
                (self.ticket.code, self.ticket.token) = (code, token);
                self.chat.clear();
                self.hands.clear();
            }
            Notice::Room(room) => {
                let reply =
                    Seed::random().ok().and_then(|nonce| self.ticket.checker.see(&room, !joined, nonce));
                reply.iter().for_each(|request| self.send(request, effects));
                if joined && self.room.as_ref().is_some_and(|before| before.game != room.game) {
                    self.hands.clear();
                }
                self.answered = self.answered.filter(|_| joined);
                (self.room, self.failures) = (Some(*room), 0);
                self.line = Line::Open { dead_at: now + SILENCE, joined: true };
                return Some(News::Room);
            }
            Notice::Hand(mut reveal) => {
                let verdict = self.ticket.checker.verify(&reveal);
                self.hands.push(FinishedHand { record: reveal.record.hands.pop()?, verdict });
            }
            Notice::Chat(line) => {
                if self.chat.len() >= CHAT_LINES {
                    self.chat.remove(0);
                }
                self.chat.push((line, if joined { now } else { 0 }));
                return joined.then_some(News::Chat);
            }
            Notice::Refused { reason, .. } => {
                self.answered = None;
                if reason.is_final() {
                    self.line = Line::Refused(reason);
                }
                return Some(News::Refused(reason));
            }
            Notice::Ping => self.send(&Request::Pong, effects),
            Notice::Pong => {}
        }
        None
    }

    /// The hands of this game that are over.
    pub fn record(&self) -> Option<Record> {
        let hands = self.hands.iter().map(|hand| hand.record.clone()).collect();
        Some(Record { rules: self.room.as_ref()?.settings.rules, hands })
    }
}

impl Chat {
    /// The line's text, or its phrase in the reader's language.
    pub fn words<'a>(&'a self, messages: &'a Messages) -> &'a str {
        self.phrase.map_or(&self.text, |phrase| messages.of("phrase", &phrase))
    }
}
