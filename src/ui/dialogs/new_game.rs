//! The choice of rules, bots and clock.

use super::{
    rules::meaning,
    settings::{ClockView, clock_fields},
};
use crate::{
    i18n::{Messages, Scale, t},
    rules::{
        Preset, Rules,
        options::{Allowed, OPTIONS},
    },
    settings::{Difficulty, Setting, Settings},
    ui::{
        command::{Command, Field, OptionKey},
        controls::{choice, fieldset, labelled, option, select},
        node::{Handler, Node, el, text},
    },
};

/// An option with more values than this is typed, not picked.
const LONGEST_LIST: usize = 120;

pub fn draw(m: &Messages, settings: &Settings, clock: &ClockView) -> Vec<Node> {
    let rules = &settings.rules;
    let (nearest, changes) = rules.nearest_preset();
    let presets = Preset::ALL.iter().map(|&preset| {
        el("button")
            .on_click(Command::Set(Setting::Rules(Rules::of(preset))))
            .pressed(preset == nearest)
            .child(text("b", t!(m, "preset" / Preset(preset))))
            .child(text("small", t!(m, "preset-about" / Preset(preset))))
    });
    let summary =
        if changes.is_empty() { t!(m, "options") } else { t!(m, "options.changed", count = changes.len()) };
    let options = OPTIONS.iter().zip(rules.entries()).map(|(&(key, allowed), (_, value))| {
        let key = OptionKey(key);
        labelled(t!(m, "option" / OptionKey(key)), field(m, key, allowed, &value))
            .child(text("small", meaning(m, rules, key, Scale::new(false, rules))))
    });
    vec![
        fieldset(t!(m, "static.rules"), el("div.presets").children(presets)),
        el("details").child(text("summary", summary)).children(options),
        choice(t!(m, "setting.level"), Difficulty::ALL, settings.level, Setting::Level, |level| {
            t!(m, "level", form = level)
        }),
        clock_fields(m, clock),
    ]
}

fn field(m: &Messages, key: OptionKey, allowed: Allowed, current: &str) -> Node {
    let values = allowed.values();
    match allowed {
        Allowed::Numbers { from, to, step, .. } if values.len() > LONGEST_LIST => el("input")
            .attr("type", "number")
            .attr("inputmode", "numeric")
            .on(Handler::Change(Field::Option(key)))
            .attr("min", from)
            .attr("max", to)
            .attr("step", step)
            .attr("value", current),
        // A number has no message, and stands for itself.
        _ => select(Field::Option(key), current)
            .children(values.iter().map(|value| option(value, t!(m, "value", form = value)))),
    }
}
