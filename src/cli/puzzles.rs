//! `pinochle puzzles`: mines self-play for puzzles, and prints them as the page loads them.

use std::io::{self, Write};

use serde_json::json;

use super::output::{Failure, progress_bar};
use crate::puzzles;

#[derive(clap::Args)]
pub struct Options {
    /// How many to look for, spread evenly over the themes and grades
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    /// The same seed gives the same puzzles
    #[arg(long, default_value_t = 0)]
    seed: u32,
}

pub fn run(&Options { count, seed }: &Options) -> Result<(), Failure> {
    let bar = progress_bar(count.into());
    let found = puzzles::mine(count.into(), seed.into(), &|done| bar.set_position(done as u64));
    bar.finish_and_clear();
    let lines: Vec<String> = found.iter().map(|puzzle| json!(puzzle).to_string()).collect();
    Ok(writeln!(io::stdout(), "[\n{}\n]", lines.join(",\n"))?)
}
