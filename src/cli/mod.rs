//! The `pinochle` program.

mod arena;
mod bench;
mod bot;
mod calibrate;
mod games;
mod input;
mod meld;
mod output;
mod puzzles;
mod replay;
mod review;
mod selfplay;
mod serve;
mod train;

use std::{io, process::ExitCode};

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::output::{Failure, print_json, warn};
use crate::{
    coach::may_never_end,
    rules::{Preset, Rules},
};

#[derive(Parser)]
#[command(version, about = "Pinochle for two, three or four players: rules, bots and a server")]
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
    /// Judge one seat's decisions in a game record, on what that seat knew
    Review(review::Options),
    /// Check the coach's bid odds against hands that bots play
    Calibrate(calibrate::Options),
    /// Find positions in which one action is clearly best
    Puzzles(puzzles::Options),
    /// Let bots play whole games, and print one record a line
    Selfplay(selfplay::Options),
    /// Read one view a line, and answer each with one action
    Bot(bot::Options),
    /// Measure one player against another, on the same cards
    Arena(arena::Options),
    /// Time the bots' playouts, or the exact solver, on one core
    Bench(bench::Options),
    /// Train the bots' card play, passing or bidding from scratch, by self-play
    Train(train::Options),
    #[command(flatten)]
    Serve(serve::Command),
}

/// Where the rules come from, for the commands that do not choose them.
const RULES_FROM: [(&str, &str); 8] = [
    ("puzzles", "the presets"),
    ("replay", "each record"),
    ("review", "the record"),
    ("bot", "each view"),
    ("serve", "each table"),
    ("backup", "each table"),
    ("restore", "each table"),
    ("train", "--family"),
];

// These options may come before a command's name or after it. They are not clap's global options, because
// a global `--set` after the name would replace those before it.
#[derive(Args)]
struct Common {
    /// The rules to start from: basic, standard, double-deck, three-handed or two-handed [default: basic]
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
    fn merge(self, later: Common) -> Common {
        Common {
            rules: later.rules.or(self.rules),
            set: [self.set, later.set].concat(),
            json: self.json || later.json,
        }
    }

    fn rules(&self) -> Result<Rules, Failure> {
        let rules = Rules::of(self.rules.unwrap_or(Preset::Basic));
        rules
            .with_settings(self.set.iter().map(String::as_str))
            .map_err(|why| Failure::Usage(why.to_string()))
    }
}

fn read_arguments() -> Result<Program, clap::Error> {
    let matches = Program::command().mut_subcommands(Common::augment_args).try_get_matches()?;
    let mut program = Program::from_arg_matches(&matches)?;
    if let Some((name, after_name)) = matches.subcommand() {
        program.common = program.common.merge(Common::from_arg_matches(after_name)?);
        let chosen = program.common.rules.is_some() || !program.common.set.is_empty();
        if let Some((_, source)) = RULES_FROM.iter().find(|(command, _)| chosen && *command == name) {
            warn(format_args!(
                "--rules and --set do nothing for {name}, which takes its rules from {source}"
            ));
        }
    }
    Ok(program)
}

fn run_command() -> Result<(), Failure> {
    let Program { common, command } = match read_arguments() {
        Ok(program) => program,
        Err(why) if why.use_stderr() => why.exit(),
        // The help or the version. `exit` would ignore a failure to print it.
        Err(text) => return Ok(text.print()?),
    };
    let (rules, json) = (&common.rules()?, common.json);
    let plays_games =
        matches!(command, Command::Selfplay(_) | Command::Arena(_) | Command::Serve(serve::Command::Load(_)));
    if plays_games && may_never_end(rules) {
        warn(format_args!(
            "under {rules} most bids fail, and a game may never end; see min_bid and save_meld"
        ));
    }
    if matches!(
        command,
        Command::Review(_) | Command::Calibrate(_) | Command::Puzzles(_) | Command::Selfplay(_)
    ) {
        // Rayon would panic if it failed to start its threads on first use.
        rayon::ThreadPoolBuilder::new().build_global().map_err(Failure::thread)?;
    }
    match command {
        Command::Meld(options) => meld::run(&options, rules, json),
        Command::Replay(options) => replay::run(&options, json),
        Command::Review(options) => review::run(&options, json),
        Command::Calibrate(options) => calibrate::run(&options, rules, json),
        Command::Puzzles(options) => puzzles::run(&options),
        Command::Selfplay(options) => selfplay::run(&options, rules),
        Command::Bot(options) => bot::run(&options),
        Command::Arena(options) => arena::run(&options, rules, json),
        Command::Bench(options) => bench::run(&options, rules, json),
        Command::Train(options) => train::run(options),
        Command::Serve(command) => serve::run(command, rules, json),
    }
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    match run_command() {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has all that it wants.
        Err(Failure::Output(why)) if why.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            warn(format_args!("{failure}"));
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}
