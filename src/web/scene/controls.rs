//! The parts that forms and tables are made of.

use crate::web::{
    messages::Messages,
    node::{Node, button, el, say},
};

/// A button with an icon above its label.
pub fn tool(icon: &str, label: &str, command: &str) -> Node {
    el("button.tool")
        .key(icon)
        .attr("data-ui", command)
        .attr("data-icon", icon)
        .attr("title", label)
        .child(say("span", label))
}

/// A row of buttons, one for each value of a setting. Their labels are the messages `setting.value`.
pub fn choice(words: &Messages, setting: &str, values: &[&str], current: &str) -> Node {
    let mut row = el("div.choice");
    for &value in values {
        let label = words.of(setting, &value);
        row.push(
            button("button", label, &format!("set {setting} {value}")).key(value).pressed(value == current),
        );
    }
    group(words.of("setting", &setting), row).key(setting)
}

pub fn group(legend: &str, content: Node) -> Node {
    el("fieldset").child(say("legend", legend)).child(content)
}

/// A setting that is on or off.
pub fn switch(words: &Messages, setting: &str, on: bool) -> Node {
    button(
        "button.switch",
        words.of("setting", &setting),
        &format!("set {setting} {}", if on { "off" } else { "on" }),
    )
    .key(setting)
    .attr("role", "switch")
    .attr("aria-checked", if on { "true" } else { "false" })
}

pub fn option(value: &str, label: &str) -> Node {
    say("option", label).key(value).attr("value", value)
}

pub fn select(field: &str, current: &str) -> Node {
    el("select").attr("data-field", field).attr("value", current)
}

pub fn labelled(label: &str, field: Node) -> Node {
    el("label.field").key(label).child(say("span", label)).child(field)
}

pub fn text_field(longest: usize) -> Node {
    el("input").attr("type", "text").attr("maxlength", &longest.to_string())
}

/// A line to type and send, which empties afterwards.
pub fn entry(field: &str, label: &str, send: &str, longest: usize) -> Node {
    let input = text_field(longest).label(label).attr("placeholder", label).attr("autocomplete", "off");
    el("form.entry").attr("data-form", field).child(input).child(say("button", send))
}

/// A table with a row of headings.
pub fn grid(selector: &'static str, headings: &[&str], body: Node) -> Node {
    let mut head = el("tr");
    for heading in headings {
        head.push(if heading.is_empty() { el("td") } else { say("th", heading).attr("scope", "col") });
    }
    el(selector).child(el("thead").child(head)).child(body)
}

/// A table's row that begins with its heading.
pub fn row(selector: &'static str, heading: &str, cells: &[String]) -> Node {
    let mut row = el(selector).child(say("th", heading).attr("scope", "row"));
    cells.iter().for_each(|cell| row.push(say("td", cell)));
    row
}

/// A part that may scroll on a small screen, and so has to be reachable by keyboard.
pub fn scroller(selector: &'static str, label: &str) -> Node {
    el(selector).attr("tabindex", "0").attr("role", "group").label(label)
}
