//! Messages to and from the page that embeds this one.

use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, UrlSearchParams, Window};

use super::{
    globals::{listen, window},
    inbox,
};
use crate::{
    client::Input,
    protocol::embed::{HostCommand, HostEvent, Versioned},
};

#[derive(Clone)]
pub struct Host {
    window: Window,
    origin: String,
}

pub fn parent() -> Option<Window> {
    window().parent().ok().flatten().filter(|parent| *parent != window())
}

impl Host {
    /// Starts to take commands from the parent window, if the snippet has named its origin.
    pub fn connect() -> Option<Host> {
        let query = UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?;
        let host = Host { window: parent()?, origin: query.get("host")? };
        let sender = host.clone();
        listen(&window(), "message", move |event| _ = sender.receive(event.unchecked_ref()));
        Some(host)
    }

    fn receive(&self, event: &MessageEvent) -> Option<()> {
        event
            .source()
            .filter(|source| event.origin() == self.origin && js_sys::Object::is(source, &self.window))?;
        let text = js_sys::JSON::stringify(&event.data()).ok()?.as_string()?;
        inbox::send(Input::Host(HostCommand::read(&serde_json::from_str(&text).ok()?)?));
        Some(())
    }

    pub fn tell(&self, event: HostEvent) -> Result<(), JsValue> {
        let message =
            js_sys::JSON::parse(&serde_json::to_string(&Versioned::new(event)).map_err(JsError::from)?)?;
        // A page opened from a file has no origin to address.
        self.window.post_message(&message, if self.origin == "null" { "*" } else { &self.origin })
    }
}
