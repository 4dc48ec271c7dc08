use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Language, Messages, keys, t};

pub fn catalogue_text(language: Language) -> String {
    std::fs::read_to_string(format!("{}/www/locales/{language}.json", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn messages(language: Language) -> Messages {
    Messages::parse(language, &catalogue_text(language)).unwrap()
}

#[test]
fn each_language_has_every_english_key_and_named_form() {
    let forms = |language| {
        let catalogue: BTreeMap<String, Value> = serde_json::from_str(&catalogue_text(language)).unwrap();
        let named = |message: &Value| {
            let forms = message.as_object().into_iter().flat_map(|forms| forms.keys().cloned());
            forms.filter(|form| !["one", "few", "many", "other"].contains(&form.as_str())).collect()
        };
        catalogue.iter().map(|(key, message)| (key.clone(), named(message))).collect::<Vec<(_, Vec<_>)>>()
    };
    for language in Language::all() {
        assert_eq!(forms(language), forms(Language::ENGLISH), "{language}");
    }
}

#[test]
fn a_count_chooses_the_form_by_the_languages_own_rule() {
    let forms =
        json!({"n": {"0": "none", "one": "one", "few": "few", "many": "many", "other": "other"}}).to_string();
    let chosen = |tag| {
        let catalogue = Messages::parse(Language::from_tag(tag).unwrap(), &forms).unwrap();
        [0, 1, 2, 5, 11, 21, 22].map(|count| catalogue.format("n", &[("count", &count)])).join(" ")
    };
    assert_eq!(chosen("ru"), "none one few many many one few");
    assert_eq!(chosen("en"), "none one other other other other other");
    let chart = |count| t!(messages(Language::ENGLISH), "stats.chart", wins = 1, count = count);
    assert_eq!([chart(1), chart(2)], ["Won 1 of 1 game", "Won 1 of the last 2 games"]);
}

#[test]
fn a_form_that_no_catalogue_knows_stands_for_itself() {
    assert_eq!(
        ["easy", "master"].map(|level| t!(messages(Language::ENGLISH), "level", form = level)),
        ["Easy", "master"]
    );
}

#[test]
fn the_check_refuses_an_unknown_key_and_a_missing_argument() {
    let passes = |key: &'static str, given: &'static [&str]| {
        std::panic::catch_unwind(|| keys::check(&[key.as_bytes()], given)).is_ok()
    };
    assert!(passes("say.bids", &["bid", "name", "unused"]));
    assert!(!passes("say.bids", &["name"]));
    assert!(!passes("say.bid", &["bid", "name"]) && !passes("say.bidss", &["bid", "name"]));
}
