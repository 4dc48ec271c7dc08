//! The choice of rules, bots and clock.

use super::{
    controls::{choice, group, labelled, option, select},
    rules_page::meaning,
    settings::clock,
    voice::Scale,
};
use crate::{
    rules::{
        Preset,
        options::{Allowed, OPTIONS},
    },
    web::{
        app::App,
        node::{Node, el, say},
        stored::Settings,
    },
};

/// An option with more values than this is typed, not picked.
const LONGEST_LIST: usize = 120;

pub fn draw(app: &App, body: Node) -> Node {
    let (words, settings) = (&app.words, &app.settings);
    let (nearest, changes) = settings.rules.nearest_preset();
    let mut presets = el("div.presets");
    for &preset in Preset::ALL {
        presets.push(
            el("button")
                .attr("data-ui", &format!("set rules {preset}"))
                .pressed(preset == nearest)
                .child(say("b", words.of("preset", &preset)))
                .child(say("small", words.of("preset-about", &preset))),
        );
    }
    let summary = if changes.is_empty() {
        words.get("options").into()
    } else {
        words.fill("options.changed", &[&changes.len()])
    };
    let mut options = el("details").child(say("summary", &summary));
    for (&(key, allowed), (_, value)) in OPTIONS.iter().zip(settings.rules.entries()) {
        let about =
            say("small", &meaning(words, &settings.rules, key, &value, Scale::new(false, &settings.rules)));
        options.push(labelled(words.of("option", &key), field(app, key, allowed, &value)).child(about));
    }
    let levels: Vec<&str> = Settings::LEVELS.iter().map(|level| level.word()).collect();
    body.child(group(words.get("dialog.rules"), presets))
        .child(options)
        .child(choice(words, "level", &levels, settings.level.word()))
        .child(clock(app))
}

fn field(app: &App, key: &str, allowed: Allowed, value: &str) -> Node {
    let (name, values) = (format!("option.{key}"), allowed.values());
    match allowed {
        Allowed::Numbers { from, to, step, .. } if values.len() > LONGEST_LIST => {
            let mut input =
                el("input").attr("type", "number").attr("inputmode", "numeric").attr("data-field", &name);
            for (attribute, number) in [("min", from), ("max", to), ("step", step)] {
                input = input.attr(attribute, &number.to_string());
            }
            input.attr("value", value)
        }
        _ => {
            let mut list = select(&name, value);
            for value in &values {
                list.push(option(
                    value,
                    if value.parse::<u32>().is_ok() { value } else { app.words.of("value", value) },
                ));
            }
            list
        }
    }
}
