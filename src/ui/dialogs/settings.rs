use crate::{
    i18n::{Language, Messages, Tens, t},
    protocol::socket::Speed,
    settings::{CardBack, Setting, Settings, Sort, Switch, Theme},
    table::{Millis, OnTimeout},
    ui::{
        command::{Command, Dialog, Field},
        controls::{choice, fieldset, labelled, name_field, option, select, switch},
        faces,
        node::{Node, button, el, text},
    },
};

const CLOCK_SECONDS: [Millis; 6] = [15, 30, 60, 120, 300, 0];

#[derive(Clone, Copy)]
pub struct ClockView {
    /// 0 for no clock.
    pub seconds: Millis,
    pub on_timeout: OnTimeout,
    /// Whether it is not this player's to change.
    pub is_fixed: bool,
}

pub fn draw(m: &Messages, settings: &Settings, clock: &ClockView) -> Vec<Node> {
    vec![
        fieldset(t!(m, "setting.language"), languages(settings)),
        name_field(m, &settings.name),
        el("button.own-picture")
            .on_click(Command::Open(Dialog::Picture))
            .child(faces::person(settings.picture))
            .child(text("span", t!(m, "dialog.picture"))),
        if clock.is_fixed { text("p.note", t!(m, "clock.fixed")) } else { clock_fields(m, clock) },
        choice(t!(m, "setting.speed"), Speed::ALL, Some(settings.speed), Setting::Speed, |speed| {
            t!(m, "speed" / Speed(speed))
        }),
        choice(t!(m, "setting.sort"), Sort::ALL, Some(settings.sort), Setting::Sort, |sort| {
            t!(m, "sort" / Sort(sort))
        }),
        choice(
            t!(m, "setting.theme"),
            Theme::ALL,
            Some(settings.theme),
            Setting::Theme,
            |theme| match theme {
                Theme::Green if settings.branding.has_felt => t!(m, "theme.site"),
                _ => t!(m, "theme" / Theme(theme)),
            },
        ),
        choice(t!(m, "setting.back"), CardBack::ALL, Some(settings.back), Setting::Back, |back| {
            t!(m, "back" / CardBack(back))
        }),
        choice(t!(m, "setting.tens"), Tens::ALL, Some(settings.tens), Setting::Tens, |tens| {
            t!(m, "tens" / Tens(tens))
        }),
        switch(t!(m, "setting.four-colours"), Switch::FourColours, settings.four_colours),
        switch(t!(m, "setting.sound"), Switch::Sound, settings.sound),
        switch(t!(m, "setting.play-forced"), Switch::PlayForced, settings.play_forced),
        switch(t!(m, "setting.one-tap"), Switch::OneTap, settings.one_tap),
        switch(t!(m, "setting.counts"), Switch::Counts, settings.counts),
    ]
}

pub fn clock_fields(m: &Messages, &ClockView { seconds, on_timeout, .. }: &ClockView) -> Node {
    let unusual = (!CLOCK_SECONDS.contains(&seconds)).then_some(seconds);
    let options = unusual.into_iter().chain(CLOCK_SECONDS).map(|seconds| {
        option(
            seconds,
            if seconds == 0 { t!(m, "clock.off") } else { t!(m, "clock.seconds", count = seconds) },
        )
    });
    let outcome = choice(
        t!(m, "setting.on-timeout"),
        OnTimeout::ALL,
        Some(on_timeout),
        Setting::OnTimeout,
        |outcome| t!(m, "on-timeout" / OnTimeout(outcome)),
    );
    el("div.list.single")
        .child(labelled(t!(m, "setting.turn-seconds"), select(Field::TurnSeconds, seconds).children(options)))
        .children((seconds > 0).then_some(outcome))
}

/// Each language under its own name.
pub fn languages(settings: &Settings) -> Node {
    el("div.choice.languages").children(Language::all().map(|language| {
        button("button", language.own_name(), Command::Set(Setting::Language(language)))
            .attr("lang", language)
            .pressed(language == settings.language)
    }))
}
