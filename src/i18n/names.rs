//! The names of cards, melds and rules.

use super::{keys::t, messages::Messages};
use crate::rules::{Card, Cards, IllegalAction, Meld, MeldKind, Phase, Preset, Rank, Rules, Seat, Suit};

impl Messages {
    pub fn title(&self) -> String {
        self.site_names.title.clone().unwrap_or_else(|| t!(self, "static.title"))
    }

    pub fn bot(&self, seat: Seat) -> String {
        let given = self.site_names.bots.get(seat.index().checked_sub(1).unwrap_or(3));
        given.filter(|name| !name.is_empty()).cloned().unwrap_or_else(|| t!(self, "bot", form = seat))
    }

    pub fn has_decimal_comma(&self) -> bool {
        t!(self, "club.decimal-sign") == ","
    }

    /// The two, joined by the language's colon.
    pub fn labelled(&self, label: &str, value: &str) -> String {
        t!(self, "sign.labelled", label = label, value = value)
    }

    pub fn percent(&self, number: impl std::fmt::Display) -> String {
        t!(self, "sign.percent", number = number)
    }

    pub fn suit(&self, suit: Suit) -> String {
        t!(self, "suit" / Suit(suit))
    }

    pub fn card(&self, card: Card) -> String {
        t!(
            self,
            "card",
            rank = t!(self, "rank" / Rank(card.rank)),
            suit = t!(self, "of-suit" / Suit(card.suit))
        )
    }

    pub fn cards(&self, cards: Cards) -> String {
        cards.iter().map(|card| self.card(card)).collect::<Vec<_>>().join(", ")
    }

    pub fn meld(&self, meld: &Meld) -> String {
        t!(self, "meld" / MeldKind(meld.kind), count = meld.count)
    }

    /// The nearest preset's name, marked if options differ from it.
    pub fn rules(&self, rules: &Rules) -> String {
        let (preset, changes) = rules.nearest_preset();
        let name = t!(self, "preset" / Preset(preset));
        if changes.is_empty() { name } else { t!(self, "preset.changed", preset = name) }
    }

    /// Why a card may not be played.
    pub fn illegal_card(&self, why: IllegalAction) -> String {
        match why {
            IllegalAction::MustFollow(suit) => t!(self, "why.follow" / Suit(suit)),
            IllegalAction::MustTrump => t!(self, "why.trump"),
            IllegalAction::MustBeat(card) => t!(self, "why.beat", card = self.card(card)),
            IllegalAction::MustPlayHighest(card) => t!(self, "why.highest", card = self.card(card)),
            IllegalAction::WrongPhase(Phase::Declare) => t!(self, "why.draw-first"),
            _ => t!(self, "why.not-yet"),
        }
    }
}
