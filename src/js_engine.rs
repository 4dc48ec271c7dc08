//! The JavaScript engine, `pinochle/engine`. Its types and documentation are in `www/engine.d.ts`.
//!
//! Every argument is taken as a `JsValue`, so that one of the wrong type gets an error that names it.

use js_sys::{JSON, Reflect};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::{
    bots::{self, Level},
    coach, formats,
    rules::{self, Cards, Melds, Record, Rules, Seat, Seating, Seed, View, options::value_text},
};

type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen]
pub struct Game {
    rules: Rules,
    seed: Seed,
    /// `None` for a record with no hands, until the first is dealt.
    game: Option<rules::Game>,
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue) -> Result<Game> {
        let (rules, seed) = (read_rules(&option(options, "rules")?)?, read_deal_seed(options)?);
        Ok(Game { rules, seed, game: Some(rules::Game::from_seed(rules, &seed)) })
    }

    #[wasm_bindgen(js_name = fromRecord)]
    pub fn from_record(record: &JsValue, options: &JsValue) -> Result<Game> {
        let record = read_record(record)?;
        Ok(Game { rules: record.rules, seed: read_deal_seed(options)?, game: rules::Game::replay(&record)? })
    }

    pub fn state(&self) -> Result<JsValue> {
        to_js(&formats::game_summary(&self.rules, self.game.as_ref()))
    }

    pub fn act(&mut self, action: &JsValue) -> Result<()> {
        let action = text(action, "the action")?.parse()?;
        let game = self.game.as_mut().ok_or_else(no_hand)?;
        game.act(action).map_err(|error| JsError::new(&format!("{action}: {error}")))
    }

    pub fn deal(&mut self) -> Result<()> {
        match &mut self.game {
            Some(game) => game.deal_from_seed(&self.seed)?,
            None => self.game = Some(rules::Game::from_seed(self.rules, &self.seed)),
        }
        Ok(())
    }

    pub fn view(&self, seat: &JsValue) -> Result<JsValue> {
        let seat = read_seat(seat, self.rules.seating())?;
        to_js(&self.game.as_ref().ok_or_else(no_hand)?.hand().view(seat))
    }

    pub fn record(&self) -> Result<JsValue> {
        to_js(
            &self.game.as_ref().map_or(Record { rules: self.rules, hands: Vec::new() }, rules::Game::record),
        )
    }
}

#[wasm_bindgen]
pub fn decide(view: &JsValue, options: &JsValue) -> Result<String> {
    let view: View = from_js(view, "a view")?;
    let level = match option(options, "level")? {
        level if level.is_null_or_undefined() => Level::Normal,
        level => text(&level, "the level")?.parse()?,
    };
    let action = bots::decide(level, &view, view.bot_seed(read_seed(options)?.unwrap_or(0)));
    Ok(action.ok_or_else(|| JsError::new(&format!("seat {} is not on turn", view.seat())))?.to_string())
}

#[wasm_bindgen]
pub fn meld(cards: &JsValue, trump: &JsValue, rules: &JsValue) -> Result<JsValue> {
    let cards: Cards = match cards.as_string() {
        Some(cards) => cards.parse()?,
        None => from_js::<Vec<String>>(cards, "a list of cards")?.join(" ").parse()?,
    };
    let (trump, rules) = (text(trump, "trump")?.parse()?, read_rules(rules)?);
    rules.check_in_deck(cards)?;
    to_js(&formats::meld_summary(&Melds::of(cards, trump, &rules)))
}

#[wasm_bindgen]
pub fn review(record: &JsValue, seat: &JsValue) -> Result<JsValue> {
    let record = read_record(record)?;
    to_js(&coach::review(&record, read_seat(seat, record.rules.seating())?)?)
}

fn no_hand() -> JsError {
    JsError::new("no hand has been dealt yet")
}

fn read_rules(rules: &JsValue) -> Result<Rules> {
    Ok(match rules.as_string() {
        Some(text) => text.parse()?,
        None if rules.is_null_or_undefined() => Rules::default(),
        None => Rules::from_json(&from_js(rules, "rules")?)?,
    })
}

fn read_record(record: &JsValue) -> Result<Record> {
    Ok(Record::from_json(&json_text(record, "a game record")?)?)
}

fn read_seat(seat: &JsValue, seating: Seating) -> Result<Seat> {
    let seat: Seat = value_text(&from_js::<Value>(seat, "a seat")?).parse()?;
    Ok(seating.seat(seat.index()).ok_or(rules::ViewError::NoSuchSeat(seat))?)
}

fn read_seed(options: &JsValue) -> Result<Option<u64>> {
    let seed = option(options, "seed")?;
    if seed.is_null_or_undefined() {
        return Ok(None);
    }
    let digits = seed.as_string().or_else(|| Some(seed.as_f64()?.to_string()));
    let number = digits.map_or_else(|| u64::try_from(seed).ok(), |digits| digits.trim().parse().ok());
    number.map(Some).ok_or_else(|| JsError::new("the seed must be a whole number from 0 to 2^64 - 1"))
}

fn read_deal_seed(options: &JsValue) -> Result<Seed> {
    Ok(read_seed(options)?.map_or_else(Seed::random, |number| Ok(Seed::from_number(number)))?)
}

/// One property of an options object, which may itself be left out.
fn option(options: &JsValue, name: &str) -> Result<JsValue> {
    if options.is_null_or_undefined() {
        return Ok(JsValue::UNDEFINED);
    }
    Reflect::get(options, &name.into()).map_err(|_| JsError::new("the options must be an object"))
}

fn text(value: &JsValue, name: &str) -> Result<String> {
    value.as_string().ok_or_else(|| JsError::new(&format!("{name} must be a string")))
}

/// A string is taken to be JSON already.
fn json_text(value: &JsValue, expected: &str) -> Result<String> {
    let json = value.as_string().or_else(|| JSON::stringify(value).ok()?.as_string());
    json.ok_or_else(|| JsError::new(&format!("not {expected}: the value is missing or has no JSON form")))
}

fn from_js<T: DeserializeOwned>(value: &JsValue, expected: &str) -> Result<T> {
    serde_json::from_str(&json_text(value, expected)?)
        .map_err(|error| JsError::new(&format!("not {expected}: {error}")))
}

fn to_js(value: &impl Serialize) -> Result<JsValue> {
    Ok(JSON::parse(&serde_json::to_string(value)?).expect("serde_json writes valid JSON"))
}
