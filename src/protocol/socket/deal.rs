//! A deal that nobody can choose.
//!
//! The server commits to a seed, and each player pledges a nonce by sending its hash. Players send the
//! nonces themselves only after the server has fixed the pledges. Otherwise a server that had seen one
//! nonce could try nonces for the other seats until it liked the deal.

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::rules::{BySeat, Record, Seed};

/// A SHA-256 hash, written as 64 hexadecimal digits. Unlike a [`Seed`], it is safe to publish.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest(#[serde(with = "hex")] [u8; 32]);

impl Digest {
    pub fn of(bytes: impl AsRef<[u8]>) -> Digest {
        Digest(Sha256::digest(bytes).into())
    }

    /// Its first 128 bits, which are enough for an id that cannot be guessed.
    pub fn to_id(self) -> String {
        hex::encode(&self.0[..16])
    }
}

impl std::fmt::Display for Digest {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// What the server and the players have promised about the next deal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct DealCommitment {
    pub commitment: Digest,
    pub pledges: BySeat<Option<Digest>>,
    /// Whether the pledges are fixed, so that nonces may be sent.
    pub closed: bool,
}

/// A finished hand, with the secrets that its deal was made from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct DealReveal {
    /// The game's number at this table, from 1.
    pub game: u32,
    /// The hand's number in the game, from 0.
    pub hand: u32,
    pub seed: Seed,
    pub nonces: BySeat<Option<Seed>>,
    /// A record of this one hand.
    pub record: Record,
}

pub fn commitment(seed: &Seed) -> Digest {
    hash("pinochle seed", [*seed])
}

pub fn pledge(nonce: &Seed) -> Digest {
    hash("pinochle nonce", [*nonce])
}

/// The seed whose hand 0 is dealt. It also chooses a game's first dealer.
pub fn deal_seed(server_seed: &Seed, nonces: &BySeat<Option<Seed>>) -> Seed {
    let nonces = nonces.iter().map(|nonce| nonce.unwrap_or(Seed::from_bytes([0; 32])));
    Seed::from_bytes(hash("pinochle deal", std::iter::once(*server_seed).chain(nonces)).0)
}

fn hash(label: &str, parts: impl IntoIterator<Item = Seed>) -> Digest {
    Digest::of(label.bytes().chain(parts.into_iter().flat_map(|part| *part.as_bytes())).collect::<Vec<u8>>())
}
