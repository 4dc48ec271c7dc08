use super::{Loaded, person};
use crate::{
    i18n::{Messages, t},
    protocol::api::{Leaderboard, Period},
    rules::Preset,
    ui::{
        command::PlayersCommand,
        node::{Node, button, el, text},
    },
};

pub fn draw(m: &Messages, (preset, period): (Preset, Period), board: &Loaded<Leaderboard>) -> Vec<Node> {
    let presets = Preset::ALL.iter().map(|&other| {
        button("button", t!(m, "preset" / Preset(other)), PlayersCommand::Leaders(other, period))
            .pressed(other == preset)
    });
    let periods = Period::ALL.iter().map(|&other| {
        button("button", t!(m, "period" / Period(other)), PlayersCommand::Leaders(preset, other))
            .pressed(other == period)
    });
    let list = board.draw(m, |Leaderboard { leaders }| {
        let rows = (1..).zip(leaders).map(|(place, leader)| {
            let gain = format!("{:+}", leader.gain).replace('-', "−");
            el("li")
                .child(text("span.place", place.to_string()))
                .child(person(m, &leader.player))
                .children((period == Period::Month).then(|| text("b", gain)))
        });
        vec![if leaders.is_empty() {
            text("p.waiting", t!(m, "leaders.none"))
        } else {
            el("ul.people").children(rows)
        }]
    });
    vec![
        el("div.choice").children(presets),
        el("div.choice").children(periods),
        el("div.list.single").children(list),
        text("p.note", t!(m, "leaders-about" / Period(period))),
    ]
}
