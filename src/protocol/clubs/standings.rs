//! Standings, and the same as a spreadsheet's file.

use csv::{QuoteStyle, Terminator, WriterBuilder};
use serde::{Deserialize, Serialize};

use crate::protocol::api::Participant;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// Those who are tied share one.
    pub place: usize,
    #[serde(flatten)]
    pub player: Participant,
    /// Points; under duplicate, hundredths of a percent.
    pub score: i64,
    /// What decides a tie: an event's lead over the opponents, or a season's events won.
    pub tie_break: i64,
    /// An event's hands, or a season's events.
    pub played: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Season {
    pub club_name: String,
    /// The current season's number.
    pub latest: i64,
    pub events: usize,
    pub standings: Vec<Standing>,
}

pub struct Csv<'a> {
    /// Of the place, the name, the score, the tie-break and the number played.
    pub headings: [&'a str; 5],
    pub is_percent: bool,
    /// Where decimals follow a comma, spreadsheets expect semicolons between cells.
    pub has_decimal_comma: bool,
}

impl Csv<'_> {
    /// It starts with a byte order mark, without which Excel misreads Cyrillic.
    pub fn write(&self, standings: &[Standing]) -> String {
        let mut writer = WriterBuilder::new()
            .delimiter(if self.has_decimal_comma { b';' } else { b',' })
            .terminator(Terminator::CRLF)
            .quote_style(QuoteStyle::Necessary)
            .from_writer(Vec::from("\u{FEFF}"));
        let rows = standings.iter().map(|row| {
            let score = match self.is_percent {
                true => hundredths(row.score, self.has_decimal_comma),
                false => row.score.to_string(),
            };
            let name = as_text(&row.player.name);
            [row.place.to_string(), name, score, row.tie_break.to_string(), row.played.to_string()]
        });
        for row in std::iter::once(self.headings.map(String::from)).chain(rows) {
            writer.write_record(row).expect("memory takes every write");
        }
        String::from_utf8(writer.into_inner().expect("memory takes every write")).expect("it is all text")
    }
}

pub fn hundredths(number: i64, has_decimal_comma: bool) -> String {
    format!("{}{}{:02}", number / 100, if has_decimal_comma { ',' } else { '.' }, number % 100)
}

/// Puts an apostrophe before whatever could start a formula, whichever separator a spreadsheet assumes.
fn as_text(name: &str) -> String {
    let piece = |piece: &str| {
        let start = piece.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{piece}", if is_formula { "'" } else { "" })
    };
    name.split_inclusive([',', ';']).map(piece).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(names: &[&str], is_percent: bool, has_decimal_comma: bool) -> String {
        let row = |name: &&str| Standing {
            place: 1,
            player: Participant { name: name.to_string(), ..Participant::default() },
            score: 6205,
            tie_break: -40,
            played: 8,
        };
        let csv = Csv { headings: ["P", "N", "S", "L", "H"], is_percent, has_decimal_comma };
        csv.write(&names.iter().map(row).collect::<Vec<_>>())
    }

    #[test]
    fn a_file_follows_the_readers_way_of_writing_numbers() {
        assert_eq!(file(&["Вера"], true, true), "\u{FEFF}P;N;S;L;H\r\n1;Вера;62,05;-40;8\r\n");
        assert_eq!(file(&["Вера"], true, false), "\u{FEFF}P,N,S,L,H\r\n1,Вера,62.05,-40,8\r\n");
        assert!(file(&["Al \"Ace\", Jr"], false, false).ends_with("1,\"Al \"\"Ace\"\", Jr\",6205,-40,8\r\n"));
    }

    #[test]
    fn no_name_is_read_as_a_formula() {
        for (name, cell) in [
            ("=1+1", "'=1+1"),
            ("+7", "'+7"),
            ("-Ann-", "'-Ann-"),
            ("@SUM(A1)", "'@SUM(A1)"),
            ("＝1", "'＝1"),
            ("a;=1", "a;'=1"),
            ("a, \"=1", "a,' \"=1"),
            ("Anne-Marie", "Anne-Marie"),
        ] {
            assert_eq!(as_text(name), cell);
        }
    }
}
