//! Table codes: short enough to read out, too many to guess.

use std::{fmt, str::FromStr};

use crate::rules::Seed;

/// Crockford's base 32, which has no letters that pass for digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// 50 random bits, written as `7GQ4M-XK2PD`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code([u8; 10]);

impl Code {
    pub fn from_entropy(entropy: Seed) -> Code {
        Code(std::array::from_fn(|i| ALPHABET[usize::from(entropy.0[i]) % ALPHABET.len()]))
    }

    /// Enough to follow a table in the log, and too little to join it.
    pub fn hint(&self) -> String {
        self.0[..4].iter().copied().map(char::from).collect()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (first, second) = self.0.split_at(5);
        write!(f, "{}-{}", first.escape_ascii(), second.escape_ascii())
    }
}

/// Reads a code as people type it, on a Russian keyboard too.
impl FromStr for Code {
    type Err = ();

    fn from_str(text: &str) -> Result<Code, ()> {
        let sign = |c: char| {
            let twin = "OILАВЕКМНОРСТУХ".chars().zip("011ABEKMH0PCTYX".chars()).find(|twins| twins.0 == c);
            u8::try_from(twin.map_or(c, |twins| twins.1)).ok().filter(|sign| ALPHABET.contains(sign))
        };
        let signs = text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_uppercase).map(sign);
        signs.collect::<Option<Vec<u8>>>().and_then(|signs| signs.try_into().ok()).map(Code).ok_or(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_read_as_people_type_them() {
        for typed in ["10ABC-XK2PD", " lo abc xk2pd\n", "IОАВС–ХК2РD"] {
            assert_eq!(typed.parse::<Code>().unwrap().to_string(), "10ABC-XK2PD");
        }
        for typed in ["", "10ABC-XK2P", "10ABC-XK2PDD", "10ABC-XK2PU", "10ABC-XK2PЖ"] {
            assert_eq!(typed.parse::<Code>(), Err(()));
        }
    }
}
