use std::iter::repeat_n;

use serde::Serialize;

use super::{
    Card, Cards, Points, Rank, Rules, Suit,
    options::{DoubleAround, RunExtras},
    text_enum,
};

text_enum! {
    /// A kind of meld. `docs/rules.md` gives the cards and values.
    #[allow(missing_docs)]
    #[non_exhaustive]
    pub enum MeldKind {
        Run,
        /// A trump king or queen beside a run, under `run_extras=cards`.
        RunExtra,
        RoyalMarriage,
        Marriage,
        Dix,
        Aces,
        Kings,
        Queens,
        Jacks,
        Pinochle,
    }
}

impl MeldKind {
    /// What `count` melds of this kind score together.
    pub fn points(self, count: u8, rules: &Rules) -> Points {
        let times = Points::from(count);
        let of = |scale: [Points; 5]| scale[usize::from(count.min(4))];
        let arounds = match rules.double_around {
            DoubleAround::Twice => times,
            DoubleAround::Tenfold => of([0, 1, 10, 15, 20]),
        };
        match self {
            MeldKind::Run => of([0, 150, 1500, 2250, 3000]),
            MeldKind::RunExtra | MeldKind::RoyalMarriage => 40 * times,
            MeldKind::Marriage => 20 * times,
            MeldKind::Dix => 10 * times,
            MeldKind::Aces => 100 * arounds,
            MeldKind::Kings => 80 * arounds,
            MeldKind::Queens => 60 * arounds,
            MeldKind::Jacks => 40 * arounds,
            MeldKind::Pinochle => of([0, 40, 300, 600, 900]),
        }
    }

    /// The cards of one such meld. Only the sequences use `suit`.
    pub(crate) fn pattern(self, suit: Suit) -> Cards {
        let sequence = |ranks: &[Rank]| ranks.iter().map(|&rank| Card::new(rank, suit)).collect();
        let around = |rank| Suit::ALL.into_iter().map(|suit| Card::new(rank, suit)).collect();
        match self {
            MeldKind::Run => sequence(&Rank::ALL[1..]),
            MeldKind::RunExtra => sequence(&[Rank::King]),
            MeldKind::RoyalMarriage | MeldKind::Marriage => sequence(&[Rank::King, Rank::Queen]),
            MeldKind::Dix => sequence(&[Rank::Nine]),
            MeldKind::Aces => around(Rank::Ace),
            MeldKind::Kings => around(Rank::King),
            MeldKind::Queens => around(Rank::Queen),
            MeldKind::Jacks => around(Rank::Jack),
            MeldKind::Pinochle => {
                [Card::new(Rank::Queen, Suit::Spades), Card::new(Rank::Jack, Suit::Diamonds)]
                    .into_iter()
                    .collect()
            }
        }
    }
}

/// All of a hand's melds of one kind and suit: a double run is one `Meld` with a count of two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Meld {
    /// Which meld.
    pub kind: MeldKind,
    /// How many times the hand has it.
    pub count: u8,
    /// The cards of all of them.
    pub cards: Cards,
    /// What they score together.
    pub points: Points,
}

/// Everything that one hand melds.
///
/// ```
/// use pinochle::rules::{Melds, Rules, Suit};
///
/// let melds = Melds::of("AS TS KS QS JS JD".parse()?, Suit::Spades, &Rules::default());
/// assert_eq!(melds.points, 150 + 40);
/// # Ok::<(), pinochle::rules::ParseError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Melds {
    /// The melds: sequences, then arounds, then pinochles.
    pub list: Vec<Meld>,
    /// The total.
    pub points: Points,
    /// The fewest cards that prove the melds.
    pub shown: Cards,
}

impl Melds {
    /// Finds the melds in a hand.
    pub fn of(hand: Cards, trump: Suit, rules: &Rules) -> Melds {
        let meld =
            |kind: MeldKind, count, cards| Meld { kind, count, cards, points: kind.points(count, rules) };
        let find = |kind: MeldKind, suit, from: Cards| {
            let pattern = kind.pattern(suit);
            let count = pattern.kinds().map(|card| from.count(card)).min().unwrap_or(0);
            meld(kind, count, repeat_n(pattern, count.into()).sum())
        };

        let run = find(MeldKind::Run, trump, hand);
        let spare = hand - run.cards;
        let royals = match rules.run_extras {
            RunExtras::Cards if run.count > 0 => {
                let extras =
                    spare.of_suit(trump).filter(|card| matches!(card.rank, Rank::King | Rank::Queen));
                meld(MeldKind::RunExtra, extras.len() as u8, extras)
            }
            RunExtras::Marriage => find(MeldKind::RoyalMarriage, trump, hand),
            _ => find(MeldKind::RoyalMarriage, trump, spare),
        };
        let mut shown =
            if rules.run_extras == RunExtras::Marriage { run.cards } else { run.cards + royals.cards };

        let mut list = vec![run, royals];
        list.extend(
            Suit::ALL
                .into_iter()
                .filter(|&suit| suit != trump)
                .map(|suit| find(MeldKind::Marriage, suit, hand)),
        );
        list.extend(MeldKind::ALL[MeldKind::Dix as usize..].iter().map(|&kind| find(kind, trump, hand)));
        list.retain(|meld| meld.count > 0);
        for meld in &list {
            shown = shown.union(meld.cards);
        }
        Melds { points: list.iter().map(|meld| meld.points).sum(), list, shown }
    }
}

impl Cards {
    /// Whether the suit's king and queen are both here.
    pub fn has_marriage(&self, suit: Suit) -> bool {
        self.has(Card::new(Rank::King, suit)) && self.has(Card::new(Rank::Queen, suit))
    }
}
