//! Names and chat lines as people type them.

use super::Refused;
use crate::table::online::{MAX_CHAT_CHARS, MAX_NAME_CHARS, Reason};

const NAMELESS: &str = "Guest";

/// A name that none of `others` could be taken for.
pub fn name(typed: &str, others: &[&str]) -> Result<String, Refused> {
    let name = one_line(typed);
    if name.chars().count() > MAX_NAME_CHARS {
        return Err(Refused::new(
            Reason::NameTooLong,
            format!("a name has at most {MAX_NAME_CHARS} characters"),
        ));
    }
    let stem = if looks(&name).is_empty() { NAMELESS } else { &name };
    let taken: Vec<String> = others.iter().map(|other| looks(other)).collect();
    let (mut unique, mut number) = (stem.to_owned(), 1);
    while taken.contains(&looks(&unique)) {
        number += 1;
        let suffix = format!(" {number}");
        let start: String = stem.chars().take(MAX_NAME_CHARS - suffix.len()).collect();
        unique = start.trim_end().to_owned() + &suffix;
    }
    Ok(unique)
}

pub fn chat(typed: &str) -> Result<String, Refused> {
    let line = one_line(typed);
    match line.chars().count() {
        0 => Err(Refused::new(Reason::BadMessage, "the chat line is empty")),
        1..=MAX_CHAT_CHARS => Ok(line),
        _ => Err(Refused::new(
            Reason::ChatTooLong,
            format!("a chat line has at most {MAX_CHAT_CHARS} characters"),
        )),
    }
}

/// The text with single spaces, and without the marks that would turn its neighbours around.
fn one_line(typed: &str) -> String {
    let turns = |c: char| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let words = typed.split(|c: char| c.is_whitespace() || c.is_control());
    let words: Vec<String> =
        words.map(|word| word.replace(turns, "")).filter(|word| !word.is_empty()).collect();
    words.join(" ")
}

/// What a name looks like: letter case, spaces, invisible marks and Cyrillic twins of Latin letters aside.
fn looks(name: &str) -> String {
    const CYRILLIC: &str = "авекмнорстухіѕј";
    const LATIN: &str = "abekmhopctyxisj";
    let invisible = |c: char| {
        matches!(
            c,
            ' ' | '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{180E}' | '\u{2800}'
        ) || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}'..='\u{206F}' | '\u{FE00}'..='\u{FE0F}')
            || matches!(c, '\u{3164}' | '\u{FEFF}' | '\u{FFA0}' | '\u{E0000}'..='\u{E0FFF}')
    };
    let latin =
        |c: char| CYRILLIC.chars().zip(LATIN.chars()).find(|twins| twins.0 == c).map_or(c, |twins| twins.1);
    name.chars().filter(|&c| !invisible(c)).flat_map(char::to_lowercase).map(latin).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_alike_are_numbered() {
        let others = ["Anna", "Anna 2", "Guest"];
        for (typed, given) in [
            ("Boris", "Boris"),
            ("  anna\n", "anna 3"),
            ("\u{410}nna", "\u{410}nna 3"),
            ("An\u{200B}na", "An\u{200B}na 3"),
            ("\u{202E}Vera", "Vera"),
            ("", "Guest 2"),
            ("\u{3164}", "Guest 2"),
            ("<b>Vera</b>", "<b>Vera</b>"),
        ] {
            assert_eq!(name(typed, &others).unwrap(), given);
        }
    }

    #[test]
    fn lengths_count_characters_and_hold_after_numbering() {
        let longest = "я".repeat(MAX_NAME_CHARS);
        assert_eq!(name(&longest, &[&longest]).unwrap(), "я".repeat(MAX_NAME_CHARS - 2) + " 2");
        assert_eq!(name(&(longest + "я"), &[]).unwrap_err().reason, Reason::NameTooLong);
        assert!(chat(&"я".repeat(MAX_CHAT_CHARS)).is_ok());
        assert_eq!(chat(&"я".repeat(MAX_CHAT_CHARS + 1)).unwrap_err().reason, Reason::ChatTooLong);
        assert_eq!(chat(" \n").unwrap_err().reason, Reason::BadMessage);
    }
}
