//! The choice of rules, bots and clock.

use super::{
    house_rules,
    settings::{ClockView, clock_fields},
};
use crate::{
    i18n::{Messages, Scale, t},
    rules::{Preset, Rules},
    settings::{Difficulty, RuleSet, Setting, Settings},
    ui::{
        command::{Command, RulesCommand},
        controls::{choice, fieldset},
        menu::preset_button,
        node::{Node, button, el, text},
        notice::BadOption,
    },
};

pub struct Setup {
    pub rules: Rules,
    /// None for a level that the page does not offer.
    pub level: Option<Difficulty>,
    pub clock: ClockView,
}

pub fn draw(
    m: &Messages,
    settings: &Settings,
    Setup { rules, level, clock }: &Setup,
    bad: Option<&BadOption>,
    may_never_end: bool,
) -> Vec<Node> {
    let warning = may_never_end.then(|| text("p.note.caution", t!(m, "rules.may-never-end")));
    let mut body = rules_fields(m, settings, rules, bad);
    body.extend([
        el("div.cautions").attr("role", "status").children(warning),
        choice(t!(m, "setting.level"), Difficulty::ALL, *level, Setting::Level, |level| {
            t!(m, "level", form = level)
        }),
        clock_fields(m, clock),
    ]);
    body
}

pub fn rules_fields(m: &Messages, settings: &Settings, rules: &Rules, bad: Option<&BadOption>) -> Vec<Node> {
    let presets = Preset::ALL.iter().map(|&preset| {
        let usual = Rules::of(preset);
        let target = Scale::new(settings.tens, &usual).points(usual.target);
        preset_button(m, settings, rules, preset, t!(m, "preset-about" / Preset(preset), target = target))
    });
    let saved = settings.rule_sets.iter().filter_map(|set| saved_set(m, set, rules));
    let [options, changes] = house_rules::draw(m, rules, Scale::new(settings.tens, rules), bad);
    vec![
        fieldset(t!(m, "static.rules"), el("div.presets").children(presets).children(saved)),
        options,
        changes,
    ]
}

/// None for rules that only a newer release knows.
fn saved_set(m: &Messages, set: &RuleSet, chosen: &Rules) -> Option<Node> {
    let rules: Rules = set.rules.parse().ok()?;
    let choose = el("button")
        .on_click(Command::Set(Setting::Rules(rules)))
        .pressed(rules == *chosen)
        .child(text("b", &set.name))
        .child(text("small", m.rules(&rules)));
    let delete = button("button.link", t!(m, "discard"), RulesCommand::DeleteRules(set.clone()));
    Some(el("div.saved").key(&set.name).child(choose).child(delete.label(format!(
        "{}: {}",
        t!(m, "discard"),
        set.name
    ))))
}
