//! The state that lasts for one step of the table: the player's unfinished choice, and the coach's advice.

use serde::{Deserialize, Serialize};

use crate::{
    client::context::Context,
    i18n::{Formatter, events, t},
    protocol::{self, coach_worker::CoachAnswer},
    rules::{Action, BySide, Cards, Phase, Points, View},
    table::{Millis, Snapshot, Stage},
    ui::{command::HeldCard, dialogs::TrumpOdds, notice::Notice, table::Draft},
};

#[derive(Default)]
pub struct StepState {
    pub draft: Draft,
    pub odds: Vec<TrumpOdds>,
    /// The score of the deal of the day, as the expert played it.
    pub expert_score: Option<BySide<Points>>,
    /// When a forced or claimed card plays itself, or a meld may be declined.
    pub auto_play_at: Option<Millis>,
    /// Whether the player has chosen to make no meld.
    pub has_declined: bool,
    pub has_warned_of_time: bool,
}

/// The cards marked for passing or burying, with the hand that they are from. The tab keeps them through a reload.
#[derive(Serialize, Deserialize)]
struct Marked {
    hand: Cards,
    marked: Cards,
}

fn held(cards: Cards) -> Vec<HeldCard> {
    cards.kinds().flat_map(|card| (0..cards.count(card)).map(move |copy| HeldCard { card, copy })).collect()
}

impl StepState {
    pub fn new(shown: &Snapshot, cx: &mut Context) -> StepState {
        let stored = cx.tab_value("marked").and_then(|text| protocol::from_json::<Marked>(&text).ok());
        let mut state = StepState::default();
        match stored.filter(|stored| {
            matches!(shown.stage, Stage::Give | Stage::Bury)
                && shown.decision().is_some_and(|own| own.hand() == stored.hand)
        }) {
            Some(stored) => state.draft.marked = held(stored.marked),
            None => cx.set_tab_value("marked", None),
        }
        state
    }

    fn keep_marks(&self, hand: Cards, cx: &mut Context) {
        let marked = self.draft.marked_cards();
        cx.set_tab_value("marked", serde_json::to_string(&Marked { hand, marked }).ok());
    }

    /// Marks a card to pass or bury, or takes the mark off.
    pub fn select(&mut self, card: HeldCard, own: &View, cx: &mut Context) {
        let buries = own.position().phase() == Phase::Bury;
        let due = if buries { own.rules().kitty } else { own.rules().pass_cards };
        self.draft.error = None;
        match self.draft.marked.iter().position(|&marked| marked == card) {
            Some(index) => _ = self.draft.marked.remove(index),
            None if self.draft.marked.len() < due => self.draft.marked.push(card),
            None => self.refuse(t!(cx.messages, "why.enough"), cx),
        }
        self.keep_marks(own.hand(), cx);
        let f = Formatter::new(&cx.messages, own.rules(), cx.settings.tens, None, |_| String::new());
        if let Some((warning, true)) =
            events::meld_after_burying(&f, own, self.draft.marked_cards()).filter(|_| buries)
        {
            cx.announce(warning);
        }
    }

    pub fn refuse(&mut self, why: String, cx: &mut Context) {
        cx.announce(why.clone());
        (self.draft.error, self.draft.lifted) = (Some(why), None);
    }

    pub fn receive(&mut self, answer: CoachAnswer, shown: &Snapshot, cx: &mut Context) {
        match answer {
            CoachAnswer::Hint { action, reason } => {
                self.show_hint(action, reason.unwrap_or_default(), shown, cx)
            }
            CoachAnswer::Odds { odds, .. } => {
                let rows = odds.into_iter().map(|row| TrumpOdds {
                    trump: row.trump,
                    meld: row.meld,
                    chances: row.chances,
                });
                self.odds = rows.collect();
            }
            CoachAnswer::ExpertResult { expert } => self.expert_score = Some(expert.score),
            CoachAnswer::Judgement { .. } | CoachAnswer::OpenCards { .. } | CoachAnswer::Error { .. } => {
                cx.notify(Notice::NoCoach)
            }
        }
    }

    fn show_hint(&mut self, action: Action, reason: String, shown: &Snapshot, cx: &mut Context) {
        let f = Formatter::for_snapshot(&cx.messages, shown, cx.settings.tens);
        let text = t!(f, "hint.text", action = f.action(action), reason = reason);
        match action {
            Action::Bid(amount) => self.draft.bid = Some(amount),
            Action::Give(cards) | Action::Bury(cards) => {
                self.draft.marked = held(cards);
                self.keep_marks(shown.own.map_or(Cards::EMPTY, |own| own.cards), cx);
            }
            _ => {}
        }
        cx.announce(text.clone());
        (self.draft.hint, self.draft.error, self.draft.lifted) = (Some((action, text)), None, None);
    }
}
