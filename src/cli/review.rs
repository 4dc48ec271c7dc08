//! The coach's commands.

mod calibrate;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{Failure, print_json, replay::read_record};
use crate::{
    bots::Effort,
    coach::{Moment, Story, Verdict, judge},
    rules::{ByTeam, Game, Rules, Seat},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Judge one seat's decisions in a game record, on what that seat knew
    Review {
        /// The seat to judge: 0, 1, 2 or 3
        #[arg(long, value_parser = parse_seat)]
        seat: Seat,
        /// A game record; - is standard input
        file: PathBuf,
    },
    /// Check the coach's bid odds against hands that bots play
    Calibrate(calibrate::Options),
}

fn parse_seat(text: &str) -> Result<Seat, &'static str> {
    Seat::try_from(text.parse().unwrap_or(u8::MAX))
}

/// Drawn on standard error, and only if that is a terminal.
fn progress_bar(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left");
    ProgressBar::new(length as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

struct Finding {
    hand: usize,
    moment: Moment,
    verdict: Verdict,
}

pub fn run(command: Command, rules: &Rules, json: bool) -> Result<(), Failure> {
    let (seat, file) = match command {
        Command::Review { seat, file } => (seat, file),
        Command::Calibrate(options) => return calibrate::run(&options, rules, json),
    };
    let record = match read_record(&file).and_then(|record| Game::replay(&record).map(|_| record)) {
        Ok(record) => record,
        Err(error) => {
            if json {
                print_json(&json!({"error": error}))?;
            }
            return Err(Failure::Input(format!("{}: {error}", file.display())));
        }
    };
    let stories = Story::all(&record, ByTeam::default());
    let findings = examine(&stories, seat);
    Ok(if json { print_json(&summary(&findings)) } else { describe(&findings, stories.len()) }?)
}

fn examine(stories: &[Story], seat: Seat) -> Vec<Finding> {
    let moments =
        stories.iter().enumerate().flat_map(|(hand, story)| std::iter::repeat(hand).zip(story.moments(seat)));
    let moments: Vec<_> = moments.collect();
    let bar = progress_bar(moments.len());
    let findings = moments.into_par_iter().filter_map(|(hand, moment)| {
        let verdict = judge(&moment.view, moment.played, Effort::FULL);
        bar.inc(1);
        Some(Finding { hand, moment, verdict: verdict? })
    });
    let findings = findings.collect();
    bar.finish_and_clear();
    findings
}

fn summary(findings: &[Finding]) -> Value {
    // Widening an f32 would print its rounding error.
    let short = |number: f32| (f64::from(number) * 10.0).round() / 10.0;
    let decisions =
        findings.iter().filter(|found| found.moment.had_choice()).map(|Finding { hand, moment, verdict }| {
            json!({"hand": hand, "action": moment.number, "played": moment.played, "best": verdict.best,
               "loss": short(verdict.loss), "error": short(verdict.error)})
        });
    let chances = findings.iter().filter_map(|Finding { hand, moment, verdict }| {
        Some(json!({"hand": hand, "trick": moment.trick()?, "percent": verdict.percent()}))
    });
    json!({"decisions": decisions.collect::<Value>(), "chances": chances.collect::<Value>()})
}

fn describe(findings: &[Finding], hands: usize) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for hand in 0..hands {
        let findings = || findings.iter().filter(|found| found.hand == hand);
        let mut mistakes: Vec<_> = findings().filter(|found| found.verdict.is_mistake()).collect();
        mistakes.sort_by(|a, b| b.verdict.loss.total_cmp(&a.verdict.loss));
        let decisions = findings().filter(|found| found.moment.had_choice()).count();
        writeln!(out, "hand {}: decisions {decisions}, mistakes {}", hand + 1, mistakes.len())?;
        for Finding { moment, verdict: Verdict { best, loss, error, .. }, .. } in mistakes {
            let place = moment.trick().map_or(String::new(), |trick| format!(" (trick {})", trick + 1));
            let (number, played) = (moment.number + 1, moment.played);
            writeln!(out, "  action {number}{place}: {played}; {best} is better by {loss:.1} ± {error:.1}")?;
        }
        let plays = findings().filter(|found| found.moment.trick().is_some());
        let chances: Vec<_> = plays.map(|found| format!("{}%", found.verdict.percent())).collect();
        if !chances.is_empty() {
            writeln!(out, "  chance that the bid is made, trick by trick: {}", chances.join(" "))?;
        }
    }
    if hands == 0 { writeln!(out, "no hands") } else { Ok(()) }
}
