//! Logs go to standard error from a thread of their own, so that a stalled pipe or a full disk stops no table.

use std::io::{self, IsTerminal};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

/// Lines beyond this many are dropped.
const MAX_WAITING_LINES: usize = 4096;

/// Logs JSON lines, or plain ones for a person at a terminal. Dropping the guard writes the last lines.
pub fn start(json: bool) -> io::Result<WorkerGuard> {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING_LINES).finish(io::stderr());
    let format = tracing_subscriber::fmt().with_target(false).with_writer(writer);
    let started = match json || !io::stderr().is_terminal() {
        true => format.json().flatten_event(true).try_init(),
        false => format.try_init(),
    };
    started.map(|()| guard).map_err(io::Error::other)
}
