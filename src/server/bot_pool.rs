//! The threads that run the bots. They have a low priority, so that people's moves come first.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::{Duration, Instant},
};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::oneshot;

use super::metrics::Metrics;
use crate::{
    bots::{self, Effort, Level},
    rules::{Action, View},
};

/// Counted from the request, so it includes the time in the queue.
const MAX_DECISION_TIME: Duration = Duration::from_millis(1500);

/// A table waits for one decision at a time, so the queue is bounded by the number of tables.
pub struct BotPool {
    threads: ThreadPool,
    metrics: Arc<Metrics>,
    max_time: Duration,
}

impl BotPool {
    pub fn new(threads: usize, metrics: Arc<Metrics>) -> Result<BotPool, ThreadPoolBuildError> {
        let builder =
            ThreadPoolBuilder::new().num_threads(threads).thread_name(|index| format!("bot-{index}"));
        // On other systems this would lower the whole process's priority.
        #[cfg(target_os = "linux")]
        let builder = builder.start_handler(|_| _ = rustix::process::nice(10));
        Ok(BotPool { threads: builder.build()?, metrics, max_time: MAX_DECISION_TIME })
    }

    /// A legal action for the view's seat. Dropping the receiver cancels the decision.
    pub fn decide_later(&self, level: Level, view: View, seed: u64) -> oneshot::Receiver<Action> {
        let (answer, receiver) = oneshot::channel();
        let (asked, metrics, threads) =
            (Instant::now(), self.metrics.clone(), self.threads.current_num_threads());
        let max_time = self.max_time;
        metrics.bot_queue.inc();
        self.threads.spawn_fifo(move || {
            let out_of_time = || answer.is_closed() || asked.elapsed() > max_time;
            let percent =
                if out_of_time() { 0 } else { effort_percent(metrics.bot_queue.get() as usize, threads) };
            metrics.hurried_bots.inc_by((percent < 100).into());
            let action = decide(level, &view, seed, Effort { percent, out_of_time: &out_of_time });
            metrics.bot_queue.dec();
            metrics.bot_seconds.observe(asked.elapsed().as_secs_f64());
            action.map(|action| answer.send(action));
        });
        receiver
    }
}

/// The percentage of its usual effort that each waiting decision gets. At 0 the easy bot decides.
fn effort_percent(waiting: usize, threads: usize) -> u32 {
    (100 * threads / waiting.max(threads)) as u32
}

/// A fault in one kind of bot must not stop a table, so the random bot is the fallback.
fn decide(level: Level, view: &View, seed: u64, effort: Effort) -> Option<Action> {
    let first = if effort.percent == 0 { Level::Easy } else { level };
    [first, Level::Random].into_iter().find_map(|level| {
        let action = catch_unwind(AssertUnwindSafe(|| bots::decide_with(level, view, seed, effort)));
        let action = action.ok().flatten().filter(|&action| view.check(action).is_ok());
        if action.is_none() {
            tracing::error!(%level, "a bot gave no legal action");
        }
        action
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Game, Rules, Seat, Seed};

    #[test]
    fn effort_falls_as_the_queue_grows() {
        assert_eq!(
            [1, 2, 4, 20, 200, 201].map(|waiting| effort_percent(waiting, 2)),
            [100, 100, 50, 10, 1, 0]
        );
    }

    #[test]
    fn a_queued_decision_is_made_with_its_share_of_the_effort() {
        const QUEUED: u32 = 100;
        let metrics = Arc::new(Metrics::new());
        let pool = BotPool { max_time: Duration::MAX, ..BotPool::new(1, metrics.clone()).unwrap() };
        let rules = Rules::default();
        let game = Game::new(rules, Seat::FIRST, Seed::from_number(1).deal(0, &rules));
        let view = game.hand().view_on_turn().unwrap();
        let with_effort =
            |percent, seed| bots::decide_with(Level::Normal, &view, seed, Effort::percent(percent));
        let seed = (0..100).find(|&seed| {
            let hurried = with_effort(1, seed);
            hurried != with_effort(100, seed) && hurried != bots::rule_of_thumb(&view)
        });
        let seed = seed.expect("a decision that depends on the effort");

        let decide = || pool.decide_later(Level::Normal, view.clone(), seed).blocking_recv().ok();
        metrics.bot_queue.set((QUEUED - 1).into());
        assert_eq!((decide(), metrics.hurried_bots.get()), (with_effort(1, seed), 1));
        metrics.bot_queue.set(QUEUED.into());
        assert_eq!((decide(), metrics.hurried_bots.get()), (bots::rule_of_thumb(&view), 2));
        assert_eq!(metrics.bot_queue.get(), i64::from(QUEUED));
    }
}
