//! Names and chat lines as people type them.

use std::collections::HashMap;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_security::skeleton;

use super::refused::Refused;
use crate::protocol::socket::{MAX_CHAT_CHARS, MAX_NAME_CHARS, Refusal};

const DEFAULT_NAME: &str = "Guest";

/// The typed name, with a number added if it looks like one of `others`.
pub fn unique_name(typed: &str, others: &[&str]) -> Result<String, Refused> {
    let name: String = one_line(typed).nfc().collect();
    if name.chars().count() > MAX_NAME_CHARS {
        return Err(Refused::new(
            Refusal::NameTooLong,
            format!("a name has at most {MAX_NAME_CHARS} characters"),
        ));
    }
    let stem = if is_blank(&name) { DEFAULT_NAME } else { &name };
    let (mut unique, mut number) = (stem.to_owned(), 1);
    while others.iter().any(|other| look_alike(other, &unique)) {
        number += 1;
        unique = numbered(stem, number);
    }
    Ok(unique)
}

fn numbered(name: &str, number: usize) -> String {
    let suffix = format!(" {number}");
    let start: String = name.chars().take(MAX_NAME_CHARS - suffix.len()).collect();
    start.trim_end().to_owned() + &suffix
}

/// Numbers each name that looks like an earlier one. Unlike [`unique_name`], it is quick for hundreds.
pub fn number_namesakes<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut counts = HashMap::new();
    for name in names {
        let count =
            counts.entry(appearance(&name.to_lowercase())).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            *name = numbered(name, *count);
        }
    }
}

/// A lasting player's name, which need not be unique.
pub fn player_name(typed: &str) -> Result<String, Refused> {
    unique_name(typed, &[])
}

/// The typed text as one line, unless it shows nothing.
pub fn title(typed: &str) -> Option<String> {
    Some(one_line(typed)).filter(|line| !is_blank(line))
}

/// The typed text as one line. `if_blank` is the refusal for a line that would show nothing.
pub fn chat_line(typed: &str, if_blank: Refusal) -> Result<String, Refused> {
    let line = one_line(typed);
    if is_blank(&line) {
        Err(Refused::new(if_blank, "the chat line shows nothing"))
    } else if line.chars().count() > MAX_CHAT_CHARS {
        Err(Refused::new(
            Refusal::ChatTooLong,
            format!("a chat line has at most {MAX_CHAT_CHARS} characters"),
        ))
    } else {
        Ok(line)
    }
}

fn is_blank(text: &str) -> bool {
    let is_invisible = |c: char| is_combining_mark(c) || appearance(&c.to_string()).is_empty();
    text.chars().all(is_invisible)
}

/// The text with single spaces, and without the marks that reverse the direction of the text around them.
fn one_line(typed: &str) -> String {
    let sets_direction = |c: char| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let spaced = typed.replace(char::is_control, " ").replace(sets_direction, "");
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether two names could be confused, in the letter case typed or in another.
fn look_alike(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| name.nfkc().collect::<String>());
    let cases = [str::to_owned, str::to_lowercase, str::to_uppercase];
    cases.iter().any(|case| appearance(&case(&a)) == appearance(&case(&b)))
}

/// The text's Unicode skeleton, which is the same for texts that look the same, without its spaces.
fn appearance(text: &str) -> String {
    // These draw nothing, though Unicode counts them neither as spaces nor as ignorable.
    let is_empty_glyph = |c| matches!(c, '\u{2800}' | '\u{FFF9}'..='\u{FFFC}' | '\u{1D159}');
    skeleton(text).filter(|&c| !c.is_whitespace() && !is_empty_glyph(c)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_alike_are_numbered() {
        let others = ["Anna", "Anna 2", "Guest", "BETH", "Zoë", "Йося"];
        for (typed, given) in [
            ("Boris", "Boris"),
            ("  anna\n", "anna 3"),
            ("\u{410}nna", "\u{410}nna 3"),
            ("An\u{200B}na", "An\u{200B}na 3"),
            ("Zoe\u{308}", "Zoë 2"),
            ("Zoe", "Zoe"),
            ("И\u{306}ося", "Йося 2"),
            ("Ａｎｎａ", "Ａｎｎａ 3"),
            ("𝐀𝐧𝐧𝐚", "𝐀𝐧𝐧𝐚 3"),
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
        assert!(chat_line(&"я".repeat(MAX_CHAT_CHARS), Refusal::ChatEmpty).is_ok());
        assert_eq!(
            chat_line(&"я".repeat(MAX_CHAT_CHARS + 1), Refusal::ChatEmpty).unwrap_err().reason,
            Refusal::ChatTooLong
        );
    }

    #[test]
    fn chat_that_shows_nothing_is_refused() {
        for blank in
            ["", " \n", "\u{200B}", "\u{3164} \u{2800}", "\u{FE0F}\u{200D}", "\u{301}", "\u{E0041}\u{AD}"]
        {
            assert_eq!(
                chat_line(blank, Refusal::ChatEmpty).unwrap_err().reason,
                Refusal::ChatEmpty,
                "{blank:?}"
            );
        }
        for visible in [".", "❤\u{FE0F}", "👩\u{200D}🌾", "й", "´", "¯"] {
            assert_eq!(chat_line(visible, Refusal::ChatEmpty).as_deref(), Ok(visible));
        }
    }
}
