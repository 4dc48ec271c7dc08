//! The commands that run bots.

mod arena;
mod bench;
mod journal;
mod player;
mod report;
mod rounds;
mod train;

use std::io::{self, BufRead, Read, Write};

use rayon::prelude::*;

use super::{Failure, print_json};
use crate::{
    bots::{self, Level},
    rules::{MAX_RECORD_BYTES, Rules, View},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Let four bots play whole games, and print one record a line
    Selfplay {
        /// easy, normal, expert, random or flat
        #[arg(long, default_value = "normal")]
        level: Level,
        /// How many games; one that nobody has won after 300 hands is left unfinished
        #[arg(long, default_value_t = 1)]
        games: u64,
        /// The same seed gives the same games
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Read one view a line, and answer each with one action
    Bot {
        /// easy, normal, expert, random or flat
        #[arg(long, default_value = "normal")]
        level: Level,
        /// The same seed and view give the same action
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Measure one player against another, on the same cards
    Arena(arena::Options),
    /// Time the playouts on which the bots rest, on one core
    Bench,
    /// Learn the bots' card play afresh, by self-play
    Train(train::Options),
}

pub fn run(command: Command, rules: &Rules, json: bool) -> Result<(), Failure> {
    match command {
        Command::Selfplay { level, games, seed } => selfplay(level, games, seed, rules),
        Command::Bot { level, seed } => answer_views(level, seed),
        Command::Bench => bench::run(rules, json),
        Command::Train(options) => train::run(options),
        Command::Arena(options) => arena::run(&options, rules, json),
    }
}

fn selfplay(level: Level, games: u64, seed: u64, rules: &Rules) -> Result<(), Failure> {
    let play = |number| {
        let mut decide = |view: &View, luck| player::ask_level(level, view, luck, 100);
        rounds::play_game(rules, rounds::game_seed(seed, number), &mut decide, &mut |_| {})
    };
    // A batch at a time keeps the records in order, and the first of them prompt.
    let batch = 2 * rayon::current_num_threads();
    for first in (0..games).step_by(batch) {
        let numbers = first..games.min(first.saturating_add(batch as u64));
        for game in numbers.into_par_iter().map(play).collect::<Vec<_>>() {
            print_json(&game?.record())?;
        }
    }
    Ok(())
}

/// Stops at the first bad line: skipping it would leave the caller waiting for an answer.
fn answer_views(level: Level, seed: u64) -> Result<(), Failure> {
    let mut input = io::stdin().lock();
    for number in 1.. {
        let bad = |why: &dyn std::fmt::Display| Failure::Input(format!("line {number}: {why}"));
        let mut line = Vec::new();
        match input.by_ref().take(MAX_RECORD_BYTES as u64 + 1).read_until(b'\n', &mut line)? {
            0 => break,
            length if length > MAX_RECORD_BYTES => return Err(bad(&"over 1 MiB, too long for a view")),
            _ => {}
        }
        let text = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&line).trim_ascii();
        if text.is_empty() {
            continue;
        }
        let unreadable = |why| bad(&format!("not a view: {why}"));
        let written: serde_json::Value = serde_json::from_slice(text).map_err(unreadable)?;
        if let Some(version) = written.get("version").filter(|version| *version != 1) {
            return Err(bad(&format!("the view is of version {version}, and this program reads version 1")));
        }
        let view: View = serde_json::from_slice(text).map_err(unreadable)?;
        let action = bots::decide(level, &view, luck_for(&view, seed))
            .ok_or_else(|| bad(&format!("seat {} is not on turn", view.seat())))?;
        writeln!(io::stdout(), "{action}")?;
    }
    Ok(())
}

/// Randomness that differs from view to view, but not with their order or spelling.
fn luck_for(view: &View, seed: u64) -> u64 {
    let cards = view.hand().iter().map(|card| card.index());
    let facts = cards.chain([view.position().actions().len()]);
    facts.fold(seed, |luck, fact| luck.wrapping_mul(1_000_003).wrapping_add(fact as u64))
}
