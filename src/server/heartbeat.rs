//! When to ping a quiet client, and when to give up on it.

use crate::table::Millis;

const PING_INTERVAL: Millis = 15_000;
const MAX_UNANSWERED_PINGS: u32 = 2;

/// What to do about a client that has sent nothing.
#[derive(Debug, PartialEq)]
pub enum Silence {
    Ping,
    Close,
}

/// Start a new one whenever the client sends anything.
pub struct Heartbeat {
    deadline: Millis,
    pings: u32,
}

impl Heartbeat {
    pub fn new(now: Millis) -> Heartbeat {
        Heartbeat { deadline: now + PING_INTERVAL, pings: 0 }
    }

    pub fn deadline(&self) -> Millis {
        self.deadline
    }

    pub fn check(&mut self, now: Millis) -> Option<Silence> {
        if now < self.deadline {
            return None;
        }
        (self.deadline, self.pings) = (now + PING_INTERVAL, self.pings + 1);
        Some(if self.pings > MAX_UNANSWERED_PINGS { Silence::Close } else { Silence::Ping })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_silent_client_is_pinged_twice_and_closed_after_45_seconds() {
        let mut heartbeat = Heartbeat::new(0);
        let events: Vec<_> = (0..=45_000).filter_map(|now| Some((now, heartbeat.check(now)?))).collect();
        assert_eq!(events, [(15_000, Silence::Ping), (30_000, Silence::Ping), (45_000, Silence::Close)]);
    }
}
