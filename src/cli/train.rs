//! `pinochle train`: the weights with which the bots play, pass and bid.

use std::{fs::File, io::Write, path::PathBuf};

use super::output::{Failure, progress_bar};
use crate::bots::{self, Training, WeightSet};

fn count() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(1..=1 << 40)
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("parts").required(true).multiple(true))]
pub struct Options {
    /// free for four players without must_trump, forced for four with it, three for three players
    #[arg(long)]
    family: WeightSet,
    /// Learn card play from this many hands of self-play
    #[arg(long, group = "parts", value_parser = count())]
    hands: Option<u64>,
    /// Learn passing or burying from this many deals
    #[arg(long, group = "parts", value_parser = count())]
    passes: Option<u64>,
    /// Learn each preset's bidding from this many auctions
    #[arg(long, group = "parts", value_parser = count())]
    auctions: Option<u64>,
    /// Learn to predict a basic hand's points from this many hands; only the family free has these weights
    #[arg(long, group = "parts", value_parser = count())]
    values: Option<u64>,
    /// The same seed gives the same weights
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Where to write the weights; the bots are built with src/bots/policy/weights/FAMILY.bin
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(Options { family, hands, passes, auctions, values, seed, out }: Options) -> Result<(), Failure> {
    let unwritable = |why| Failure::Input(format!("cannot write {}: {why}", out.display()));
    // Open now, to report a bad path before training. Overwrite only at the end, so an interrupted run loses nothing.
    let mut file = File::options().write(true).create(true).truncate(false).open(&out).map_err(unwritable)?;
    let training = Training { hands, passes, auctions, values, seed };
    let bar = progress_bar(training.length(family));
    let weights = bots::train(family, training, &|done| bar.inc(done));
    bar.finish_and_clear();
    file.write_all(&weights).and_then(|()| file.set_len(weights.len() as u64)).map_err(unwritable)
}
