//! Why an action makes sense: a fact about the position that speaks for it.

mod contract;
mod play;

use crate::{
    bots::Effort,
    rules::{Action, Points, Suit, View, word_enum},
};

word_enum!(
    /// What a reason asserts. Its sentence is the message `reason.` and this word.
    Claim {
        MeldCovers = "meld-covers",
        MeldSignal = "meld-signal",
        BidChance = "bid-chance",
        BidWithoutMarriage = "bid-without-marriage",
        NoBidLeft = "no-bid-left",
        NoMarriage = "no-marriage",
        PartnerHoldsBid = "partner-holds-bid",
        TooRisky = "too-risky",
        BetterToPass = "better-to-pass",
        OnlyMarriage = "only-marriage",
        LongestAndRichest = "longest-and-richest",
        LongestSuit = "longest-suit",
        MostMeld = "most-meld",
        TrumpHolding = "trump-holding",
        SendOnlyBest = "send-only-best",
        SendAllBest = "send-all-best",
        SendSomeBest = "send-some-best",
        NoneToSend = "none-to-send",
        KeepEverything = "keep-everything",
        KeepMeld = "keep-meld",
        KeepTrumps = "keep-trumps",
        ThrowIn = "throw-in",
        OnlyCard = "only-card",
        DrawTrumps = "draw-trumps",
        SureLead = "sure-lead",
        TopOfSuit = "top-of-suit",
        ForceTrumps = "force-trumps",
        ToPartnersAce = "to-partners-ace",
        PartnerIsVoid = "partner-is-void",
        OpponentMustTrump = "opponent-must-trump",
        EmptySuit = "empty-suit",
        CheapLead = "cheap-lead",
        DrawHigher = "draw-higher",
        FeedPartner = "feed-partner",
        PartnerTakes = "partner-takes",
        TrustPartner = "trust-partner",
        PartnerMayLose = "partner-may-lose",
        TakeCheaply = "take-cheaply",
        TakeTrick = "take-trick",
        TrumpIt = "trump-it",
        BeatCheaply = "beat-cheaply",
        GoAhead = "go-ahead",
        LoseCheaply = "lose-cheaply",
        HopeForPartner = "hope-for-partner",
        CannotWin = "cannot-win",
        HoldBack = "hold-back",
    }
);

/// A value that a sentence names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    Suit(Suit),
    Points(Points),
    Count(usize),
    Percent(u8),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reason {
    pub claim: Claim,
    pub figures: Vec<Figure>,
}

impl Claim {
    fn with(self, figures: &[Figure]) -> Reason {
        Reason { claim: self, figures: figures.to_vec() }
    }
}

impl Reason {
    /// The reason for any legal action of the seat on turn, but a timeout.
    pub fn of(view: &View, action: Action, effort: Effort) -> Option<Reason> {
        view.next().and(view.check(action).ok())?;
        match action {
            Action::Bid(bid) => Some(contract::bid(view, bid, effort)),
            Action::Pass => Some(contract::pass(view, effort)),
            Action::Trump(suit) => Some(contract::trump(view, suit)),
            Action::Give(cards) => contract::give(view, cards),
            Action::ThrowIn => contract::throw_in(view),
            Action::Play(card) => play::card(view, card),
            Action::Timeout => None,
        }
    }
}
