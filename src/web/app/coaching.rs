//! Hints, odds, the guided hand, the deal of the day and the way to the review. The coach's own worker does the thinking.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde_json::Value;

use super::{App, Dialog, HeldCard};
use crate::{
    rules::{Action, Points, Suit},
    table::Stage,
    web::{
        effect::Effect,
        json,
        scene::Voice,
        solo::{OWN_SEAT, Occasion, Solo},
        stored::{DaysPlayed, Save},
    },
};

#[derive(Debug, Default)]
pub struct Coach {
    /// The question that is not answered yet, and its number.
    question: Option<String>,
    questions: u32,
    pub odds: Vec<Odds>,
    /// The two teams' scores when the expert plays the deal of the day in the player's seat.
    pub expert: Option<[Points; 2]>,
}

/// For one trump: the meld, and bids with the chance in percent to make them.
#[derive(Debug)]
pub struct Odds {
    pub trump: Suit,
    pub meld: Points,
    pub chances: Vec<[Points; 2]>,
}

fn number(value: &Value) -> Option<Points> {
    value.as_i64()?.try_into().ok()
}

fn pair(value: &Value) -> Option<[Points; 2]> {
    Some([number(&value[0])?, number(&value[1])?])
}

fn odds(value: &Value) -> Option<Odds> {
    let chances = value["chances"].as_array()?.iter().filter_map(pair).collect();
    Some(Odds { trump: value["trump"].as_str()?.parse().ok()?, meld: number(&value["meld"])?, chances })
}

impl App {
    /// Whether hints, odds and undo are allowed: never online, nor in the deal of the day.
    pub fn may_help(&self) -> bool {
        self.solo.as_ref().is_some_and(|solo| !matches!(solo.occasion, Occasion::Daily(_)))
    }

    pub fn coach_is_thinking(&self) -> bool {
        self.coach.question.is_some()
    }

    fn ask_coach(&mut self, fields: &str) {
        self.coach.questions += 1;
        let (id, language, tens) = (self.coach.questions, self.words.language(), self.settings.tens);
        let question = format!(r#"{{"id":{id},"language":"{language}","tens":{tens},{fields}}}"#);
        self.effects.push(Effect::AskCoach(question.clone()));
        self.coach.question = Some(question);
    }

    pub(super) fn ask_for_help(&mut self, odds: bool) {
        let (allowed, on_turn) = (self.may_help(), self.decision().is_some());
        let Some(solo) = self.solo.as_mut().filter(|_| allowed && (on_turn || odds)) else { return };
        solo.marks.hints = true;
        let view = json::write(&solo.table.game().hand().view(OWN_SEAT));
        self.ask_coach(&format!(r#""odds":{odds},"view":{view}"#));
        if odds {
            self.dialogs.push(Dialog::Odds);
        }
        self.solo_changed();
    }

    /// Drops advice on a position that is gone, and closes the deal of the day when its score is up.
    pub(super) fn coach_moves_on(&mut self) {
        self.coach = Coach { questions: self.coach.questions, ..Coach::default() };
        let Some((solo, Occasion::Daily(day))) = self.solo.as_ref().map(|solo| (solo, solo.occasion)) else {
            return;
        };
        if solo.table.stage() == Stage::Score {
            let record = json::write(&solo.table.game().record());
            self.ask_coach(&format!(r#""day":{},"daily":{record}"#, Occasion::daily_seed(day)));
            self.days_played = self.vault.read("").unwrap_or_else(|| self.days_played.clone());
            self.days_played.add(day);
            self.vault.write::<DaysPlayed>("", &self.days_played);
        }
    }

    /// `message` is none if the coach's worker has failed.
    pub(super) fn hear_coach(&mut self, message: Option<&str>) {
        // The first question only starts the worker.
        if message == Some("ready") {
            return self.effects.extend(self.coach.question.clone().map(Effect::AskCoach));
        }
        self.effects.extend(message.is_none().then_some(Effect::DropCoach));
        let answer: Value = message.and_then(|text| json::parse(text).ok()).unwrap_or_default();
        if message.is_some() && answer["id"] != self.coach.questions || self.coach.question.take().is_none() {
            return;
        }
        let action = answer["action"].as_str().and_then(|action| action.parse().ok());
        match (answer["odds"].as_array(), pair(&answer["expert"]["score"]), action) {
            (Some(list), ..) => self.coach.odds = list.iter().filter_map(odds).collect(),
            (_, Some(score), _) => self.coach.expert = Some(score),
            (.., Some(action)) => self.show_hint(action, answer["reason"].as_str().unwrap_or_default()),
            _ => self.notify("notice.no-coach", ""),
        }
    }

    fn show_hint(&mut self, action: Action, reason: &str) {
        let Some(presenter) = &self.presenter else { return };
        let text =
            self.words.fill("hint.text", &[&Voice::of(self, &presenter.shown).action(action), &reason]);
        match action {
            Action::Bid(amount) => self.draft.bid = Some(amount),
            Action::Give(cards) => {
                let copies = |card| (0..cards.count(card)).map(move |copy| HeldCard { card, copy });
                self.draft.to_give = cards.kinds().flat_map(copies).collect();
            }
            _ => {}
        }
        self.speak(text.clone());
        (self.draft.hint, self.draft.objection, self.draft.lifted) = (Some((action, text)), None, None);
    }

    /// The player's own date, in days since 1970.
    pub fn today(&self) -> u32 {
        (self.date().saturating_add_signed(self.minutes_ahead_of_utc * 60_000) / 86_400_000) as u32
    }

    /// Starts the guided hand or the deal of the day. Today's deal goes on where it was left: it is played once.
    pub(super) fn start_single_hand(&mut self, occasion: Occasion) {
        let solo = Solo::single_hand(occasion, &self.settings, self.now);
        self.leave();
        let today = self.today();
        self.remove_saves("|daily-", &|id| matches!(Occasion::of(id), Occasion::Daily(day) if day < today));
        match self.vault.read::<Save>(&self.save_name(&solo.id)) {
            Some(_) if occasion != Occasion::Lesson => self.resume(&solo.id),
            _ => self.sit_down(solo),
        }
    }

    pub(super) fn open_review(&mut self) {
        let Some(record) = self.open_record() else { return };
        let seat = self
            .presenter
            .as_ref()
            .and_then(|presenter| presenter.shown.own)
            .map_or(OWN_SEAT, |own| own.seat);
        let (hand, record) =
            (record.hands.len().saturating_sub(1), URL_SAFE_NO_PAD.encode(json::write(&record)));
        self.effects.push(Effect::OpenTab(format!(
            "{}&seat={seat}&hand={hand}#record={record}",
            self.review_address()
        )));
    }

    pub fn review_address(&self) -> String {
        format!("review.html?{}", self.settings.to_query())
    }
}
