//! A description of DOM elements, which the shell compares with the last one and applies.

use std::fmt::Display;

use super::command::{Command, Field};

/// What an element does when it is used.
#[derive(Debug, Clone, PartialEq)]
pub enum Handler {
    Click(Command),
    /// When a new value is confirmed.
    Change(Field),
    /// With every change of value, as a slider is dragged.
    Input(Field),
    /// A form, whose first child has the value.
    Submit(Field),
}

/// Boxed, so that each of the builder's many calls moves one word.
#[derive(Debug, Clone, PartialEq)]
pub struct Node(pub Box<NodeData>);

#[derive(Debug, Clone, Default, PartialEq)]
pub struct NodeData {
    /// The tag, then classes after dots: `button.primary.wide`.
    pub selector: &'static str,
    /// Tells siblings with one selector apart. A node whose key changes is made anew.
    pub key: String,
    pub attributes: Vec<(&'static str, String)>,
    pub handler: Option<Handler>,
    /// Always set as text, never as markup. A node has text or children, not both.
    pub text: String,
    /// Whether its children take long to lay out.
    pub is_heavy: bool,
    pub children: Vec<Node>,
}

pub fn el(selector: &'static str) -> Node {
    Node(Box::new(NodeData { selector, ..NodeData::default() }))
}

pub fn text(selector: &'static str, text: impl Into<String>) -> Node {
    let mut node = el(selector);
    node.0.text = text.into();
    node
}

pub fn button(selector: &'static str, label: impl Into<String>, command: impl Into<Command>) -> Node {
    text(selector, label).on_click(command)
}

impl Node {
    pub fn key(mut self, key: impl Display) -> Node {
        self.0.key = (&key as &dyn Display).to_string();
        self
    }

    pub fn attr(self, name: &'static str, value: impl Display) -> Node {
        self.add_attribute(name, &value)
    }

    /// Not generic, so that its hundreds of callers share one copy.
    #[inline(never)]
    fn add_attribute(mut self, name: &'static str, value: &dyn Display) -> Node {
        self.0.attributes.push((name, value.to_string()));
        self
    }

    /// An attribute with no value, present only when `on`.
    pub fn flag(self, name: &'static str, on: bool) -> Node {
        if on { self.attr(name, "") } else { self }
    }

    /// Names the element for screen readers.
    pub fn label(self, label: impl Display) -> Node {
        self.attr("aria-label", label)
    }

    /// Makes screen readers treat the element as one picture with this name.
    pub fn image(self, label: impl Display) -> Node {
        self.attr("role", "img").label(label)
    }

    pub fn group(self, label: impl Display) -> Node {
        self.attr("role", "group").label(label)
    }

    pub fn pressed(self, pressed: bool) -> Node {
        self.attr("aria-pressed", pressed)
    }

    /// Marks where the focus goes when the focused element is gone.
    pub fn default_focus(self) -> Node {
        self.attr("data-focus", "")
    }

    pub fn heavy(mut self) -> Node {
        self.0.is_heavy = true;
        self
    }

    /// Has the shell set `--to-x` and `--to-y`, once, to the way from here to the element that matches `target`.
    pub fn measured_to(self, target: impl Display) -> Node {
        self.attr("data-to", target)
    }

    /// Sets CSS custom properties to numbers.
    pub fn vars(self, vars: &[(&str, i32)]) -> Node {
        self.attr("style", vars.iter().map(|(name, value)| format!("--{name}:{value};")).collect::<String>())
    }

    pub fn on_click(self, command: impl Into<Command>) -> Node {
        self.on(Handler::Click(command.into()))
    }

    pub fn on(mut self, handler: Handler) -> Node {
        self.0.attributes.push(match &handler {
            Handler::Click(command) => command.attribute(),
            Handler::Change(field) | Handler::Input(field) => ("data-field", field.to_string()),
            Handler::Submit(field) => ("data-form", field.to_string()),
        });
        self.0.handler = Some(handler);
        self
    }

    #[inline(never)]
    pub fn child(mut self, child: Node) -> Node {
        self.0.children.push(child);
        self
    }

    /// Takes an `Option` too.
    pub fn children(mut self, children: impl IntoIterator<Item = Node>) -> Node {
        for child in children {
            self = self.child(child);
        }
        self
    }

    /// Takes `data-action` off controls that cannot be used, as behind a dialog.
    pub fn remove_actions(&mut self) {
        self.0.attributes.retain(|(name, _)| !matches!(*name, "data-action" | "data-focus"));
        self.0.children.iter_mut().for_each(Node::remove_actions);
    }
}

impl NodeData {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| *known == name).map(|(_, value)| value.as_str())
    }
}
