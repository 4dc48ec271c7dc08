//! What every screen shares.

use super::{
    address::Address,
    io::{Clock, Cue, Effect, Environment, WorkerEvent},
    store::{Choices, DecodeError, Storage, Store, StoreError},
    workers::{BotWorker, CoachWorker},
};
use crate::{
    i18n::Messages,
    protocol::coach_worker::{CoachAnswer, CoachQuery, CoachRequest, CoachResponse},
    settings::{Setting, Settings},
    table::Millis,
    ui::{command::Dialog, notice::Notice},
};

/// Enough for everything that happens between two of the player's turns.
const ANNOUNCEMENTS_KEPT: usize = 16;

pub struct Context {
    pub clock: Clock,
    pub messages: Messages,
    pub settings: Settings,
    pub address: Address,
    pub window: Window,
    pub store: Store,
    tab_storage: Box<dyn Storage>,
    pub bots: BotWorker,
    pub coach: CoachWorker,
    pub effects: Vec<Effect>,
    /// When the client next needs a tick.
    pub wakes_at: Option<Millis>,
    /// The open dialogs; the last is on top.
    pub dialogs: Vec<Dialog>,
    pub notices: Vec<Notice>,
    /// The kinds of notice that are given only once, and have been.
    notified: Vec<&'static str>,
    /// The latest lines for screen readers, each with its number.
    pub announcements: Vec<(u32, String)>,
}

#[derive(Default)]
pub struct Window {
    pub is_embedded: bool,
    pub can_fill_screen: bool,
    pub is_hidden: bool,
    pub is_out_of_view: bool,
    pub is_paused_by_host: bool,
}

/// Where a reload of this tab returns to.
pub enum TabState {
    Solo(String),
    Online(String),
}

impl Context {
    pub fn new(environment: Environment, messages: Messages, clock: Clock) -> Context {
        let Environment { address, is_embedded, can_fill_screen, storage, tab_storage, .. } = environment;
        let mut settings = Settings::new(environment.browser_language);
        let (address, warnings) = Address::parse(&address, &mut settings);
        Context {
            clock,
            messages,
            settings,
            address,
            window: Window { is_embedded, can_fill_screen, ..Window::default() },
            store: Store::new(storage),
            tab_storage,
            bots: BotWorker::default(),
            coach: CoachWorker::default(),
            effects: warnings.into_iter().map(Effect::Warn).collect(),
            wakes_at: None,
            dialogs: Vec::new(),
            notices: Vec::new(),
            notified: Vec::new(),
            announcements: Vec::new(),
        }
    }

    pub fn now(&self) -> Millis {
        self.clock.now
    }

    pub fn wake_at(&mut self, time: Option<Millis>) {
        self.wakes_at = self.wakes_at.into_iter().chain(time).min();
    }

    /// Changes a setting, and remembers it as the player's choice.
    pub fn choose(&mut self, setting: Setting) {
        self.store.update(|choices: &mut Choices| choices.remember(&setting, &self.address));
        self.settings.set(setting);
        self.load_language();
    }

    pub fn load_choices(&mut self) {
        for setting in self.store.load::<Choices>().in_force(&self.address) {
            self.settings.set(setting);
        }
        self.load_language();
    }

    fn load_language(&mut self) {
        match self.settings.language {
            language if language == self.messages.language() => {}
            language if language == Messages::default().language() => self.messages = Messages::default(),
            language => self.effects.push(Effect::LoadCatalogue(language)),
        }
    }

    fn tab_key(&self) -> String {
        format!("pinochle:tab:{}", self.address.id)
    }

    pub fn tab_state(&self) -> Option<TabState> {
        match self.tab_storage.get(&self.tab_key())?.split_once(' ')? {
            ("solo", id) => Some(TabState::Solo(id.into())),
            ("online", code) => Some(TabState::Online(code.into())),
            _ => None,
        }
    }

    pub fn set_tab_state(&mut self, state: Option<TabState>) {
        let key = self.tab_key();
        match state {
            Some(TabState::Solo(id)) => _ = self.tab_storage.set(&key, &format!("solo {id}")),
            Some(TabState::Online(code)) => _ = self.tab_storage.set(&key, &format!("online {code}")),
            None => self.tab_storage.remove(&key),
        }
    }

    pub fn notify(&mut self, notice: Notice) {
        self.dismiss(notice.kind());
        self.notices.push(notice);
    }

    pub fn notify_once(&mut self, notice: Notice) {
        if !self.notified.contains(&notice.kind()) {
            self.notified.push(notice.kind());
            self.notify(notice);
        }
    }

    pub fn dismiss(&mut self, kind: &str) {
        self.notices.retain(|notice| notice.kind() != kind);
    }

    pub fn report_store_errors(&mut self) {
        for error in std::mem::take(&mut self.store.errors) {
            match error {
                StoreError::Unwritable => self.notify_once(Notice::NoStorage),
                StoreError::Unreadable(DecodeError::Damaged(detail)) => self.notify(Notice::Damaged(detail)),
                StoreError::Unreadable(DecodeError::Newer(version)) => self.notify(Notice::Newer(version)),
            }
        }
    }

    /// Tells screen readers.
    pub fn announce(&mut self, line: String) {
        let number = self.announcements.last().map_or(0, |(number, _)| number.wrapping_add(1));
        if self.announcements.len() >= ANNOUNCEMENTS_KEPT {
            self.announcements.remove(0);
        }
        self.announcements.push((number, line));
    }

    pub fn sound(&mut self, cue: Cue) {
        if self.settings.sound && !self.effects.contains(&Effect::Sound(cue)) {
            self.effects.push(Effect::Sound(cue));
        }
    }

    pub fn ask_coach(&mut self, query: CoachQuery) {
        self.coach = CoachWorker { requests: self.coach.requests + 1, is_busy: true };
        let (id, language) = (self.coach.requests.into(), self.messages.language().to_string());
        self.effects.push(Effect::AskCoach(Box::new(CoachRequest {
            id,
            language,
            tens: self.settings.tens,
            query,
        })));
    }

    /// The answer to the request that is waiting, if this event brings it. A failed worker counts as an error.
    pub fn coach_answer(&mut self, event: WorkerEvent<CoachResponse>) -> Option<CoachAnswer> {
        let answer = match event {
            WorkerEvent::Response(CoachResponse { id, answer }) if id == self.coach.requests => answer,
            WorkerEvent::Response(_) | WorkerEvent::Ready => return None,
            WorkerEvent::Failed => {
                self.effects.push(Effect::StopCoach);
                CoachAnswer::Error { error: "the worker failed".into() }
            }
        };
        std::mem::take(&mut self.coach.is_busy).then_some(answer)
    }
}
