//! The sounds of cards, knuckles and wood, made of filtered noise so that there is nothing to download.

use std::f32::consts::TAU;

use crate::client::Cue;

pub const SAMPLE_RATE: f32 = 32_000.0;

/// One touch of something on the table. Times are in milliseconds.
#[derive(Clone, Copy)]
struct Stroke {
    /// How long the noise swells, and how long it takes to die.
    rise: f32,
    fall: f32,
    /// The filter's centre, in hertz.
    pitch: f32,
    /// About 1 for the hiss of paper, 10 for a knock, and hundreds for a wooden bar that rings.
    resonance: f32,
    /// The peak, of 1.
    loudness: f32,
}

const SNAP: Stroke = Stroke { rise: 2.0, fall: 45.0, pitch: 2600.0, resonance: 1.0, loudness: 0.2 };
const FLICK: Stroke = Stroke { rise: 14.0, fall: 50.0, pitch: 3200.0, loudness: 0.1, ..SNAP };
const SLIDE: Stroke = Stroke { rise: 130.0, fall: 220.0, pitch: 1700.0, loudness: 0.07, ..SNAP };
const THUD: Stroke = Stroke { rise: 1.0, fall: 40.0, pitch: 170.0, resonance: 3.0, loudness: 0.25 };
const KNOCK: Stroke = Stroke { rise: 0.5, fall: 8.0, pitch: 420.0, resonance: 9.0, loudness: 0.22 };
const TICK: Stroke = Stroke { pitch: 1500.0, resonance: 25.0, ..KNOCK };

const fn bar(pitch: f32) -> Stroke {
    Stroke { pitch, resonance: pitch / 3.0, loudness: 0.1, ..KNOCK }
}

/// Each stroke with its start.
fn strokes(cue: Cue) -> Vec<(u16, Stroke)> {
    let row = |strokes: &[Stroke], gap| (0..).step_by(gap).zip(strokes.iter().copied()).collect::<Vec<_>>();
    match cue {
        Cue::Deal => row(&[FLICK; 16], 62),
        Cue::Card => row(&[FLICK, THUD, SNAP], 12),
        Cue::Gather => row(&[SLIDE, Stroke { loudness: 0.12, ..THUD }], 260),
        Cue::Meld => row(&[FLICK, FLICK, FLICK, SNAP], 40),
        Cue::Call => row(&[KNOCK], 1),
        Cue::YourTurn => vec![(180, Stroke { loudness: 0.06, ..bar(784.0) })],
        Cue::Hurry => row(&[TICK; 4], 170),
        Cue::Flourish => row(&[SNAP, bar(659.0), bar(784.0), bar(1047.0), bar(1319.0)], 70),
        Cue::Set => row(&[THUD, THUD, bar(196.0)], 90),
        Cue::Win => row(&[523.0, 659.0, 784.0, 1047.0, 784.0, 1047.0, 1319.0].map(bar), 120),
        Cue::Loss => row(&[392.0, 330.0, 262.0].map(bar), 230),
    }
}

impl Stroke {
    /// Noise through a state-variable band-pass filter.
    fn samples(self, noise: &mut u32) -> Vec<f32> {
        let per_millisecond = SAMPLE_RATE / 1000.0;
        let (rise, fall) = (self.rise * per_millisecond, self.fall * per_millisecond);
        let step = TAU * self.pitch / SAMPLE_RATE;
        // By then the filter's ringing is under a hundredth of its peak.
        let ringing = 10.0 * self.resonance / step;
        let (mut low, mut band, mut peak) = (0.0, 0.0, f32::MIN_POSITIVE);
        let mut samples = vec![0.0; (rise + fall + ringing) as usize];
        for (time, sample) in samples.iter_mut().enumerate() {
            *noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let level = (time as f32 / rise).min(1.0 - (time as f32 - rise) / fall).max(0.0);
            low += step * band;
            band += step * (noise.cast_signed() as f32 * level * level - low - band / self.resonance);
            (*sample, peak) = (band, peak.max(band.abs()));
        }
        samples.iter_mut().for_each(|sample| *sample *= self.loudness / peak);
        samples
    }
}

pub fn samples(cue: Cue, mut noise: u32) -> Vec<f32> {
    let mut mix = Vec::new();
    for (start, stroke) in strokes(cue) {
        let (start, samples) = (usize::from(start) * SAMPLE_RATE as usize / 1000, stroke.samples(&mut noise));
        mix.resize(mix.len().max(start + samples.len()), 0.0);
        mix[start..].iter_mut().zip(samples).for_each(|(sum, sample)| *sum += sample);
    }
    mix
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_short_audible_and_unclipped_and_ends_in_silence() {
        use Cue::*;
        for cue in [Deal, Card, Gather, Meld, Call, YourTurn, Hurry, Flourish, Set, Win, Loss] {
            for noise in 0..20 {
                let samples = samples(cue, noise);
                let peak = |samples: &[f32]| samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
                assert!((0.05..0.6).contains(&peak(&samples)), "{cue:?}");
                assert!(peak(&samples[samples.len() - 8..]) < 0.005, "{cue:?}");
                assert!(samples.len() < 3 * SAMPLE_RATE as usize / 2, "{cue:?}");
            }
        }
    }
}
