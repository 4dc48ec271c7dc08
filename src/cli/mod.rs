//! The `pinochle` program.

mod meld;
mod players;
mod replay;
mod review;
mod serve;

use std::{io, process::ExitCode};

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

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

/// Where the rules come from, for the commands that do not choose them.
const RULES_FROM: [(&str, &str); 5] = [
    ("replay", "each record"),
    ("review", "the record"),
    ("bot", "each view"),
    ("serve", "each table"),
    ("train", "--family"),
];

// The options that may stand before a command's name or after it. They are not clap's global ones,
// of which those after the name would replace those before it.
#[derive(Args)]
struct Common {
    /// The rules to start from: basic, standard or double-deck [default: basic]
    #[arg(long, value_name = "PRESET")]
    rules: Option<Preset>,
    /// Change one option of the rules; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print JSON in place of text for people
    #[arg(long)]
    json: bool,
}

impl Common {
    fn then(self, later: Common) -> Common {
        Common {
            rules: later.rules.or(self.rules),
            set: [self.set, later.set].concat(),
            json: self.json || later.json,
        }
    }

    fn rules(&self) -> Result<Rules, Failure> {
        let mut rules = Rules::of(self.rules.unwrap_or(Preset::Basic));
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

fn read_arguments() -> Result<Program, clap::Error> {
    let matches = Program::command().mut_subcommands(Common::augment_args).get_matches();
    let mut program = Program::from_arg_matches(&matches)?;
    if let Some((name, after_name)) = matches.subcommand() {
        program.common = program.common.then(Common::from_arg_matches(after_name)?);
        let chosen = program.common.rules.is_some() || !program.common.set.is_empty();
        if let Some((_, source)) = RULES_FROM.iter().find(|(command, _)| chosen && *command == name) {
            eprintln!(
                "pinochle: --rules and --set do nothing for {name}, which takes its rules from {source}"
            );
        }
    }
    Ok(program)
}

pub fn run() -> ExitCode {
    let Program { common, command } = read_arguments().unwrap_or_else(|why| why.exit());
    let outcome = common.rules().and_then(|rules| match command {
        Command::Meld(options) => meld::run(&options, &rules, common.json),
        Command::Replay(options) => replay::run(&options, common.json),
        Command::Review(command) => review::run(command, &rules, common.json),
        Command::Players(command) => players::run(command, &rules, common.json),
        Command::Serve(command) => serve::run(command, &rules, common.json),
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
