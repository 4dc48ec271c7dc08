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

/// An expert whose decision has waited this long in the queue leaves it to `normal`.
const MAX_WAIT: Duration = Duration::from_secs(1);
/// With less than this share of its effort, an expert leaves the decision to `normal`. See `docs/hosting.md`.
const MIN_EXPERT_PERCENT: u32 = 20;

/// A table waits for one decision at a time, so the queue is bounded by the number of tables.
pub struct BotPool {
    threads: ThreadPool,
    metrics: Arc<Metrics>,
    max_wait: Duration,
}

impl BotPool {
    pub fn new(threads: usize, metrics: Arc<Metrics>) -> Result<BotPool, ThreadPoolBuildError> {
        let builder =
            ThreadPoolBuilder::new().num_threads(threads).thread_name(|index| format!("bot-{index}"));
        // On other systems this would lower the whole process's priority.
        #[cfg(target_os = "linux")]
        let builder = builder.start_handler(|_| _ = rustix::process::nice(10));
        Ok(BotPool { threads: builder.build()?, metrics, max_wait: MAX_WAIT })
    }

    /// A legal action for the view's seat. Dropping the receiver cancels the decision.
    /// Under load an expert saves time, unless it `needs_full_effort`.
    pub fn decide_later(
        &self,
        level: Level,
        view: View,
        seed: u64,
        needs_full_effort: bool,
    ) -> oneshot::Receiver<Action> {
        let (answer, receiver) = oneshot::channel();
        let (asked, metrics, threads) =
            (Instant::now(), self.metrics.clone(), self.threads.current_num_threads());
        let max_wait = self.max_wait;
        metrics.bot_queue.inc();
        self.threads.spawn_fifo(move || {
            let share = if needs_full_effort {
                100
            } else if asked.elapsed() > max_wait {
                0
            } else {
                share_percent(metrics.bot_queue.get() as usize, threads)
            };
            let (player, percent) = under_load(level, share);
            metrics.hurried_bots.inc_by(((player, percent) != (level, 100)).into());
            // No deadline cuts a search short, since half a search can be worse than none.
            let action = decide(player, &view, seed, Effort { percent, out_of_time: &|| answer.is_closed() });
            metrics.bot_queue.dec();
            metrics.bot_seconds.observe(asked.elapsed().as_secs_f64());
            action.map(|action| answer.send(action));
        });
        receiver
    }
}

/// Each waiting decision's share of the threads, in percent.
fn share_percent(waiting: usize, threads: usize) -> u32 {
    (100 * threads / waiting.max(threads)) as u32
}

/// The level that decides, and its effort. Only the expert saves time, and never below `normal` at full effort.
fn under_load(level: Level, share: u32) -> (Level, u32) {
    match level {
        Level::Expert if share >= MIN_EXPERT_PERCENT => (level, share),
        Level::Expert => (Level::Normal, 100),
        _ => (level, 100),
    }
}

/// A fault in one kind of bot must not stop a table, so simpler ones are the fallback.
fn decide(level: Level, view: &View, seed: u64, effort: Effort) -> Option<Action> {
    [level, Level::Easy, Level::Random].into_iter().find_map(|level| {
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
    fn under_load_no_bot_is_weaker_than_normal_at_full_effort() {
        let metrics = Arc::new(Metrics::new());
        let pool = BotPool { max_wait: Duration::MAX, ..BotPool::new(1, metrics.clone()).unwrap() };
        let rules = Rules::default();
        let differs = |number| {
            let game = Game::new(rules, Seat::FIRST, Seed::from_number(number).deal(0, &rules));
            let view = game.hand().view_on_turn().unwrap();
            let [normal, expert, hurried] = [(Level::Normal, 100), (Level::Expert, 50), (Level::Normal, 1)]
                .map(|(level, percent)| bots::decide_with(level, &view, 0, Effort::percent(percent)));
            let is_telling = ![expert, hurried, bots::rule_of_thumb(&view)].contains(&normal);
            is_telling.then_some((view, normal, expert))
        };
        let (view, normal, expert) =
            (0..500).find_map(differs).expect("a decision that tells the bots apart");

        for (level, waiting, expected) in [
            (Level::Expert, 2, expert),
            (Level::Expert, 6, normal),
            (Level::Expert, 1000, normal),
            (Level::Normal, 100, normal),
            (Level::Normal, 1000, normal),
        ] {
            metrics.bot_queue.set(waiting - 1);
            assert_eq!(
                pool.decide_later(level, view.clone(), 0, false).blocking_recv().ok(),
                expected,
                "{level}, {waiting}"
            );
        }
        assert_eq!(metrics.hurried_bots.get(), 3);
        let late = BotPool { max_wait: Duration::ZERO, ..pool };
        metrics.bot_queue.set(0);
        assert_eq!(late.decide_later(Level::Expert, view.clone(), 0, false).blocking_recv().ok(), normal);
        let unhurried = late.decide_later(Level::Expert, view.clone(), 0, true).blocking_recv().ok();
        assert_eq!(unhurried, bots::decide(Level::Expert, &view, 0));
    }
}
