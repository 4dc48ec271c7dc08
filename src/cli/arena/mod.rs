//! `pinochle arena`: a match on all cores.

mod exploiter;
mod journal;
mod player;
mod report;
mod rounds;

use std::{
    collections::BTreeMap,
    io::{self, Write},
    num::NonZero,
    path::PathBuf,
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Duration,
};

use clap::value_parser;
use serde_json::json;

use self::{
    journal::Journal,
    player::{Entrant, Player},
    report::Report,
    rounds::Round,
};
use super::output::{Failure, print_json, progress_bar};
use crate::rules::Rules;

const MAX_ROUNDS: u64 = 100_000_000;

#[derive(clap::Args)]
pub struct Options {
    /// easy, normal, expert, random, flat, timid, bold, pushing, or exec:COMMAND for a program that speaks as `bot` does
    #[arg(long, value_name = "PLAYER")]
    a: Entrant,
    /// The opponent, named in the same way
    #[arg(long, value_name = "PLAYER")]
    b: Entrant,
    /// How many deals; each is played with a on every side in turn
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u64).range(1..=MAX_ROUNDS))]
    deals: u64,
    /// Play this many whole games in place of single deals, and report the win rate
    #[arg(long, conflicts_with_all = ["deals", "play_only"], value_parser = value_parser!(u64).range(1..=MAX_ROUNDS))]
    games: Option<u64>,
    /// The same seed gives the same match
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Let easy fix the contract, and count trick points alone
    #[arg(long)]
    play_only: bool,
    /// Keep results in this file as they come, and go on from those that it holds
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// How much a thinks, in percent of its level's usual work
    #[arg(long, default_value_t = 100, value_name = "PERCENT", value_parser = value_parser!(u32).range(1..=10_000))]
    effort_a: u32,
    /// How much b thinks
    #[arg(long, default_value_t = 100, value_name = "PERCENT", value_parser = value_parser!(u32).range(1..=10_000))]
    effort_b: u32,
    /// How many rounds to play at once [default: one on each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How long to wait for an exec: player's answer
    #[arg(long, default_value_t = 60, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..))]
    patience: u32,
}

pub fn run(options: &Options, rules: &Rules, json: bool) -> Result<(), Failure> {
    let names = [options.a.to_string(), options.b.to_string()];
    let settings = json!({
        "a": names[0], "b": names[1], "rules": rules, "seed": options.seed, "play_only": options.play_only,
        "whole_games": options.games.is_some(), "effort": [options.effort_a, options.effort_b],
    });
    let opened = options.resume.as_ref().map(|path| Journal::open(path, &settings)).transpose()?;
    let (mut journal, earlier) = opened.unzip();
    let total = options.games.unwrap_or(options.deals);
    let earlier = earlier.into_iter().flatten().filter(|round| round.number < total);
    let earlier: BTreeMap<u64, Round> = earlier.map(|round| (round.number, round)).collect();

    let bar = progress_bar(total).with_position(earlier.len() as u64);
    bar.reset_eta();
    let mut rounds: Vec<Round> = earlier.values().cloned().collect();
    let outcome = play(options, rules, total, &earlier, |round| {
        journal.as_mut().map(|journal| journal.add(&round)).transpose()?;
        rounds.push(round);
        bar.inc(1);
        Ok(())
    });
    bar.finish_and_clear();
    outcome?;

    rounds.sort_by_key(|round| round.number);
    let report =
        Report::of(names, &rounds, rules.seating().sides().len(), options.play_only, options.games.is_some());
    Ok(if json { print_json(&report) } else { writeln!(io::stdout(), "{report}") }?)
}

/// Plays the rounds that are missing, and hands each to `keep` as it ends. The first failure stops all threads.
fn play(
    options: &Options,
    rules: &Rules,
    total: u64,
    earlier: &BTreeMap<u64, Round>,
    mut keep: impl FnMut(Round) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let timeout = Duration::from_secs(options.patience.into());
    let next = &AtomicU64::new(0);
    thread::scope(|scope| {
        let (finished, results) = mpsc::channel();
        for _ in 0..options.threads.map_or(cores, usize::from) {
            let finished = finished.clone();
            let worker = move || {
                let players = &mut [(&options.a, options.effort_a), (&options.b, options.effort_b)]
                    .map(|(entrant, effort)| Player::new(entrant, effort, timeout));
                let numbers =
                    std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&n| n < total);
                for number in numbers.filter(|number| !earlier.contains_key(number)) {
                    let round = match options.games {
                        Some(_) => rounds::game(rules, options.seed, number, players),
                        None => rounds::paired_deal(rules, options.seed, number, options.play_only, players),
                    };
                    let failed = round.is_err();
                    if finished.send(round).is_err() || failed {
                        break;
                    }
                }
            };
            thread::Builder::new().spawn_scoped(scope, worker).map_err(Failure::thread)?;
        }
        drop(finished);
        results.into_iter().try_for_each(|round| keep(round?))
    })
}
