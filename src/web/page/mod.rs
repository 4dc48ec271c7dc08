//! The page's shell: feeds the browser's events to the app, carries out its effects and draws its scene.

pub mod dom;
mod effects;
mod host;
mod input;
mod sound;
mod storage;

use std::{cell::RefCell, collections::VecDeque};

use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{Document, Event, EventTarget, Url, WebSocket, Window, Worker};

use super::{
    app::{App, Input, Surroundings},
    messages::{Language, Messages},
    node::Node,
    scene,
};
use crate::table::Millis;

#[wasm_bindgen]
extern "C" {
    /// What `boot.js` hands over.
    pub type Boot;
    /// The address of the folder that holds the wasm.
    #[wasm_bindgen(method, getter)]
    fn assets(this: &Boot) -> String;
    /// The message file of the language that the loader guessed.
    #[wasm_bindgen(method, getter)]
    fn messages(this: &Boot) -> String;
    /// The command of the button that was pressed before the wasm arrived, or nothing.
    #[wasm_bindgen(method, getter)]
    fn pressed(this: &Boot) -> String;
    /// Downloads a text, and calls back with it or with nothing.
    #[wasm_bindgen(method)]
    fn download(this: &Boot, address: &str, then: &JsValue);
    #[wasm_bindgen(method, catch, js_name = startCoach)]
    fn start_coach(this: &Boot) -> Result<Worker, JsValue>;
    /// Puts a text on the clipboard, and calls back with whether that worked.
    #[wasm_bindgen(method)]
    fn copy(this: &Boot, text: &str, then: &JsValue);

    #[derive(Clone)]
    pub type Game;
    /// Calls [`run_game`].
    #[wasm_bindgen(method, js_name = run_game)]
    fn run(this: &Game);
}

const DRAWING_STEP: Millis = 30;

struct Page {
    app: App,
    boot: Boot,
    tree: dom::Tree,
    host: Option<host::Host>,
    timer: Option<Timeout>,
    worker: Option<Worker>,
    coach: Option<Worker>,
    socket: Option<WebSocket>,
    speaker: sound::Speaker,
    is_warm: bool,
}

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
    static GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
    static INBOX: RefCell<VecDeque<Input>> = const { RefCell::new(VecDeque::new()) };
}

pub fn window() -> Window {
    web_sys::window().expect_throw("the page runs in a window")
}

pub fn document() -> Document {
    window().document().expect_throw("the window has a document")
}

/// Milliseconds since 1970, on a clock that never jumps.
fn now() -> Millis {
    window().performance().map_or(0, |clock| (clock.time_origin() + clock.now()) as Millis)
}

/// A function that the browser may call for as long as it holds it, even from within a call of it.
pub fn callback(handler: impl Fn(JsValue) + 'static) -> JsValue {
    fn keep(handler: Box<dyn Fn(JsValue)>) -> JsValue {
        Closure::wrap_assert_unwind_safe(handler).into_js_value()
    }
    keep(Box::new(handler))
}

pub fn listen(target: &EventTarget, name: &str, handler: fn(Event)) {
    let _ = target.add_event_listener_with_callback(
        name,
        callback(move |event| handler(event.unchecked_into())).unchecked_ref(),
    );
}

/// Hands an input to the app. It waits in the inbox while the page draws, which fires events of its own,
/// and while it needs the game and that has not arrived.
fn dispatch(input: Input) {
    INBOX.with_borrow_mut(|inbox| inbox.push_back(input));
    if let Some(game) = GAME.with_borrow(Option::clone) {
        // Through JavaScript, since a call from here would pull the game into the first download.
        return game.run();
    }
    empty_inbox(
        |app, input| if app.update_menu(&input, now()) { Ok(scene::draw_menu(app)) } else { Err(input) },
    );
    show_waiting(INBOX.with_borrow(|inbox| !inbox.is_empty()));
}

fn show_waiting(waiting: bool) {
    let _ = document().body().map(|body| body.toggle_attribute_with_force("data-waiting", waiting));
}

/// `boot.js` calls this when the second part of the wasm is ready.
#[cfg_attr(feature = "page", wasm_bindgen)]
pub fn add_game(game: Game) {
    show_waiting(false);
    GAME.set(Some(game));
    dispatch(Input::Tick);
}

/// The build moves this function, and all that only it leads to, into `game_bg.wasm`.
#[cfg_attr(feature = "page", wasm_bindgen)]
pub fn run_game() {
    empty_inbox(|app, input| {
        app.update(input, now());
        Ok(scene::draw(app))
    });
    PAGE.with(|page| {
        if let Ok(Some(page)) = page.try_borrow_mut().as_deref_mut() {
            page.warm_up();
        }
    });
}

