//! The transposition table: what is known of the positions between tricks.
//!
//! An entry stands for every position with the same shape and the same deciding cards. The shape is the leader, and
//! how many cards of each suit and worth each seat holds.

use crate::{
    bots::{
        packed::{Kind, suit_set},
        sim::Playout,
    },
    rules::Points,
};

const BUCKET: usize = 8;
/// 8 MB.
const MOST_BUCKETS: u64 = 1 << 16;
const NO_LEAD: u8 = u8::MAX;
/// By seat. No two ways to share up to four copies of a card give the same sum, and each sum fits a byte.
const SEAT_CODES: [u64; 4] = [1, 5, 21, 55];
const SUIT_FACTORS: [u64; 4] =
    [0x9E37_79B9_7F4A_7C15, 0xBF58_476D_1CE4_E5B9, 0x94D0_49BB_1331_11EB, 0xD6E8_FEB8_6659_FD93];

/// A bound on side 0's share of the points in play.
#[derive(Clone, Copy, Default)]
pub struct Bound {
    pub points: Points,
    /// The kinds whose rank it depends on. With any kind, the higher ones of its suit are among them.
    pub deciding: u32,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// Of the shape and the deciding cards.
    hash: u64,
    /// A part of the shape's hash.
    tag: u16,
    /// For each suit, four bits: how many of its highest ranks in play decide.
    depths: u16,
    /// An upper bound is stored as its complement, so it is negative.
    bound: i16,
    lead: u8,
    tricks_left: u8,
}

/// A position, as the table compares it.
pub struct Key {
    shape: u64,
    tricks_left: usize,
    /// The kinds that any seat holds.
    in_play: u32,
    /// By suit, a byte for the holders of each rank in play. The highest rank has the lowest byte.
    holders: [u64; 4],
}

impl Key {
    #[inline]
    pub fn new(now: &Playout, shape: u64) -> Key {
        let holders = std::array::from_fn(|suit| {
            let by_rank: u64 = (0..4).map(|seat| now.hands[seat].suits[suit] * SEAT_CODES[seat]).sum();
            let ranks = by_rank.to_le_bytes().into_iter().take(6);
            ranks.fold(0, |all, code| {
                std::hint::select_unpredictable(code == 0, all, all << 8 | u64::from(code))
            })
        });
        let in_play = now.hands.iter().fold(0, |set, hand| set | hand.kinds);
        Key {
            shape: shape.wrapping_add(SUIT_FACTORS[now.turn % 4]),
            tricks_left: now.tricks_left,
            in_play,
            holders,
        }
    }

    #[inline]
    fn hash(&self, depths: u16) -> u64 {
        (0..4).fold(self.shape, |hash, suit| {
            let deciding = self.holders[suit] & ((1 << (8 * (depths >> (4 * suit) & 7))) - 1);
            hash.rotate_left(23) ^ deciding.wrapping_mul(SUIT_FACTORS[suit])
        })
    }

    fn depths(&self, deciding: u32) -> u16 {
        (0..4)
            .map(|suit| ((deciding & self.in_play & suit_set(suit)).count_ones() as u16) << (4 * suit))
            .sum()
    }

    fn deciding(&self, depths: u16) -> u32 {
        (0..4).fold(0, |set, suit| {
            let ranks =
                HIGHEST[usize::from(depths >> (4 * suit) & 7)][(self.in_play >> (8 * suit) & 63) as usize];
            set | u32::from(ranks) << (8 * suit)
        })
    }
}

/// By a count and a set of ranks: all ranks down to the lowest of so many of the set's highest.
const HIGHEST: [[u8; 64]; 8] = {
    let (mut table, mut index) = ([[0; 64]; 8], 0);
    while index < 8 * 64 {
        let (count, set, mut ranks) = (index as u32 / 64, index as u8 % 64, 0u8);
        while (ranks & set).count_ones() < count && ranks != 63 {
            ranks = ranks >> 1 | 32;
        }
        table[index / 64][index % 64] = ranks;
        index += 1;
    }
    table
};

/// Newest first. It fills two cache lines.
#[derive(Clone, Default)]
#[repr(align(128))]
struct Bucket([Entry; BUCKET]);

pub struct Table {
    buckets: Vec<Bucket>,
}

impl Table {
    /// A table for a search of so many plays.
    pub fn new(plays: u64) -> Table {
        let buckets = (plays / 256).clamp(1 << 10, MOST_BUCKETS).next_power_of_two() as usize;
        Table { buckets: vec![Bucket::default(); buckets] }
    }

    #[inline]
    fn index(&self, key: &Key) -> usize {
        (key.shape >> 32) as usize & (self.buckets.len() - 1)
    }

    /// A bound that shows whether the target is reached. Failing that, the lead that did well in this shape, if any.
    #[inline]
    pub fn get(&self, key: &Key, target: Points) -> Result<Bound, Option<Kind>> {
        let mut lead = NO_LEAD;
        for entry in self.buckets[self.index(key)].0.iter().filter(|entry| entry.tag == key.shape as u16) {
            let points = Points::from(entry.bound.max(!entry.bound));
            if (points >= target) == (entry.bound >= 0) && entry.hash == key.hash(entry.depths) {
                return Ok(Bound { points, deciding: key.deciding(entry.depths) });
            }
            lead = if lead == NO_LEAD { entry.lead } else { lead };
        }
        Err((lead != NO_LEAD).then_some(lead.into()))
    }

    pub fn put(&mut self, key: &Key, bound: Bound, is_lower: bool, lead: Option<Kind>) {
        let (index, depths) = (self.index(key), key.depths(bound.deciding));
        let entry = Entry {
            hash: key.hash(depths),
            tag: key.shape as u16,
            depths,
            bound: if is_lower { bound.points } else { !bound.points } as i16,
            lead: lead.map_or(NO_LEAD, |kind| kind as u8),
            tricks_left: key.tricks_left as u8,
        };
        // The oldest of the shortest endings makes room.
        let bucket = &mut self.buckets[index].0;
        let dropped = (0..BUCKET).rev().min_by_key(|&place| bucket[place].tricks_left).unwrap_or(0);
        let old = *bucket;
        *bucket =
            std::array::from_fn(
                |place| if place == 0 { entry } else { old[place - usize::from(place <= dropped)] },
            );
    }
}
