//! `pinochle review`: what one seat's decisions cost.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use rayon::prelude::*;
use serde_json::json;

use super::{
    input::read_record,
    output::{Failure, print_json, progress_bar},
};
use crate::{
    bots::Effort,
    coach::{JudgedDecision, OpenPlay, Review, Verdict, decisions_to_judge, open_plays},
    rules::Seat,
};

#[derive(clap::Args)]
pub struct Options {
    /// The seat to judge: 0, 1, 2 or 3
    #[arg(long)]
    seat: Seat,
    /// A game record; - is standard input
    file: PathBuf,
}

/// As [`crate::coach::review`], on all cores and with a progress bar.
pub fn run(Options { seat, file }: &Options, json: bool) -> Result<(), Failure> {
    let read = read_record(file).and_then(|record| Ok((decisions_to_judge(&record, *seat)?, record)));
    if let (Err(error), true) = (&read, json) {
        print_json(&json!({"error": error}))?;
    }
    let (decisions, record) = read.map_err(|error| Failure::Input(format!("{}: {error}", file.display())))?;
    let bar = progress_bar(decisions.len() as u64);
    let (judged, open): (Vec<_>, _) = rayon::join(
        || decisions.into_par_iter().filter_map(JudgedDecision::of).inspect(|_| bar.inc(1)).collect(),
        || open_plays(&record, *seat, Effort::FULL),
    );
    bar.finish_and_clear();
    Ok(if json {
        print_json(&Review::of(&judged, open))
    } else {
        describe(&judged, &open, record.hands.len())
    }?)
}

fn describe(judged: &[JudgedDecision], open: &[OpenPlay], hands: usize) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for hand in 0..hands {
        let judged = || judged.iter().filter(|item| item.hand == hand);
        let mut mistakes: Vec<_> = judged().filter(|item| item.verdict.is_mistake()).collect();
        mistakes.sort_by(|a, b| b.verdict.loss.total_cmp(&a.verdict.loss));
        let decisions = judged().filter(|item| item.decision.had_choice()).count();
        writeln!(out, "hand {}: decisions {decisions}, mistakes {}", hand + 1, mistakes.len())?;
        for JudgedDecision { decision, verdict: Verdict { best, loss, error, .. }, .. } in mistakes {
            let place = decision.trick().map_or(String::new(), |trick| format!(" (trick {})", trick + 1));
            let (number, played) = (decision.number + 1, decision.played);
            writeln!(out, "  action {number}{place}: {played}; {best} is better by {loss:.1} ± {error:.1}")?;
        }
        let plays = judged().filter(|item| item.decision.trick().is_some());
        let chances: Vec<_> = plays.map(|item| format!("{}%", item.verdict.percent())).collect();
        if !chances.is_empty() {
            writeln!(out, "  chance that the bid is made, trick by trick: {}", chances.join(" "))?;
        }
        let open = || open.iter().filter(|play| play.hand == hand);
        if let Some(OpenPlay { possible, trick, .. }) = open().next() {
            writeln!(
                out,
                "  with all cards open, from trick {}: {possible} trick points were possible",
                trick + 1
            )?;
        }
        for OpenPlay { best, loss, played, trick, .. } in open().filter(|play| play.loss > 0) {
            writeln!(out, "    trick {}: {played}; {best} takes {loss} more", trick + 1)?;
        }
    }
    if hands == 0 { writeln!(out, "no hands") } else { Ok(()) }
}
