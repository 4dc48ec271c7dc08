//! An online table: the room as the server last sent it, and the checks of its deals.

use std::collections::VecDeque;

use super::{
    chat::Chat,
    connection::{Connection, ConnectionState},
    interface::{Pacing, Session, SessionEvent, Update},
};
use crate::{
    client::{
        context::{Context, TabState},
        io::{Effect, SocketEvent},
        saves::Mode,
        store::{GameResult, Save, SeatToken},
    },
    i18n::t,
    protocol::socket::{ClientMessage, DealVerdict, Refusal, RoomView, ServerMessage, TableSettings},
    rules::{HandRecord, Record, Rules, Seed},
    settings::Setting,
    table::{OnTimeout, Snapshot, Stage},
    ui::{
        chat::ChatView,
        command::{Destination, SessionCommand},
        lobby::LobbyView,
        notice::Notice,
        table::{Halt, NextGame, SessionView},
    },
};

pub struct RemoteSession {
    /// The first message of a connection, until the server has given a token.
    join_request: ClientMessage,
    token: SeatToken,
    connection: Connection,
    room: Option<RoomView>,
    chat: Chat,
    finished_hands: Vec<(HandRecord, DealVerdict)>,
    /// The step whose action is on its way, so that no other is sent.
    answered_step: Option<u32>,
    updates: VecDeque<Update>,
}

fn own_name(cx: &Context) -> String {
    if cx.settings.name.is_empty() { t!(cx.messages, "guest") } else { cx.settings.name.clone() }
}

fn table_settings(cx: &Context) -> TableSettings {
    let settings = &cx.settings;
    TableSettings {
        rules: settings.rules,
        turn_seconds: settings.turn_time.div_ceil(1000) as u32,
        on_timeout: settings.on_timeout.unwrap_or(OnTimeout::Autoplay),
        level: settings.level.into(),
        speed: settings.speed,
    }
}

impl RemoteSession {
    pub fn host(cx: &Context) -> RemoteSession {
        RemoteSession::new(
            ClientMessage::Open { name: own_name(cx), settings: table_settings(cx) },
            SeatToken::default(),
        )
    }

    pub fn quick(cx: &Context) -> RemoteSession {
        RemoteSession::new(
            ClientMessage::Quick { name: own_name(cx), rules: cx.settings.rules },
            SeatToken::default(),
        )
    }

    /// Takes a table's code, or its whole link.
    pub fn join(typed: &str, watch: bool, cx: &mut Context) -> RemoteSession {
        let code =
            typed.rsplit("table=").next().and_then(|rest| rest.split('&').next()).unwrap_or_default().trim();
        let token = cx.store.read(&SeatToken::name(&cx.address.server, code)).unwrap_or_default();
        RemoteSession::new(
            ClientMessage::Join { code: code.into(), name: own_name(cx), token: None, watch },
            token,
        )
    }

    fn new(join_request: ClientMessage, token: SeatToken) -> RemoteSession {
        RemoteSession {
            join_request,
            token,
            connection: Connection::new(),
            room: None,
            chat: Chat::default(),
            finished_hands: Vec::new(),
            answered_step: None,
            updates: VecDeque::new(),
        }
    }

    fn token_name(&self, cx: &Context) -> String {
        SeatToken::name(&cx.address.server, &self.token.code)
    }

    fn invitation(&self, cx: &Context) -> String {
        format!("{}?table={}", cx.address.server, self.token.code)
    }

    fn is_replaced(&self) -> bool {
        self.connection.state == ConnectionState::Refused(Refusal::Replaced)
    }

    fn send(&self, message: ClientMessage, cx: &mut Context) {
        if self.connection.is_joined() {
            cx.effects.push(Effect::Send(message));
        }
    }

    fn handle_command(&mut self, command: SessionCommand, cx: &mut Context) {
        let message = match command {
            SessionCommand::Start | SessionCommand::StartNow => ClientMessage::Start,
            SessionCommand::Rematch => ClientMessage::Rematch,
            SessionCommand::Sit(seat) => ClientMessage::Sit(seat),
            SessionCommand::Unseat(seat) => ClientMessage::Unseat(seat),
            SessionCommand::Say(text) => ClientMessage::Say(text),
            SessionCommand::Phrase(phrase) => ClientMessage::Phrase(phrase),
            SessionCommand::ToggleChat => return self.chat.toggle(),
            SessionCommand::CopyInvitation => return cx.effects.push(Effect::Copy(self.invitation(cx))),
            SessionCommand::Undo => return,
        };
        self.send(message, cx);
    }

