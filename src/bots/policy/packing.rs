//! How the weights for card play are stored, so that they compress well.
//!
//! Each is halved, which costs no strength, and raised by 8. The low four bits of all come first, two to a byte,
//! and then the high four, which are nearly always 0.

#[cfg(any(test, feature = "program"))]
pub fn pack(weights: &[u8]) -> Vec<u8> {
    let bits = |weight: u8, shift: u8| (weight as i8 / 2 + 8) as u8 >> shift & 15;
    let half = |shift| weights.chunks(2).map(move |pair| bits(pair[0], shift) | bits(pair[1], shift) << 4);
    half(0).chain(half(4)).collect()
}

pub fn unpack(stored: &[u8]) -> Vec<u8> {
    let weight = |i: usize| {
        let bits = |half: usize| stored[half + i / 2] >> (i % 2 * 4) & 15;
        (bits(0) | bits(stored.len() / 2) << 4).wrapping_sub(8) << 1
    };
    (0..stored.len()).map(weight).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_come_back_even_and_no_further_from_0() {
        let weights = [-31, -18, -1, 0, 1, 2, 17, 31].map(i8::cast_unsigned);
        assert_eq!(unpack(&pack(&weights)), [-30, -18, 0, 0, 0, 2, 16, 30].map(i8::cast_unsigned));
    }
}
