//! Turns the browser's events into the client's inputs.

use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlInputElement, IntersectionObserver, IntersectionObserverEntry, KeyboardEvent};

use super::{
    dom::{closest, focus_in_place},
    globals::{callback, document, listen, window},
    inbox::{self, Gesture, Item},
    pointer,
};
use crate::{
    client::Input,
    ui::{
        command::{Command, SessionCommand, TableCommand},
        review,
    },
};

pub fn listen_to_all() -> Result<(), JsValue> {
    let visibility = |_| inbox::send(Input::Hidden(document().hidden()));
    let page = document();
    pointer::listen_to_all(&page);
    listen(&page, "change", |event| edit(&event, Gesture::Change));
    listen(&page, "input", |event| edit(&event, Gesture::Input));
    listen(&page, "submit", submit);
    listen(&page, "keydown", |event| _ = event.dyn_ref().map(key));
    // The Tab that enters a frame is pressed outside it, so only its release arrives.
    listen(&page, "keyup", |_| show_focus(true));
    listen(&page, "pointerdown", |_| show_focus(false));
    listen(&page, "visibilitychange", visibility);
    listen(&window(), "online", visibility);
    listen(&window(), "storage", |_| inbox::send(Input::StorageChanged));
    listen(&window(), "hashchange", |_| inbox::send(Input::FragmentChanged));
    listen(&window(), "popstate", |_| {
        inbox::send(Input::History(
            window().history().and_then(|it| it.state()).ok().and_then(|it| it.as_string()),
        ))
    });
    // Escape and Android's back gesture close a dialog by themselves. The event does not bubble.
    page.add_event_listener_with_callback_and_bool(
        "close",
        &callback(|_| inbox::send(Command::Close.into())),
        true,
    )?;

    // A sliver of the table's edge on the screen is not enough to play by, so its middle is watched.
    if let Some(middle) = page.get_element_by_id("middle-marker") {
        let observer = IntersectionObserver::new(&callback(|entries| {
            let latest: IntersectionObserverEntry =
                entries.unchecked_ref::<js_sys::Array>().pop().unchecked_into();
            inbox::send(Input::OutOfView(!latest.is_intersecting()));
        }))?;
        observer.observe(&middle);
    }
    Ok(())
}

fn edit(event: &Event, gesture: fn(String) -> Gesture) {
    let Some(field) = closest(event, "[data-field]") else { return };
    let value = js_sys::Reflect::get(&field, &"value".into()).ok().and_then(|value| value.as_string());
    inbox::push(Item::Used(field, gesture(value.unwrap_or_default())));
}

fn submit(event: Event) {
    event.prevent_default();
    let Some(form) = closest(&event, "[data-form]") else { return };
    let Some(line) = form.first_element_child().map(JsCast::unchecked_into::<HtmlInputElement>) else {
        return;
    };
    let text = line.value();
    line.set_value("");
    inbox::push(Item::Used(form, Gesture::Submit(text)));
}

fn show_focus(is_shown: bool) {
    let _ = document().body().map(|body| body.toggle_attribute_with_force("data-keyboard", is_shown));
}

fn key(event: &KeyboardEvent) {
    show_focus(true);
    if event.key() == "Escape" && closest(event, ".chat, [data-icon=chat][aria-expanded=true]").is_some() {
        inbox::send(Command::Session(SessionCommand::ToggleChat).into());
    } else if event.key() == "Escape" && closest(event, "dialog").is_none() {
        inbox::send(Command::Table(TableCommand::HideMeld).into());
    }
    // A held key would play card after card.
    let is_held = event.repeat()
        && matches!(event.key().as_str(), "Enter" | " ")
        && closest(event, "[data-action]").is_some();
    if is_held || !event.alt_key() && move_in_hand(event).or_else(|| step_in_review(event)).is_some() {
        event.prevent_default();
    }
}

fn move_in_hand(event: &KeyboardEvent) -> Option<()> {
    let (hand, card) = (closest(event, ".hand")?, closest(event, ".card"));
    let next = match event.key().as_str() {
        "ArrowRight" => {
            card.and_then(|card| card.next_element_sibling()).or_else(|| hand.first_element_child())
        }
        "ArrowLeft" => {
            card.and_then(|card| card.previous_element_sibling()).or_else(|| hand.last_element_child())
        }
        "Home" => hand.first_element_child(),
        "End" => hand.last_element_child(),
        _ => None,
    };
    next.as_ref().map(focus_in_place)
}

fn step_in_review(event: &KeyboardEvent) -> Option<()> {
    let is_free = !event.ctrl_key() && !event.meta_key() && closest(event, "input, select").is_none();
    document().query_selector(".study").ok()?.filter(|_| is_free)?;
    review::shortcut(&event.key(), event.shift_key())
        .map(|command| inbox::send(Command::Review(command).into()))
}
