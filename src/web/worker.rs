//! The Web Worker in which bots think, so that the page never waits for them.

use wasm_bindgen::prelude::*;

use crate::bots::{self, Answer, Effort, Question};

/// On a slow device a bot stops thinking after this long, which keeps every decision under a second.
const LONGEST_THOUGHT_MS: f64 = 800.0;

#[wasm_bindgen]
extern "C" {
    type Message;

    #[wasm_bindgen(method, getter)]
    fn data(message: &Message) -> JsValue;

    #[wasm_bindgen(js_name = addEventListener)]
    fn listen(event: &str, listener: &JsValue);

    #[wasm_bindgen(js_name = postMessage)]
    fn post(text: &str);

    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

pub fn run() {
    // A question that cannot be read is thrown, so the page gets an `error` event in place of silence.
    let listener = Closure::<dyn Fn(Message) -> Result<(), JsError>>::new(|message: Message| {
        let text = message.data().as_string().ok_or_else(|| JsError::new("a question must be JSON text"))?;
        post(&answer(&text)?);
        Ok(())
    });
    listen("message", &listener.into_js_value());
    post("ready");
}

fn answer(text: &str) -> serde_json::Result<String> {
    let Question { id, level, seed, view } = serde_json::from_str(text)?;
    let deadline = now() + LONGEST_THOUGHT_MS;
    let effort = Effort { out_of_time: &|| now() > deadline, ..Effort::FULL };
    serde_json::to_string(&Answer { id, action: bots::decide_with(level, &view, seed, effort) })
}
