//! The line to the page that embeds this one.

use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Window};

use super::{callback, dispatch, window};
use crate::web::app::Input;

pub struct Host {
    window: Window,
    origin: String,
}

fn parent() -> Option<Window> {
    window().parent().ok().flatten().filter(|parent| *parent != window())
}

pub fn is_framed() -> bool {
    parent().is_some()
}

impl Host {
    /// Starts to take commands from the parent window, if the snippet has named its origin.
    pub fn find(origin: Option<String>) -> Option<Host> {
        let (parent, origin) = parent().zip(origin)?;
        let host = Host { window: parent.clone(), origin: origin.clone() };
        let listener = callback(move |event| {
            let event: MessageEvent = event.unchecked_into();
            let field = |name: &str| js_sys::Reflect::get(&event.data(), &name.into()).unwrap_or_default();
            let from_host = event.origin() == origin
                && event.source().is_some_and(|source| JsValue::from(source) == ***parent);
            if let Some(command) =
                field("command").as_string().filter(|_| from_host && field("pinochle") == 1)
            {
                dispatch(Input::Host(command));
            }
        });
        window().add_event_listener_with_callback("message", listener.unchecked_ref()).ok()?;
        Some(host)
    }

    pub fn tell(&self, event: &str, detail: &str) -> Result<(), JsValue> {
        let message =
            js_sys::JSON::parse(&format!(r#"{{"pinochle":1,"event":"{event}","detail":{detail}}}"#))?;
        // A page opened from a file has no origin to address.
        self.window.post_message(&message, if self.origin == "null" { "*" } else { &self.origin })
    }
}
