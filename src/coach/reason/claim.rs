//! What a reason consists of.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::rules::{Points, Suit, text_enum};

/// A true statement about a position that supports an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reason {
    /// What is stated.
    pub claim: Claim,
    /// The values that the claim refers to.
    pub facts: Facts,
}

/// The values in a [`Reason`]. Each [`Claim`] names those that it sets.
#[skip_serializing_none]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Facts {
    /// A trump suit.
    pub suit: Option<Suit>,
    /// One seat's meld.
    pub meld: Option<Points>,
    /// A bid.
    pub bid: Option<Points>,
    /// A chance, in percent.
    pub chance: Option<u8>,
    /// A number of cards.
    pub count: Option<usize>,
    /// The trick points needed to make the bid.
    pub needed: Option<Points>,
    /// Trick points: in a whole hand, in the cards buried, or as the claim says.
    pub total: Option<Points>,
    /// The side's expected score for the hand, to the nearest 10.
    pub score: Option<Points>,
    /// The expected gain in the side's lead over the other sides, to the nearest 10.
    pub gain: Option<Points>,
}

text_enum! {
    /// What a [`Reason`] states. The page's sentence for it is the message `reason.NAME`.
    #[non_exhaustive]
    pub enum Claim {
        /// With `suit` as trump, the seat's `meld` alone makes `bid`.
        MeldCovers,
        /// The jump tells the partner of at least this `meld`.
        MeldSignal,
        /// With `suit` as trump the seat has `meld`, and this `chance` to make `bid`.
        BidChance,
        /// The seat holds no marriage, so the bid relies on being topped.
        BidWithoutMarriage,
        /// The dealer must open the auction.
        MustOpen,
        /// The partner has signalled this `meld`, which asks the seat to take over.
        AnswerMeldSignal,
        /// The bid is risky, but is expected to `gain` this much over passing.
        BidGains,
        /// The bid gives a better chance to win the game than passing.
        BidForGame,
        /// No higher bid is allowed.
        NoBidLeft,
        /// The seat holds no marriage, so it could not name trump.
        NoMarriage,
        /// The partner holds the `bid`.
        PartnerHoldsBid,
        /// Even with `suit`, the best trump, there is only this `chance` to make the lowest `bid`.
        TooRisky,
        /// After a pass the side can expect this `score`, and this `gain` over its best bid.
        DefendingPays,
        /// Passing is expected to `gain` this much over the best bid.
        PassGains,
        /// Passing gives a better chance to win the game than any bid.
        PassForGame,
        /// Competing for the bid has this `chance` of ending with the seat as declarer, and set.
        RiskOfSet,
        /// Bidding and passing are worth about the same.
        CloseCall,
        /// The seat's only marriage is in `suit`.
        OnlyMarriage,
        /// `suit` has both the highest `count` of cards and the most `meld`.
        LongestAndRichest,
        /// `suit` has the highest `count` of cards.
        LongestSuit,
        /// `suit` gives the most `meld`.
        MostMeld,
        /// `suit` has this `count` of cards and gives this `meld`.
        TrumpHolding,
        /// Every card passed is a trump or an ace.
        SendOnlyBest,
        /// Every trump and ace is passed.
        SendAllBest,
        /// This `count` of the cards passed are trumps or aces.
        SendSomeBest,
        /// The seat holds no trump or ace.
        NoneToSend,
        /// The declarer keeps every trump and ace, and all its `meld`.
        KeepEverything,
        /// The seat keeps all its `meld`.
        KeepMeld,
        /// The declarer is left with this `meld` and this `count` of trumps.
        KeepTrumps,
        /// Of the `total` trick points, this many are `needed` to make the bid.
        ThrowIn,
        /// No other card is legal.
        OnlyCard,
        /// Nobody can beat this trump, and others still hold trumps.
        DrawTrumps,
        /// Nobody can beat this lead.
        SureLead,
        /// Only a trump can beat this card.
        TopOfSuit,
        /// This trump forces out a higher one.
        ForceTrumps,
        /// The partner melded the ace of this suit and still holds it.
        ToPartnersAce,
        /// The partner has none of this suit, and holds a trump.
        PartnerIsVoid,
        /// An opponent has none of this suit, and must trump it.
        OpponentMustTrump,
        /// It is the seat's last card of the suit, which it can then trump.
        EmptySuit,
        /// The lead is worth no points.
        CheapLead,
        /// The lead may draw a higher card of the suit.
        DrawHigher,
        /// The partner takes the trick, and this card adds points to it.
        FeedPartner,
        /// The partner takes the trick, and this card has no points.
        PartnerTakes,
        /// The partner is winning with an opponent to play, and this card risks points.
        TrustPartner,
        /// The partner is winning with an opponent to play, and this card risks none.
        PartnerMayLose,
        /// It is the lowest card that is sure to take the trick.
        TakeCheaply,
        /// The card is sure to take the trick.
        TakeTrick,
        /// The seat has none of the suit led, and trumps.
        TrumpIt,
        /// It is the lowest card that beats the trick so far.
        BeatCheaply,
        /// The card beats the trick so far.
        GoAhead,
        /// The seat cannot win the trick, and gives up the fewest points.
        LoseCheaply,
        /// The seat cannot win the trick, but its partner plays last.
        HopeForPartner,
        /// The seat cannot win the trick.
        CannotWin,
        /// The seat could beat the trick, but keeps the better card.
        HoldBack,
        /// The seat holds no marriage, so the bid relies on one from the kitty.
        BidOnKitty,
        /// The seat holds no marriage, and the kitty may bring none.
        MarriageUnlikely,
        /// The hand has this `count` of nines, and may be dealt again.
        Misdeal,
        /// The seat keeps all its `meld`, and buries cards worth this `total`.
        BuryPoints,
        /// The seat keeps all its `meld`, and buries the last cards of `suit`, which it can then trump.
        BurySuit,
        /// The seat is sure of every trick, and the moon brings this `score`.
        SureMoon,
        /// The side has this `chance` to take every trick, and the moon brings this `score`.
        MoonChance,
        /// The other defender takes the trick, and this card keeps its points from the declarer.
        FeedDefender,
        /// The card is sure to take the trick, after which the seat can `meld` this much.
        WinToMeld,
        /// Only a trump can beat this lead, and if it wins the seat can `meld` this much.
        LeadToMeld,
        /// The card takes a trick worth this `total`.
        TakePoints,
        /// The card has no points, and is no dix.
        WorthNothing,
        /// No meld that the seat could still make has a use for the card.
        NoMeldLeft,
        /// The seat holds the card's twin too.
        SpareTwin,
        /// Every meld that the seat holds stays whole; the best scores this `meld`.
        KeepsMelds,
        /// The card gives up at most its own `total` in the trick.
        SmallStake,
        /// Both hands are known, and with perfect play the seat takes this `total` more.
        CountedOut,
        /// The dix scores this `meld`, and does not use up the trick's meld.
        ShowDix,
        /// The dix scores this `meld`, and brings a higher trump.
        TakeTurnedUp,
        /// The seat has no meld and no dix.
        NothingToMeld,
        /// There are more tricks after which to meld.
        MeldLater,
        /// No meld that the seat holds scores more than this `meld`.
        BestMeld,
        /// The royal marriage scores this `meld`, and can still grow into the run that the seat holds.
        MarriageBeforeRun,
        /// It scores this `meld`, though a higher one is held.
        MeldNow,
    }
}

impl Claim {
    pub(super) fn with(self, facts: Facts) -> Reason {
        Reason { claim: self, facts }
    }

    pub(super) fn without_facts(self) -> Reason {
        self.with(Facts::default())
    }
}
