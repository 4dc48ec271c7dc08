/// Quick, repeatable randomness for imagined cards. Real deals never use it.
#[derive(Debug, Clone)]
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        // SplitMix64's mixer, so that neighbouring seeds have nothing in common.
        let mixed = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        Dice(mixed ^ mixed >> 31)
    }

    /// The high half of Knuth's 64-bit linear congruential generator.
    #[inline]
    pub(super) fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        self.0 >> 32
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((self.roll() * bound as u64) >> 32) as usize
    }

    /// A number from 0 up to 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.roll() >> 8) as i32 as f32 / (1 << 24) as f32
    }

    /// Bell-shaped around 0, with a standard deviation of 1.
    pub fn bell(&mut self) -> f32 {
        2.0 * (self.unit() + self.unit() + self.unit()) - 3.0
    }
}
