//! Routes each input to the screen or the session that it is for.

use super::{
    clubs,
    context::Context,
    dialogs::{self, Records},
    house_rules,
    io::{Clock, Effect, Environment, FileTooLarge, Input, WorkerEvent},
    learning::Collection,
    navigation,
    online::{Call, account, community},
    screens::{ReviewScreen, Screen, TableScreen},
    session::{LocalSession, Pacing, SessionEvent},
    store::{DecodeError, SeatToken, backup},
};
use crate::{
    coach::may_never_end,
    i18n::Messages,
    protocol::embed::{HostCommand, HostEvent},
    settings::{Setting, Settings, to_query},
    table::Millis,
    ui::{
        build::IS_FULL,
        command::{Command, Destination, Dialog},
        dialogs::Setup,
        node::Node,
        notice::{ImportOutcome, Notice, Scope},
        page::{self, PageView, ScreenView},
    },
};

pub struct App {
    pub(super) cx: Context,
    pub(super) screen: Screen,
    records: Records,
}

impl App {
    pub fn new(environment: Environment, messages: Messages, clock: Clock) -> App {
        let (is_review_page, is_handover) = (environment.is_review_page, environment.is_handover);
        let mut cx = Context::new(environment, messages, clock);
        if may_never_end(&cx.settings.rules) {
            cx.effects.push(Effect::Warn(
                "pinochle: under these rules most bids fail, so a game may hardly ever end".into(),
            ));
        }
        cx.load_choices();
        account::load(&mut cx);
        let screen = if is_review_page {
            Screen::Review(Box::new(ReviewScreen::new(&mut cx)))
        } else {
            cx.server.ask(&cx.address, &mut cx.effects);
            cx.effects.extend((!is_handover).then_some(Effect::TellHost(HostEvent::Ready {})));
            house_rules::read_address(&mut cx);
            navigation::first_screen(&mut cx)
        };
        App { cx, screen, records: Records::default() }
    }

