//! What every command prints, and how it fails.

use std::{
    fmt,
    io::{self, Write},
};

use indicatif::{ProgressBar, ProgressStyle};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Exit status 1.
    #[error("{0}")]
    Input(String),
    /// Exit status 2.
    #[error("{0}")]
    Usage(String),
    /// Exit status 1. A command maps its other I/O errors to `Input`, with the file's name.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    pub fn input(why: impl fmt::Display) -> Failure {
        Failure::Input(why.to_string())
    }

    pub fn thread(why: impl fmt::Display) -> Failure {
        Failure::Input(format!("cannot start a thread: {why}"))
    }
}

/// Writes a value as one line of JSON.
pub fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    let mut out = io::stdout().lock();
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that fails.
pub fn warn(message: fmt::Arguments) {
    let _ = writeln!(io::stderr(), "pinochle: {message}");
}

/// Drawn on standard error, and only if that is a terminal.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left");
    ProgressBar::new(length).with_style(style.expect("the template is valid"))
}
