//! The state that lasts for one step of the table: the player's unfinished choice, and the coach's advice.

use crate::{
    client::context::Context,
    i18n::{Formatter, t},
    protocol::coach_worker::CoachAnswer,
    rules::{Action, BySide, Points},
    table::{Millis, Snapshot},
    ui::{command::HeldCard, dialogs::TrumpOdds, notice::Notice, table::Draft},
};

#[derive(Default)]
pub struct StepState {
    pub draft: Draft,
    pub odds: Vec<TrumpOdds>,
    /// The score of the deal of the day, as the expert played it.
    pub expert_score: Option<BySide<Points>>,
    /// When a forced or claimed card plays itself.
    pub auto_play_at: Option<Millis>,
    pub has_warned_of_time: bool,
}

impl StepState {
    /// Marks a card to pass, or takes the mark off.
    pub fn select(&mut self, card: HeldCard, due: usize, cx: &mut Context) {
        self.draft.error = None;
        match self.draft.to_give.iter().position(|&marked| marked == card) {
            Some(index) => _ = self.draft.to_give.remove(index),
            None if self.draft.to_give.len() < due => self.draft.to_give.push(card),
            None => self.refuse(t!(cx.messages, "why.enough"), cx),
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
            CoachAnswer::Judgement { .. } | CoachAnswer::Error { .. } => cx.notify(Notice::NoCoach),
        }
    }

    fn show_hint(&mut self, action: Action, reason: String, shown: &Snapshot, cx: &mut Context) {
        let f = Formatter::for_snapshot(&cx.messages, shown, cx.settings.tens);
        let text = t!(f, "hint.text", action = f.action(action), reason = reason);
        match action {
            Action::Bid(amount) => self.draft.bid = Some(amount),
            Action::Give(cards) => {
                let copies = |card| (0..cards.count(card)).map(move |copy| HeldCard { card, copy });
                self.draft.to_give = cards.kinds().flat_map(copies).collect();
            }
            _ => {}
        }
        cx.announce(text.clone());
        (self.draft.hint, self.draft.error, self.draft.lifted) = (Some((action, text)), None, None);
    }
}