/// Stops at an input that `step` gives back.
fn empty_inbox(mut step: impl FnMut(&mut App, Input) -> Result<Node, Input>) {
    PAGE.with(|page| {
        let Ok(mut page) = page.try_borrow_mut() else { return };
        while let Some((page, input)) = page.as_mut().zip(INBOX.with_borrow_mut(VecDeque::pop_front)) {
            page.app.slept = js_sys::Date::now() as i64 - now().cast_signed();
            match step(&mut page.app, input) {
                Ok(scene) => page.refresh(scene),
                Err(input) => return INBOX.with_borrow_mut(|inbox| inbox.push_front(input)),
            }
        }
    });
}

impl Page {
    /// Does the slow first-time work of a deal while the player reads the menu.
    fn warm_up(&mut self) {
        if std::mem::replace(&mut self.is_warm, true) {
            return;
        }
        let Some(scene) = self.app.rehearse(scene::draw) else { return };
        let _ = dom::rehearse(scene);
        if self.app.settings.sound {
            self.speaker.prepare();
        }
    }

    fn refresh(&mut self, scene: Node) {
        // A deal is drawn in steps, which its motion hides, so that no one step holds the page up.
        let by_steps = self.app.settings.pace(DRAWING_STEP) > 0 && !document().hidden();
        let is_whole = self.tree.show(scene, &self.app.words, by_steps);
        if is_whole {
            std::mem::take(&mut self.app.effects).into_iter().for_each(|effect| self.carry_out(effect));
        }
        let next_step = (!is_whole).then(|| now() + DRAWING_STEP);
        let wait = self
            .app
            .wakes_at
            .into_iter()
            .chain(next_step)
            .min()
            .map(|time| time.saturating_sub(now()).clamp(1, 60_000) as u32);
        self.timer = wait.map(|wait| Timeout::new(wait, || dispatch(Input::Tick)));
    }
}

pub fn run() {
    std::panic::set_hook(Box::new(|panic| {
        let place =
            panic.location().map_or(String::new(), |place| format!("{}:{}", place.file(), place.line()));
        web_sys::console::error_1(
            &format!("pinochle: {} at {place}", panic.payload_as_str().unwrap_or("a fault")).into(),
        );
    }));
}

// The coach borrows from this module, and an export would take the whole game along.
#[cfg_attr(feature = "page", wasm_bindgen)]
pub fn start(boot: Boot) -> Result<(), JsValue> {
    let words = Messages::parse(&boot.messages()).ok_or("the message file is damaged")?;
    let address = Url::new(&window().location().href()?)?;
    let mut query = Vec::new();
    for pair in js_sys::Array::from(&address.search_params()).iter() {
        let part = |index| pair.unchecked_ref::<js_sys::Array>().get(index).as_string().unwrap_or_default();
        query.push((part(0), part(1)));
    }
    let host = host::Host::find(address.search_params().get("host"));
    let page = format!("{}{}", address.origin(), address.pathname());
    let around = Surroundings {
        query,
        folder: Url::new_with_base(".", &page)?.href(),
        page,
        fragment: address.hash().trim_start_matches('#').into(),
        embedded: host::is_framed(),
        can_fill_screen: document().fullscreen_enabled(),
        browser_language: window()
            .navigator()
            .language()
            .and_then(|tag| Language::of_tag(&tag))
            .unwrap_or(Language::English),
        minutes_ahead_of_utc: -js_sys::Date::new_0().get_timezone_offset() as i64,
        storage: Box::new(storage::WebStorage(window().local_storage().ok().flatten())),
        tab: Box::new(storage::WebStorage(window().session_storage().ok().flatten())),
    };
    let (pressed, tree) = (boot.pressed(), dom::Tree::take_over()?);
    let mut app = App::new(around, words, now());
    app.update_menu(&Input::Hidden(document().hidden()), now());
    PAGE.set(Some(Page {
        app,
        boot,
        tree,
        host,
        timer: None,
        worker: None,
        coach: None,
        socket: None,
        speaker: sound::Speaker::default(),
        is_warm: false,
    }));
    input::listen_to_everything()?;
    dispatch(Input::Arrived);
    if !pressed.is_empty() {
        dispatch(Input::Click { command: pressed, card: None, by_touch: false, is_second: false });
    }
    Ok(())
}
