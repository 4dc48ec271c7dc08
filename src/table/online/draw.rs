//! A deal that nobody can choose.
//!
//! The server commits to a seed, and each player pledges a nonce by its hash. The server closes the
//! draw, and only then do the players give their nonces. Without the pledges, a server that had seen
//! one player's nonce could try nonces for the other seats until it liked the deal.

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::rules::{BySeat, Record, Seed};

/// A SHA-256 hash, written as a seed is.
pub type Digest = Seed;

/// The public side of the next deal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draw {
    pub commitment: Digest,
    pub pledges: BySeat<Option<Digest>>,
    /// Whether the pledges are fixed, so that nonces may be given.
    pub closed: bool,
}

/// A finished hand, and all that its deal was made from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reveal {
    /// As [`Room::game`](super::Room::game).
    pub game: u32,
    /// The hand's place in the game, from 0.
    pub hand: u32,
    pub seed: Seed,
    pub nonces: BySeat<Option<Seed>>,
    /// A record of this one hand.
    pub record: Record,
}

pub fn commitment(seed: &Seed) -> Digest {
    hash("pinochle seed", &[*seed])
}

pub fn pledge(nonce: &Seed) -> Digest {
    hash("pinochle nonce", &[*nonce])
}

/// The seed whose hand 0 is dealt. It names a game's first dealer too.
pub fn mix(seed: &Seed, nonces: &BySeat<Option<Seed>>) -> Seed {
    let [a, b, c, d] = nonces.0.map(|nonce| nonce.unwrap_or(Seed([0; 32])));
    hash("pinochle deal", &[*seed, a, b, c, d])
}

fn hash(label: &str, parts: &[Seed]) -> Digest {
    let mut hasher = Sha256::new_with_prefix(label);
    parts.iter().for_each(|part| hasher.update(part.0));
    Seed(hasher.finalize().into())
}
