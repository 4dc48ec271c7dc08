//! Opening, joining and leaving online tables.

use super::{App, Input};
use crate::{
    rules::Seat,
    table::{
        Millis, OnTimeout,
        online::{self, Reason, Request},
    },
    web::{
        effect::{Cue, Effect},
        online::{Line, News, Online},
        presenter::Presenter,
        stored::Ticket,
    },
};

/// How long the menu offers the way back to a table, and how long its token is kept.
const RETURN_OFFERED: Millis = 12 * 3_600_000;
const TICKET_KEPT: Millis = 30 * 24 * 3_600_000;
/// How long a chat line stays on its speaker's seat.
const WORDS_STAY: Millis = 6000;

impl App {
    /// Tokens are kept by server, so that one server never learns another's.
    fn ticket_name(&self, code: &str) -> String {
        let code: String = code.chars().filter(char::is_ascii_alphanumeric).collect();
        format!("{}|{}", self.address.server, code.to_ascii_uppercase())
    }

    pub(super) fn find_last_ticket(&mut self) {
        self.last_ticket = None;
        for name in self.vault.names::<Ticket>(&self.ticket_name("")) {
            let Some(ticket) = self.vault.read::<Ticket>(&name) else { continue };
            match self.date().saturating_sub(ticket.used_at) {
                TICKET_KEPT.. => self.vault.remove::<Ticket>(&name),
                RETURN_OFFERED.. => {}
                _ if self.last_ticket.as_ref().is_some_and(|last| last.used_at > ticket.used_at) => {}
                _ => self.last_ticket = Some(ticket),
            }
        }
    }

    fn online_name(&self) -> String {
        if self.settings.name.is_empty() {
            self.words.get("guest").into()
        } else {
            self.settings.name.clone()
        }
    }

    fn table_settings(&self) -> online::Settings {
        let settings = &self.settings;
        online::Settings {
            rules: settings.rules,
            turn_seconds: settings.turn.div_ceil(1000) as u32,
            on_timeout: settings.on_timeout.unwrap_or(OnTimeout::Autoplay),
            level: settings.level,
            speed: settings.speed,
        }
    }

    /// The link that brings someone to this table.
    pub fn invitation(&self) -> Option<String> {
        Some(format!("{}?table={}", self.address.server, self.online.as_ref()?.ticket.code))
    }

    fn connect(&mut self, opening: Request, ticket: Ticket) {
        // The line is replaced with no goodbye: this may be the same seat again.
        self.online = None;
        self.leave();
        self.online = Some(Online::new(&self.address.server, opening, ticket, self.now));
    }

    pub(super) fn join(&mut self, code: &str, watch: bool) {
        // A whole link may be pasted for its code.
        let code = code
            .rsplit_once("table=")
            .map_or(code, |(_, code)| code)
            .split('&')
            .next()
            .unwrap_or_default()
            .trim();
        let ticket = self.vault.read(&self.ticket_name(code)).unwrap_or_default();
        self.connect(
            Request::Join { code: code.into(), name: self.online_name(), token: None, watch },
            ticket,
        );
    }

    pub(super) fn leave_online(&mut self) {
        self.request(&Request::Leave);
        self.chat_open = false;
        let Some(online) = self.online.take() else { return };
        // The token is given up only when it is known to lead to no game.
        let spent = match online.line {
            Line::Refused(reason) => reason == Reason::NoSuchTable,
            _ => {
                online.is_joined()
                    && online.room.is_some_and(|room| room.table.is_none_or(|table| table.winner.is_some()))
            }
        };
        if spent {
            self.vault.remove::<Ticket>(&self.ticket_name(&online.ticket.code));
        }
        self.effects.extend([Effect::Disconnect, Effect::ForgetInvitation]);
    }

    pub(super) fn request(&mut self, request: &Request) {
        if let Some(online) = self.online.as_ref().filter(|online| online.is_joined()) {
            online.send(request, &mut self.effects);
        }
    }

    pub(super) fn start_online(&mut self) {
        self.request(if self.presenter.is_some() { &Request::Rematch } else { &Request::Start });
    }

