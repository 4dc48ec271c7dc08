//! Logs go to standard error by a thread of their own, so that a stalled pipe or a full disk stops no table.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, SyncSender},
    thread,
    time::Duration,
};

/// Lines beyond these are dropped.
const BACKLOG: usize = 4096;

enum Item {
    Line(Vec<u8>),
    /// Dropped when everything before it is written.
    Mark(#[expect(dead_code)] mpsc::Sender<()>),
}

/// Writes out the last lines when it is dropped.
pub struct Logs(SyncSender<Item>);

struct Writer(SyncSender<Item>);

/// Logs JSON lines, or plain ones for a person at a terminal.
pub fn start(json: bool) -> io::Result<Logs> {
    let (sender, items) = mpsc::sync_channel(BACKLOG);
    thread::Builder::new().name("logs".into()).spawn(move || {
        for item in items {
            if let Item::Line(line) = item {
                io::stderr().write_all(&line).ok();
            }
        }
    })?;
    let logs = Logs(sender.clone());
    let format = tracing_subscriber::fmt().with_target(false).with_writer(move || Writer(sender.clone()));
    let started = match json || !io::stderr().is_terminal() {
        true => format.json().flatten_event(true).try_init(),
        false => format.try_init(),
    };
    started.map_err(io::Error::other)?;
    Ok(logs)
}

impl Write for Writer {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.try_send(Item::Line(line.into())).ok();
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Logs {
    fn drop(&mut self) {
        let (mark, written) = mpsc::channel();
        self.0.try_send(Item::Mark(mark)).ok();
        written.recv_timeout(Duration::from_secs(1)).ok();
    }
}
