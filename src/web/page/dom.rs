//! Makes the document match a scene, changing only what differs, so that focus and animations last.

use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlDialogElement, HtmlElement};

use super::document;
use crate::web::{
    messages::Messages,
    node::{Node, Parts},
};

/// An element with the description that it was last given. Its children's descriptions are in `children`.
struct Live {
    parts: Box<Parts>,
    element: Element,
    children: Vec<Live>,
}

pub struct Tree {
    root: Live,
    /// The controls that opened the dialogs, to which the focus returns.
    opener: Option<Element>,
}

impl Tree {
    /// Takes the place of the static menu, which stays until the first scene is shown.
    pub fn take_over() -> Result<Tree, JsValue> {
        let element = document().query_selector(".app")?.ok_or("the page has no .app element")?;
        Ok(Tree { root: Live { parts: Box::default(), element, children: Vec::new() }, opener: None })
    }

    /// Returns whether all of the scene is shown. If `by_steps`, one new heavy node is filled at a time.
    pub fn show(&mut self, scene: Node, words: &Messages, by_steps: bool) -> bool {
        let document = document();
        let (focused, had_dialog) = (document.active_element(), self.find("dialog").is_some());
        if self.root.children.is_empty() {
            self.root.element.set_text_content(None);
        }
        let mut room = if by_steps { 1 } else { i32::MAX };
        let _ = self.root.update(scene, &mut room);
        if let Some(html) = document.document_element().filter(|_| document.title() != words.get("title")) {
            let _ = html.set_attribute("lang", words.language().word());
            document.set_title(words.get("title"));
        }
        match self.find("dialog") {
            Some(dialog) if !dialog.has_attribute("open") => {
                self.opener = if had_dialog { self.opener.take() } else { focused };
                let _ = dialog.unchecked_ref::<HtmlDialogElement>().show_modal();
            }
            Some(_) => {}
            // A frame must not take the focus from the page around it.
            None if document.has_focus() == Ok(true) => self.keep_focus(),
            None => {}
        }
        room >= 0
    }

    fn find(&self, selector: &str) -> Option<Element> {
        self.root.element.query_selector(selector).ok().flatten()
    }

    /// Moves a focus that has lost its element, or that idles in the hand, to what the player needs next.
    fn keep_focus(&mut self) {
        let idle = document().active_element().is_none_or(|active| active.matches("body, .hand") == Ok(true));
        let opener =
            self.opener.take().filter(|opener| opener.is_connected() && opener.matches("body") == Ok(false));
        let Some(target) = opener
            .or_else(|| idle.then(|| self.find("[data-focus]").or_else(|| self.find(".hand"))).flatten())
        else {
            return;
        };
        focus_in_place(&target);
    }
}

/// Lays a scene out and removes it unseen, which leaves its fonts and images ready.
pub fn rehearse(scene: Node) -> Result<(), JsValue> {
    let mut live = Live::create(scene.0.selector)?;
    live.update(scene, &mut { i32::MAX })?;
    document().body().ok_or("the page has no body")?.append_child(&live.element)?;
    live.element.unchecked_ref::<HtmlElement>().offset_height();
    live.element.remove();
    Ok(())
}

#[wasm_bindgen]
extern "C" {
    type Focusable;
    #[wasm_bindgen(method)]
    fn focus(this: &Focusable, options: &js_sys::Object);
}

/// Focuses without scrolling the host page to the table.
pub fn focus_in_place(element: &Element) {
    let options = js_sys::Object::new();
    let _ = js_sys::Reflect::set(&options, &"preventScroll".into(), &JsValue::TRUE);
    element.unchecked_ref::<Focusable>().focus(&options);
}

impl Live {
    fn create(selector: &'static str) -> Result<Live, JsValue> {
        let (tag, classes) = selector.split_once('.').unwrap_or((selector, ""));
        let element = document().create_element(tag)?;
        if !classes.is_empty() {
            element.set_class_name(&classes.replace('.', " "));
        }
        Ok(Live { parts: Box::default(), element, children: Vec::new() })
    }

    /// `room` counts down the heavy nodes that may still be filled.
    fn update(&mut self, Node(mut next): Node, room: &mut i32) -> Result<(), JsValue> {
        let element = &self.element;
        if next.text != self.parts.text {
            element.set_text_content(Some(&next.text));
            self.children.clear();
        }
        if next.is_heavy && self.children.is_empty() && !next.children.is_empty() {
            *room -= 1;
            if *room < 0 {
                next.children.clear();
            }
        }
        self.update_children(std::mem::take(&mut next.children), room)?;
        let element = &self.element;
        for (name, _) in self.parts.attributes.iter().filter(|(name, _)| next.attribute(name).is_none()) {
            element.remove_attribute(name)?;
        }
        for (name, value) in
            next.attributes.iter().filter(|(name, value)| self.parts.attribute(name) != Some(value))
        {
            match *name {
                // Unlike the attribute, the property is allowed under any content security policy.
                "style" => element.unchecked_ref::<HtmlElement>().style().set_css_text(value),
                "value" => drop(js_sys::Reflect::set(element, &"value".into(), &value.into())?),
                _ => element.set_attribute(name, value)?,
            }
        }
        self.parts = next;
        Ok(())
    }

    fn update_children(&mut self, wanted: Vec<Node>, room: &mut i32) -> Result<(), JsValue> {
        let mut old: Vec<Option<Live>> = std::mem::take(&mut self.children).into_iter().map(Some).collect();
        // Each wanted child's place among the old ones, if it was there.
        let mut matched: Vec<(Option<(usize, Live)>, Node)> = Vec::with_capacity(wanted.len());
        let mut unmatched_from = 0;
        for node in wanted {
            let same = |live: &Live| live.parts.selector == node.0.selector && live.parts.key == node.0.key;
            let place = (unmatched_from..old.len()).find(|&place| old[place].as_ref().is_some_and(same));
            unmatched_from += usize::from(place == Some(unmatched_from));
            matched.push((place.and_then(|place| Some((place, old[place].take()?))), node));
        }
        old.into_iter().flatten().for_each(|gone| gone.element.remove());

        // From the end, so that each child goes before one that is in its place already.
        let mut first_kept = usize::MAX;
        for (found, node) in matched.into_iter().rev() {
            let stays = found.as_ref().map(|(place, _)| *place).filter(|&place| place < first_kept);
            let mut live = found.map_or_else(|| Live::create(node.0.selector), |(_, live)| Ok(live))?;
            live.update(node, room)?;
            match stays {
                Some(place) => first_kept = place,
                None => drop(self.element.insert_before(
                    &live.element,
                    self.children.last().map(|after| after.element.as_ref()),
                )?),
            }
            self.children.push(live);
        }
        self.children.reverse();
        Ok(())
    }
}
