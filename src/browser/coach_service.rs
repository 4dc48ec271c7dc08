//! Answers the requests to the coach's worker. `docs/coach.md` lists them.

use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::{
    bots::Effort,
    coach::{self, NoOdds, Odds, Reason},
    i18n::{Language, Messages, Scale, Tens, reason_text},
    protocol::coach_worker::{CoachAnswer, CoachQuery, CoachRequest, CoachResponse},
    rules::{Action, View},
};

#[wasm_bindgen]
pub struct CoachService {
    /// The catalogue of the language that was asked for last.
    messages: Option<Messages>,
    effort: Effort<'static>,
}

#[wasm_bindgen]
impl CoachService {
    /// `percent` is the share of the usual effort.
    #[wasm_bindgen(constructor)]
    pub fn new(percent: u32) -> CoachService {
        CoachService { messages: None, effort: Effort::percent(percent) }
    }

    /// The tag of the catalogue to load before this request is answered, if one is needed.
    #[wasm_bindgen(js_name = missingCatalogue)]
    pub fn missing_catalogue(&self, request: &str) -> Option<String> {
        let json = request.parse::<Value>().unwrap_or_default();
        let language = json["language"].as_str().and_then(Language::from_tag).unwrap_or_default();
        (self.messages.as_ref().map(Messages::language) != Some(language)).then(|| language.to_string())
    }

    #[wasm_bindgen(js_name = loadCatalogue)]
    pub fn load_catalogue(&mut self, tag: &str, json: &str) -> Result<(), String> {
        let language = Language::from_tag(tag).ok_or("there is no such language")?;
        self.messages = Some(Messages::parse(language, json).map_err(|why| why.to_string())?);
        Ok(())
    }

    pub fn respond(&self, request: &str) -> String {
        let json = serde_json::from_str::<Value>(request);
        let id = json.as_ref().map_or(Value::Null, |json| json["id"].clone());
        let answer = json
            .and_then(serde_json::from_value)
            .map_err(Into::into)
            .and_then(|request| self.answer(&request));
        let answer = answer.unwrap_or_else(|why| CoachAnswer::Error { error: why.to_string() });
        serde_json::to_string(&CoachResponse { id, answer }).expect("an answer has text keys")
    }
}

impl CoachService {
    fn answer(&self, request: &CoachRequest) -> Result<CoachAnswer, Box<dyn std::error::Error>> {
        let effort = self.effort;
        Ok(match &request.query {
            CoachQuery::ExpertResult { record, seed } => {
                CoachAnswer::ExpertResult { expert: coach::expert_result(record, *seed, effort)? }
            }
            CoachQuery::OpenCards { record, seat } => {
                coach::check_record(record, *seat)?;
                CoachAnswer::OpenCards { open_cards: coach::open_plays(record, *seat, effort) }
            }
            CoachQuery::Odds(view) => match Odds::of(view, effort) {
                Ok(odds) => CoachAnswer::Odds { odds: odds.chart(), no_odds: None },
                Err(NoOdds::AuctionOver) => return Err("the auction is over".into()),
                Err(why) => CoachAnswer::Odds { odds: Vec::new(), no_odds: Some(why) },
            },
            CoachQuery::Hint(view) | CoachQuery::Judge { view, .. } if !view.is_on_turn() => {
                return Err("the seat is not on turn".into());
            }
            CoachQuery::Hint(view) => {
                let action = coach::advice(view, effort).ok_or("there is no advice")?;
                CoachAnswer::Hint { action, reason: self.explain(request, view, action) }
            }
            CoachQuery::Judge { view, played } => {
                view.check(*played).map_err(|why| format!("{played}: {why}"))?;
                let verdict = coach::judge(view, *played, effort).ok_or("that action cannot be judged")?;
                let reason =
                    verdict.is_mistake().then(|| self.explain(request, view, verdict.best)).flatten();
                CoachAnswer::Judgement { verdict, reason }
            }
        })
    }

    fn explain(&self, request: &CoachRequest, view: &View, action: Action) -> Option<String> {
        let messages = self.messages.as_ref()?;
        Some(reason_text(
            &Reason::of(view, action, self.effort)?,
            messages,
            Scale::new(if request.tens { Tens::On } else { Tens::Off }, view.rules()),
        ))
    }
}
