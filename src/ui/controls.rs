//! The parts that forms and tables are made of.

use std::fmt::Display;

use super::{
    command::{Command, Field},
    node::{Handler, Node, button, el, text},
};
use crate::{
    i18n::{Messages, t},
    protocol::socket::MAX_NAME_CHARS,
    settings::{Setting, Switch},
};

/// A button with an icon above its label.
pub fn tool(icon: &str, label: String, command: impl Into<Command>) -> Node {
    el("button.tool")
        .key(icon)
        .on_click(command)
        .attr("data-icon", icon)
        .attr("title", &label)
        .child(text("span", label))
}

pub fn close_button(m: &Messages, command: impl Into<Command>) -> Node {
    el("button.close").on_click(command).label(t!(m, "close"))
}

/// A row of buttons, one for each value of a setting.
pub fn choice<T: Copy + PartialEq>(
    legend: String,
    values: &[T],
    current: Option<T>,
    setting: fn(T) -> Setting,
    label: impl Fn(T) -> String,
) -> Node {
    let buttons = values.iter().map(|&value| {
        button("button", label(value), Command::Set(setting(value)))
            .key(setting(value))
            .pressed(Some(value) == current)
    });
    fieldset(legend, el("div.choice").children(buttons)).key(setting(values[0]).name())
}

pub fn fieldset(legend: String, content: Node) -> Node {
    el("fieldset").child(text("legend", legend)).child(content)
}

pub fn switch(label: String, switch: Switch, on: bool) -> Node {
    toggle(label, on, Command::Set(Setting::Switch(switch, !on))).key(switch)
}

pub fn toggle(label: String, on: bool, command: impl Into<Command>) -> Node {
    button("button.switch", label, command).attr("role", "switch").attr("aria-checked", on)
}

pub fn option(value: impl Display, label: String) -> Node {
    text("option", label).key(&value).attr("value", value)
}

pub fn select(field: Field, current: impl Display) -> Node {
    el("select").on(Handler::Change(field)).attr("value", current)
}

pub fn labelled(label: String, field: Node) -> Node {
    el("label.field").key(&label).child(text("span", label)).child(field)
}

pub fn text_field(max_length: usize) -> Node {
    el("input").attr("type", "text").attr("maxlength", max_length)
}

pub fn name_field(m: &Messages, name: &str) -> Node {
    let field =
        text_field(MAX_NAME_CHARS).on(Handler::Change(Field::PlayerName)).attr("autocomplete", "nickname");
    labelled(
        if name.is_empty() { t!(m, "name.ask") } else { t!(m, "setting.player-name") },
        field.attr("value", name),
    )
    .key(Field::PlayerName)
}

/// A line to type and send, which empties afterwards.
pub fn entry(field: Field, value: &str, label: String, send: String, max_length: usize) -> Node {
    let input = text_field(max_length).label(&label).attr("placeholder", label).attr("autocomplete", "off");
    el("form.entry").on(Handler::Submit(field)).child(input.attr("value", value)).child(text("button", send))
}

/// A table with a row of headings.
pub fn grid(
    selector: &'static str,
    headings: impl IntoIterator<Item = String>,
    rows: impl IntoIterator<Item = Node>,
) -> Node {
    let heading =
        |label: String| if label.is_empty() { el("td") } else { text("th", label).attr("scope", "col") };
    let head = el("thead").child(el("tr").children(headings.into_iter().map(heading)));
    el(selector).child(head).child(el("tbody").children(rows))
}

/// A table's row that begins with its heading.
pub fn row(selector: &'static str, heading: String, cells: impl IntoIterator<Item = String>) -> Node {
    el(selector)
        .child(text("th", heading).attr("scope", "row"))
        .children(cells.into_iter().map(|cell| text("td", cell)))
}

/// A name beside a figure.
pub fn figure(selector: &'static str, name: impl Into<String>, value: String) -> Node {
    el(selector).child(text("span", name)).child(text("b", value))
}

/// A part that may scroll on a small screen, and so has to be reachable by keyboard.
pub fn scroller(selector: &'static str, label: String) -> Node {
    el(selector).attr("tabindex", 0).group(label)
}
