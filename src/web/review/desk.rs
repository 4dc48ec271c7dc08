//! What the coach's worker answers. `docs/coach.md` lists the requests.

use std::fmt::Display;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    bots::Effort,
    coach::{self, Figure, Odds, Reason},
    rules::{Action, Phase, Record, View},
    web::{
        messages::{Language, Messages},
        scene::Scale,
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Request {
    language: String,
    tens: bool,
    view: Option<View>,
    odds: bool,
    played: Option<Action>,
    daily: Option<Record>,
    day: Option<u64>,
}

pub struct Desk {
    /// The coach's messages in every language.
    pub languages: Vec<Messages>,
    pub effort: Effort<'static>,
}

impl Desk {
    pub fn answer(&self, request: &str) -> String {
        let json = serde_json::from_str::<Value>(request);
        let id = json.as_ref().map_or(Value::Null, |json| json["id"].clone());
        let request = json.and_then(serde_json::from_value).map_err(|why| why.to_string());
        let mut answer =
            request.and_then(|request| self.serve(&request)).unwrap_or_else(|why| json!({"error": why}));
        answer["id"] = id;
        answer.to_string()
    }

    fn serve(&self, request: &Request) -> Result<Value, String> {
        if let Some(record) = &request.daily {
            let day = request.day.ok_or("\"daily\" needs a \"day\"")?;
            return Ok(json!({"expert": coach::expert_result(record, day, self.effort)?}));
        }
        let view = request.view.as_ref().ok_or("a request needs a \"view\" or a \"daily\"")?;
        if request.odds {
            return match view.position().phase() {
                Phase::Bid => Ok(json!({"odds": Odds::of(view, self.effort).chart()})),
                _ => Err("the auction is over".into()),
            };
        }
        view.next().ok_or("the seat is not on turn")?;
        if let Some(played) = request.played {
            view.check(played).map_err(|why| format!("{played}: {why}"))?;
            let verdict = coach::judge(view, played, self.effort).ok_or("that action cannot be judged")?;
            let reason = verdict.is_mistake().then(|| self.explain(request, view, verdict.best));
            return Ok(json!({"verdict": verdict, "reason": reason}));
        }
        let action = coach::advice(view, self.effort).ok_or("there is no advice")?;
        Ok(json!({"action": action, "reason": self.explain(request, view, action)}))
    }

    fn explain(&self, request: &Request, view: &View, action: Action) -> Option<String> {
        let language = Language::of_tag(&request.language).unwrap_or(Language::English);
        let words = self.languages.iter().find(|words| words.language() == language)?;
        let reason = Reason::of(view, action, self.effort)?;
        Some(sentence(&reason, words, Scale::new(request.tens, view.rules())))
    }
}

pub fn sentence(reason: &Reason, words: &Messages, scale: Scale) -> String {
    let write = |figure: &Figure| match *figure {
        Figure::Suit(suit) => words.of("in-suit", &suit).into(),
        Figure::Points(points) => scale.points(points),
        Figure::Count(count) => count.to_string(),
        Figure::Percent(percent) => format!("{percent}%"),
    };
    let figures: Vec<String> = reason.figures.iter().map(write).collect();
    let figures: Vec<&dyn Display> = figures.iter().map(|figure| figure as _).collect();
    words.fill(&format!("reason.{}", reason.claim), &figures)
}
