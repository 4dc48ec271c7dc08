//! The browser's global objects, and listeners on them.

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

pub fn window() -> Window {
    web_sys::window().expect_throw("the page runs in a window")
}

pub fn document() -> Document {
    window().document().expect_throw("the window has a document")
}

/// A function that the browser may call for as long as it holds it, even from within a call of it.
pub fn callback(handler: impl Fn(JsValue) + 'static) -> js_sys::Function {
    fn keep(handler: Box<dyn Fn(JsValue)>) -> js_sys::Function {
        Closure::wrap_assert_unwind_safe(handler).into_js_value().unchecked_into()
    }
    keep(Box::new(handler))
}

pub fn listen(target: &EventTarget, name: &str, handler: impl Fn(Event) + 'static) {
    let _ = target
        .add_event_listener_with_callback(name, &callback(move |event| handler(event.unchecked_into())));
}
