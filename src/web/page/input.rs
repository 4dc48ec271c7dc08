//! Turns the browser's events into the app's inputs.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use web_sys::{
    Element, Event, HtmlElement, HtmlInputElement, IntersectionObserver, IntersectionObserverEntry,
    KeyboardEvent, MouseEvent, PointerEvent,
};

use super::{callback, dispatch, document, dom::focus_in_place, listen, window};
use crate::web::app::Input;

/// The press that the next click will come from.
#[derive(Default)]
struct Press {
    by_touch: bool,
    /// A playable card under the pointer, and where the press began.
    card: Option<(HtmlElement, i32, i32)>,
    /// Whether it was a drag, or a tap that is dealt with, so that its click means nothing.
    spent: bool,
}

thread_local! {
    static PRESS: RefCell<Press> = RefCell::default();
}

/// In pixels: less is a tap that slipped.
const DRAG_BEGINS: i32 = 12;

pub fn listen_to_everything() -> Result<(), JsValue> {
    let document = document();
    listen(&document, "click", click);
    listen(&document, "change", change);
    listen(&document, "submit", submit);
    listen(&document, "keydown", key);
    // The Tab that enters a frame is pressed outside it.
    listen(&document, "keyup", |_| show_focus(true));
    listen(&document, "pointerdown", press);
    listen(&document, "pointermove", drag);
    listen(&document, "pointerup", release);
    listen(&document, "pointercancel", release);
    listen(&document, "visibilitychange", |_| dispatch(Input::Hidden(super::document().hidden())));
    listen(&window(), "storage", |_| dispatch(Input::StorageChanged));
    listen(&window(), "online", |_| dispatch(Input::Hidden(super::document().hidden())));
    // Escape and Android's back gesture close a dialog by themselves. The event does not bubble.
    let closed = callback(|_| command("close"));
    document.add_event_listener_with_callback_and_bool("close", closed.unchecked_ref(), true)?;

    let watcher = callback(|entries| {
        let latest: IntersectionObserverEntry =
            entries.unchecked_ref::<js_sys::Array>().pop().unchecked_into();
        dispatch(Input::OutOfView(!latest.is_intersecting()));
    });
    // The middle of the table: a sliver of its edge on the screen is not enough to play by.
    if let Some(middle) = document.get_element_by_id("heart") {
        IntersectionObserver::new(watcher.unchecked_ref())?.observe(&middle);
    }
    Ok(())
}

fn command(command: &str) {
    dispatch(Input::Click { command: command.into(), card: None, by_touch: false, is_second: false });
}

fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

fn use_control(control: &Element, by_touch: bool, is_second: bool) {
    let command =
        control.get_attribute("data-action").or_else(|| control.get_attribute("data-ui")).unwrap_or_default();
    dispatch(Input::Click { command, card: control.get_attribute("data-card"), by_touch, is_second });
}

fn click(event: Event) {
    // A click from the keyboard or a screen reader has no press before it, and counts 0.
    let (press, count) = (PRESS.take(), event.unchecked_ref::<MouseEvent>().detail());
    match closest(&event, "[data-action], [data-ui], dialog > *, dialog") {
        _ if press.spent && count > 0 => {}
        // The dialog's own element is hit only on its backdrop.
        Some(dialog) if dialog.tag_name() == "DIALOG" && count == 1 => command("close"),
        Some(control) => use_control(&control, press.by_touch && count > 0, count == 2),
        None => {}
    }
}

fn change(event: Event) {
    let Some(field) = closest(&event, "[data-field]") else { return };
    let value = js_sys::Reflect::get(&field, &"value".into()).ok().and_then(|value| value.as_string());
    dispatch(Input::Change(field.get_attribute("data-field").unwrap_or_default(), value.unwrap_or_default()));
}

fn submit(event: Event) {
    event.prevent_default();
    let Some(form) = closest(&event, "[data-form]") else { return };
    let Some(line) = form.first_element_child().map(JsCast::unchecked_into::<HtmlInputElement>) else {
        return;
    };
    let text = line.value();
    line.set_value("");
    dispatch(Input::Change(form.get_attribute("data-form").unwrap_or_default(), text));
}

fn show_focus(shown: bool) {
    let _ = document().body().map(|body| body.toggle_attribute_with_force("data-keyboard", shown));
}

fn key(event: Event) {
    let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
    let key = event.key();
    show_focus(true);
    // A held key would play card after card.
    if event.repeat() && matches!(key.as_str(), "Enter" | " ") && closest(event, "[data-action]").is_some() {
        return event.prevent_default();
    }
    let Some(hand) = closest(event, ".hand").filter(|_| !event.alt_key()) else { return };
    let card = closest(event, ".card");
    let next = match key.as_str() {
        "ArrowRight" => {
            card.and_then(|card| card.next_element_sibling()).or_else(|| hand.first_element_child())
        }
        "ArrowLeft" => {
            card.and_then(|card| card.previous_element_sibling()).or_else(|| hand.last_element_child())
        }
        "Home" => hand.first_element_child(),
        "End" => hand.last_element_child(),
        _ => return,
    };
    event.prevent_default();
    next.iter().for_each(focus_in_place);
}

fn press(event: Event) {
    let pointer: &PointerEvent = event.unchecked_ref();
    show_focus(false);
    if pointer.is_primary() && pointer.button() == 0 {
        let card = closest(&event, ".card[data-action^=play]")
            .map(|card| (card.unchecked_into(), pointer.client_x(), pointer.client_y()));
        PRESS.set(Press { by_touch: pointer.pointer_type() != "mouse", card, spent: false });
    }
}

fn drag(event: Event) {
    let pointer: &PointerEvent = event.unchecked_ref();
    PRESS.with_borrow_mut(|press| {
        let Some((card, x, y)) = press.card.as_ref().filter(|_| pointer.is_primary()) else { return };
        let (right, down) = (pointer.client_x() - x, pointer.client_y() - y);
        if !press.spent && down < -DRAG_BEGINS {
            press.spent = true;
            let _ = card.set_pointer_capture(pointer.pointer_id());
        }
        if press.spent {
            let _ = card.set_attribute("data-dragged", "");
            let _ = card.style().set_property("translate", &format!("{right}px {down}px"));
        }
    });
}

fn release(event: Event) {
    let pointer: &PointerEvent = event.unchecked_ref();
    let Some((card, x, y)) = PRESS.with_borrow_mut(|press| press.card.take()) else { return };
    let _ = card.remove_attribute("data-dragged");
    let _ = card.style().remove_property("translate");
    let (aside, lifted) = ((pointer.client_x() - x).abs(), y - pointer.client_y());
    // A tap is taken here, since browsers give no click for a slow one, or for one soon after a flick.
    let (tapped, dragged) = PRESS.with_borrow_mut(|press| {
        let tapped = press.by_touch && !press.spent && aside.max(-lifted) <= 2 * DRAG_BEGINS;
        let dragged = press.spent && lifted > card.offset_height() * 2 / 3;
        press.spent |= tapped;
        (tapped, dragged)
    });
    if event.type_() == "pointerup" && card.is_connected() && (tapped || dragged) {
        use_control(&card, tapped, false);
    }
}
