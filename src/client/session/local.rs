//! A solo game: the page hosts the table, deals from a seed, asks the bots and saves every move.

use std::collections::VecDeque;

use super::{
    bot_turn::{self, BotTurn},
    interface::{Pacing, Session, SessionEvent, Update},
};
use crate::{
    bots::{self, Level},
    client::{
        context::{Context, TabState},
        io::{Effect, WorkerEvent},
        saves::{self, Mode},
        store::{Assists, GameResult, Save},
    },
    rules::{Action, Game, Record, Rules, Seat, Seed},
    settings::{Setting, Settings, Switch},
    table::{Due, Millis, OnTimeout, Player, Snapshot, Stage, Table, Timing},
    ui::{
        command::{Command, Destination, SessionCommand},
        notice::Notice,
        table::{Halt, NextGame, SessionView},
    },
};

const OWN_SEAT: Seat = Seat::FIRST;
/// After a reload there is always time to find one's place.
const LEAST_TIME_ON_RESUME: Millis = 10_000;
/// An ordinary shuffle, picked because the player deals and holds a run, a pinochle and side aces.
const LESSON_SEED: u64 = 34_533;

pub struct LocalSession {
    id: String,
    table: Table,
    level: Level,
    seed: Seed,
    assists: Assists,
    /// The save's text when this tab last read or wrote it.
    saved_text: Option<String>,
    is_in_other_tab: bool,
    is_clock_held: bool,
    bot_turn: Option<BotTurn>,
    updates: VecDeque<Update>,
}

fn timing(mode: Mode, settings: &Settings) -> Timing {
    let turn = Some(settings.turn_time).filter(|&time| time > 0 && mode == Mode::Game);
    Timing { turn, pause: None, on_timeout: settings.on_timeout.unwrap_or(OnTimeout::Forfeit) }
}

fn player(seat: Seat, settings: &Settings) -> Player {
    let name = if seat == OWN_SEAT { settings.name.clone() } else { String::new() };
    Player { name, bot: seat != OWN_SEAT, away: false }
}

impl LocalSession {
    pub fn new(id: String, seed: Seed, rules: Rules, level: Level, cx: &Context) -> LocalSession {
        let game = Game::new(rules, seed.first_dealer(rules.seating()), seed.deal(0, &rules));
        LocalSession::with_game(id, seed, game, level, cx)
    }

    pub fn lesson(cx: &Context) -> LocalSession {
        LocalSession::new("lesson".into(), Seed::from_number(LESSON_SEED), Rules::default(), Level::Easy, cx)
    }

    /// Today's deal goes on where it was left, since it is played once.
    pub fn daily(cx: &mut Context) -> LocalSession {
        let (id, seed) =
            (format!("daily-{}", cx.clock.today()), Seed::from_number(Mode::daily_seed(cx.clock.today())));
        LocalSession::resume(&id, cx)
            .unwrap_or_else(|| LocalSession::new(id, seed, Rules::default(), Level::Expert, cx))
    }

    pub fn resume(id: &str, cx: &mut Context) -> Option<LocalSession> {
        let save = saves::read(cx, id)?;
        let mut session = LocalSession::with_game(id.into(), save.seed, save.game().ok()?, save.level, cx);
        session.assists = save.assists;
        session.table.limit_clock(save.clock.unwrap_or(Millis::MAX).max(LEAST_TIME_ON_RESUME), cx.now());
        Some(session)
    }

    fn with_game(id: String, seed: Seed, game: Game, level: Level, cx: &Context) -> LocalSession {
        let players = game.rules().seating().by_seat(|seat| player(seat, &cx.settings));
        LocalSession {
            table: Table::new(game, players, timing(Mode::of(&id), &cx.settings), 0, cx.now()),
            id,
            level,
            seed,
            assists: Assists::default(),
            saved_text: None,
            is_in_other_tab: false,
            is_clock_held: false,
            bot_turn: None,
            updates: VecDeque::new(),
        }
    }

    /// Makes this the tab's game. Until then the session has changed nothing outside itself.
    pub fn open(&mut self, cx: &mut Context) {
        if cx.settings.offer_lesson {
            cx.choose(Setting::Switch(Switch::OfferLesson, false));
        }
        if self.level != Level::Easy {
            cx.effects.push(Effect::StartBots);
        }
        cx.set_tab_state(Some(TabState::Solo(self.id.clone())));
        self.saved_text = cx.store.text::<Save>(&saves::name(cx, &self.id));
        self.publish(cx);
    }

