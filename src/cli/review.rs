//! The coach's commands.

use super::Failure;
use crate::rules::Rules;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _: &Rules, _: bool) -> Result<(), Failure> {
    match command {}
}
