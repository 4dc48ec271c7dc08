//! The commands that run the server.

use std::io::{self, Write};

use super::{Failure, print_json};
use crate::{
    rules::Rules,
    server::{self, load},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Serve the site and online tables
    Serve(server::Config),
    /// Measure the server: start one on loopback, and play many tables on it
    Load(load::Options),
}

pub fn run(command: Command, rules: &Rules, json: bool) -> Result<(), Failure> {
    match command {
        Command::Serve(config) => server::run(config, json).map_err(|why| Failure::Input(why.to_string())),
        Command::Load(options) => {
            let report = load::run(&options, *rules).map_err(|why| Failure::Input(why.to_string()))?;
            Ok(if json { print_json(&report) } else { writeln!(io::stdout(), "{report}") }?)
        }
    }
}
