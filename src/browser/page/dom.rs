//! Makes the document match a tree of nodes, changing only what differs, so that focus and animations last.

use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, FocusOptions, HtmlDialogElement, HtmlElement};

use super::globals::document;
use crate::{
    i18n::Language,
    ui::node::{Handler, Node, NodeData},
};

/// An element with the description that it was last given. Its children's descriptions are in `children`.
struct Mounted {
    data: Box<NodeData>,
    element: Element,
    children: Vec<Mounted>,
}

pub struct Tree {
    root: Mounted,
    /// What the last drawing removed. A field that is removed while being edited still reports its value.
    removed: Vec<Mounted>,
    /// The control that opened the dialogs, to which the focus returns.
    opener: Option<Element>,
    /// Whether a dialog has been open since the focus was last placed.
    had_dialog: bool,
    /// The table's step when it last had a decision to focus.
    step: Option<String>,
}

/// The state of one drawing.
struct Patch {
    /// How many more heavy nodes may be filled. Below zero, some were left empty.
    heavy_budget: i32,
    removed: Vec<Mounted>,
}

impl Tree {
    /// Takes the place of the static menu, which stays until the first drawing.
    pub fn take_over() -> Result<Tree, JsValue> {
        let element = document().query_selector(".app")?.ok_or("the page has no .app element")?;
        Ok(Tree {
            root: Mounted { data: Box::default(), element, children: Vec::new() },
            removed: Vec::new(),
            opener: None,
            had_dialog: false,
            step: None,
        })
    }

    /// Returns whether all of the tree is shown. If `by_steps`, one new heavy node is filled at a time.
    pub fn show(&mut self, tree: Node, by_steps: bool) -> bool {
        let document = document();
        let (focused, had_dialog) = (document.active_element(), self.find("dialog").is_some());
        let could_confirm = self.find("[data-takes-focus]").is_some();
        self.had_dialog |= had_dialog;
        if self.root.children.is_empty() {
            self.root.element.set_text_content(None);
        }
        let mut patch = Patch { heavy_budget: if by_steps { 1 } else { i32::MAX }, removed: Vec::new() };
        let _ = self.root.update(tree, &mut patch);
        self.removed = patch.removed;
        match self.find("dialog") {
            Some(dialog) if !dialog.has_attribute("open") => {
                self.opener = if had_dialog { self.opener.take() } else { focused };
                let _ = dialog.unchecked_ref::<HtmlDialogElement>().show_modal();
            }
            Some(_) => {}
            // A frame must not take the focus from the page around it.
            None if document.has_focus() == Ok(true) => self.keep_focus(could_confirm),
            None => {}
        }
        patch.heavy_budget >= 0
    }

    /// Gives each element that newly asks for it the distance to its target. See [`Node::measured_to`].
    pub fn measure(&self) {
        let centre = |element: &Element| {
            let area = element.get_bounding_client_rect();
            [area.x() + area.width() / 2.0, area.y() + area.height() / 2.0].map(|pixels| pixels as i32)
        };
        let mut distances = Vec::new();
        // All are read before any is written, so that the page is laid out once.
        while let Some(element) = self.find("[data-to]:not([data-measured])") {
            if element.set_attribute("data-measured", "").is_err() {
                break;
            }
            if let Some(target) = element.get_attribute("data-to").and_then(|target| self.find(&target)) {
                let ([from_x, from_y], [x, y]) = (centre(&element), centre(&target));
                distances.push((element, [("--to-x", x - from_x), ("--to-y", y - from_y)]));
            }
        }
        for (element, distance) in distances {
            for (name, pixels) in distance {
                let _ =
                    element.unchecked_ref::<HtmlElement>().style().set_property(name, &format!("{pixels}px"));
            }
        }
    }

    pub fn handler_of(&self, element: &Element) -> Option<&Handler> {
        self.removed.iter().chain([&self.root]).find_map(|mounted| mounted.handler_of(element))
    }

    fn find(&self, selector: &str) -> Option<Element> {
        self.root.element.query_selector(selector).ok().flatten()
    }

    /// Moves the focus to what the player needs next, unless they have put it somewhere themselves.
    fn keep_focus(&mut self, could_confirm: bool) {
        let step = self.find("[data-step]").and_then(|table| table.get_attribute("data-step"));
        let is_at_table = step.is_some();
        let next = self.find("[data-takes-focus]").or_else(|| self.find("[data-focus]"));
        // A new decision, or a pass of cards that is now complete, calls the focus away from the cards.
        let is_new = next.as_ref().is_some_and(|next| {
            std::mem::replace(&mut self.step, step.clone()) != step
                || !could_confirm && next.has_attribute("data-takes-focus")
        });
        let idle = if is_new { "body, .hand, .hand > *" } else { "body, .hand" };
        let is_idle = document().active_element().is_none_or(|active| active.matches(idle) == Ok(true));
        let opener =
            self.opener.take().filter(|opener| opener.is_connected() && opener.matches("body") == Ok(false));
        let has_closed = std::mem::take(&mut self.had_dialog);
        let target = match opener.filter(|_| !is_at_table) {
            None if is_idle || has_closed => next.or_else(|| self.find(".hand")),
            opener => opener,
        };
        target.iter().for_each(focus_in_place);
    }
}

