//! Clicks, taps, and dragging a card up to play it.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, Event, HtmlElement, HtmlInputElement, MouseEvent, PointerEvent};

use super::{
    dom::closest,
    globals::listen,
    inbox::{self, Gesture, Item},
};
use crate::ui::command::Command;

/// In pixels. A shorter move is a tap that slipped.
const DRAG_THRESHOLD: i32 = 12;

/// The second press of a double tap comes within so many milliseconds of the first.
const DOUBLE_TAP_TIME: f64 = 400.0;

/// The last control that was pressed, with the time and the place.
struct Pressed(Element, f64, [i32; 2]);

/// The press that the next click will come from.
#[derive(Default)]
struct Press {
    by_touch: bool,
    /// A playable card under the pointer, and where the press began.
    card: Option<(HtmlElement, i32, i32)>,
    /// Whether it was a drag, a stray tap, or a tap that has been handled, so that its click means nothing.
    is_handled: bool,
}

thread_local! {
    static PRESS: RefCell<Press> = RefCell::default();
    static LAST: RefCell<Option<Pressed>> = RefCell::default();
}

pub fn listen_to_all(page: &Document) {
    listen(page, "click", click);
    listen(page, "pointerdown", |event| press(event.unchecked_ref()));
    listen(page, "pointermove", |event| drag(event.unchecked_ref()));
    listen(page, "pointerup", |event| release(event.unchecked_ref()));
    listen(page, "pointercancel", |event| release(event.unchecked_ref()));
}

fn click(event: Event) {
    // A click from the keyboard or a screen reader has no press before it, and counts 0.
    let (press, count) = (PRESS.take(), event.unchecked_ref::<MouseEvent>().detail());
    match closest(&event, "[data-action], [data-ui], input[readonly], dialog > *, dialog") {
        _ if press.is_handled && count > 0 => {}
        // The dialog's own element is hit only on its backdrop.
        Some(dialog) if dialog.tag_name() == "DIALOG" && count == 1 => inbox::send(Command::Close.into()),
        Some(link) if link.has_attribute("readonly") => link.unchecked_ref::<HtmlInputElement>().select(),
        Some(control) => {
            inbox::push(Item::Used(
                control,
                Gesture::Click { by_touch: press.by_touch && count > 0, is_repeat: count == 2 },
            ));
        }
        None => {}
    }
}

/// Whether this is the second half of a double tap on a control that has gone. It would hit whatever took its place.
fn is_stray(pointer: &PointerEvent) -> bool {
    let (time, [x, y]) = (pointer.time_stamp(), [pointer.client_x(), pointer.client_y()]);
    let pressed = closest(pointer, "button").map(|control| Pressed(control, time, [x, y]));
    LAST.replace(pressed).is_some_and(|Pressed(control, then, [first_x, first_y])| {
        let is_near = (x - first_x).abs().max((y - first_y).abs()) <= 2 * DRAG_THRESHOLD;
        is_near && time - then < DOUBLE_TAP_TIME && !control.is_connected()
    })
}

fn press(pointer: &PointerEvent) {
    if pointer.is_primary() && pointer.button() == 0 {
        let by_touch = pointer.pointer_type() != "mouse";
        let is_handled = by_touch && is_stray(pointer);
        let card = closest(pointer, ".card[data-action^=play]").filter(|_| !is_handled);
        let card = card.map(|card| (card.unchecked_into(), pointer.client_x(), pointer.client_y()));
        PRESS.set(Press { by_touch, card, is_handled });
    }
}

fn drag(pointer: &PointerEvent) {
    PRESS.with_borrow_mut(|press| {
        let Some((card, x, y)) = press.card.as_ref().filter(|_| pointer.is_primary()) else { return };
        let (right, down) = (pointer.client_x() - x, pointer.client_y() - y);
        if !press.is_handled && down < -DRAG_THRESHOLD {
            press.is_handled = true;
            let _ = card.set_pointer_capture(pointer.pointer_id());
        }
        if press.is_handled {
            let _ = card.set_attribute("data-dragged", "");
            let _ = card.style().set_property("translate", &format!("{right}px {down}px"));
        }
    });
}

fn release(pointer: &PointerEvent) {
    let Some((card, x, y)) = PRESS.with_borrow_mut(|press| press.card.take()) else { return };
    let _ = card.remove_attribute("data-dragged");
    let _ = card.style().remove_property("translate");
    let (aside, lifted) = ((pointer.client_x() - x).abs(), y - pointer.client_y());
    // A tap is taken here, since browsers give no click for a slow one, or for one soon after a flick.
    let (is_tap, is_drag) = PRESS.with_borrow_mut(|press| {
        let is_tap = press.by_touch && !press.is_handled && aside.max(-lifted) <= 2 * DRAG_THRESHOLD;
        let is_drag = press.is_handled && lifted > card.offset_height() * 2 / 3;
        press.is_handled |= is_tap;
        (is_tap, is_drag)
    });
    if pointer.type_() == "pointerup" && card.is_connected() && (is_tap || is_drag) {
        inbox::push(Item::Used(card.into(), Gesture::Click { by_touch: is_tap, is_repeat: false }));
    }
}
