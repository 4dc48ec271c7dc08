use crate::rules::{Card, Points, Seat, Suit, text_enum};

/// One sentence of a lesson, as data. Its words are the message `course.TOPIC`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line {
    pub topic: Topic,
    pub seat: Option<Seat>,
    pub card: Option<Card>,
    pub suit: Option<Suit>,
    pub meld: Points,
    pub bid: Points,
    pub points: Points,
    pub count: usize,
}

text_enum! {
    /// What a line states, of the values that it names.
    pub enum Topic {
        /// With `suit` as trump the learner has `meld`, and the hand's sensible bid is `points`.
        Worth,
        /// The learner deals, and so must bid.
        MustOpen,
        /// The lowest `bid` is within the hand's worth, or above it.
        RoomToBid, TooHigh,
        /// The partner, `seat`, holds the `bid`.
        PartnerHoldsBid,
        /// The learner's `bid` is within the hand's worth; far below it, at `points`; or above it.
        SoundBid, LowBid, RiskyBid,
        /// The learner passed: over their partner; when the bid was too high; or with a hand worth more, `points`.
        PassForPartner, SoundPass, NeedlessPass,
        /// The learner has `meld` without trump, which this `bid` shows.
        HasMeldBid,
        /// The partner, `seat`, has shown `meld` with a bid.
        PartnerShowsMeld,
        /// The learner holds no marriage; and has bid even so.
        NoMarriage, BidWithoutMarriage,
        /// The learner's bid has shown `points`, and they hold that; or only `meld`.
        TrueMeldBid, FalseMeldBid,
        /// The learner passed when the partner had asked them to take over.
        LeftPartner,
        /// The learner has the kitty, and `suit` is the best trump, with `meld` and `count` cards.
        ChooseTrump,
        /// The trump named gives `points` of meld, and `suit` would have given `meld`.
        PoorTrump,
        /// The learner is to pass to the declarer, `seat`, and holds `count` trumps and aces.
        SendBest,
        /// The learner holds `card`, which makes a pinochle with a trump.
        SendPinochle,
        /// Of the cards passed, all that could be were trumps or aces; or `count` more could have been.
        SentBest, SentTooFew,
        /// The learner is to give back, or to bury, and has `meld`.
        GiveBack, Bury,
        /// The learner still has `meld`; or it fell from `points` to `meld`.
        KeptMeld, LostMeld,
        /// The buried cards are worth `points`.
        BuriedPoints,
        /// The learner leads, and nothing beats `card`; only a trump does; or they hold no such card.
        LeadSure, LeadTop, LeadLow,
        /// The learner must follow `suit`, and can beat `card`; must; or cannot.
        CanBeat, MustBeat, CannotBeat,
        /// The learner must follow with `card`, and has no other.
        OnlyCard,
        /// The learner has none of `suit`, and may win with a trump; must trump; or cannot win.
        MayTrump, MustTrump, Discard,
        /// The partner has won with `card`; or is winning with it, with `seat` to play.
        PartnerHasWon, PartnerIsAhead,
        /// The partner is winning with `card`, which nothing beats; or only a trump.
        PartnerIsSure, PartnerIsTop,
        /// `seat` took the trick with `card`: a trump on another suit; the first of twins; a ten over a king; else the highest.
        WonByTrump, WonByFirst, WonByTen, WonByHighest,
        /// The trick holds `points`; the same, all from counters of `meld` each; or none.
        TrickPoints, TrickCounters, EmptyTrick,
        /// The learner gave `card`, a counter, to the partner; kept it from them; or gave it away without need.
        Fed, Withheld, GaveAway,
        /// The declarer, `seat`, needs `points` more for `bid`; has them; or can no longer get them.
        Needs, BidIsMade, BidIsLost,
        /// There is a stock. The learner holds a meld worth `meld`, or none.
        WinToMeld, NothingReady,
        /// The learner may play any card to `card`, and can beat it; only with a trump; or not at all.
        FreeToBeat, FreeToTrump, FreeToLose,
        /// The learner has won a trick, and may swap a dix for `card`, or meld as much as `meld`.
        SwapDix, MeldNow,
        /// The stock has `count` cards; or is gone.
        StockLeft, StockIsGone,
    }
}

impl Topic {
    /// A line with no values yet.
    pub(super) fn line(self) -> Line {
        Line { topic: self, seat: None, card: None, suit: None, meld: 0, bid: 0, points: 0, count: 0 }
    }

    pub(super) fn of_card(self, card: Card) -> Line {
        Line { card: Some(card), ..self.line() }
    }
}
