//! The Web Worker in which bots think, so that the page never waits for them.
//!
//! It reads a [`bots::Question`] and writes a [`bots::Answer`] with the browser's own JSON, because
//! serde_json would make the worker a third larger.

use std::{fmt::Display, str::FromStr};

use wasm_bindgen::prelude::*;

use crate::{
    bots::{self, Effort},
    rules::{ByTeam, Points, Position, Rules, Seat, View, options::OPTIONS},
};

/// On a slow device a bot stops thinking after this long, which keeps every decision under a second.
const LONGEST_THOUGHT_MS: f64 = 800.0;

#[wasm_bindgen]
extern "C" {
    type Object;

    #[wasm_bindgen(method, indexing_getter)]
    fn get(object: &Object, key: &str) -> Object;

    #[wasm_bindgen(js_name = String)]
    fn text_of(value: &Object) -> String;

    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(text: &Object) -> Object;

    #[wasm_bindgen(js_name = addEventListener)]
    fn listen(event: &str, listener: &JsValue);

    #[wasm_bindgen(js_name = postMessage)]
    fn post(text: &str);

    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

pub fn run() {
    // A question that cannot be read is thrown, so the page gets an `error` event in place of silence.
    let listener = Closure::<dyn Fn(Object) -> Result<(), JsError>>::new(|message: Object| {
        post(&answer(&parse(&message.get("data"))).map_err(|why| JsError::new(&why))?);
        Ok(())
    });
    listen("message", &listener.into_js_value());
    post("ready");
}

fn answer(question: &Object) -> Result<String, String> {
    let deadline = now() + LONGEST_THOUGHT_MS;
    let effort = Effort { out_of_time: &|| now() > deadline, ..Effort::FULL };
    let (id, level): (u32, _) = (question.read("id")?, question.read("level")?);
    // JavaScript rounds a seed above 2⁵³, but always in the same way.
    let seed = question.get("seed").as_f64().ok_or("seed: not a number")? as u64;
    Ok(match bots::decide_with(level, &read_view(&question.get("view"))?, seed, effort) {
        Some(action) => format!(r#"{{"id":{id},"action":"{action}"}}"#),
        None => format!(r#"{{"id":{id},"action":null}}"#),
    })
}

fn read_view(view: &Object) -> Result<View, String> {
    let mut rules = Rules::default();
    for (key, _) in OPTIONS {
        rules.set(key, &text_of(&view.get("rules").get(key))).map_err(|why| why.to_string())?;
    }
    let seat = |key| Seat::try_from(view.read::<u8>(key)?).map_err(String::from);
    let totals: ByTeam<Points> = ByTeam([view.get("totals").read("0")?, view.get("totals").read("1")?]);
    let position =
        Position::after(rules, seat("dealer")?, totals, view.list("actions")?, view.list("shown")?)?;
    View::new(&position, seat("seat")?, view.read("hand")?)
}

impl Object {
    fn read<T: FromStr<Err: Display>>(&self, key: &str) -> Result<T, String> {
        text_of(&self.get(key)).parse().map_err(|why| format!("{key}: {why}"))
    }

    fn list<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Vec<T>, String> {
        let list = self.get(key);
        (0..list.read::<u32>("length")?).map(|index| list.read(&index.to_string())).collect()
    }
}
