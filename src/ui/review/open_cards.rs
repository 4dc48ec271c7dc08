//! What was possible with all cards open. It stands apart from the mistakes, since the player could not know it.

use super::{comment::action_name, findings::list_item, model::StepView};
use crate::{
    i18n::t,
    ui::node::{Node, el, text},
};

pub fn section(view: &StepView) -> Option<Node> {
    let (f, first) = (&view.formatter, view.open_plays.first()?);
    let possible =
        t!(f, "review.open-cards.possible", number = first.trick + 1, points = f.points(first.possible));
    let taken = view.end.score().filter(|hand| hand.ending.is_played_out()).map(|hand| {
        t!(f, "review.open-cards.taken", points = f.points(hand.tricks[f.seating.side_of(f.south())]))
    });
    let losses: Vec<Node> = (view.open_plays.iter().filter(|play| play.loss > 0))
        .map(|play| {
            let played =
                f.labelled(&t!(f, "review.trick", number = play.trick + 1), &action_name(f, play.played));
            let instead = t!(f, "review.open-cards.instead", action = action_name(f, play.best));
            list_item(view, (view.hand_number, play.action), played, instead, play.loss)
        })
        .collect();
    let findings = match losses.is_empty() {
        true => vec![text("p", t!(f, "review.open-cards.clean"))],
        false => vec![el("ol").children(losses), text("p.note", t!(f, "review.open-cards.note"))],
    };
    Some(
        el("section.hindsight")
            .child(text("h2", t!(f, "review.open-cards")))
            .child(text("p", [Some(possible), taken].into_iter().flatten().collect::<Vec<_>>().join(" ")))
            .children(findings),
    )
}
