use crate::table::Millis;

/// A rate limit: a burst, and then one more every so often.
#[derive(Debug, Clone, Copy)]
pub struct Bucket {
    burst: u32,
    interval: Millis,
    /// When all that has been taken will have come back.
    full_at: Millis,
}

impl Bucket {
    pub const fn new(burst: u32, interval: Millis) -> Bucket {
        Bucket { burst, interval, full_at: 0 }
    }

    pub fn is_empty(&self, now: Millis) -> bool {
        self.full_at.saturating_sub(now) + self.interval > Millis::from(self.burst) * self.interval
    }

    pub fn is_full(&self, now: Millis) -> bool {
        self.full_at <= now
    }

    pub fn take(&mut self, now: Millis) -> bool {
        let has_one = !self.is_empty(now);
        if has_one {
            self.full_at = self.full_at.max(now) + self.interval;
        }
        has_one
    }

    pub fn give_back(&mut self) {
        self.full_at = self.full_at.saturating_sub(self.interval);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bucket_allows_its_burst_and_then_its_rate() {
        let mut bucket = Bucket::new(3, 100);
        let mut taken = |now| (0..10).filter(|_| bucket.take(now)).count();
        assert_eq!([taken(0), taken(99), taken(100), taken(350), taken(9000)], [3, 0, 1, 2, 3]);
    }
}
