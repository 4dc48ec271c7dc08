use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use super::{Failure, print_json};
use crate::rules::{Ending, Game, MAX_RECORD_BYTES, Record, RecordError};

#[derive(clap::Args)]
pub struct Options {
    /// Game records; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub fn read_record(path: &Path) -> Result<Record, RecordError> {
    let read = || -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> =
            if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        // One byte too many shows that the file is too large, without reading all of it.
        source.take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    Record::read(&read().map_err(|why| RecordError::new(format!("cannot read {}: {why}", path.display())))?)
}

pub fn run(options: &Options, json: bool) -> Result<(), Failure> {
    let mut bad = 0;
    for path in &options.files {
        let game = read_record(path).and_then(|record| Game::replay(&record));
        bad += usize::from(game.is_err());
        match game {
            Ok(game) if json => print_json(&summary(game.as_ref()))?,
            Ok(game) => describe(path, game.as_ref())?,
            Err(error) if json => print_json(&json!({"error": error}))?,
            Err(error) => eprintln!("{}: {error}", path.display()),
        }
    }
    if bad > 0 {
        Err(Failure::Input(format!("bad records: {bad} of {}", options.files.len())))
    } else {
        Ok(())
    }
}

fn summary(game: Option<&Game>) -> Value {
    let hands = game.map_or(&[][..], Game::sheet).iter().map(|hand| {
        json!({"declarer": hand.declarer, "bid": hand.bid, "trump": hand.trump,
               "meld": hand.meld, "tricks": hand.tricks, "score": hand.score})
    });
    json!({
        "hands": hands.collect::<Value>(),
        "totals": game.map(Game::totals).unwrap_or_default(),
        "winner": game.and_then(Game::winner),
        "next": game.and_then(|game| game.hand().view_on_turn()?.next()),
    })
}

fn describe(path: &Path, game: Option<&Game>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let Some(game) = game else { return writeln!(out, "{}: no hands", path.display()) };
    writeln!(out, "{} ({})", path.display(), game.rules())?;
    for (index, hand) in game.sheet().iter().enumerate() {
        let outcome = match hand.ending {
            Ending::Played if hand.made() => "made",
            Ending::Played => "set",
            Ending::NoMarriage => "no marriage",
            _ => "thrown in",
        };
        let suit = hand.trump.map_or(String::new(), |trump| format!(" in {}", trump.name()));
        let [first, second] = hand.score.0;
        writeln!(
            out,
            "  hand {}: seat {} bid {}{suit}, {outcome}: {first:+} and {second:+}",
            index + 1,
            hand.declarer,
            hand.bid
        )?;
    }
    let [first, second] = game.totals().0;
    write!(out, "  totals {first} and {second}; ")?;
    let position = game.hand().position();
    if let Some(seat) = position.forfeited() {
        write!(out, "seat {seat} ran out of time and ")?;
    }
    match (game.winner(), position.turn()) {
        (Some(team), _) => writeln!(out, "team {} won", team.index()),
        (_, Some(seat)) => writeln!(out, "seat {seat} is on turn"),
        _ => writeln!(out, "the next hand is not dealt"),
    }
}