pub fn set_language_and_title(language: Language, title: &str) {
    let html = document().document_element();
    if let Some(html) = html.filter(|html| html.get_attribute("lang").as_deref() != Some(language.tag())) {
        let _ = html.set_attribute("lang", language.tag());
    }
    if document().title() != title {
        document().set_title(title);
    }
}

/// Lays a tree out and removes it before it is painted, which leaves its fonts and images ready.
pub fn lay_out_unseen(tree: Node) -> Result<(), JsValue> {
    let mut mounted = Mounted::create(tree.0.selector)?;
    mounted.update(tree, &mut Patch { heavy_budget: i32::MAX, removed: Vec::new() })?;
    document().body().ok_or("the page has no body")?.append_child(&mounted.element)?;
    mounted.element.unchecked_ref::<HtmlElement>().offset_height();
    mounted.element.remove();
    Ok(())
}

/// The event's target, or the nearest element around it, that matches the selector.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// Focuses without scrolling the host page to the table.
pub fn focus_in_place(element: &Element) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.unchecked_ref::<HtmlElement>().focus_with_options(&options);
}

impl Mounted {
    fn create(selector: &'static str) -> Result<Mounted, JsValue> {
        let (tag, classes) = selector.split_once('.').unwrap_or((selector, ""));
        let element = match tag {
            "svg" | "polyline" => document().create_element_ns(Some("http://www.w3.org/2000/svg"), tag)?,
            _ => document().create_element(tag)?,
        };
        if !classes.is_empty() {
            element.set_attribute("class", &classes.replace('.', " "))?;
        }
        Ok(Mounted { data: Box::default(), element, children: Vec::new() })
    }

    fn handler_of(&self, element: &Element) -> Option<&Handler> {
        let own = self.data.handler.as_ref().filter(|_| self.element == *element);
        own.or_else(|| self.children.iter().find_map(|child| child.handler_of(element)))
    }

    fn update(&mut self, Node(mut next): Node, patch: &mut Patch) -> Result<(), JsValue> {
        let element = &self.element;
        if next.text != self.data.text {
            element.set_text_content(Some(&next.text));
            self.children.clear();
        }
        if next.is_heavy && self.children.is_empty() && !next.children.is_empty() {
            patch.heavy_budget -= 1;
            if patch.heavy_budget < 0 {
                next.children.clear();
            }
        }
        self.update_children(std::mem::take(&mut next.children), patch)?;
        let element = &self.element;
        for (name, _) in self.data.attributes.iter().filter(|(name, _)| next.attribute(name).is_none()) {
            element.remove_attribute(name)?;
        }
        for (name, value) in
            next.attributes.iter().filter(|(name, value)| self.data.attribute(name) != Some(value))
        {
            match *name {
                // Unlike the attribute, the property is allowed under any content security policy.
                "style" => element.unchecked_ref::<HtmlElement>().style().set_css_text(value),
                "value" => drop(js_sys::Reflect::set(element, &"value".into(), &value.into())?),
                _ => element.set_attribute(name, value)?,
            }
        }
        self.data = next;
        Ok(())
    }

    fn update_children(&mut self, wanted: Vec<Node>, patch: &mut Patch) -> Result<(), JsValue> {
        let mut old: Vec<Option<Mounted>> =
            std::mem::take(&mut self.children).into_iter().map(Some).collect();
        // Each wanted child's place among the old ones, if it was there.
        let mut matched: Vec<(Option<(usize, Mounted)>, Node)> = Vec::with_capacity(wanted.len());
        let mut unmatched_from = 0;
        for node in wanted {
            let same = |mounted: &Mounted| {
                mounted.data.selector == node.0.selector && mounted.data.key == node.0.key
            };
            let place = (unmatched_from..old.len()).find(|&place| old[place].as_ref().is_some_and(same));
            unmatched_from += usize::from(place == Some(unmatched_from));
            matched.push((place.and_then(|place| Some((place, old[place].take()?))), node));
        }
        for gone in old.into_iter().flatten() {
            gone.element.remove();
            patch.removed.push(gone);
        }

        // From the end, so that each child goes before one that is in its place already.
        let mut first_kept = usize::MAX;
        for (found, node) in matched.into_iter().rev() {
            let stays = found.as_ref().map(|(place, _)| *place).filter(|&place| place < first_kept);
            let mut mounted =
                found.map_or_else(|| Mounted::create(node.0.selector), |(_, mounted)| Ok(mounted))?;
            mounted.update(node, patch)?;
            match stays {
                Some(place) => first_kept = place,
                None => drop(self.element.insert_before(
                    &mounted.element,
                    self.children.last().map(|after| after.element.as_ref()),
                )?),
            }
            self.children.push(mounted);
        }
        self.children.reverse();
        Ok(())
    }
}