    pub fn snapshot(&self, now: Millis) -> Snapshot {
        self.table.snapshot(Some(OWN_SEAT), now)
    }

    fn save(&self, cx: &Context) -> Save {
        Save {
            id: self.id.clone(),
            saved_at: cx.clock.date,
            name: cx.settings.name.clone(),
            level: self.level,
            seed: self.seed,
            clock: self.table.countdown(cx.now()).map(|countdown| countdown.left),
            assists: self.assists,
            record: self.table.game().record(),
        }
    }

    /// Shows and saves the table as it now stands.
    fn publish(&mut self, cx: &mut Context) {
        self.check_other_tabs(cx);
        self.updates.push_back(Update::Next(self.snapshot(cx.now())));
        if !self.is_in_other_tab {
            let name = saves::name(cx, &self.id);
            cx.store.write(&name, &self.save(cx));
            self.saved_text = cx.store.text::<Save>(&name);
        }
    }

    /// Stops this game if another tab has saved it since, so that neither writes over the other.
    fn check_other_tabs(&mut self, cx: &mut Context) {
        let text = cx.store.text::<Save>(&saves::name(cx, &self.id));
        if !self.is_in_other_tab
            && text.is_some()
            && text != self.saved_text
            && saves::read(cx, &self.id).is_some()
        {
            self.is_in_other_tab = true;
            cx.dialogs.clear();
        }
    }

    /// None while the bot is still to wait.
    fn bot_action(&mut self, seat: Seat, pacing: Pacing, cx: &mut Context) -> Option<Action> {
        let (game, step) = (self.table.game(), self.table.step());
        let (position, view) = (game.hand().position(), game.hand().view(seat));
        self.bot_turn.take_if(|turn| turn.step != step);
        let seed = self.seed.for_bot(game.hand_index(), position.actions().len());
        let turn =
            self.bot_turn.get_or_insert_with(|| BotTurn::begin(step, self.level, seed, view.clone(), cx));
        let due_at = turn.due_at(bot_turn::delay(position, pacing.is_hurried), cx);
        if cx.now() < due_at {
            cx.wake_at(Some(due_at));
            return None;
        }
        turn.action.filter(|&action| view.check(action).is_ok()).or_else(|| bots::rule_of_thumb(&view))
    }

    /// Forgets an unanswered request, so that the worker is asked afresh.
    fn restart_bot_turn(&mut self) {
        self.bot_turn.take_if(|turn| turn.action.is_none());
    }

    fn can_undo(&self) -> bool {
        let position = self.table.game().hand().position();
        let has_called = position.auction().calls().iter().any(|call| call.seat == OWN_SEAT);
        // Only a stuck dealer makes no call, and their first choice is trump.
        self.allows_help() && position.ending().is_none() && (has_called || position.trump().is_some())
    }

    fn allows_help(&self) -> bool {
        !matches!(self.mode(), Mode::Daily(_))
    }

    fn undo(&mut self, cx: &mut Context) {
        let Some(game) = before_last_choice(self.table.game()).filter(|_| self.can_undo()) else { return };
        self.table =
            Table::new(game, self.table.players().clone(), self.table.timing(), self.table.step(), cx.now());
        // The meld has been read already.
        self.table.end_pause(cx.now());
        (self.assists.undo, self.is_clock_held) = (true, false);
        self.updates.push_back(Update::NewTable(self.snapshot(cx.now())));
        self.publish(cx);
    }
}

/// The game as it was before the player's last real choice in this hand. Forced cards are passed over.
fn before_last_choice(game: &Game) -> Option<Game> {
    let mut record = game.record();
    let actions = std::mem::take(&mut record.hands.last_mut()?.actions);
    let (mut game, mut found) = (Game::replay(&record).ok()??, None);
    for action in actions {
        let own = game.hand().view(OWN_SEAT);
        if own.is_on_turn() && own.legal_cards().kinds().count() != 1 {
            found = Some(game.clone());
        }
        game.act(action).ok()?;
    }
    found
}

impl Session for LocalSession {
    fn mode(&self) -> Mode {
        Mode::of(&self.id)
    }

    fn rules(&self) -> Option<Rules> {
        Some(*self.table.game().rules())
    }

    fn is_shared(&self) -> bool {
        false
    }

