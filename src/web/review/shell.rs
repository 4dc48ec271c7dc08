//! What the coach's loaders call: the worker's desk, and the review page's tie to the browser.

use std::cell::RefCell;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{
    Blob, Element, Event, FileReader, HtmlAnchorElement, HtmlInputElement, KeyboardEvent, MessageEvent, Url,
    Worker,
};

use super::{
    app::{App, Effect, Input},
    desk::Desk,
    scene,
};
use crate::{
    bots::Effort,
    rules::MAX_RECORD_BYTES,
    table::Millis,
    web::{
        messages::Messages,
        page::{callback, document, dom::Tree, listen, window},
    },
};

/// The worker's side.
#[wasm_bindgen]
pub struct Coach(Desk);

#[wasm_bindgen]
impl Coach {
    /// Takes the coach's message file of each language.
    #[wasm_bindgen(constructor)]
    pub fn new(files: Vec<String>) -> Result<Coach, JsError> {
        let languages: Option<Vec<_>> = files.iter().map(|file| Messages::parse(file)).collect();
        let languages = languages.ok_or_else(|| JsError::new("a message file is damaged"))?;
        Ok(Coach(Desk { languages, effort: Effort::FULL }))
    }

    pub fn answer(&self, request: &str) -> String {
        self.0.answer(request)
    }
}

#[wasm_bindgen]
extern "C" {
    /// What `review.js` hands over.
    pub type Loader;
    /// The table's messages and the coach's, as one file.
    #[wasm_bindgen(method, getter)]
    fn messages(this: &Loader) -> String;
    #[wasm_bindgen(method, catch, js_name = startWorker)]
    fn start_worker(this: &Loader) -> Result<Worker, JsValue>;
    /// Puts a text on the clipboard, and calls back with whether that worked.
    #[wasm_bindgen(method)]
    fn copy(this: &Loader, text: &str, then: &JsValue);
    /// Scrolls as little as will show what matches the selector.
    #[wasm_bindgen(method)]
    fn reveal(this: &Loader, selector: &str);
}

struct Page {
    app: App,
    loader: Loader,
    tree: Tree,
    worker: Option<Worker>,
}

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
}

#[wasm_bindgen(js_name = startReview)]
pub fn start_review(loader: Loader) -> Result<(), JsValue> {
    let words = Messages::parse(&loader.messages()).ok_or("a message file is damaged")?;
    let address = Url::new(&window().location().href()?)?;
    let page = format!("{}{}", address.origin(), address.pathname());
    let app = App::new(
        words,
        page,
        &|name| address.search_params().get(name),
        address.hash().trim_start_matches('#'),
    );
    let mut page = Page { app, loader, tree: Tree::take_over()?, worker: None };
    page.refresh();
    PAGE.set(Some(page));
    listen(&document(), "click", click);
    listen(&document(), "input", edit);
    listen(&document(), "keydown", key);
    listen(&window(), "hashchange", |_| drop(window().location().reload()));
    Ok(())
}

/// An event that an effect itself fires, such as a download's click, is not the player's and is dropped.
fn dispatch(input: Input) {
    PAGE.with(|page| {
        if let Ok(Some(page)) = page.try_borrow_mut().as_deref_mut() {
            page.app.update(input, js_sys::Date::now() as Millis);
            page.refresh();
        }
    });
}

