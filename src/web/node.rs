//! A description of DOM elements, which the page compares with the last one and applies.

/// Boxed, so that the builder's many calls pass one word and the wasm stays small.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Node(pub Box<Parts>);

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Parts {
    /// The tag, then classes after dots: `button.primary.wide`.
    pub selector: &'static str,
    /// Tells siblings with one selector apart. A node whose key changes is made anew.
    pub key: String,
    pub attributes: Vec<(&'static str, String)>,
    /// Always set as text, never as markup. A node has text or children, not both.
    pub text: String,
    /// Whether its children take long to lay out.
    pub is_heavy: bool,
    pub children: Vec<Node>,
}

pub fn el(selector: &'static str) -> Node {
    Node(Box::new(Parts { selector, ..Parts::default() }))
}

/// An element that holds text.
pub fn say(selector: &'static str, text: &str) -> Node {
    let mut node = el(selector);
    node.0.text = text.into();
    node
}

/// A button that sends a command to the app.
pub fn button(selector: &'static str, label: &str, command: &str) -> Node {
    say(selector, label).attr("data-ui", command)
}

/// A button that takes one of the game's public actions.
pub fn action(selector: &'static str, label: &str, action: &str) -> Node {
    say(selector, label).attr("data-action", action)
}

impl Node {
    pub fn key(mut self, key: &str) -> Node {
        self.0.key = key.into();
        self
    }

    pub fn attr(mut self, name: &'static str, value: &str) -> Node {
        self.0.attributes.push((name, value.into()));
        self
    }

    /// An attribute with no value, present only when `on`.
    pub fn flag(self, name: &'static str, on: bool) -> Node {
        if on { self.attr(name, "") } else { self }
    }

    /// Names the element for screen readers.
    pub fn label(self, label: &str) -> Node {
        self.attr("aria-label", label)
    }

    pub fn pressed(self, pressed: bool) -> Node {
        self.attr("aria-pressed", if pressed { "true" } else { "false" })
    }

    /// Marks where the focus goes when the focused element is gone.
    pub fn preferred(self) -> Node {
        self.attr("data-focus", "")
    }

    pub fn heavy(mut self) -> Node {
        self.0.is_heavy = true;
        self
    }

    /// Sets CSS custom properties to numbers.
    pub fn vars(self, vars: &[(&str, i32)]) -> Node {
        let style: String = vars.iter().map(|(name, value)| format!("--{name}:{value};")).collect();
        self.attr("style", &style)
    }

    pub fn child(mut self, child: Node) -> Node {
        self.push(child);
        self
    }

    pub fn maybe(mut self, child: Option<Node>) -> Node {
        self.0.children.extend(child);
        self
    }

    pub fn push(&mut self, child: Node) {
        self.0.children.push(child);
    }

    /// Marks the first control that takes this action as the one that the coach would use.
    pub fn mark_hinted(&mut self, action: &str) -> bool {
        let found = self.0.attribute("data-action") == Some(action);
        if found {
            self.0.attributes.push(("data-hinted", String::new()));
        }
        found || self.0.children.iter_mut().any(|child| child.mark_hinted(action))
    }

    /// Takes the actions off controls that cannot be used, as behind a dialog.
    pub fn disarm(&mut self) {
        self.0.attributes.retain(|(name, _)| !matches!(*name, "data-action" | "data-focus"));
        self.0.children.iter_mut().for_each(Node::disarm);
    }
}

impl Parts {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| *known == name).map(|(_, value)| value.as_str())
    }
}