    fn handle(&mut self, event: SessionEvent, cx: &mut Context) {
        match event {
            SessionEvent::Act { step, action } => {
                if self.table.act(OWN_SEAT, step, action, cx.now()).is_ok() {
                    self.publish(cx);
                }
            }
            SessionEvent::Proceed(_) if self.mode() != Mode::Game && self.table.stage() == Stage::Score => {
                self.updates.push_back(Update::Closed);
            }
            SessionEvent::Proceed(step) => _ = self.table.proceed(OWN_SEAT, step),
            SessionEvent::Command(SessionCommand::Undo) => self.undo(cx),
            SessionEvent::HintUsed => {
                self.assists.hints = true;
                self.publish(cx);
            }
            SessionEvent::SettingChanged(_) => {
                let timing = timing(self.mode(), &cx.settings);
                if timing != self.table.timing() {
                    self.table.set_timing(timing, cx.now());
                }
                self.table.seat(OWN_SEAT, player(OWN_SEAT, &cx.settings), cx.now());
                self.publish(cx);
            }
            SessionEvent::StorageChanged => self.check_other_tabs(cx),
            // A request that was posted before the worker listened is lost.
            SessionEvent::Bot(WorkerEvent::Ready) => self.restart_bot_turn(),
            SessionEvent::Bot(WorkerEvent::Response(response)) => {
                if let Some(turn) = &mut self.bot_turn {
                    turn.receive(response);
                }
            }
            SessionEvent::Bot(WorkerEvent::Failed)
            | SessionEvent::Command(_)
            | SessionEvent::Woke
            | SessionEvent::Socket(_) => {}
        }
    }

    fn advance(&mut self, pacing: Pacing, cx: &mut Context) -> bool {
        let (now, step, is_paused) = (cx.now(), self.table.step(), self.is_paused(cx));
        if cx.bots.is_down {
            cx.notify_once(Notice::NoWorker);
        }
        let game = self.table.game();
        let has_moved = match self.table.due(now) {
            _ if is_paused != self.is_clock_held => {
                self.is_clock_held = is_paused;
                self.table.hold_clock(is_paused, now);
                self.restart_bot_turn();
                true
            }
            _ if is_paused || pacing.is_behind && self.table.turn() != Some(OWN_SEAT) => false,
            Due::Wait(until) => {
                cx.wake_at(until);
                false
            }
            Due::Over => false,
            Due::EndPause => {
                self.table.end_pause(now);
                true
            }
            Due::Deal => self.table.deal(self.seed.deal(game.hand_index() + 1, game.rules()), now).is_ok(),
            Due::Forfeit(seat) => self.table.act(seat, step, Action::Timeout, now).is_ok(),
            Due::Autoplay(seat) => {
                self.assists.autoplay = true;
                let action = bots::rule_of_thumb(&game.hand().view(seat));
                action.is_some_and(|action| self.table.act(seat, step, action, now).is_ok())
            }
            Due::Bot(seat) => self
                .bot_action(seat, pacing, cx)
                .is_some_and(|action| self.table.act(seat, step, action, now).is_ok()),
        };
        if has_moved {
            self.publish(cx);
        }
        has_moved
    }

    fn next_update(&mut self) -> Option<Update> {
        self.updates.pop_front()
    }

    fn accepts(&self, _: u32, cx: &Context) -> bool {
        !cx.window.is_paused_by_host && !self.is_in_other_tab
    }

    fn is_paused(&self, cx: &Context) -> bool {
        let window = &cx.window;
        window.is_hidden
            || window.is_out_of_view
            || window.is_paused_by_host
            || self.is_in_other_tab
            || !cx.dialogs.is_empty()
    }

    fn record(&self) -> Option<Record> {
        Some(self.table.game().finished_record())
    }

    fn result(&self, end: &Snapshot) -> Option<GameResult> {
        let result = GameResult::new(self.id.clone(), self.level.name(), end, OWN_SEAT);
        (self.mode() == Mode::Game)
            .then_some(GameResult { helped: self.assists.hints || self.assists.undo, ..result })
    }

    fn handover(&self, cx: &Context) -> Option<Save> {
        Some(self.save(cx))
    }

    fn close(&mut self, _: &mut Context) {}

    fn table_view(&self, _: &Snapshot, _: Stage, cx: &Context) -> SessionView {
        let halt = match self.is_in_other_tab {
            true => Some(Halt { is_in_other_tab: true, resume: Destination::Save(self.id.clone()).into() }),
            false => cx
                .window
                .is_paused_by_host
                .then_some(Halt { is_in_other_tab: false, resume: Command::Unpause }),
        };
        SessionView {
            halt,
            allows_help: self.allows_help(),
            can_undo: self.can_undo(),
            next_game: Some(NextGame::New),
            ..SessionView::new(self.table.timing().on_timeout)
        }
    }
}
