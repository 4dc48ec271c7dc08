//! Cards packed into integers, for fast play and meld counting.

use crate::rules::{Card, Cards, MeldKind, Points, Rank, Rules, Suit, options::RunExtras};

/// A kind of card as a number: suit × 8 + rank. A set of kinds is a `u32` with those bits.
pub type Kind = usize;

pub const NINE: usize = Rank::Nine as usize;
pub const JACK: usize = Rank::Jack as usize;
pub const QUEEN: usize = Rank::Queen as usize;
pub const KING: usize = Rank::King as usize;
pub const TEN: usize = Rank::Ten as usize;
pub const ACE: usize = Rank::Ace as usize;
pub const QUEEN_OF_SPADES: Kind = kind_of(Card::new(Rank::Queen, Suit::Spades));
pub const JACK_OF_DIAMONDS: Kind = kind_of(Card::new(Rank::Jack, Suit::Diamonds));

/// Multiplying byte counts by this sums them: byte n becomes the total of bytes 0 to n.
pub const RUNNING_TOTAL: u64 = 0x0101_0101_0101_0101;

pub const fn kind_of(card: Card) -> Kind {
    card.suit as usize * 8 + card.rank as usize
}

pub fn card_of(kind: Kind) -> Card {
    Card::new(Rank::ALL[kind % 8], Suit::ALL[kind / 8])
}

/// The set of every kind in a suit.
pub const fn suit_set(suit: usize) -> u32 {
    0x3F << (suit * 8)
}

/// The kind and the higher ones of its suit.
#[inline(always)]
pub fn and_above(kind: Kind) -> u32 {
    suit_set(kind / 8 % 4) & u32::MAX << (kind % 32)
}