    pub(super) fn online_command(&mut self, verb: &str, rest: &str) {
        let seat = rest.parse::<u8>().ok().and_then(|index| Seat::try_from(index).ok());
        let (name, fresh) = (self.online_name(), Ticket::default());
        match (verb, seat) {
            ("host", _) => self.connect(Request::Open { name, settings: self.table_settings() }, fresh),
            ("quick", _) => self.connect(Request::Quick { name, rules: self.settings.rules }, fresh),
            ("join", _) => self.join(rest, false),
            ("sit", Some(seat)) => self.request(&Request::Sit(seat)),
            ("unseat", Some(seat)) => self.request(&Request::Unseat(seat)),
            ("start-now", _) => self.request(&Request::Start),
            ("phrase", _) => {
                rest.parse().into_iter().for_each(|phrase| self.request(&Request::Phrase(phrase)))
            }
            ("chat", _) => {
                self.chat_open ^= true;
                self.online.iter_mut().for_each(|online| online.unread = 0);
            }
            ("copy", _) => self.effects.extend(self.invitation().map(Effect::Copy)),
            _ => {}
        }
    }

    /// Passes on a setting that has changed, if it is this player's to set for the table.
    pub(super) fn tell_server_of(&mut self, setting: &str) {
        let Some(room) = self.online.as_ref().and_then(|online| online.room.as_ref()) else { return };
        let (mut table, chosen, in_lobby) = (room.settings, self.table_settings(), room.table.is_none());
        match setting {
            "player-name" => return self.request(&Request::Rename(self.online_name())),
            _ if room.host != Some(room.you) || room.quick => return,
            "speed" => table.speed = chosen.speed,
            "level" => table.level = chosen.level,
            "rules" | "turn-seconds" | "on-timeout" if in_lobby => table = chosen,
            _ => return,
        }
        self.request(&Request::Configure(table));
    }

    pub(super) fn hear_server(&mut self, input: Input) {
        let name = self.online_name();
        let Some(online) = &mut self.online else { return };
        let game = online.room.as_ref().map(|room| room.game);
        match input {
            Input::SocketOpened => online.opened(name, &mut self.effects),
            Input::Socket(text) => match online.hear(&text, self.now, &mut self.effects) {
                Some(News::Room) => self.room_changed(game),
                Some(News::Chat) => self.chat_arrived(),
                Some(News::Refused(reason)) => self.refused(reason),
                None => {}
            },
            _ => online.closed(self.now),
        }
    }

    fn room_changed(&mut self, game_before: Option<u32>) {
        let Some(Online { room: Some(room), ticket, .. }) = &self.online else { return };
        let (table, same_game) = (room.table.clone(), game_before == Some(room.game));
        self.vault.write(&self.ticket_name(&ticket.code), &Ticket { used_at: self.date(), ..ticket.clone() });
        self.mark_tab(&format!("online {}", ticket.code));
        match (table, &mut self.presenter) {
            (Some(table), Some(presenter)) if same_game => presenter.push(table, self.now),
            (table, presenter) => {
                *presenter = table.map(|table| Presenter::new(table, self.now));
                if presenter.is_some() {
                    self.dialogs.clear();
                    self.notices.retain(|notice| notice.key != "notice.copied");
                }
                self.shown_anew(None);
            }
        }
    }

    fn chat_arrived(&mut self) {
        let Some(online) = self.online.as_mut().filter(|_| !self.settings.mute_chat) else { return };
        let Some((line, _)) = online.chat.last() else { return };
        let spoken = format!("{}: {}", line.name, line.words(&self.words));
        online.unread += usize::from(!self.chat_open);
        self.speak(spoken);
        self.sound(Cue::Call);
    }

    fn refused(&mut self, reason: Reason) {
        match reason {
            // The first three come of a double click or a late one; the rest of the screen tells of the others.
            Reason::Stale
            | Reason::NotYourTurn
            | Reason::NotNow
            | Reason::Restarting
            | Reason::Silent
            | Reason::Replaced => {}
            _ if reason.is_final() => {
                self.leave();
                self.notify(&format!("refused.{reason}"), "");
            }
            _ => self.notify(&format!("refused.{reason}"), ""),
        }
    }

    /// What the person in a seat has just said.
    pub fn last_words(&self, seat: Seat) -> Option<&str> {
        let online = self.online.as_ref().filter(|_| !self.settings.mute_chat)?;
        let member = online.room.as_ref()?.members.iter().find(|member| member.seat == Some(seat))?;
        let (line, at) = online.chat.iter().rfind(|(line, _)| line.from == member.id)?;
        (at + WORDS_STAY > self.now).then(|| line.words(&self.words))
    }

    pub(super) fn last_words_fade_at(&self) -> Option<Millis> {
        self.online.as_ref()?.chat.iter().map(|(_, at)| at + WORDS_STAY).find(|&fades| fades > self.now)
    }
}
