//! Portraits of people and bots. They are decoration: a name always stands beside them.

use super::{
    command::Command,
    node::{Node, el},
};
use crate::{
    i18n::{Messages, t},
    protocol::api::PICTURES,
    rules::Seat,
    settings::Setting,
};

/// The rows of `bots.svg`.
#[derive(Clone, Copy)]
pub enum Mood {
    Calm,
    Glad,
    Sorry,
}

/// An outline for someone who has chosen no picture.
pub fn person(picture: Option<u8>) -> Node {
    picture.into_iter().fold(el("span.portrait"), |node, picture| node.attr("data-picture", picture))
}

/// A seat always has the same bot.
pub fn bot(seat: Seat, mood: Mood) -> Node {
    el("span.portrait.bot").vars(&[("bot", seat.index() as i32), ("mood", mood as i32)])
}

pub fn picker(m: &Messages, chosen: Option<u8>) -> Node {
    el("div.pictures").children((0..PICTURES).map(|picture| {
        el("button")
            .on_click(Command::Set(Setting::Picture(picture)))
            .pressed(Some(picture) == chosen)
            .label(t!(m, "account.picture-number", number = picture + 1))
            .child(person(Some(picture)))
    }))
}
