//! `pinochle bot`: a view in, an action out, one a line.

use std::io::{self, Write};

use super::{input::read_line, output::Failure};
use crate::{
    bots::{self, Level},
    formats::MAX_RECORD_BYTES,
    rules::View,
};

#[derive(clap::Args)]
pub struct Options {
    /// easy, normal, expert, random or flat
    #[arg(long, default_value = "normal")]
    level: Level,
    /// The same seed and view give the same action
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// Stops at the first bad line: skipping it would leave the caller waiting for an answer.
pub fn run(&Options { level, seed }: &Options) -> Result<(), Failure> {
    let mut input = io::stdin().lock();
    for number in 1.. {
        let bad = |why: &dyn std::fmt::Display| Failure::Input(format!("line {number}: {why}"));
        let line = read_line(&mut input).map_err(|why| bad(&why))?;
        match line.len() {
            0 => break,
            length if length > MAX_RECORD_BYTES => return Err(bad(&"over 1 MiB, too long for a view")),
            _ => {}
        }
        let text = encoding_rs::UTF_8.decode_with_bom_removal(&line).0;
        let text = text.trim_ascii();
        if text.is_empty() {
            continue;
        }
        let unreadable = |why| bad(&format!("not a view: {why}"));
        // Checked first, because a view of another version may fail to parse for any other reason.
        let json: serde_json::Value = serde_json::from_str(text).map_err(unreadable)?;
        if let Some(version) = json.get("version").filter(|version| *version != 1) {
            return Err(bad(&format!("the view is of version {version}, and this program reads version 1")));
        }
        let view: View = serde_json::from_str(text).map_err(unreadable)?;
        let action = bots::decide(level, &view, view.bot_seed(seed))
            .ok_or_else(|| bad(&format!("seat {} is not on turn", view.seat())))?;
        writeln!(io::stdout(), "{action}")?;
    }
    Ok(())
}
