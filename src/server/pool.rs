//! Where bots think: a few threads of low priority, apart from those that carry people's moves.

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

/// A bot stops thinking this long after it was asked, however much of that it spent in the queue.
const LONGEST_THOUGHT: Duration = Duration::from_millis(1500);

/// A table asks one question at a time, so the queue is no longer than the list of tables.
pub struct Pool {
    threads: ThreadPool,
    metrics: Arc<Metrics>,
}

impl Pool {
    pub fn new(threads: usize, metrics: Arc<Metrics>) -> Result<Pool, ThreadPoolBuildError> {
        let builder =
            ThreadPoolBuilder::new().num_threads(threads).thread_name(|index| format!("bot-{index}"));
        // Elsewhere this would lower the whole process.
        #[cfg(target_os = "linux")]
        let builder = builder.start_handler(|_| _ = rustix::process::nice(10));
        Ok(Pool { threads: builder.build()?, metrics })
    }

    /// A legal action for the view's seat. Dropping the receiver calls the question off.
    pub fn ask(&self, level: Level, view: View, seed: u64) -> oneshot::Receiver<Action> {
        let (answer, receiver) = oneshot::channel();
        let (asked, metrics, threads) =
            (Instant::now(), self.metrics.clone(), self.threads.current_num_threads());
        metrics.bot_queue.inc();
        self.threads.spawn_fifo(move || {
            let out_of_time = || answer.is_closed() || asked.elapsed() > LONGEST_THOUGHT;
            let percent = if out_of_time() { 0 } else { share(metrics.bot_queue.get() as usize, threads) };
            metrics.hurried_bots.inc_by((percent < 100).into());
            let action = decide(level, &view, seed, Effort { percent, out_of_time: &out_of_time });
            metrics.bot_queue.dec();
            metrics.bot_seconds.observe(asked.elapsed().as_secs_f64());
            action.map(|action| answer.send(action));
        });
        receiver
    }
}

/// The percentage of its usual thought that each of the waiting bots can have. At 0 it goes by rule of thumb.
fn share(waiting: usize, threads: usize) -> u32 {
    (100 * threads / waiting.max(threads)) as u32
}

/// A fault in one kind of bot must not stop a table, so a simpler one stands behind it.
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
    use crate::rules::testing::game_with;

    #[test]
    fn bots_think_less_as_the_queue_grows() {
        assert_eq!([1, 2, 4, 20, 200, 201].map(|waiting| share(waiting, 2)), [100, 100, 50, 10, 1, 0]);
    }

    #[test]
    fn a_backlog_is_answered_with_less_thought() {
        let metrics = Arc::new(Metrics::new());
        let pool = Pool::new(1, metrics.clone()).unwrap();
        let view = game_with("basic", [""; 4], "").hand().view_on_turn().unwrap();
        let (release, held) = std::sync::mpsc::channel::<()>();
        pool.threads.spawn_fifo(move || held.recv().unwrap_or(()));
        let answers: Vec<_> = (0..50).map(|seed| pool.ask(Level::Easy, view.clone(), seed)).collect();
        drop(release);
        for answer in answers {
            assert_eq!(view.check(answer.blocking_recv().unwrap()), Ok(()));
        }
        assert!(metrics.hurried_bots.get() >= 49);
        assert_eq!(metrics.bot_queue.get(), 0);
    }
}