    /// Passes a setting on, if it is this player's to set for the table.
    fn handle_setting(&self, setting: Setting, cx: &mut Context) {
        let Some(room) = &self.room else { return };
        let table = match setting {
            Setting::PlayerName(_) => return self.send(ClientMessage::Rename(own_name(cx)), cx),
            _ if room.host != Some(room.you) || room.quick => return,
            Setting::Speed(speed) => TableSettings { speed, ..room.settings },
            Setting::Level(level) => TableSettings { level: level.into(), ..room.settings },
            Setting::Rules(_) | Setting::TurnTime(_) | Setting::OnTimeout(_) if room.table.is_none() => {
                table_settings(cx)
            }
            _ => return,
        };
        self.send(ClientMessage::Configure(table), cx);
    }

    fn send_join_request(&self, cx: &mut Context) {
        let SeatToken { code, token, .. } = self.token.clone();
        cx.effects.push(Effect::Send(match token.is_empty() {
            true => self.join_request.clone(),
            false => ClientMessage::Join { code, name: own_name(cx), token: Some(token), watch: false },
        }));
    }

    fn receive(&mut self, message: ServerMessage, cx: &mut Context) {
        match message {
            ServerMessage::Welcome { code, token } => {
                (self.token.code, self.token.token) = (code, token);
                self.chat.clear();
                self.finished_hands.clear();
            }
            ServerMessage::Room(room) => self.receive_room(*room, cx),
            ServerMessage::Hand(mut reveal) => {
                let verdict = self.token.checker.verify(&reveal);
                self.finished_hands.extend(reveal.record.hands.pop().map(|hand| (hand, verdict)));
            }
            ServerMessage::Chat(line) => self.chat.receive(line, self.connection.is_joined(), cx),
            ServerMessage::Refused { reason, .. } => self.receive_refusal(reason, cx),
            ServerMessage::Ping => cx.effects.push(Effect::Send(ClientMessage::Pong)),
            ServerMessage::Pong => {}
        }
    }

    fn receive_room(&mut self, room: RoomView, cx: &mut Context) {
        let was_joined = self.connection.is_joined();
        self.connection.joined(cx.now());
        let reply =
            Seed::random().ok().and_then(|nonce| self.token.checker.observe(&room, !was_joined, nonce));
        cx.effects.extend(reply.map(Effect::Send));
        let is_same_game = self.room.as_ref().is_some_and(|before| before.game == room.game);
        if !was_joined {
            self.answered_step = None;
        } else if !is_same_game {
            self.finished_hands.clear();
        }
        self.token.used_at = cx.clock.date;
        cx.store.write(&self.token_name(cx), &self.token);
        cx.set_tab_state(Some(TabState::Online(self.token.code.clone())));
        self.updates.push_back(match room.table.clone() {
            Some(snapshot) if is_same_game => Update::Next(snapshot),
            Some(snapshot) => Update::NewTable(snapshot),
            None => Update::Lobby,
        });
        self.room = Some(room);
    }

    fn receive_refusal(&mut self, refusal: Refusal, cx: &mut Context) {
        self.answered_step = None;
        if refusal.is_final() {
            self.connection.state = ConnectionState::Refused(refusal);
        }
        match refusal {
            // These come of a double click or a late one.
            Refusal::Stale | Refusal::NotYourTurn | Refusal::NotNow => {}
            // The screen shows these in its own way.
            Refusal::Restarting | Refusal::Silent | Refusal::Replaced => {}
            _ => {
                cx.notify(Notice::Refused(refusal));
                self.updates.extend(refusal.is_final().then_some(Update::Closed));
            }
        }
    }

    fn next_game(&self, room: &RoomView) -> Option<NextGame> {
        let own = room.members.iter().find(|member| member.id == room.you && member.seat.is_some())?;
        self.connection.is_joined().then_some(match (own.rematch, room.may_start) {
            (false, _) => NextGame::Rematch,
            (true, true) => NextGame::StartNow,
            (true, false) => NextGame::Waiting,
        })
    }
}

impl Session for RemoteSession {
    fn mode(&self) -> Mode {
        Mode::Game
    }

    fn rules(&self) -> Option<Rules> {
        self.room.as_ref().map(|room| room.settings.rules)
    }

    fn is_shared(&self) -> bool {
        true
    }

