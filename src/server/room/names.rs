//! Names and chat lines as people type them.

use unicode_security::skeleton;

use super::refused::Refused;
use crate::protocol::socket::{MAX_CHAT_CHARS, MAX_NAME_CHARS, Refusal};

const DEFAULT_NAME: &str = "Guest";

/// The typed name, with a number added if it looks like one of `others`.
pub fn unique_name(typed: &str, others: &[&str]) -> Result<String, Refused> {
    let name = one_line(typed);
    if name.chars().count() > MAX_NAME_CHARS {
        return Err(Refused::new(
            Refusal::NameTooLong,
            format!("a name has at most {MAX_NAME_CHARS} characters"),
        ));
    }
    let stem = if appearance(&name).is_empty() { DEFAULT_NAME } else { &name };
    let (mut unique, mut number) = (stem.to_owned(), 1);
    while others.iter().any(|other| look_alike(other, &unique)) {
        number += 1;
        let suffix = format!(" {number}");
        let start: String = stem.chars().take(MAX_NAME_CHARS - suffix.len()).collect();
        unique = start.trim_end().to_owned() + &suffix;
    }
    Ok(unique)
}

pub fn chat_line(typed: &str) -> Result<String, Refused> {
    let line = one_line(typed);
    match line.chars().count() {
        0 => Err(Refused::new(Refusal::BadMessage, "the chat line is empty")),
        1..=MAX_CHAT_CHARS => Ok(line),
        _ => Err(Refused::new(
            Refusal::ChatTooLong,
            format!("a chat line has at most {MAX_CHAT_CHARS} characters"),
        )),
    }
}

/// The text with single spaces, and without the marks that reverse the direction of the text around them.
fn one_line(typed: &str) -> String {
    let sets_direction = |c: char| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let spaced = typed.replace(char::is_control, " ").replace(sets_direction, "");
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether two names could be confused, in the letter case typed or in another.
fn look_alike(a: &str, b: &str) -> bool {
    let cases = [str::to_owned, str::to_lowercase, str::to_uppercase];
    cases.iter().any(|case| appearance(&case(a)) == appearance(&case(b)))
}

/// The text's Unicode skeleton, which is the same for texts that look the same, without its spaces.
fn appearance(text: &str) -> String {
    const BRAILLE_BLANK: char = '\u{2800}';
    skeleton(text).filter(|&c| !c.is_whitespace() && c != BRAILLE_BLANK).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_alike_are_numbered() {
        let others = ["Anna", "Anna 2", "Guest", "BETH"];
        for (typed, given) in [
            ("Boris", "Boris"),
            ("  anna\n", "anna 3"),
            ("\u{410}nna", "\u{410}nna 3"),
            ("An\u{200B}na", "An\u{200B}na 3"),
            ("ветн", "ветн 2"),
            ("\u{202E}Vera", "Vera"),
            ("", "Guest 2"),
            ("\u{3164}", "Guest 2"),
            ("<b>Vera</b>", "<b>Vera</b>"),
        ] {
            assert_eq!(unique_name(typed, &others).unwrap(), given);
        }
    }

    #[test]
    fn lengths_count_characters_and_hold_after_numbering() {
        let longest = "я".repeat(MAX_NAME_CHARS);
        assert_eq!(unique_name(&longest, &[&longest]).unwrap(), "я".repeat(MAX_NAME_CHARS - 2) + " 2");
        assert_eq!(unique_name(&(longest + "я"), &[]).unwrap_err().reason, Refusal::NameTooLong);
        assert!(chat_line(&"я".repeat(MAX_CHAT_CHARS)).is_ok());
        assert_eq!(chat_line(&"я".repeat(MAX_CHAT_CHARS + 1)).unwrap_err().reason, Refusal::ChatTooLong);
        assert_eq!(chat_line(" \n").unwrap_err().reason, Refusal::BadMessage);
    }
}
