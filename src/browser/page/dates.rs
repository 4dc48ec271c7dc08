//! Dates in the player's language and time zone, by the browser's own means.

use js_sys::{Array, Date, Intl, JSON, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::{client::LocalTime, i18n::Language, table::Millis};

pub const LOCAL_TIME: LocalTime = LocalTime {
    zone: || {
        let options = Intl::DateTimeFormat::new(&Array::new(), &Object::new()).resolved_options();
        Reflect::get(&options, &"timeZone".into())
            .ok()
            .and_then(|zone| zone.as_string())
            .unwrap_or("UTC".into())
    },
    read: |text| Some(Date::parse(text)).filter(|time| time.is_finite()).map(|time| time as Millis),
    // Swedish writes dates as such a field does, but for the space.
    write: |time| format(time, "sv", r#"{"dateStyle": "short", "timeStyle": "short"}"#).replace(' ', "T"),
    format_day: |time, language| {
        format(time, language.tag(), r#"{"dateStyle": "full", "timeStyle": "short"}"#)
    },
};

pub fn format_date(time: Millis, language: Language) -> String {
    format(time, language.tag(), r#"{"dateStyle": "medium", "timeStyle": "short"}"#)
}

fn format(time: Millis, locale: &str, options: &str) -> String {
    Date::new(&(time as f64).into()).to_locale_string(locale, &JSON::parse(options).unwrap_throw()).into()
}