    fn handle(&mut self, event: SessionEvent, cx: &mut Context) {
        match event {
            SessionEvent::Act { step, action } => {
                self.answered_step = Some(step);
                self.send(ClientMessage::Act { step, action }, cx);
            }
            SessionEvent::Proceed(step) => self.send(ClientMessage::Proceed(step), cx),
            SessionEvent::Command(command) => self.handle_command(command, cx),
            SessionEvent::SettingChanged(setting) => self.handle_setting(setting, cx),
            SessionEvent::Woke => self.connection.test(cx),
            SessionEvent::Socket(SocketEvent::Opened) => self.send_join_request(cx),
            SessionEvent::Socket(SocketEvent::Closed) => self.connection.closed(cx.now()),
            SessionEvent::Socket(SocketEvent::Message(text)) => {
                self.connection.received(cx.now());
                // A newer server may send messages that this page does not know.
                if let Ok(message) = serde_json::from_str(&text) {
                    self.receive(message, cx);
                }
            }
            SessionEvent::HintUsed | SessionEvent::StorageChanged | SessionEvent::Bot(_) => {}
        }
    }

    fn advance(&mut self, _: Pacing, cx: &mut Context) -> bool {
        self.connection.advance(cx);
        self.chat.advance(cx);
        false
    }

    fn next_update(&mut self) -> Option<Update> {
        self.updates.pop_front()
    }

    fn accepts(&self, step: u32, _: &Context) -> bool {
        self.connection.is_joined() && self.answered_step != Some(step)
    }

    fn is_paused(&self, _: &Context) -> bool {
        false
    }

    fn record(&self) -> Option<Record> {
        Some(Record {
            rules: self.rules()?,
            hands: self.finished_hands.iter().map(|(hand, _)| hand.clone()).collect(),
        })
    }

    fn result(&self, end: &Snapshot) -> Option<GameResult> {
        let id = format!("{}/{}", self.token.code, self.room.as_ref()?.game);
        Some(GameResult::new(id, "online", end, end.own?.seat))
    }

    fn handover(&self, _: &Context) -> Option<Save> {
        None
    }

    fn close(&mut self, cx: &mut Context) {
        self.send(ClientMessage::Leave, cx);
        // The token is given up only when it is known to lead to no game.
        let has_no_game = |room: &RoomView| room.table.as_ref().is_none_or(|table| table.winner.is_some());
        if self.connection.state == ConnectionState::Refused(Refusal::NoSuchTable)
            || self.connection.is_joined() && self.room.as_ref().is_some_and(has_no_game)
        {
            cx.store.remove::<SeatToken>(&self.token_name(cx));
        }
        cx.effects.extend([Effect::Disconnect, Effect::ClearAddress]);
    }

    fn table_view(&self, shown: &Snapshot, stage: Stage, cx: &Context) -> SessionView {
        let Some(room) = &self.room else { return SessionView::new(OnTimeout::Autoplay) };
        let may_sit = room.seat().is_none() && matches!(stage, Stage::Score | Stage::Over);
        let mut seats = room.settings.rules.seating().seats().filter(|_| may_sit);
        let resume = Destination::Join(self.token.code.clone()).into();
        SessionView {
            halt: self.is_replaced().then_some(Halt { is_in_other_tab: true, resume }),
            is_reconnecting: !self.connection.is_joined() && !self.is_replaced(),
            labels_bots: true,
            chat: Some(self.chat.button()),
            speech: self.chat.speech(room, cx),
            free_seat: seats.find(|&seat| room.members.iter().all(|member| member.seat != Some(seat))),
            deal_verdict: self
                .finished_hands
                .get(shown.sheet.len().wrapping_sub(1))
                .map(|&(_, verdict)| verdict),
            next_game: self.next_game(room),
            ..SessionView::new(room.settings.on_timeout)
        }
    }

    fn lobby_view(&self, cx: &Context) -> LobbyView<'_> {
        match &self.room {
            Some(room) if self.connection.is_joined() => LobbyView::Joined {
                room,
                code: &self.token.code,
                invitation: self.invitation(cx),
                chat: self.chat.button(),
            },
            _ if self.is_replaced() => LobbyView::Replaced { code: self.token.code.clone() },
            room => LobbyView::Connecting { in_room: room.is_some() },
        }
    }

    fn chat_view(&self, cx: &Context) -> Option<ChatView> {
        self.chat.view(self.room.as_ref().map(|room| room.you), cx)
    }
}
