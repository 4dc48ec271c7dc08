//! `pinochle selfplay`: whole games between bots.

use rayon::prelude::*;

use super::{
    games::{bot_action, game_seed, play_game},
    output::{Failure, print_json},
};
use crate::{
    bots::Level,
    rules::{Rules, View},
};

#[derive(clap::Args)]
pub struct Options {
    /// easy, normal, expert, random or flat
    #[arg(long, default_value = "normal")]
    level: Level,
    /// How many games; one that nobody has won after 300 hands is left unfinished
    #[arg(long, default_value_t = 1)]
    games: u64,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(&Options { level, games, seed }: &Options, rules: &Rules) -> Result<(), Failure> {
    let play = |number| {
        let mut decide = |view: &View, bot_seed| bot_action(level, view, bot_seed, 100);
        play_game(rules, game_seed(seed, number), &mut decide, &mut |_| {})
    };
    // Small batches keep the records in order, and print the first ones early.
    let batch = 2 * rayon::current_num_threads();
    for first in (0..games).step_by(batch) {
        let numbers = first..games.min(first.saturating_add(batch as u64));
        for game in numbers.into_par_iter().map(play).collect::<Vec<_>>() {
            print_json(&game?.record())?;
        }
    }
    Ok(())
}
