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
    settings::{Difficulty, Setting},
    ui::{
        command::{Command, Field, OptionKey},
        controls::{choice, fieldset, labelled, option, select},
        node::{Handler, Node, button, el, text},
        notice::BadOption,
    },
};

/// An option with more values than this is typed, not picked.
const LONGEST_LIST: usize = 120;

pub struct Setup {
    pub rules: Rules,
    /// None for a level that the page does not offer.
    pub level: Option<Difficulty>,
    pub clock: ClockView,
}

pub fn draw(
    m: &Messages,
    Setup { rules, level, clock }: &Setup,
    bad: Option<&BadOption>,
    may_never_end: bool,
) -> Vec<Node> {
    let (nearest, changes) = rules.nearest_preset();
    let presets = Preset::ALL.iter().map(|&preset| {
        // The chosen preset keeps its house rules.
        el("button")
            .on_click(Command::Set(Setting::Rules(if preset == nearest {
                *rules
            } else {
                Rules::of(preset)
            })))
            .pressed(preset == nearest)
            .child(text("b", t!(m, "preset" / Preset(preset))))
            .child(text("small", t!(m, "preset-about" / Preset(preset))))
    });
    let summary =
        if changes.is_empty() { t!(m, "options") } else { t!(m, "options.changed", count = changes.len()) };
    let options = OPTIONS.iter().zip(rules.entries()).map(|(&(key, allowed), (_, value))| {
        let key = OptionKey(key);
        let typed = bad.filter(|bad| bad.key == key).map(|bad| &bad.typed);
        labelled(
            t!(m, "option" / OptionKey(key)),
            field(m, key, allowed, typed.unwrap_or(&value)).attr("aria-invalid", typed.is_some()),
        )
        .child(text("small", meaning(m, rules, key, Scale::new(false, rules))))
    });
    let reset = (!changes.is_empty()).then(|| {
        button("button.small", t!(m, "options.reset"), Command::Set(Setting::Rules(Rules::of(nearest))))
    });
    let warning = may_never_end.then(|| text("p.note.caution", t!(m, "rules.may-never-end")));
    vec![
        fieldset(t!(m, "static.rules"), el("div.presets").children(presets)),
        el("details").child(text("summary", summary)).children(options).children(reset),
        el("div.cautions").attr("role", "status").children(warning),
        choice(t!(m, "setting.level"), Difficulty::ALL, *level, Setting::Level, |level| {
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
