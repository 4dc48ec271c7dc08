//! A solo game: the page hosts the table, deals from a seed, asks the bots and saves every move.

use std::collections::VecDeque;

use super::{
    bot_turn::{self, BotTurn},
    interface::{Pacing, Session, SessionEvent, Update},
    saving::Saver,
    undo,
};
use crate::{
    bots::{self, Level},
    client::{
        context::{Context, TabState},
        io::WorkerEvent,
        store::{GameResult, Mode, Save, SavedTiming},
    },
    rules::{Action, Record, Seat},
    settings::{Setting, Settings, Switch},
    table::{Due, Millis, OnTimeout, Player, Snapshot, Stage, Table, Timing},
    ui::{
        command::{Command, Destination, SessionCommand},
        dialogs::{ClockView, Setup},
        table::{Halt, SessionView},
    },
};

const OWN_SEAT: Seat = Seat::FIRST;
/// After a reload there is always time to find one's place.
const LEAST_TIME_ON_RESUME: Millis = 10_000;

pub struct LocalSession {
    /// The game as it was last saved. `table` has it as it stands.
    save: Save,
    table: Table,
    saver: Saver,
    is_clock_held: bool,
    bot_turn: Option<BotTurn>,
    updates: VecDeque<Update>,
}

fn player(seat: Seat, settings: &Settings) -> Player {
    let name = if seat == OWN_SEAT { settings.name.clone() } else { String::new() };
    Player { name, bot: seat != OWN_SEAT, away: false }
}

fn timing(save: &Save, cx: &Context) -> Timing {
    let own = save.timing.as_ref().filter(|timing| timing.over == cx.address.clock_parameters());
    own.map(|timing| timing.value).unwrap_or(Timing {
        turn: Some(cx.settings.turn_time).filter(|&time| time > 0 && !save.mode().is_single_hand()),
        pause: None,
        on_timeout: cx.settings.on_timeout.unwrap_or(OnTimeout::Forfeit),
    })
}

impl LocalSession {
    /// Changes nothing outside itself until [`LocalSession::open`]. None if the save's record is not legal.
    pub fn new(save: Save, cx: &Context) -> Option<LocalSession> {
        let players = save.record.rules.seating().by_seat(|seat| player(seat, &cx.settings));
        let mut table = Table::new(save.game().ok()?, players, timing(&save, cx), 0, cx.now());
        if save.is_read {
            table.end_pause(cx.now());
        }
        table.limit_clock(save.clock.unwrap_or(Millis::MAX).max(LEAST_TIME_ON_RESUME), cx.now());
        Some(LocalSession {
            save,
            table,
            saver: Saver::default(),
            is_clock_held: false,
            bot_turn: None,
            updates: VecDeque::new(),
        })
    }

    pub fn remove_clock(&mut self, now: Millis) {
        self.table.set_timing(Timing { turn: None, ..self.table.timing() }, now);
    }

    /// Makes this the tab's game, and takes it over from any other tab.
    pub fn open(&mut self, cx: &mut Context) {
        if cx.settings.offer_lesson {
            cx.choose(Setting::Switch(Switch::OfferLesson, false));
        }
        if self.save.level != Level::Easy {
            cx.bots.start(self.save.record.rules.is_two_handed(), &mut cx.effects);
        }
        cx.set_tab_state(Some(TabState::Solo(self.save.id.clone())));
        self.saver = Saver::take_over(&self.save.id, cx);
        self.publish(cx);
    }

    pub fn snapshot(&self, now: Millis) -> Snapshot {
        self.table.snapshot(Some(OWN_SEAT), now)
    }

    fn current_save(&self, cx: &Context) -> Save {
        let record = self.table.game().record();
        let revision = self.save.revision;
        Save {
            saved_at: cx.clock.date,
            revision: if record == self.save.record {
                revision
            } else {
                revision.saturating_add(1).max(cx.clock.date)
            },
            name: cx.settings.name.clone(),
            clock: self.table.countdown(cx.now()).map(|countdown| countdown.left),
            timing: Some(SavedTiming { value: self.table.timing(), over: cx.address.clock_parameters() }),
            is_read: !matches!(self.table.stage(), Stage::Meld | Stage::Score),
            record,
            ..self.save.clone()
        }
    }

    /// Shows and saves the table as it now stands.
    fn publish(&mut self, cx: &mut Context) {
        self.save = self.current_save(cx);
        self.saver.write(&self.save, self.table.game().winner().is_some(), cx);
        self.updates.push_back(Update::Next(self.snapshot(cx.now())));
    }

    /// None while the bot is still to wait.
    fn bot_action(&mut self, seat: Seat, pacing: Pacing, cx: &mut Context) -> Option<Action> {
        let (game, step, level) = (self.table.game(), self.table.step(), self.save.level);
        let (position, view) = (game.hand().position(), game.hand().view(seat));
        self.bot_turn.take_if(|turn| turn.step != step);
        let seed = self.save.seed.for_bot(game.hand_index(), position.actions().len());
        let turn = self.bot_turn.get_or_insert_with(|| BotTurn::begin(step, level, seed, view.clone(), cx));
        let due_at = turn.due_at(bot_turn::delay(position, pacing.is_hurried), cx);
        if cx.now() < due_at {
            cx.wake_at(Some(due_at));
            return None;
        }
        let action = turn.action.filter(|&action| view.check(action).is_ok());
        self.save.assists.weaker_bots |= action.is_none() && level != Level::Easy;
        action.or_else(|| bots::rule_of_thumb(&view))
    }

