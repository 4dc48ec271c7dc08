//! `pinochle train`: the weights with which the bots play their cards.

use std::{fs::File, io::Write, path::PathBuf};

use super::output::{Failure, progress_bar};
use crate::bots::{self, WeightSet};

#[derive(clap::Args)]
pub struct Options {
    /// free for four players without must_trump, forced for four with it, three for three players
    #[arg(long)]
    family: WeightSet,
    /// How many hands of self-play to learn from
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    hands: u64,
    /// The same seed gives the same weights
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Where to write the weights; the bots are built with src/bots/policy/weights/FAMILY.bin
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(Options { family, hands, seed, out }: Options) -> Result<(), Failure> {
    let unwritable = |why| Failure::Input(format!("cannot write {}: {why}", out.display()));
    // Open now, to report a bad path before training. Overwrite only at the end, so an interrupted run loses nothing.
    let mut file = File::options().write(true).create(true).truncate(false).open(&out).map_err(unwritable)?;
    let bar = progress_bar(hands);
    let weights = bots::train(family, hands, seed, &|done| bar.inc(done));
    bar.finish_and_clear();
    file.write_all(&weights).and_then(|()| file.set_len(weights.len() as u64)).map_err(unwritable)
}
