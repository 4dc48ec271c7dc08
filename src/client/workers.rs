//! What the client knows of its two workers.

#[derive(Debug, Default)]
pub struct BotWorker {
    /// Whether it has failed or fallen silent. The rule-of-thumb bot plays until it answers again.
    pub is_down: bool,
    pub requests: u32,
}

#[derive(Debug, Default)]
pub struct CoachWorker {
    pub requests: u32,
    /// Whether the latest request still waits for its response. Responses to earlier ones are dropped.
    pub is_busy: bool,
}
