use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::ParseError;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr)]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

impl Suit {
    pub const ALL: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];

    pub const NAMES: &[&str] = &["S", "H", "D", "C"];

    pub const fn letter(self) -> char {
        b"SHDC"[self as usize] as char
    }

    /// The English plural, for messages.
    pub const fn name(self) -> &'static str {
        ["spades", "hearts", "diamonds", "clubs"][self as usize]
    }

    fn from_char(sign: char) -> Option<Suit> {
        match sign.to_ascii_uppercase() {
            'S' | '♠' | '♤' => Some(Suit::Spades),
            'H' | '♥' | '♡' => Some(Suit::Hearts),
            'D' | '♦' | '♢' => Some(Suit::Diamonds),
            'C' | '♣' | '♧' => Some(Suit::Clubs),
            _ => None,
        }
    }
}

/// Ranks compare as they do in a trick: the ten is above the king.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Nine,
    Jack,
    Queen,
    King,
    Ten,
    Ace,
}

impl Rank {
    /// From low to high.
    pub const ALL: [Rank; 6] = [Rank::Nine, Rank::Jack, Rank::Queen, Rank::King, Rank::Ten, Rank::Ace];
    pub const NAMES: &[&str] = &["9", "J", "Q", "K", "T", "A"];

    pub const fn letter(self) -> char {
        b"9JQKTA"[self as usize] as char
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr)]
pub struct Card {
    pub suit: Suit,
    pub rank: Rank,
}

impl Card {
    /// How many different cards there are.
    pub const KINDS: usize = 24;

    pub const fn new(rank: Rank, suit: Suit) -> Card {
        Card { suit, rank }
    }

    /// Suit × 6 + rank, below [`Card::KINDS`].
    pub const fn index(self) -> usize {
        self.suit as usize * 6 + self.rank as usize
    }

    /// Every kind of card once: spades, hearts, diamonds, clubs, each from the ace down.
    pub fn all() -> impl DoubleEndedIterator<Item = Card> + Clone {
        (0..Card::KINDS).map(|i| Card::new(Rank::ALL[5 - i % 6], Suit::ALL[i / 6]))
    }

    /// Whether this card takes the trick from `best`, which was played earlier.
    pub fn beats(self, best: Card, trump: Suit) -> bool {
        if self.suit == best.suit { self.rank > best.rank } else { self.suit == trump }
    }
}

/// Splits off the suit at the end. Phones add an invisible emoji selector after a suit symbol.
fn split_suit(text: &str) -> Option<(&str, Suit)> {
    let mut signs = text.trim().trim_end_matches(['\u{FE0E}', '\u{FE0F}']).chars();
    let suit = Suit::from_char(signs.next_back()?)?;
    Some((signs.as_str(), suit))
}

impl FromStr for Suit {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Suit, ParseError> {
        match split_suit(text) {
            Some(("", suit)) => Ok(suit),
            _ => Err(ParseError::new(text, "a suit: write S, H, D or C")),
        }
    }
}

impl FromStr for Card {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Card, ParseError> {
        let card = split_suit(text).and_then(|(rank, suit)| {
            let rank = match rank.as_bytes() {
                b"10" => Rank::Ten,
                [sign] => {
                    Rank::ALL.into_iter().find(|rank| rank.letter() as u8 == sign.to_ascii_uppercase())?
                }
                _ => return None,
            };
            Some(Card::new(rank, suit))
        });
        card.ok_or_else(|| {
            ParseError::new(text, "a card: write a rank (A T K Q J 9) and a suit (S H D C), as in QS")
        })
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Write::write_char(f, self.letter())
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Write::write_char(f, self.letter())
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rank.fmt(f)?;
        self.suit.fmt(f)
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
