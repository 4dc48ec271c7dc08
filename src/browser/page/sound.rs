//! Quiet sounds, made on the spot so that there is nothing to download.

use wasm_bindgen::prelude::*;
use web_sys::{AudioContext, OscillatorType};

use super::globals::window;
use crate::client::Cue;

/// Start in milliseconds, pitch in hertz, length in milliseconds, loudness in hundredths.
type Note = (u16, u16, u16, u8);

fn notes(cue: Cue) -> &'static [Note] {
    match cue {
        Cue::Deal => &[
            (0, 210, 40, 8),
            (70, 230, 40, 8),
            (140, 200, 40, 8),
            (210, 240, 40, 8),
            (280, 220, 40, 8),
            (350, 200, 40, 8),
        ],
        Cue::Card => &[(0, 170, 60, 16), (0, 1400, 15, 3)],
        Cue::Call => &[(0, 440, 110, 6)],
        Cue::YourTurn => &[(120, 659, 160, 5), (220, 880, 260, 5)],
        Cue::Hurry => &[(0, 988, 110, 9), (180, 988, 110, 9), (360, 988, 110, 9)],
        Cue::Win => &[(0, 523, 250, 9), (140, 659, 250, 9), (280, 784, 250, 9), (420, 1047, 700, 9)],
        Cue::Loss => &[(0, 392, 300, 8), (220, 330, 300, 8), (440, 262, 600, 8)],
    }
}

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
        for &(start, pitch, length, loudness) in notes(cue) {
            let start = context.current_time() + f64::from(start) / 1000.0;
            let end = start + f64::from(length) / 1000.0;
            let (tone, volume) = (context.create_oscillator()?, context.create_gain()?);
            tone.set_type(OscillatorType::Triangle);
            tone.frequency().set_value(pitch.into());
            volume
                .gain()
                .set_value_at_time(f32::from(loudness) / 100.0, start)?
                .exponential_ramp_to_value_at_time(0.001, end)?;
            tone.connect_with_audio_node(&volume)?.connect_with_audio_node(&context.destination())?;
            tone.start_with_when(start)?;
            tone.stop_with_when(end)?;
        }
        Ok(())
    }
}
