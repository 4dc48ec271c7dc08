//! The commands that run the server and look after its store.

use std::{
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
};

use super::{Failure, print_json};
use crate::{
    rules::Rules,
    server::{self, Location, backup, load, moderation},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Serve the site and online tables
    Serve(server::Config),
    /// Measure the server: start one on loopback, and play many tables on it
    Load(load::Options),
    /// Copy the store into one file, while the server runs
    Backup {
        #[command(flatten)]
        store: Location,
        /// An earlier backup there is replaced
        file: PathBuf,
    },
    /// Fill an empty store from a backup, or move a SQLite store into PostgreSQL
    Restore {
        #[command(flatten)]
        store: Location,
        /// A backup, or the --data folder of a server that has stopped
        source: PathBuf,
    },
    /// List reports, and rename, ban or delete players
    Players {
        #[command(flatten)]
        store: Location,
        #[command(subcommand)]
        task: moderation::Task,
    },
}

pub fn run(command: Command, rules: &Rules, json: bool) -> Result<(), Failure> {
    match command {
        Command::Serve(config) => server::run(config, json).map_err(|why| Failure::Input(why.to_string())),
        Command::Load(options) => load::run(&options, *rules, |report| print(report, json))
            .map_err(|why| Failure::Input(why.to_string())),
        Command::Players { store, task } => {
            let lines = block_on(moderation::run(&store, task, json))?.map_err(Failure::input)?;
            Ok(lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))?)
        }
        Command::Backup { store, file } => {
            let failure = |why| Failure::Input(format!("cannot copy {store} to {}: {why}", file.display()));
            print_copied(
                &block_on(backup::back_up(&store, &file))?.map_err(failure)?,
                &store,
                file.display(),
                json,
            )
        }
        Command::Restore { store, source } => {
            let failure = |why| Failure::Input(format!("cannot copy {} to {store}: {why}", source.display()));
            print_copied(
                &block_on(backup::restore(&source, &store))?.map_err(failure)?,
                source.display(),
                &store,
                json,
            )
        }
    }
}

/// It names both ends, since `PINOCHLE_DATABASE` outranks `--data`.
fn print_copied(
    copied: &backup::Copied,
    from: impl Display,
    to: impl Display,
    json: bool,
) -> Result<(), Failure> {
    if !json {
        writeln!(io::stdout(), "Copied {from} to {to}")?;
    }
    Ok(print(copied, json)?)
}

fn block_on<T>(work: impl Future<Output = T>) -> Result<T, Failure> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    Ok(runtime.map_err(Failure::thread)?.block_on(work))
}

fn print(report: &(impl serde::Serialize + Display), json: bool) -> io::Result<()> {
    if json { print_json(report) } else { writeln!(io::stdout(), "{report}") }
}
