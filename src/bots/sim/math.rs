//! Functions that give the same bits on every machine, which the system's do not.

/// e to the power of `x`, within 2% from -3 to 3.
#[inline]
pub fn exp(x: f32) -> f32 {
    (0..8).fold(1.0 + x.clamp(-40.0, 40.0) / 256.0, |power, _| power * power)
}

pub fn logistic(x: f32) -> f32 {
    let fall = exp(-x.abs());
    (if x < 0.0 { fall } else { 1.0 }) / (1.0 + fall)
}
