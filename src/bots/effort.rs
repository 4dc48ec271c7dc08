/// How much a bot may search.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// use pinochle::bots::Effort;
///
/// let deadline = Instant::now() + Duration::from_millis(200);
/// let half_with_a_deadline = Effort { percent: 50, out_of_time: &|| Instant::now() > deadline };
/// ```
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// The budget, in percent of the level's usual one.
    pub percent: u32,
    /// Polled during the search. Once it returns true, the bot answers with its best action so far.
    pub out_of_time: &'a dyn Fn() -> bool,
}

impl Effort<'static> {
    /// The usual budget, with no deadline.
    pub const FULL: Self = Effort::percent(100);

    /// A share of the usual budget, with no deadline.
    pub const fn percent(percent: u32) -> Self {
        Effort { percent, out_of_time: &|| false }
    }
}
