//! The browser's global objects, and listeners on them.

use std::cell::Cell;

use wasm_bindgen::prelude::*;
use web_sys::{Document, Event, EventTarget, Window};

#[wasm_bindgen]
extern "C" {
    /// What `boot.js` hands over.
    pub type Boot;
    /// The address of the folder that holds the wasm.
    #[wasm_bindgen(method, getter)]
    pub fn assets(this: &Boot) -> String;
    /// The tag of the language that the loader guessed, and its catalogue.
    #[wasm_bindgen(method, getter)]
    pub fn language(this: &Boot) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn catalogue(this: &Boot) -> String;
    /// The `data-ui` of the static menu's button that was pressed before the wasm arrived, if any.
    #[wasm_bindgen(method, getter)]
    pub fn pressed(this: &Boot) -> String;
    /// Whether the solo build has just handed over to this one.
    #[wasm_bindgen(method, getter, js_name = isHandover)]
    pub fn is_handover(this: &Boot) -> bool;
    #[wasm_bindgen(method, getter, js_name = mayAskToNotify)]
    pub fn may_ask_to_notify(this: &Boot) -> bool;
    /// Downloads the full build, and calls back with whether that worked.
    #[wasm_bindgen(method, js_name = loadFull)]
    pub fn load_full(this: &Boot, language: &str, then: &JsValue);
    #[wasm_bindgen(method, js_name = handOver)]
    pub fn hand_over(this: &Boot, pressed: &str);
    /// Calls back with whether the request succeeded, and the answer's text.
    #[wasm_bindgen(method)]
    pub fn request(
        this: &Boot,
        method: &str,
        address: &str,
        key: Option<String>,
        body: Option<String>,
        then: &JsValue,
    );
    /// Opens the share sheet. Where there is none, it does as `copy` does.
    #[wasm_bindgen(method)]
    pub fn share(this: &Boot, text: &str, link: &str, otherwise: &JsValue);
    #[wasm_bindgen(method, js_name = askToNotify)]
    pub fn ask_to_notify(this: &Boot);
    /// Shows a notification, if that is allowed.
    #[wasm_bindgen(method)]
    pub fn notify(this: &Boot, title: &str);
    /// Downloads a text, and calls back with it or with nothing.
    #[wasm_bindgen(method)]
    pub fn download(this: &Boot, address: &str, then: &JsValue);
    /// Calls back if the site is now of another release.
    #[wasm_bindgen(method, js_name = checkForUpdate)]
    pub fn check_for_update(this: &Boot, then: &JsValue);
    /// Asks the browser to keep the storage, and calls back if it agrees.
    #[wasm_bindgen(method)]
    pub fn persist(this: &Boot, then: &JsValue);
    /// Puts a text on the clipboard, and calls back with whether that worked.
    #[wasm_bindgen(method)]
    pub fn copy(this: &Boot, text: &str, then: &JsValue);
}

thread_local! {
    /// Set once another build has taken the page over. This one then ignores every event.
    pub static IS_RETIRED: Cell<bool> = Cell::default();
}

pub fn window() -> Window {
    web_sys::window().expect_throw("the page runs in a window")
}

pub fn document() -> Document {
    window().document().expect_throw("the window has a document")
}

/// A function that the browser may call for as long as it holds it, even from within a call of it.
pub fn callback(handler: impl Fn(JsValue) + 'static) -> js_sys::Function {
    fn keep(handler: Box<dyn Fn(JsValue)>) -> js_sys::Function {
        let handler: Box<dyn Fn(JsValue)> = Box::new(move |value| {
            if !IS_RETIRED.get() {
                handler(value)
            }
        });
        Closure::wrap_assert_unwind_safe(handler).into_js_value().unchecked_into()
    }
    keep(Box::new(handler))
}

pub fn listen(target: &EventTarget, name: &str, handler: impl Fn(Event) + 'static) {
    let _ = target
        .add_event_listener_with_callback(name, &callback(move |event| handler(event.unchecked_into())));
}
