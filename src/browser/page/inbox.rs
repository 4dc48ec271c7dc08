//! The queue between the browser's events and the client. Drawing fires events of its own, which have to wait.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
};

use web_sys::Element;

use super::globals::IS_RETIRED;
use crate::client::Input;

pub enum Item {
    Input(Input),
    /// An element was used. Its node says what that does.
    Used(Element, Gesture),
}

pub enum Gesture {
    Click { by_touch: bool, is_repeat: bool },
    Change(String),
    Input(String),
    Submit(String),
}

thread_local! {
    static QUEUE: RefCell<VecDeque<Item>> = RefCell::default();
    static READER: Cell<Option<fn()>> = Cell::default();
}

/// `reader` is called whenever items are waiting, but never from within itself.
pub fn set_reader(reader: fn()) {
    READER.set(Some(reader));
}

pub fn send(input: Input) {
    push(Item::Input(input));
}

pub fn push(item: Item) {
    if IS_RETIRED.get() {
        return;
    }
    QUEUE.with_borrow_mut(|queue| queue.push_back(item));
    let Some(reader) = READER.take() else { return };
    while !QUEUE.with_borrow(VecDeque::is_empty) {
        reader();
    }
    READER.set(Some(reader));
}

pub fn pop() -> Option<Item> {
    QUEUE.with_borrow_mut(VecDeque::pop_front)
}
