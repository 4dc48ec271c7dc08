/// A fast generator for simulations; real deals never use it. Seeded games depend on its exact output.
#[derive(Debug, Clone)]
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Rng {
        // SplitMix64's mixer, so that neighbouring seeds have nothing in common.
        let mixed = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        Rng(mixed ^ mixed >> 31)
    }

    /// The high half of Knuth's 64-bit linear congruential generator.
    #[inline]
    pub fn next_word(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        self.0 >> 32
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((self.next_word() * bound as u64) >> 32) as usize
    }

    /// Uniform in `0.0..1.0`.
    #[inline]
    pub fn uniform(&mut self) -> f32 {
        (self.next_word() >> 8) as i32 as f32 / (1 << 24) as f32
    }

    /// Approximately normal, with mean 0 and standard deviation 1.
    pub fn normal(&mut self) -> f32 {
        2.0 * (self.uniform() + self.uniform() + self.uniform()) - 3.0
    }
}
