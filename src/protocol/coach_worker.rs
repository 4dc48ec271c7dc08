//! Messages between a page and the coach's worker, posted as JSON text. `docs/coach.md` lists them.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    coach::{NoOdds, OddsRow, OpenPlay, Verdict},
    rules::{Action, HandScore, Record, Seat, View},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CoachRequest {
    /// Any value; the response repeats it.
    #[serde(default)]
    pub id: Value,
    #[serde(default)]
    pub language: String,
    #[serde(default)]
    pub tens: bool,
    #[serde(flatten)]
    pub query: CoachQuery,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "QueryJson", into = "QueryJson")]
pub enum CoachQuery {
    Hint(View),
    Odds(View),
    Judge {
        view: View,
        played: Action,
    },
    /// The score of the record's first deal, with the expert in every seat.
    ExpertResult {
        record: Record,
        seed: u64,
    },
    /// What the seat's cards could have taken with all cards open.
    OpenCards {
        record: Record,
        seat: Seat,
    },
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct QueryJson {
    view: Option<View>,
    odds: bool,
    played: Option<Action>,
    daily: Option<Record>,
    day: Option<u64>,
    record: Option<Record>,
    seat: Option<Seat>,
}

impl TryFrom<QueryJson> for CoachQuery {
    type Error = &'static str;

    fn try_from(json: QueryJson) -> Result<CoachQuery, Self::Error> {
        Ok(match (json.daily, json.view, json.played) {
            (Some(record), ..) => {
                CoachQuery::ExpertResult { record, seed: json.day.ok_or("\"daily\" needs a \"day\"")? }
            }
            (_, Some(view), _) if json.odds => CoachQuery::Odds(view),
            (_, Some(view), Some(played)) => CoachQuery::Judge { view, played },
            (_, Some(view), None) => CoachQuery::Hint(view),
            (None, None, _) => CoachQuery::OpenCards {
                record: json.record.ok_or("a request needs a \"view\" or a \"daily\" or a \"record\"")?,
                seat: json.seat.ok_or("\"record\" needs a \"seat\"")?,
            },
        })
    }
}

impl From<CoachQuery> for QueryJson {
    fn from(query: CoachQuery) -> QueryJson {
        let empty = QueryJson::default();
        match query {
            CoachQuery::Hint(view) => QueryJson { view: Some(view), ..empty },
            CoachQuery::Odds(view) => QueryJson { view: Some(view), odds: true, ..empty },
            CoachQuery::Judge { view, played } => {
                QueryJson { view: Some(view), played: Some(played), ..empty }
            }
            CoachQuery::ExpertResult { record, seed } => {
                QueryJson { daily: Some(record), day: Some(seed), ..empty }
            }
            CoachQuery::OpenCards { record, seat } => {
                QueryJson { record: Some(record), seat: Some(seat), ..empty }
            }
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(from = "ResponseJson")]
pub struct CoachResponse {
    pub id: Value,
    #[serde(flatten)]
    pub answer: CoachAnswer,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum CoachAnswer {
    Hint {
        action: Action,
        reason: Option<String>,
    },
    Odds {
        odds: Vec<OddsRow>,
        #[serde(skip_serializing_if = "Option::is_none")]
        no_odds: Option<NoOdds>,
    },
    Judgement {
        verdict: Verdict,
        reason: Option<String>,
    },
    ExpertResult {
        expert: HandScore,
    },
    OpenCards {
        open_cards: Vec<OpenPlay>,
    },
    Error {
        error: String,
    },
}

#[derive(Deserialize)]
struct ResponseJson {
    id: Value,
    action: Option<Action>,
    reason: Option<String>,
    odds: Option<Vec<OddsRow>>,
    no_odds: Option<NoOdds>,
    expert: Option<HandScore>,
    // Only the review asks for these, and the solo build has none.
    #[cfg_attr(not(feature = "full"), serde(skip))]
    verdict: Option<Verdict>,
    #[cfg_attr(not(feature = "full"), serde(skip))]
    open_cards: Option<Vec<OpenPlay>>,
    error: Option<String>,
}

impl From<ResponseJson> for CoachResponse {
    fn from(json: ResponseJson) -> CoachResponse {
        let answer = match (json.action, json.odds, json.verdict, json.expert) {
            (Some(action), ..) => CoachAnswer::Hint { action, reason: json.reason },
            (_, Some(odds), ..) => CoachAnswer::Odds { odds, no_odds: json.no_odds },
            (.., Some(verdict), _) => CoachAnswer::Judgement { verdict, reason: json.reason },
            (.., Some(expert)) => CoachAnswer::ExpertResult { expert },
            _ => match json.open_cards {
                Some(open_cards) => CoachAnswer::OpenCards { open_cards },
                None => CoachAnswer::Error { error: json.error.unwrap_or_default() },
            },
        };
        CoachResponse { id: json.id, answer }
    }
}
