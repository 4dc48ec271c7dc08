//! The `pinochle` program.

mod meld;
mod players;
mod replay;
mod review;
mod serve;

use std::{io, process::ExitCode};

use clap::{Args, Parser, Subcommand};

use crate::rules::{Preset, Rules};

#[derive(Parser)]
#[command(version, about = "Four-player partnership pinochle: rules, bots and a server")]
struct Program {
    #[command(flatten)]
    common: Common,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Count the meld in some cards
    Meld(meld::Options),
    /// Check game records and print their scores
    Replay(replay::Options),
    #[command(flatten)]
    Review(review::Command),
    #[command(flatten)]
    Players(players::Command),
    #[command(flatten)]
    Serve(serve::Command),
}

/// The options that every command takes.
#[derive(Args)]
struct Common {
    /// The rules to start from: basic, standard or double-deck
    #[arg(long, global = true, value_name = "PRESET", default_value = "basic")]
    rules: Preset,
    /// Change one option of the rules; may be repeated
    #[arg(long, global = true, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print JSON in place of text for people
    #[arg(long, global = true)]
    json: bool,
}

impl Common {
    fn rules(&self) -> Result<Rules, Failure> {
        let mut rules = Rules::of(self.rules);
        for setting in &self.set {
            rules.apply(setting).map_err(|why| Failure::Usage(why.to_string()))?;
        }
        Ok(rules)
    }
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    /// Exit status 1.
    #[error("{0}")]
    Input(String),
    /// Exit status 2.
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes a value as one line of JSON.
fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    use io::Write;
    let mut out = io::stdout().lock();
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)
}

pub fn run() -> ExitCode {
    let Program { common, command } = Program::parse();
    let outcome = common.rules().and_then(|rules| match command {
        Command::Meld(options) => meld::run(&options, &rules, common.json),
        Command::Replay(options) => replay::run(&options, common.json),
        Command::Review(command) => review::run(command, &rules, common.json),
        Command::Players(command) => players::run(command, &rules, common.json),
        Command::Serve(command) => serve::run(command, common.json),
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has all that it wants.
        Err(Failure::Io(why)) if why.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("pinochle: {failure}");
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}