    /// Forgets an unanswered request, so that the worker is asked afresh.
    fn restart_bot_turn(&mut self) {
        self.bot_turn.take_if(|turn| turn.action.is_none());
    }

    fn allows_help(&self) -> bool {
        !matches!(self.mode(), Mode::Daily(_))
    }

    fn can_undo(&self) -> bool {
        // An exercise starts in the middle of a hand, and has its own way to try again.
        self.allows_help()
            && self.mode() != Mode::Exercise
            && !self.saver.is_in_other_tab
            && undo::is_possible(self.table.game(), OWN_SEAT)
    }

    fn undo(&mut self, cx: &mut Context) {
        let Some(game) = undo::before_last_choice(self.table.game(), OWN_SEAT).filter(|_| self.can_undo())
        else {
            return;
        };
        self.table =
            Table::new(game, self.table.players().clone(), self.table.timing(), self.table.step(), cx.now());
        // The meld has been read already.
        self.table.end_pause(cx.now());
        (self.save.assists.undo, self.is_clock_held) = (true, false);
        self.updates.push_back(Update::NewTable(self.snapshot(cx.now())));
        self.publish(cx);
    }

    fn handle_setting(&mut self, setting: Setting, cx: &mut Context) {
        let timing = self.table.timing();
        match setting {
            Setting::PlayerName(_) => self.table.seat(OWN_SEAT, player(OWN_SEAT, &cx.settings), cx.now()),
            _ if self.mode().is_single_hand() => return,
            Setting::TurnTime(time) => {
                self.table.set_timing(Timing { turn: (time > 0).then_some(time), ..timing }, cx.now())
            }
            Setting::OnTimeout(on_timeout) => {
                self.table.set_timing(Timing { on_timeout, ..timing }, cx.now())
            }
            _ => return,
        }
        self.publish(cx);
    }
}

impl Session for LocalSession {
    fn mode(&self) -> Mode {
        self.save.mode()
    }

    fn setup(&self) -> Option<Setup> {
        let Timing { turn, on_timeout, .. } = self.table.timing();
        let clock = ClockView { seconds: turn.unwrap_or(0).div_ceil(1000), on_timeout, is_fixed: false };
        Some(Setup { rules: self.save.record.rules, level: self.save.level.name().parse().ok(), clock })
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
            SessionEvent::Proceed(_)
                if self.mode().is_single_hand() && self.table.stage() == Stage::Score =>
            {
                self.updates.push_back(Update::Closed(None));
            }
            SessionEvent::Proceed(step) => _ = self.table.proceed(OWN_SEAT, step),
            SessionEvent::Command(SessionCommand::Undo) => self.undo(cx),
            SessionEvent::HintUsed => {
                self.save.assists.hints = true;
                self.publish(cx);
            }
            SessionEvent::SettingChanged(setting) => self.handle_setting(setting, cx),
            SessionEvent::StorageChanged => self.saver.check_other_tabs(&self.save.id, cx),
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
        let (now, step, is_paused, game) =
            (cx.now(), self.table.step(), self.is_paused(cx), self.table.game());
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
            Due::Deal => {
                self.table.deal(self.save.seed.deal(game.hand_index() + 1, game.rules()), now).is_ok()
            }
            Due::Forfeit(seat) => self.table.act(seat, step, Action::Timeout, now).is_ok(),
            Due::Autoplay(seat) => {
                self.save.assists.autoplay = true;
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
        !cx.window.is_paused_by_host && !self.saver.is_in_other_tab
    }

    fn is_paused(&self, cx: &Context) -> bool {
        let is_unseen = cx.window.is_hidden || cx.window.is_out_of_view || !cx.dialogs.is_empty();
        is_unseen || cx.is_reading || cx.window.is_paused_by_host || self.saver.is_in_other_tab
    }

    fn record(&self) -> Option<Record> {
        Some(self.table.game().finished_record())
    }

    fn result(&self, end: &Snapshot) -> Option<GameResult> {
        let Save { id, level, assists, .. } = &self.save;
        let result = GameResult::new(
            id.clone(),
            if assists.weaker_bots { "mixed" } else { level.name() },
            end,
            OWN_SEAT,
        );
        let counts = self.mode() == Mode::Game && !self.saver.is_in_other_tab;
        counts.then_some(GameResult { helped: assists.hints || assists.undo, ..result })
    }

    fn handover(&self, cx: &Context) -> Option<Save> {
        (!self.saver.is_in_other_tab && self.mode() != Mode::Exercise).then(|| self.current_save(cx))
    }

    fn close(&mut self, _: &mut Context) {}

    fn table_view(&self, _: &Snapshot, _: Stage, cx: &Context) -> SessionView<'_> {
        let halt = match self.saver.is_in_other_tab {
            true => {
                Some(Halt { is_in_other_tab: true, resume: Destination::Save(self.save.id.clone()).into() })
            }
            false => cx
                .window
                .is_paused_by_host
                .then_some(Halt { is_in_other_tab: false, resume: Command::Unpause }),
        };
        SessionView {
            halt,
            allows_help: self.allows_help(),
            can_undo: self.can_undo(),
            is_practice: self.mode() == Mode::Practice,
            ..SessionView::new(self.table.timing().on_timeout)
        }
    }
}
