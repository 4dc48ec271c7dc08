//! Plays the table's sounds.

use wasm_bindgen::prelude::*;
use web_sys::AudioContext;

use super::globals::window;
use crate::{
    browser::sounds::{SAMPLE_RATE, samples},
    client::Cue,
};

#[derive(Default)]
pub struct Speaker(Option<AudioContext>);

/// Browsers refuse sound, with a warning, until the page has been touched.
fn has_been_touched() -> bool {
    let activation = js_sys::Reflect::get(&window().navigator(), &"userActivation".into());
    activation
        .and_then(|activation| js_sys::Reflect::get(&activation, &"hasBeenActive".into()))
        .map_or(true, |active| active.is_truthy())
}

impl Speaker {
    /// Opens the sound device, which can take a tenth of a second.
    pub fn prepare(&mut self) {
        if self.0.is_none() {
            self.0 = AudioContext::new().ok();
        }
    }

    /// WebKit starts the sound device only while the player's click or key is being handled.
    pub fn unlock(&mut self) {
        self.prepare();
        let _ = self.0.as_ref().filter(|_| has_been_touched()).map(AudioContext::resume);
    }

    pub fn play(&mut self, cue: Cue) -> Result<(), JsValue> {
        self.prepare();
        let Some(context) = self.0.as_ref().filter(|_| has_been_touched()) else { return Ok(()) };
        // Phones suspend sound when the tab is left.
        drop(context.resume()?);
        // The time varies the noise, so that no two cards sound quite alike.
        let samples = samples(cue, (context.current_time() * 1000.0) as u32);
        let buffer = context.create_buffer(1, samples.len() as u32, SAMPLE_RATE)?;
        buffer.copy_to_channel(&samples, 0)?;
        let source = context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&context.destination())?;
        source.start()
    }
}
