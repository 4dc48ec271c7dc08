//! What the client knows of its two workers.

use super::io::Effect;
use crate::table::Millis;

const FIRST_RETRY: Millis = 5000;
const LONGEST_RETRY: Millis = 60_000;

#[derive(Debug, Default)]
pub struct BotWorker {
    pub requests: u32,
    is_two_handed: bool,
    /// Since its last response.
    failures: u32,
    /// While it is down, the rule-of-thumb bot plays.
    pub is_down: bool,
    retry_at: Option<Millis>,
}

impl BotWorker {
    /// The two-handed bots run in a worker of their own, which takes the other's place.
    pub fn start(&mut self, is_two_handed: bool, effects: &mut Vec<Effect>) {
        if std::mem::replace(&mut self.is_two_handed, is_two_handed) != is_two_handed {
            effects.push(Effect::StopBots);
        }
        effects.push(Effect::StartBots { is_two_handed });
    }

    /// The first failure is put right at once, and the game waits for that. After more, it plays on.
    pub fn failed(&mut self, now: Millis, effects: &mut Vec<Effect>) {
        let delay =
            self.failures.checked_sub(1).map(|earlier| (FIRST_RETRY << earlier.min(8)).min(LONGEST_RETRY));
        (self.failures, self.is_down, self.retry_at) =
            (self.failures + 1, delay.is_some(), Some(now + delay.unwrap_or(0)));
        effects.extend([Effect::StopBots, Effect::CheckForUpdate]);
        self.restart_if_due(now, effects);
    }

    pub fn restart_if_due(&mut self, now: Millis, effects: &mut Vec<Effect>) {
        if self.retry_at.take_if(|at| *at <= now).is_some() {
            self.start(self.is_two_handed, effects);
        }
    }

    pub fn responded(&mut self) {
        self.failures = 0;
    }
}

#[derive(Debug, Default)]
pub struct CoachWorker {
    pub requests: u32,
    /// Whether the latest request still waits for its response. Responses to earlier ones are dropped.
    pub is_busy: bool,
}
