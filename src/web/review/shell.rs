//! What the coach's loaders call.

use wasm_bindgen::prelude::*;

use super::desk::Desk;
use crate::{bots::Effort, web::messages::Messages};

/// The worker's side.
#[wasm_bindgen]
pub struct Coach(Desk);

#[wasm_bindgen]
impl Coach {
    /// Takes the coach's message file of each language.
    #[wasm_bindgen(constructor)]
    pub fn new(files: Vec<String>) -> Result<Coach, JsError> {
        let languages: Option<Vec<_>> = files.iter().map(|file| Messages::parse(file)).collect();
        let languages = languages.ok_or_else(|| JsError::new("a message file is damaged"))?;
        Ok(Coach(Desk { languages, effort: Effort::FULL }))
    }

    pub fn answer(&self, request: &str) -> String {
        self.0.answer(request)
    }
}
