//! `pinochle bench`: playouts a second, or the time of an exact solve.

use std::{
    io::{self, Write},
    time::Instant,
};

use serde_json::json;

use super::output::{Failure, print_json};
use crate::{
    bots::bench::{HANDS_PER_DEAL, policy_playouts, random_playouts, solve_deal},
    rules::Rules,
};

/// Runs of about a millisecond are seldom interrupted, so other work hardly affects their median.
const RUNS: usize = 501;

/// A solve is given up after this many plays.
const SOLVER_BUDGET: u64 = 30_000_000;

#[derive(clap::Args)]
pub struct Options {
    /// Time the exact solver on this many whole hands, in place of the playouts
    #[arg(long, value_name = "DEALS", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    solve: Option<u32>,
}

pub fn run(options: &Options, rules: &Rules, json: bool) -> Result<(), Failure> {
    match options.solve {
        Some(_) if rules.players != 4 => Err(Failure::Usage("the solver needs four players".into())),
        Some(deals) => solves(rules, deals.into(), json),
        None if rules.is_two_handed() => Err(Failure::Usage("bench times the games with an auction".into())),
        None => playouts(rules, json),
    }
}

fn solves(rules: &Rules, deals: u64, json: bool) -> Result<(), Failure> {
    let time = |deal| {
        let start = Instant::now();
        solve_deal(rules, deal, SOLVER_BUDGET).map(|_| start.elapsed().as_millis() as u64)
    };
    let mut times: Vec<u64> = (0..deals).filter_map(time).collect();
    times.sort_unstable();
    // A hand that was given up counts as slower than any other.
    let (solved, median) = (times.len(), times.get(deals as usize / 2));
    if json {
        return Ok(print_json(&json!({"deals": deals, "solved": solved, "median_ms": median}))?);
    }
    let median = median.map_or(String::new(), |median| format!(", in a median of {median} ms"));
    Ok(writeln!(io::stdout(), "solved {solved} of {deals} hands{median}")?)
}

fn playouts(rules: &Rules, json: bool) -> Result<(), Failure> {
    let time = |workload: fn(&Rules, usize) -> i64, deals: usize| {
        let hands = deals * HANDS_PER_DEAL;
        let mut rates = [(); RUNS].map(|()| {
            let start = Instant::now();
            let taken = workload(rules, deals);
            let all = hands as i64 * i64::from(rules.trick_points());
            assert!(taken == all || rules.kitty > 0 && taken < all, "points were lost");
            (hands as f64 / start.elapsed().as_secs_f64()) as u64
        });
        rates.sort_unstable();
        rates[RUNS / 2]
    };
    let (random, policy) = (time(random_playouts, 32), time(policy_playouts, 2));
    Ok(match json {
        true => {
            print_json(&json!({"random_playouts_per_second": random, "policy_playouts_per_second": policy}))
        }
        false => {
            writeln!(
                io::stdout(),
                "whole hands a second: {policy} by the policy (normal and expert), {random} at random (flat)"
            )
        }
    }?)
}