/// The set of ranks whose byte in `counts` is more than `copies`.
#[inline(always)]
pub fn ranks_above(counts: u64, copies: usize) -> u32 {
    let top_bits = (counts + 0x0101_0101_0101 * (0x7F - copies as u64)) & 0x8080_8080_8080;
    (top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
}

/// The kinds in a set, lowest first.
#[inline]
pub fn kinds_in(mut set: u32) -> impl Iterator<Item = Kind> {
    std::iter::from_fn(move || {
        let kind = (set != 0).then(|| set.trailing_zeros() as Kind);
        set &= set.wrapping_sub(1);
        kind
    })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct PackedHand {
    /// For each suit, one byte a rank: how many copies are held.
    pub suits: [u64; 4],
    /// The set of kinds of which any copy is held.
    pub kinds: u32,
}

impl PackedHand {
    pub fn of(cards: Cards) -> PackedHand {
        let mut packed = PackedHand::default();
        cards.iter().for_each(|card| packed.add(kind_of(card)));
        packed
    }

    pub fn cards(&self) -> Cards {
        let mut cards = Cards::EMPTY;
        self.iter().for_each(|kind| cards.insert(card_of(kind)));
        cards
    }

    /// Every card, with duplicates.
    pub fn iter(&self) -> impl Iterator<Item = Kind> {
        kinds_in(self.kinds).flat_map(|kind| std::iter::repeat_n(kind, self.count(kind)))
    }

    #[inline]
    pub fn count(&self, kind: Kind) -> usize {
        usize::from((self.suits[kind / 8 % 4] >> (kind % 8 * 8)) as u8)
    }

    #[inline]
    pub fn length(&self, suit: usize) -> usize {
        (self.suits[suit % 4].wrapping_mul(RUNNING_TOTAL) >> 56) as usize
    }

    pub fn len(&self) -> usize {
        (0..4).map(|suit| self.length(suit)).sum()
    }

    /// These cards and those of `other`.
    pub fn with(mut self, other: &PackedHand) -> PackedHand {
        self.kinds |= other.kinds;
        self.suits = std::array::from_fn(|suit| self.suits[suit] + other.suits[suit]);
        self
    }

    /// These cards less those of `other`, ignoring any that are missing.
    pub fn less(self, other: &PackedHand) -> PackedHand {
        other.iter().fold(self, PackedHand::without)
    }

    /// The set of kinds held more than `copies` times.
    #[inline]
    pub fn held_more_than(&self, copies: usize) -> u32 {
        (0..4).fold(0, |set, suit| set | ranks_above(self.suits[suit], copies) << (suit * 8))
    }

    /// How many cards of this rank are held in all suits together.
    pub fn of_rank(&self, rank: usize) -> usize {
        usize::from((self.suits.iter().sum::<u64>() >> (rank * 8)) as u8)
    }

    #[inline]
    pub fn add(&mut self, kind: Kind) {
        self.suits[kind / 8 % 4] += 1 << (kind % 8 * 8);
        self.kinds |= 1 << kind;
    }

    /// Takes one copy out, if there is one.
    #[inline]
    pub fn remove(&mut self, kind: Kind) {
        let count = self.count(kind);
        self.suits[kind / 8 % 4] -= u64::from(count > 0) << (kind % 8 * 8);
        self.kinds &= !(u32::from(count == 1) << kind);
    }

    pub fn without(mut self, kind: Kind) -> PackedHand {
        self.remove(kind);
        self
    }

    pub fn marriages(&self, suit: usize) -> usize {
        self.count(suit * 8 + KING).min(self.count(suit * 8 + QUEEN))
    }

    pub fn pinochles(&self) -> usize {
        self.count(QUEEN_OF_SPADES).min(self.count(JACK_OF_DIAMONDS))
    }

    /// The meld that counts whatever is trump.
    pub fn plain_meld(&self, rules: &Rules) -> Points {
        let points = |meld: MeldKind, count: usize| meld.points(count as u8, rules);
        let mut total = points(MeldKind::Pinochle, self.pinochles())
            + (0..4).map(|suit| points(MeldKind::Marriage, self.marriages(suit))).sum::<Points>();
        let in_every_suit = self.kinds & self.kinds >> 8 & self.kinds >> 16 & self.kinds >> 24;
        for rank in kinds_in(in_every_suit & !(1 << NINE | 1 << TEN)) {
            let meld = match rank {
                ACE => MeldKind::Aces,
                KING => MeldKind::Kings,
                QUEEN => MeldKind::Queens,
                _ => MeldKind::Jacks,
            };
            total += points(meld, (0..4).fold(4, |least, suit| self.count(suit * 8 + rank).min(least)));
        }
        total
    }

    /// What naming this trump adds to [`PackedHand::plain_meld`].
    pub fn trump_meld(&self, trump: usize, rules: &Rules) -> Points {
        let points = |meld: MeldKind, count: usize| meld.points(count as u8, rules);
        let count = |rank| self.count(trump * 8 + rank);
        let marriages = self.marriages(trump);
        let runs = marriages.min(count(ACE)).min(count(TEN)).min(count(JACK));
        let royals = match rules.run_extras {
            RunExtras::Cards if runs > 0 => points(MeldKind::RunExtra, count(KING) + count(QUEEN) - 2 * runs),
            RunExtras::Marriage => points(MeldKind::RoyalMarriage, marriages),
            _ => points(MeldKind::RoyalMarriage, marriages - runs),
        };
        points(MeldKind::Run, runs) + royals - points(MeldKind::Marriage, marriages)
            + points(MeldKind::Dix, count(NINE))
    }

    /// The kinds that the meld lays face up.
    pub fn shown(&self, trump: usize) -> u32 {
        let whole = |set: u32| if self.kinds & set == set { set } else { 0 };
        let marriages = (0..4).map(|suit| (1 << KING | 1 << QUEEN) << (suit * 8));
        let arounds = [JACK, QUEEN, KING, ACE].map(|rank| 0x0101_0101 << rank);
        let dix = 1 << (trump * 8 + NINE);
        let rest = [dix, suit_set(trump) & !dix, 1 << QUEEN_OF_SPADES | 1 << JACK_OF_DIAMONDS];
        marriages.chain(arounds).chain(rest).fold(0, |shown, set| shown | whole(set))
    }

    pub fn meld(&self, trump: usize, rules: &Rules) -> Points {
        self.plain_meld(rules) + self.trump_meld(trump, rules)
    }
}
