//! The shell of both pages: feeds the browser's events to the client, draws its nodes and carries out its effects.

mod dates;
mod dom;
mod effects;
mod events;
mod files;
mod globals;
mod host;
mod inbox;
mod pointer;
mod sound;
mod storage;

use std::cell::RefCell;

use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::Url;

use self::{
    effects::Services,
    globals::{Boot, document, window},
    inbox::{Gesture, Item},
    storage::WebStorage,
};
use crate::{
    client::{App, Clock, Environment, Input, Storage},
    i18n::{Language, Messages},
    rules::Seed,
    table::Millis,
    ui::{menu::pressed_command, node::Handler},
};

/// The time between the steps in which a deal is drawn.
const DRAWING_STEP: Millis = 30;

struct Shell {
    app: App,
    tree: dom::Tree,
    services: Services,
    timer: Option<Timeout>,
}

thread_local! {
    static SHELL: RefCell<Option<Shell>> = RefCell::default();
}

/// Runs when the wasm is instantiated, before [`start`].
pub fn run() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&format!("pinochle: {panic}").into())));
}

/// `boot.js` calls this once the wasm is loaded.
#[wasm_bindgen]
pub fn start(boot: Boot) -> Result<(), JsValue> {
    let language = Language::from_tag(&boot.language()).unwrap_or_default();
    let messages = Messages::parse(language, &boot.catalogue()).map_err(JsError::from)?;
    let pressed = pressed_command(&boot.pressed());
    let address = window().location().href()?;
    // The embed page's preview shows its form's choices alone, and keeps nothing.
    let is_preview =
        Url::new(&address)?.search_params().get("id").is_some_and(|id| id.starts_with("pinochle-preview"));
    let storage = |found: Result<Option<web_sys::Storage>, JsValue>| -> Box<dyn Storage> {
        if is_preview { Box::new(serde_json::Map::new()) } else { Box::new(WebStorage(found.ok().flatten())) }
    };
    let vendor = js_sys::Reflect::get(&window().navigator(), &"vendor".into())?.as_string();
    let environment = Environment {
        address,
        format_date: dates::format_date,
        local_time: dates::LOCAL_TIME,
        random_seed: || Seed::random().ok(),
        is_handover: boot.is_handover(),
        may_ask_to_notify: boot.may_ask_to_notify(),
        is_safari: vendor.is_some_and(|vendor| vendor.starts_with("Apple")),
        is_review_page: document().query_selector("[data-review]")?.is_some(),
        is_embedded: host::parent().is_some(),
        can_fill_screen: document().fullscreen_enabled(),
        browser_language: window()
            .navigator()
            .language()
            .and_then(|tag| Language::from_tag(&tag))
            .unwrap_or_default(),
        storage: storage(window().local_storage()),
        tab_storage: storage(window().session_storage()),
    };
    let app = App::new(environment, messages, clock());
    SHELL.set(Some(Shell { app, tree: dom::Tree::take_over()?, services: Services::new(boot), timer: None }));
    inbox::set_reader(|| with_shell(Shell::update));
    events::listen_to_all()?;
    inbox::send(Input::Hidden(document().hidden()));
    pressed.into_iter().for_each(|command| inbox::send(command.into()));
    Timeout::new(0, || with_shell(Shell::prewarm)).forget();
    Ok(())
}

fn with_shell(work: fn(&mut Shell)) {
    SHELL.with_borrow_mut(|shell| work(shell.as_mut().expect_throw("the page has started")));
}

fn clock() -> Clock {
    let date = js_sys::Date::new_0();
    Clock {
        now: window().performance().map_or(0, |performance| performance.now() as Millis),
        date: date.get_time() as Millis,
        minutes_ahead_of_utc: -date.get_timezone_offset() as i64,
    }
}

impl Shell {
    fn update(&mut self) {
        while let Some(item) = inbox::pop() {
            let is_gesture = matches!(item, Item::Used(..));
            self.app.update(self.input_of(item).unwrap_or(Input::Tick), clock());
            if is_gesture && self.app.settings().sound {
                self.services.speaker.unlock();
            }
        }
        dom::set_language_and_title(self.app.messages().language(), &self.app.title());
        // A deal is drawn in steps, which its motion hides, so that no one step holds the page up.
        let by_steps = self.app.settings().pace(DRAWING_STEP) > 0 && !document().hidden();
        let is_whole = self.tree.show(self.app.draw(), by_steps);
        if by_steps {
            self.tree.measure();
        }
        if is_whole {
            self.app.take_effects().into_iter().for_each(|effect| self.services.carry_out(effect));
        }
        let until_wake = self.app.wakes_at().map(|time| time.saturating_sub(clock().now));
        let wait = until_wake.into_iter().chain((!is_whole).then_some(DRAWING_STEP)).min();
        self.timer = wait.map(|wait| Timeout::new(wait.clamp(1, 60_000) as u32, || inbox::send(Input::Tick)));
    }

    fn input_of(&self, item: Item) -> Option<Input> {
        let (element, gesture) = match item {
            Item::Input(input) => return Some(input),
            Item::Used(element, gesture) => (element, gesture),
        };
        match (self.tree.handler_of(&element)?, gesture) {
            (Handler::Click(command), Gesture::Click { by_touch, is_repeat }) => {
                Some(Input::Command { command: command.clone(), by_touch, is_repeat })
            }
            (Handler::Change(field), Gesture::Change(value))
            | (Handler::Input(field), Gesture::Input(value))
            | (Handler::Submit(field), Gesture::Submit(value)) => field.command(&value).map(Input::from),
            _ => None,
        }
    }

    /// Does the slow first-time work of a deal while the player reads the menu.
    fn prewarm(&mut self) {
        let Some(table) = self.app.draw_sample_table() else { return };
        let _ = dom::lay_out_unseen(table);
        if self.app.settings().sound {
            self.services.speaker.prepare();
        }
    }
}
