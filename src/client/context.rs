//! What every screen shares.

use super::{
    address::Address,
    announcer::Announcer,
    clubs::Clubs,
    discovery::Discovery,
    io::{Clock, Cue, Effect, Environment, LocalTime, WorkerEvent},
    learning::Collection,
    online::{Account, Community, Requests},
    store::{Choices, DecodeError, RuleSets, Storage, Store, StoreError},
    workers::{BotWorker, CoachWorker},
};
use crate::{
    i18n::{Language, Messages, Scale},
    protocol::coach_worker::{CoachAnswer, CoachQuery, CoachRequest, CoachResponse},
    rules::Seed,
    settings::{Setting, Settings},
    table::Millis,
    ui::{
        command::Dialog,
        notice::{BadOption, Notice},
    },
};

/// The tab has this value while the host page has been told of the game that is under way.
pub const STARTED: &str = "started";

pub struct Context {
    pub clock: Clock,
    pub messages: Messages,
    pub settings: Settings,
    pub address: Address,
    pub window: Window,
    pub store: Store,
    tab_storage: Box<dyn Storage>,
    pub server: Discovery,
    pub requests: Requests,
    pub account: Account,
    pub community: Community,
    pub clubs: Clubs,
    pub puzzles: Collection,
    /// The name of the control that waits for the full build.
    pub awaits_full_build: Option<String>,
    pub bots: BotWorker,
    pub coach: CoachWorker,
    pub effects: Vec<Effect>,
    /// When the client next needs a tick.
    pub wakes_at: Option<Millis>,
    /// The open dialogs; the last is on top.
    pub dialogs: Vec<Dialog>,
    /// Whether the player is reading the meld again, or a lesson. That stops a solo game as a dialog does.
    pub is_reading: bool,
    /// The table code that was last typed, until it has led to a table.
    pub typed_code: String,
    pub notices: Vec<Notice>,
    /// The kinds of notice that are given only once, and have been.
    notified: Vec<&'static str>,
    pub announcer: Announcer,
}

pub struct Window {
    pub format_date: fn(Millis, Language) -> String,
    pub local_time: LocalTime,
    pub random_seed: fn() -> Option<Seed>,
    pub is_safari: bool,
    /// None until the browser is asked to keep the storage; then whether it has agreed.
    pub is_storage_kept: Option<bool>,
    pub is_embedded: bool,
    pub can_fill_screen: bool,
    pub is_hidden: bool,
    pub is_out_of_view: bool,
    pub is_paused_by_host: bool,
    pub may_ask_to_notify: bool,
    /// Why the player is needed, which the title says until they look.
    pub call: Option<String>,
}

/// Where a reload of this tab returns to.
pub enum TabState {
    Solo(String),
    Online(String),
}

impl Context {
    pub fn new(environment: Environment, mut messages: Messages, clock: Clock) -> Context {
        let Environment {
            address,
            is_embedded,
            can_fill_screen,
            is_safari,
            format_date,
            storage,
            tab_storage,
            ..
        } = environment;
        let mut settings = Settings::new(environment.browser_language);
        let (address, warnings) = Address::parse(&address, &mut settings);
        messages.site_names = settings.branding.names.clone();
        Context {
            clock,
            messages,
            settings,
            address,
            window: Window {
                format_date,
                local_time: environment.local_time,
                random_seed: environment.random_seed,
                is_safari,
                is_storage_kept: None,
                is_embedded,
                can_fill_screen,
                is_hidden: false,
                is_out_of_view: false,
                is_paused_by_host: false,
                may_ask_to_notify: environment.may_ask_to_notify,
                call: None,
            },
            server: Discovery::default(),
            requests: Requests::default(),
            account: Account::default(),
            community: Community::default(),
            clubs: Clubs::default(),
            puzzles: Collection::default(),
            awaits_full_build: None,
            store: Store::new(storage),
            tab_storage,
            bots: BotWorker::default(),
            coach: CoachWorker::default(),
            effects: warnings.into_iter().map(Effect::Warn).collect(),
            wakes_at: None,
            dialogs: Vec::new(),
            is_reading: false,
            typed_code: String::new(),
            notices: Vec::new(),
            notified: Vec::new(),
            announcer: Announcer::default(),
        }
    }

    pub fn now(&self) -> Millis {
        self.clock.now
    }

    /// None where the browser gives no random numbers.
    pub fn random_seed(&self) -> Option<Seed> {
        (self.window.random_seed)()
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
        self.load_rule_sets();
        self.load_language();
    }

    pub fn load_rule_sets(&mut self) {
        self.settings.rule_sets = self.store.load::<RuleSets>().0;
    }

    fn load_language(&mut self) {
        self.dismiss(Notice::NoLanguage.kind());
        if self.settings.language != self.messages.language() {
            self.effects.push(Effect::LoadCatalogue(self.settings.language));
        }
    }