fn target(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

fn click(event: Event) {
    if let Some(command) = target(&event, "[data-ui]").and_then(|control| control.get_attribute("data-ui")) {
        dispatch(Input::Command(command));
    } else if let Some(link) = target(&event, "input[readonly]") {
        link.unchecked_ref::<HtmlInputElement>().select();
    }
}

fn edit(event: Event) {
    let Some(field) = target(&event, "[data-field]") else { return };
    let value = js_sys::Reflect::get(&field, &"value".into()).ok().and_then(|value| value.as_string());
    if let Some((name, value)) = field.get_attribute("data-field").zip(value) {
        dispatch(Input::Command(format!("{name} {value}")));
    }
}

fn key(event: Event) {
    let key: &KeyboardEvent = event.unchecked_ref();
    if key.alt_key() || key.ctrl_key() || key.meta_key() || target(&event, "input, select").is_some() {
        return;
    }
    let command = match (key.key().as_str(), key.shift_key()) {
        ("ArrowLeft", false) => "back",
        ("ArrowRight", false) => "forward",
        ("ArrowLeft", true) => "back-trick",
        ("ArrowRight", true) => "forward-trick",
        ("Home", _) => "step 0",
        ("End", _) => "last",
        _ => return,
    };
    event.prevent_default();
    dispatch(Input::Command(command.into()));
}

impl Page {
    fn refresh(&mut self) {
        self.tree.show(scene::draw(&self.app), &self.app.words, false);
        for effect in std::mem::take(&mut self.app.effects) {
            let asks = matches!(effect, Effect::Ask(_));
            if self.carry_out(effect).is_err() && asks {
                self.app.update(Input::WorkerFailed, 0);
                self.refresh();
            }
        }
    }

    fn carry_out(&mut self, effect: Effect) -> Result<(), JsValue> {
        match effect {
            Effect::Ask(request) => self.worker()?.post_message(&request.into())?,
            Effect::StopWorker => self.worker.take().iter().for_each(Worker::terminate),
            Effect::PickFile => choose_record()?,
            Effect::ForgetFragment => window().history()?.replace_state_with_url(
                &JsValue::NULL,
                "",
                Some(&format!("review.html{}", window().location().search()?)),
            )?,
            Effect::Download(text) => {
                let file = Blob::new_with_str_sequence(&Array::of1(&text.into()))?;
                let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
                link.set_download("pinochle-game.json");
                link.set_href(&Url::create_object_url_with_blob(&file)?);
                link.click();
            }
            Effect::Copy(text) => {
                self.loader.copy(&text, &callback(|done| dispatch(Input::Copied(done.is_truthy()))))
            }
            Effect::Visit(address) => window().location().assign(&address)?,
            Effect::Reveal(selector) => self.loader.reveal(selector),
        }
        Ok(())
    }

    fn worker(&mut self) -> Result<&Worker, JsValue> {
        let worker = match self.worker.take() {
            Some(worker) => worker,
            None => {
                let worker = self.loader.start_worker()?;
                listen(&worker, "message", |event| {
                    dispatch(Input::Worker(
                        event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default(),
                    ));
                });
                listen(&worker, "error", |event| {
                    event.prevent_default();
                    dispatch(Input::WorkerFailed);
                });
                worker
            }
        };
        Ok(self.worker.insert(worker))
    }
}

fn choose_record() -> Result<(), JsValue> {
    let Some(picker) = document().get_element_by_id("picker") else { return Ok(()) };
    let picker: HtmlInputElement = picker.unchecked_into();
    // Else choosing the same file again, after mending it, would fire no event.
    picker.set_value("");
    picker.set_onchange(Some(callback(|event| drop(read_record(&event.unchecked_into()))).unchecked_ref()));
    picker.click();
    Ok(())
}

fn read_record(event: &Event) -> Result<(), JsValue> {
    let files = event.target().and_then(|picker| picker.unchecked_into::<HtmlInputElement>().files());
    let Some(file) = files.and_then(|files| files.get(0)) else { return Ok(()) };
    let reader = FileReader::new()?;
    listen(&reader, "loadend", |event| {
        let bytes = event.target().and_then(|reader| reader.unchecked_into::<FileReader>().result().ok());
        dispatch(Input::File(Uint8Array::new(&bytes.unwrap_or_default()).to_vec()));
    });
    // One byte too many shows that the file is too large, without reading all of it.
    reader.read_as_array_buffer(&file.slice_with_i32_and_i32(0, MAX_RECORD_BYTES as i32 + 1)?)
}
