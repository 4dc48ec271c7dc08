//! The commands that run the server.

use super::Failure;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _json: bool) -> Result<(), Failure> {
    match command {}
}
