//! Table codes: short enough to read aloud, and too many to guess.

use std::{fmt, str::FromStr};

use crate::rules::{ParseError, Seed};

/// Crockford's base 32, which has no letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// Characters that people type in place of the alphabet's, and what each one means.
const LOOKALIKES: (&str, &str) = ("OILАВЕЗКМНОРСТУХавезкмнорстух", "011ABE3KMH0PCTYXABE3KMH0PCTYX");

/// 50 random bits, written as `7GQ4M-XK2PD`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TableCode([u8; 10]);

impl TableCode {
    pub fn from_entropy(entropy: Seed) -> TableCode {
        TableCode(std::array::from_fn(|i| ALPHABET[usize::from(entropy.as_bytes()[i]) % ALPHABET.len()]))
    }

    /// Enough of the code to follow a table in the log, and too little to join it.
    pub fn prefix(&self) -> String {
        self.0[..4].escape_ascii().to_string()
    }
}

impl fmt::Display for TableCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (first, second) = self.0.split_at(5);
        write!(f, "{}-{}", first.escape_ascii(), second.escape_ascii())
    }
}

/// Reads a code as people type it, on a Russian keyboard too.
impl FromStr for TableCode {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<TableCode, ParseError> {
        let digit = |typed: char| {
            let typed = typed.to_ascii_uppercase();
            let lookalike = LOOKALIKES.0.chars().zip(LOOKALIKES.1.chars()).find(|pair| pair.0 == typed);
            u8::try_from(lookalike.map_or(typed, |pair| pair.1)).ok().filter(|byte| ALPHABET.contains(byte))
        };
        let digits: Option<Vec<u8>> = text.chars().filter(|c| c.is_alphanumeric()).map(digit).collect();
        let code = digits.and_then(|digits| digits.try_into().ok());
        code.map(TableCode).ok_or_else(|| ParseError::new(text, "a table code"))
    }
}