    /// A value that this tab keeps for this table, and that outlasts a reload.
    pub fn tab_value(&self, kind: &str) -> Option<String> {
        self.tab_storage.get(&format!("pinochle:{kind}:{}", self.address.id))
    }

    pub fn set_tab_value(&mut self, kind: &str, value: Option<String>) {
        let key = format!("pinochle:{kind}:{}", self.address.id);
        match value {
            Some(value) => _ = self.tab_storage.set(&key, &value),
            None => self.tab_storage.remove(&key),
        }
    }

    pub fn tab_state(&self) -> Option<TabState> {
        match self.tab_value("tab")?.split_once(' ')? {
            ("solo", id) => Some(TabState::Solo(id.into())),
            ("online", code) => Some(TabState::Online(code.into())),
            _ => None,
        }
    }

    pub fn set_tab_state(&mut self, state: Option<TabState>) {
        let text = state.map(|state| match state {
            TabState::Solo(id) => format!("solo {id}"),
            TabState::Online(code) => format!("online {code}"),
        });
        self.set_tab_value("tab", text);
    }

    /// Asks the browser, once, not to erase the storage by itself.
    pub fn keep_storage(&mut self) {
        if self.window.is_storage_kept.is_none() {
            self.window.is_storage_kept = Some(false);
            self.effects.push(Effect::PersistStorage);
        }
    }

    pub fn bots_failed(&mut self) {
        self.bots.failed(self.clock.now, &mut self.effects);
        if self.bots.is_down {
            self.notify(Notice::NoWorker);
        }
    }

    pub fn open_dialog(&mut self, dialog: Dialog) {
        self.dialogs.retain(|&open| open != dialog);
        self.dialogs.push(dialog);
    }

    /// `pressed` names the control that needs it, if one does.
    pub fn load_full_build(&mut self, pressed: String) {
        if self.awaits_full_build.replace(pressed).is_none() {
            self.effects.push(Effect::LoadFullBuild(self.settings.language));
        }
        self.notify(Notice::Loading);
    }

    /// Calls a player who is in another tab.
    pub fn call(&mut self, reason: String) {
        if self.window.is_hidden {
            self.sound(Cue::YourTurn);
            self.effects.push(Effect::Notify(reason.clone()));
            self.window.call = Some(reason);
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

    /// A typed value that was refused, and is still in its field.
    pub fn bad_option(&self) -> Option<&BadOption> {
        self.notices
            .iter()
            .find_map(|notice| if let Notice::BadOption(bad) = notice { Some(bad) } else { None })
            .filter(|bad| bad.key.is_typed())
    }

    pub fn report_store_errors(&mut self) {
        for error in std::mem::take(&mut self.store.errors) {
            match error {
                StoreError::Unwritable => self.notify_once(Notice::NoStorage),
                StoreError::Unreadable(DecodeError::Damaged(detail)) => {
                    self.effects.push(Effect::Warn(format!("pinochle: a stored value is damaged: {detail}")));
                    self.notify(Notice::Damaged);
                }
                StoreError::Unreadable(DecodeError::Newer(version)) => self.notify(Notice::Newer(version)),
            }
        }
    }

    /// Tells screen readers.
    pub fn announce(&mut self, line: String) {
        self.announcer.push(line);
    }

    pub fn sound(&mut self, cue: Cue) {
        if self.settings.sound && !self.effects.contains(&Effect::Sound(cue)) {
            self.effects.push(Effect::Sound(cue));
        }
    }

    pub fn ask_coach(&mut self, query: CoachQuery) {
        self.dismiss(Notice::NoCoach.kind());
        self.coach = CoachWorker { requests: self.coach.requests + 1, is_busy: true };
        let (id, language) = (self.coach.requests.into(), self.messages.language().to_string());
        let tens = match &query {
            CoachQuery::Hint(view) | CoachQuery::Odds(view) | CoachQuery::Judge { view, .. } => {
                Scale::new(self.settings.tens, view.rules()).in_tens
            }
            CoachQuery::ExpertResult { .. } | CoachQuery::OpenCards { .. } => false,
        };
        self.effects.push(Effect::AskCoach(Box::new(CoachRequest { id, language, tens, query })));
    }

    /// The answer to the request that is waiting, if this event brings it. A failed worker counts as an error.
    pub fn coach_answer(&mut self, event: WorkerEvent<CoachResponse>) -> Option<CoachAnswer> {
        let answer = match event {
            WorkerEvent::Response(CoachResponse { id, answer }) if id == self.coach.requests => answer,
            WorkerEvent::Response(_) | WorkerEvent::Ready => return None,
            WorkerEvent::Failed => {
                self.effects.extend([Effect::StopCoach, Effect::CheckForUpdate]);
                CoachAnswer::Error { error: "the worker failed".into() }
            }
        };
        std::mem::take(&mut self.coach.is_busy).then_some(answer)
    }
}
