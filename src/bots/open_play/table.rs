//! The transposition table: what is known of the positions between tricks.

use crate::{
    bots::{
        packed::{Kind, kinds_in, suit_set},
        sim::{PlayRules, Playout},
    },
    rules::Points,
};

/// At 16 bytes each, 16 MB.
const MOST_ENTRIES: u64 = 1 << 20;
const NO_LEAD: u8 = u8::MAX;

/// Bounds on side 0's share of the points in play.
#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    pub least: Points,
    pub most: Points,
    /// The lead to try first. It may not be held, since equivalent positions share an entry.
    pub lead: Option<Kind>,
}

impl Bounds {
    /// The bound that shows whether the target is reached, if one does.
    pub fn decide(&self, target: Points) -> Option<Points> {
        (self.least >= target).then_some(self.least).or((self.most < target).then_some(self.most))
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    least: i16,
    most: i16,
    lead: u8,
    tricks_left: u8,
}

/// The short endings are many, and cheap to solve again. Their part of the table is small, to stay in the cache.
const SHORT_TRICKS: usize = 3;
const SHORT_BUCKETS: usize = 1 << 13;
const SUIT_KEYS: usize = 1 << 10;

#[derive(Clone, Copy)]
pub struct Key {
    hash: u64,
    bucket: usize,
}

pub struct Table {
    /// Each keeps its deepest position, and its latest other one.
    buckets: Vec<[Entry; 2]>,
    /// The hashes of recent layouts of one suit.
    suits: Vec<([u64; 2], u64)>,
}

fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(29) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl Table {
    /// A table for a search of so many plays.
    pub fn new(plays: u64) -> Table {
        let buckets = (plays / 16).clamp(2, MOST_ENTRIES).next_power_of_two() as usize / 2;
        Table {
            buckets: vec![Default::default(); SHORT_BUCKETS + buckets],
            suits: vec![([u64::MAX; 2], 0); SUIT_KEYS],
        }
    }

    /// A hash of the leader and of each suit's layout, and its place in the table.
    pub fn key(&mut self, now: &Playout, play_rules: &PlayRules) -> Key {
        let mut hash = now.turn as u64 + 1;
        for suit in 0..4 {
            let [a, b, c, d] = [0, 1, 2, 3].map(|seat| now.hands[seat].suits[suit]);
            let layout = [a | b << 4, c | d << 4];
            let known = &mut self.suits[(mix(mix(0, layout[0]), layout[1]) >> 40) as usize % SUIT_KEYS];
            if known.0 != layout {
                *known = (layout, suit_hash(now, suit, play_rules));
            }
            hash = mix(hash, known.1);
        }
        let (index, long_buckets) = ((hash >> 32) as usize, self.buckets.len() - SHORT_BUCKETS);
        let bucket = if now.tricks_left <= SHORT_TRICKS {
            index % SHORT_BUCKETS
        } else {
            SHORT_BUCKETS + (index & (long_buckets - 1))
        };
        Key { hash, bucket }
    }

    pub fn get(&self, key: Key) -> Option<Bounds> {
        let entry = self.buckets[key.bucket].iter().find(|entry| entry.key == key.hash)?;
        let lead = (entry.lead != NO_LEAD).then_some(entry.lead.into());
        Some(Bounds { least: entry.least.into(), most: entry.most.into(), lead })
    }

    pub fn put(&mut self, key: Key, bounds: Bounds, tricks_left: usize) {
        let (bucket, tricks_left) = (&mut self.buckets[key.bucket], tricks_left as u8);
        let lead = bounds.lead.map_or(NO_LEAD, |kind| kind as u8);
        let entry =
            Entry { key: key.hash, least: bounds.least as i16, most: bounds.most as i16, lead, tricks_left };
        if bucket[0].tricks_left > tricks_left {
            bucket[1] = entry;
        } else {
            *bucket = [entry, bucket[usize::from(bucket[0].key == key.hash)]];
        }
    }
}

/// A hash of each card's holder, worth and order in the suit. So layouts that differ only in which low cards have
/// gone get the same hash.
fn suit_hash(now: &Playout, suit: usize, play_rules: &PlayRules) -> u64 {
    let (mut hash, mut run, mut run_class) = (1, 0, 0);
    let [a, b, c, d] = &now.hands;
    for kind in kinds_in((a.kinds | b.kinds | c.kinds | d.kinds) & suit_set(suit)) {
        let counts = (a.count(kind) | b.count(kind) << 8 | c.count(kind) << 16 | d.count(kind) << 24) as u64;
        let holders = (counts + 0x7F7F_7F7F) & 0x8080_8080;
        let class = holders | (play_rules.worth[kind % 8] as u64) << 32;
        // One seat's neighbouring cards of equal worth count as copies of one card.
        if class == run_class && holders.is_power_of_two() {
            run += counts;
        } else {
            (hash, run, run_class) = (mix(hash, run), class | counts, class);
        }
    }
    mix(mix(hash, run), 0)
}
