//! The lessons, in the order in which they are offered.

use super::scene::{Goal::*, Scene};
use crate::rules::{
    Preset::*,
    Suit::{Diamonds, Hearts, Spades},
    text_enum,
};

text_enum! {
    /// Its introduction is the message `intro.NAME`, with a form for each scene.
    pub enum Lesson { Tricks, Melds, Bidding, Partner, Defending, Passing, DoubleDeck, Kitty, TwoHanded }
}

const BASIC: Scene =
    Scene { preset: Basic, dealer: 0, cards: &[], opening: "", skipped_tricks: 0, goal: Act };
const WON_AUCTION: Scene = Scene { opening: "bid 200, pass, pass, pass", ..BASIC };

const TRICKS: &[Scene] = &[Scene {
    cards: &["AS TS 9S AH TH KH JH 9H TD JD QC AC", "AS KS", "KC", "AD"],
    opening: "bid 100, pass, pass, pass, trump H",
    goal: Tricks(8),
    ..BASIC
}];

const MELDS: &[Scene] = &[
    Scene { cards: &["AS TS JS KH QH 9H AD TD 9D KC QC JC"], goal: FindMelds(Hearts), ..WON_AUCTION },
    Scene { cards: &["AS QS 9S AH TH 9H AD JD TD AC TC KC"], goal: FindMelds(Diamonds), ..WON_AUCTION },
    Scene { cards: &["AS TS KS QS JS KH 9H KD JD KC TC 9C"], goal: FindMelds(Spades), ..WON_AUCTION },
];

const BIDDING: &[Scene] = &[
    Scene { cards: &["AS QS 9S AH TH KH QH JH 9H AD JD TC"], ..BASIC },
    Scene { cards: &["TS JS 9S KH JH 9H KD QD 9D TC JC 9C"], dealer: 3, opening: "bid 220", ..BASIC },
    Scene { cards: &["AS TS KS QS 9S AH JH TD 9D KC JC 9C"], dealer: 2, opening: "bid 280, pass", ..BASIC },
    Scene { cards: &["AS AS TS KS QS JS AH 9H AD JD AC 9C"], dealer: 3, opening: "bid 150", ..BASIC },
    Scene {
        cards: &["AS TS KS QS 9S AH KH QH TD 9D AC JC"],
        dealer: 1,
        opening: "bid 180, pass, bid 260",
        ..BASIC
    },
];

const PARTNER: &[Scene] = &[Scene {
    cards: &["TS KS 9S JH 9H TD KD JD TC KC JC 9C", "", "AS AH AH TH KH QH JH AD AC", ""],
    dealer: 2,
    opening: "bid 350, pass, pass, pass, trump H",
    goal: Tricks(8),
    ..BASIC
}];

const DEFENDING: &[Scene] = &[Scene {
    cards: &["AS TS 9S AH JH 9H KD QD 9D AC KC JC", "AH TH KH QH JH QS KS TD AD TC 9C JS", "AS AD TC", ""],
    dealer: 1,
    opening: "bid 330, pass, pass, pass, trump H",
    goal: Tricks(12),
    ..BASIC
}];

const PASSING: &[Scene] = &[
    Scene {
        preset: Standard,
        cards: &["AS JS 9S TH JH KD QD 9D AC TC JC 9C", "", "AH AH KH QH 9H AD", ""],
        dealer: 1,
        opening: "bid 260, pass, pass, pass, trump H",
        ..BASIC
    },
    Scene {
        preset: Standard,
        cards: &["AS TS KS QS 9S AH JH JD 9D KC QC 9C", "", "AS JS AD AC", ""],
        dealer: 3,
        opening: "bid 280, pass, pass, pass, trump S, give AS JS AD AC",
        ..BASIC
    },
    Scene {
        preset: Standard,
        cards: &["QS TS 9S AH KH QH JH KD 9D TC QC 9C", "", "AD AD TD QD JD JD QS", ""],
        dealer: 1,
        opening: "bid 300, pass, pass, pass, trump D",
        ..BASIC
    },
];

const DOUBLE: Scene = Scene { preset: DoubleDeck, dealer: 3, ..BASIC };
const DOUBLE_DECK: &[Scene] = &[
    Scene { cards: &["KS QS QS JS JS TH KH JH JH TD TD QD JD JD AC TC TC KC KC AS"], ..DOUBLE },
    Scene {
        cards: &["AS AS TS TS KS KS QS JS AH TH JH AD KD TD QC JC TC AH QH QD", "", "QS QS JD JD", ""],
        dealer: 1,
        opening: "bid 530, pass",
        ..DOUBLE
    },
    Scene {
        cards: &["AS AS TS KS KS JS AH TH QH QH JH TD TD KD KD TC TC QC QC JC"],
        dealer: 2,
        opening: "bid 500",
        ..DOUBLE
    },
];

const KITTY: &[Scene] = &[Scene {
    preset: ThreeHanded,
    cards: &["AS TS KS JS 9S AH KH QH TD JD 9D AC TC JC 9C", "", "", "QS TH 9H"],
    opening: "pass, pass",
    goal: Tricks(4),
    ..BASIC
}];

const TWO: Scene = Scene {
    preset: TwoHanded,
    cards: &["AS QS 9S AH KH 9H JD AD KC QC JC 9C", "", "QH"],
    dealer: 1,
    ..BASIC
};
const TWO_HANDED: &[Scene] =
    &[Scene { goal: Tricks(6), ..TWO }, Scene { skipped_tricks: 11, goal: Tricks(15), ..TWO }];

impl Lesson {
    pub fn scenes(self) -> &'static [Scene] {
        [TRICKS, MELDS, BIDDING, PARTNER, DEFENDING, PASSING, DOUBLE_DECK, KITTY, TWO_HANDED][self as usize]
    }

    pub fn next(self) -> Option<Lesson> {
        Lesson::ALL.get(self as usize + 1).copied()
    }
}
