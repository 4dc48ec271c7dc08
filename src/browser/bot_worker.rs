//! The Web Worker in which bots think, so that the page never waits for them.

use wasm_bindgen::prelude::*;

use crate::{
    bots::{self, Effort, Level, WeightSet},
    protocol::bot_worker::{BotRequest, BotResponse},
    rules::{Action, View},
};

/// On a slow device a bot stops thinking after this long, which keeps every decision under a second.
const TIME_LIMIT_MS: f64 = 800.0;

#[wasm_bindgen]
extern "C" {
    type MessageEvent;

    #[wasm_bindgen(method, getter)]
    fn data(event: &MessageEvent) -> String;

    #[wasm_bindgen(js_name = addEventListener)]
    fn listen(event: &str, listener: &JsValue);

    #[wasm_bindgen(js_name = postMessage)]
    fn post(text: &str);

    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// From worker_loader.js.
    #[wasm_bindgen(js_name = withWeights)]
    fn with_weights(set: &str, then: &JsValue);
}

/// Starts to answer requests about the games with an auction.
pub fn run() {
    serve(false, |request| {
        let set = WeightSet::of(request.view.rules());
        let answer = Closure::once_into_js(move |file: Vec<u8>| -> Result<(), JsError> {
            set.install(&file).then_some(()).ok_or_else(|| JsError::new("the bots' weights are damaged"))?;
            respond(&request, bots::decide_with_auction);
            Ok(())
        });
        with_weights(set.name(), &answer);
    });
}

/// The two-handed bots have a wasm of their own, so that no game downloads the bots of another.
pub fn run_two_handed() {
    serve(true, |request| respond(&request, bots::decide_two_handed));
}

fn serve(is_two_handed: bool, answer: fn(BotRequest)) {
    // A request that cannot be read is thrown, so the page gets an `error` event in place of silence.
    let listener = Closure::<dyn Fn(MessageEvent) -> Result<(), JsError>>::new(move |event: MessageEvent| {
        let request = BotRequest::read(&event.data());
        let request = request.filter(|request| request.view.rules().is_two_handed() == is_two_handed);
        request.map(answer).ok_or_else(|| JsError::new("the request cannot be read"))
    });
    listen("message", &listener.into_js_value());
    post("ready");
}

fn respond(request: &BotRequest, decide: impl Fn(Level, &View, u64, Effort) -> Option<Action>) {
    let deadline = now() + TIME_LIMIT_MS;
    let effort = Effort { out_of_time: &|| now() > deadline, ..Effort::FULL };
    // The page's seeded games are defined with the seed rounded to a JavaScript number.
    let seed = request.seed as f64 as u64;
    // The page does not offer this baseline, and leaving it out keeps the download smaller.
    let level = Some(request.level).filter(|&level| level != Level::Flat);
    let action = level.and_then(|level| decide(level, &request.view, seed, effort));
    post(&serde_json::to_string(&BotResponse { id: request.id, action }).unwrap_or_default());
}
