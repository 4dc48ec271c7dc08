use crate::table::Millis;

/// Allows `burst` events at once, and then one in each `interval`.
#[derive(Debug, Clone, Copy)]
pub struct RateLimit {
    burst: u32,
    interval: Millis,
    /// When the whole burst will be available again.
    full_at: Millis,
}

impl RateLimit {
    pub const fn new(burst: u32, interval: Millis) -> RateLimit {
        RateLimit { burst, interval, full_at: 0 }
    }

    pub fn is_full(&self, now: Millis) -> bool {
        self.full_at <= now
    }

    pub fn has_one(&self, now: Millis) -> bool {
        self.full_at.saturating_sub(now) + self.interval <= Millis::from(self.burst) * self.interval
    }

    /// Counts an event, even beyond the limit.
    pub fn count(&mut self, now: Millis) {
        self.full_at = self.full_at.max(now) + self.interval;
    }

    pub fn take(&mut self, now: Millis) -> bool {
        self.has_one(now).then(|| self.count(now)).is_some()
    }

    pub fn refund(&mut self) {
        self.full_at = self.full_at.saturating_sub(self.interval);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_allows_its_burst_and_then_its_rate() {
        let mut limit = RateLimit::new(3, 100);
        let mut taken = |now| (0..10).filter(|_| limit.take(now)).count();
        assert_eq!([taken(0), taken(99), taken(100), taken(350), taken(9000)], [3, 0, 1, 2, 3]);
    }
}