    pub fn update(&mut self, input: Input, clock: Clock) {
        (self.cx.clock, self.cx.wakes_at) = (clock, None);
        self.handle(input);
        self.advance();
        while IS_FULL && let Some(destination) = clubs::advance(&self.screen, &mut self.cx) {
            navigation::go(&mut self.screen, destination, &mut self.cx);
            self.advance();
        }
        let cx = &mut self.cx;
        account::advance(matches!(self.screen, Screen::Menu(_)), cx);
        if cx.dialogs.last() == Some(&Dialog::Friends) {
            community::watch_tables(cx);
        }
        cx.report_store_errors();
        if cx.dialogs.is_empty() {
            cx.notices.retain(|notice| notice.scope() != Scope::Dialog);
        }
        if cx.server.retry_at.is_some_and(|at| at <= clock.now) {
            cx.server.ask(&cx.address, &mut cx.effects);
        }
        let announces_at = cx.announcer.release(!cx.dialogs.is_empty(), clock.now);
        cx.wake_at(announces_at.into_iter().chain(cx.server.retry_at).min());
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.cx.effects)
    }

    /// When the app next needs an [`Input::Tick`].
    pub fn wakes_at(&self) -> Option<Millis> {
        self.cx.wakes_at
    }

    pub fn messages(&self) -> &Messages {
        &self.cx.messages
    }

    pub fn title(&self) -> String {
        let title = self.cx.messages.title();
        self.cx.window.call.as_ref().map_or(title.clone(), |call| format!("● {call} — {title}"))
    }

    pub fn settings(&self) -> &Settings {
        &self.cx.settings
    }

    fn handle(&mut self, input: Input) {
        let cx = &mut self.cx;
        match (input, &mut self.screen) {
            (Input::Command { command, by_touch, is_repeat }, _) => {
                if !is_repeat || command.repeats(by_touch) {
                    self.handle_command(command, by_touch);
                }
            }
            (Input::Hidden(is_hidden), _) => {
                cx.window.is_hidden = is_hidden;
                if !is_hidden {
                    cx.window.call = None;
                    cx.server.retry_at.iter_mut().for_each(|at| *at = 0);
                    self.tell_session(SessionEvent::Woke);
                }
            }
            (Input::OutOfView(is_out), _) => cx.window.is_out_of_view = is_out,
            // A link to this same page was opened in it, and only a fresh start reads the address.
            (Input::FragmentChanged, _) => cx.effects.push(Effect::Reload),
            (Input::History(state), screen @ (Screen::Menu(_) | Screen::Clubs)) if IS_FULL => {
                navigation::go(screen, clubs::destination_of(state), cx)
            }
            // A slip of the thumb must not end a game.
            (Input::History(_), _) => {}
            (Input::Outdated, _) => cx.notify(Notice::Outdated),
            (Input::Persisted, _) => cx.window.is_storage_kept = Some(true),
            (Input::StorageChanged, _) => self.storage_changed(),
            (Input::Host(HostCommand::NewGame), screen) => {
                let is_paused = cx.window.is_paused_by_host;
                navigation::go(screen, Destination::NewGame, cx);
                cx.window.is_paused_by_host = is_paused;
            }
            (Input::Host(HostCommand::Pause), _) => cx.window.is_paused_by_host = true,
            (Input::Host(HostCommand::Resume), _) => cx.window.is_paused_by_host = false,
            (Input::Bot(event), _) => {
                match event {
                    WorkerEvent::Failed => cx.bots_failed(),
                    WorkerEvent::Ready => cx.bots.is_down = false,
                    WorkerEvent::Response(_) => {
                        cx.bots.responded();
                        cx.dismiss(Notice::NoWorker.kind());
                    }
                }
                self.tell_session(SessionEvent::Bot(event));
            }
            (Input::Coach(event), screen) => match (cx.coach_answer(event), screen) {
                (Some(answer), Screen::Table(table)) => table.receive(answer, cx),
                (Some(answer), Screen::Review(review)) => review.receive(answer, cx),
                _ => {}
            },
            (Input::Socket(event), _) => self.tell_session(SessionEvent::Socket(event)),
            (Input::Fetched(response), screen) => match (cx.take_reply(response), screen) {
                (Some((Call::Game, reply)), Screen::Review(review)) => review.open_game(reply.0, cx),
                (Some((Call::Club(call), reply)), _) => clubs::receive(call, reply, cx),
                (Some((call, reply)), screen) => {
                    account::receive(&call, &reply, cx);
                    if call == Call::Delete && reply.0.is_ok() && !matches!(screen, Screen::Menu(_)) {
                        clubs::close(cx);
                        navigation::go(screen, Destination::Menu, cx);
                    }
                    if IS_FULL {
                        community::receive(call, reply, cx);
                    }
                }
                (None, _) => {}
            },
            (Input::FullBuild(is_loaded), screen) => {
                cx.dismiss(Notice::Loading.kind());
                // The player may have started a solo game meanwhile.
                match cx.awaits_full_build.take().filter(|_| matches!(screen, Screen::Menu(_))) {
                    Some(pressed) if is_loaded => cx.effects.push(Effect::HandOver(pressed)),
                    Some(_) => {
                        cx.notify(Notice::RequestFailed(None));
                        cx.effects.push(Effect::CheckForUpdate);
                    }
                    None => {}
                }
            }
            (Input::Catalogue(language, text), _) if language == cx.settings.language => {
                match text.and_then(|text| Messages::parse(language, &text).ok()) {
                    Some(mut messages) => {
                        messages.site_names = cx.settings.branding.names.clone();
                        cx.messages = messages;
                    }
                    None => {
                        cx.notify(Notice::NoLanguage);
                        cx.effects.push(Effect::CheckForUpdate);
                    }
                }
            }
            (Input::Puzzles(text), _) if IS_FULL => Collection::receive(text, cx),
            (Input::ServerInfo(text), _) => {
                let has_been_used = SeatToken::any_for(&mut cx.store, &cx.address.server);
                cx.server.receive(text, has_been_used, cx.clock.now);
            }
            (Input::File(file), Screen::Review(review)) => review.open_file(file, cx),
            (Input::File(file), _) => self.import(file),
            (Input::Copied { succeeded, .. }, Screen::Review(review)) => review.copied(succeeded),
            (Input::Copied { text, succeeded }, _) => {
                cx.notify(if succeeded { Notice::Copied } else { Notice::NotCopied(text) })
            }
            (Input::Catalogue(..) | Input::Puzzles(_) | Input::Tick, _) => {}
        }
    }

    fn handle_command(&mut self, command: Command, by_touch: bool) {
        let cx = &mut self.cx;
        if !IS_FULL && command.needs_full_build() {
            return cx.load_full_build(command.to_string());
        }
        match (command, &mut self.screen) {
            (Command::Open(dialog), _) => {
                if IS_FULL && dialog == Dialog::Puzzles {
                    Collection::load(cx);
                }
                if IS_FULL && dialog == Dialog::Account {
                    community::load_own(cx);
                }
                cx.open_dialog(dialog);
                self.records.load(cx);
            }
            (Command::Close, _) => {
                cx.dialogs.pop();
                cx.typed_code.clear();
                cx.notices.retain(|notice| notice.scope() != Scope::Dialog);
            }
            (Command::Players(command), _) => community::handle(command, cx),
            (Command::Club(command), _) => clubs::handle(*command, cx),
            (Command::AskToNotify, _) => {
                cx.window.may_ask_to_notify = false;
                cx.effects.push(Effect::AskToNotify);
            }
            (Command::Reload, _) => cx.effects.push(Effect::Reload),
            (Command::Dismiss(kind), _) => cx.dismiss(kind),
            (Command::Set(setting), _) => {
                cx.notices.retain(|notice| {
                    !matches!(
                        (notice, &setting),
                        (Notice::BadOption(_), Setting::Rules(_))
                            | (Notice::AskName | Notice::NameNeeded, Setting::PlayerName(_))
                    )
                });
                cx.dialogs.retain(|&dialog| dialog != Dialog::Language);
                self.choose(setting);
            }
            (Command::FilterPuzzles(filter), _) => cx.puzzles.filter = filter,
            (Command::Rules(command), _) => {
                let own = self.shared_setup().map_or(self.cx.settings.rules, |setup| setup.rules);
                let rules = clubs::drafted_rules(&self.cx).unwrap_or(own);
                if let Some(chosen) = house_rules::handle(command, rules, &mut self.cx) {
                    self.choose(Setting::Rules(chosen));
                }
            }
            (Command::Discard(id), Screen::Menu(menu)) => menu.delete(&id, cx),
            (Command::Restore(id), Screen::Menu(menu)) => menu.restore(&id, cx),
            (Command::Export, _) => {
                cx.effects.push(Effect::Download {
                    name: "pinochle-backup.json".into(),
                    text: backup::export(&cx.store),
                });
            }
            (Command::Import, _) => cx.effects.push(Effect::PickFile { max_bytes: backup::MAX_BYTES }),
            (Command::FullScreen, _) => cx.effects.push(Effect::ToggleFullScreen),
            (Command::OwnTab, screen) => {
                let save = screen.session().and_then(|session| session.handover(cx));
                let query = to_query(&cx.settings.carried()) + &cx.address.branding_query();
                let fragment = save.map(|save| save.to_fragment());
                cx.effects.push(Effect::OpenTab(format!(
                    "{}?{query}{}",
                    cx.address.page,
                    fragment.unwrap_or_default()
                )));
                cx.window.is_paused_by_host = true;
            }
            (Command::Unpause, _) => cx.window.is_paused_by_host = false,
            (Command::Go(destination), screen) => {
                if IS_FULL
                    && matches!(
                        (&*screen, &destination),
                        (Screen::Menu(_) | Screen::Clubs, Destination::Club(_))
                            | (Screen::Clubs, Destination::Menu)
                    )
                {
                    clubs::add_history(cx);
                }
                navigation::go(screen, destination, cx);
                self.records.load(cx);
            }
            (Command::Session(command), _) => self.tell_session(SessionEvent::Command(command)),
            (Command::Table(command), Screen::Table(table)) => table.handle(command, by_touch, cx),
            (Command::Review(command), Screen::Review(review)) => review.handle(command, cx),
            // The control's screen has gone since it was drawn.
            (Command::Table(_) | Command::Review(_) | Command::Discard(_) | Command::Restore(_), _) => {}
        }
    }

    fn tell_session(&mut self, event: SessionEvent) {
        if let Some(session) = self.screen.session_mut() {
            session.handle(event, &mut self.cx);
        }
    }

    fn choose(&mut self, setting: Setting) {
        if let (Setting::Rules(rules), Some(_)) = (&setting, clubs::drafted_rules(&self.cx)) {
            return clubs::set_rules(*rules, &mut self.cx);
        }
        self.cx.choose(setting.clone());
        match setting {
            Setting::PlayerName(_) => account::send_name(&mut self.cx),
            Setting::Picture(picture) => account::send_picture(picture, &mut self.cx),
            _ => {}
        }
        // The new-game dialog sets up the next game, unless it is a shared table's own.
        if self.cx.dialogs.last() != Some(&Dialog::NewGame) || self.shared_setup().is_some() {
            self.tell_session(SessionEvent::SettingChanged(setting));
        }
    }

    fn shared_setup(&self) -> Option<Setup> {
        self.screen.session().filter(|session| session.is_shared())?.setup()
    }

    fn storage_changed(&mut self) {
        account::load(&mut self.cx);
        self.cx.load_rule_sets();
        match &mut self.screen {
            Screen::Menu(menu) => menu.reload(&mut self.cx),
            _ => self.tell_session(SessionEvent::StorageChanged),
        }
    }

    fn import(&mut self, file: Result<String, FileTooLarge>) {
        let file = file.or(Err(DecodeError::Damaged("the file is too large".into())));
        let outcome = match file.and_then(|text| backup::import(&mut self.cx.store, &text)) {
            Ok(true) => ImportOutcome::Whole,
            Ok(false) => ImportOutcome::StorageFull,
            Err(DecodeError::Newer(version)) => ImportOutcome::Newer(version),
            Err(DecodeError::Damaged(detail)) => {
                self.cx.effects.push(Effect::Warn(format!("pinochle: the backup cannot be read: {detail}")));
                ImportOutcome::Damaged
            }
        };
        self.cx.notify(Notice::Import(outcome));
        self.records.load(&mut self.cx);
        self.cx.load_choices();
        self.storage_changed();
        self.tell_session(SessionEvent::SettingChanged(Setting::PlayerName(self.cx.settings.name.clone())));
    }

    /// Does all that is due, on whichever screens that leads to.
    fn advance(&mut self) {
        loop {
            let update = match &mut self.screen {
                Screen::Menu(_) | Screen::Clubs => None,
                Screen::Lobby(session) => {
                    session.advance(Pacing::default(), &mut self.cx);
                    session.next_update()
                }
                Screen::Table(table) => table.advance(&mut self.cx),
                Screen::Review(review) => return review.advance(&mut self.cx),
            };
            let Some(update) = update else { return };
            navigation::follow(&mut self.screen, update, &mut self.cx);
        }
    }

    pub fn draw(&self) -> Node {
        self.draw_screen(&self.screen)
    }

    /// A table that is not played or saved, for the browser to lay out ahead of the first deal. None away from the menu.
    pub fn draw_sample_table(&self) -> Option<Node> {
        let save = navigation::lesson(&self.cx).filter(|_| matches!(self.screen, Screen::Menu(_)))?;
        let session = LocalSession::new(save, &self.cx)?;
        let first = session.snapshot(self.cx.now());
        Some(self.draw_screen(&Screen::Table(Box::new(TableScreen::new(
            Box::new(session),
            first,
            self.cx.now(),
        )))))
    }

    fn draw_screen(&self, screen: &Screen) -> Node {
        let (cx, session) = (&self.cx, screen.session());
        page::draw(&PageView {
            messages: &cx.messages,
            settings: &cx.settings,
            screen: match screen {
                Screen::Menu(menu) => ScreenView::Menu(menu.view(cx)),
                Screen::Lobby(session) => ScreenView::Lobby(session.lobby_view(cx)),
                Screen::Table(table) => ScreenView::Table(Box::new(table.view(cx))),
                Screen::Clubs => ScreenView::Clubs(clubs::view(false, cx)),
                Screen::Review(review) => ScreenView::Review(review.view(cx)),
            },
            dialog: cx.dialogs.last().and_then(|&dialog| dialogs::view(dialog, screen, &self.records, cx)),
            chat: session.and_then(|session| session.chat_view(cx)),
            notices: &cx.notices,
            offers_own_tab: cx.window.is_embedded && !session.is_some_and(|session| session.is_shared()),
            announcements: &cx.announcer.lines,
        })
    }
}
