//! Deals and the shuffle. The shuffle is a format: seeds, saves and checked deals depend on it.

use std::{fmt, str::FromStr};

use rand_chacha::{
    ChaCha20Rng,
    rand_core::{Rng, SeedableRng},
};

use super::{BySeat, Card, Cards, ParseError, Rules, Seat, serde_as_text};

/// Four hands that together are exactly the deck.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Deal(BySeat<Cards>);

impl Deal {
    pub fn new(hands: BySeat<Cards>, rules: &Rules) -> Result<Deal, String> {
        let size = rules.hand_size();
        if let Some(seat) = Seat::ALL.into_iter().find(|&seat| hands[seat].len() != size) {
            return Err(format!("seat {seat} is dealt {} cards, not {size}", hands[seat].len()));
        }
        rules.check_in_deck(hands.0.into_iter().fold(Cards::EMPTY, |all, hand| all + hand))?;
        Ok(Deal(hands))
    }

    pub fn hands(&self) -> &BySeat<Cards> {
        &self.0
    }
}

impl Rules {
    /// Names a card of which the deck has too few copies.
    pub fn check_in_deck(&self, cards: Cards) -> Result<(), String> {
        match cards.first_beyond(self.whole_deck()) {
            Some(card) => {
                let (count, copies) = (cards.count(card), self.copies(card.rank));
                Err(format!("{count} × {card}, but the {} deck has {copies}", self.deck))
            }
            None => Ok(()),
        }
    }
}

/// 256 bits from which a game's deals follow. Written as 64 hexadecimal digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seed(pub [u8; 32]);

// Hand n is shuffled with stream n. The other uses count down from the last stream.
const DEALER_STREAM: u64 = u64::MAX;
const BOT_STREAM: u64 = u64::MAX - 1;

impl Seed {
    /// A fresh seed from the system.
    pub fn random() -> Result<Seed, getrandom::Error> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes)?;
        Ok(Seed(bytes))
    }

    /// The seed that people name by a number: its bytes, lowest first, then zeros.
    pub fn from_number(number: u64) -> Seed {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&number.to_le_bytes());
        Seed(bytes)
    }

    pub fn stream(&self, stream: u64) -> ChaCha20Rng {
        let mut rng = ChaCha20Rng::from_seed(self.0);
        rng.set_stream(stream);
        rng
    }

    pub fn first_dealer(&self) -> Seat {
        Seat::ALL[below(&mut self.stream(DEALER_STREAM), 4)]
    }

    /// The deal of hand number `hand`, counted from 0.
    pub fn deal(&self, hand: usize, rules: &Rules) -> Deal {
        let mut rng = self.stream(hand as u64);
        let mut deck: Vec<Card> = rules.whole_deck().iter().collect();
        for last in (1..deck.len()).rev() {
            deck.swap(last, below(&mut rng, last + 1));
        }
        let size = rules.hand_size();
        Deal(BySeat::from_fn(|seat| deck[seat.index() * size..][..size].iter().copied().collect()))
    }

    /// Randomness for the bot that takes action number `action` of a hand. It tells nothing of any deal.
    pub fn for_bot(&self, hand: usize, action: usize) -> u64 {
        let mut rng = self.stream(BOT_STREAM);
        rng.set_word_pos(2 * ((hand as u128) << 16 | action as u128));
        rng.next_u64()
    }
}

/// A number below `bound`, each as likely as any other.
pub fn below(rng: &mut impl Rng, bound: usize) -> usize {
    let bound = bound as u32;
    // Words in the last, incomplete run of `bound` would favour small numbers.
    let fair = u32::MAX - u32::MAX % bound;
    loop {
        let word = rng.next_u32();
        if word < fair {
            return (word % bound) as usize;
        }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl FromStr for Seed {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Seed, ParseError> {
        let digits: Option<Vec<u8>> = text.chars().map(|c| c.to_digit(16).map(|digit| digit as u8)).collect();
        match digits {
            Some(digits) if digits.len() == 64 => {
                Ok(Seed(std::array::from_fn(|i| digits[2 * i] << 4 | digits[2 * i + 1])))
            }
            _ => Err(ParseError::new(text, "a seed of 64 hexadecimal digits")),
        }
    }
}

serde_as_text!(Seed);
