//! Does what the app asks of the browser.

use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReader, HtmlAnchorElement, HtmlInputElement, MessageEvent, Url, WebSocket, Worker};

use super::{Page, callback, dispatch, document, window};
use crate::web::{app::Input, effect::Effect};

fn text_of(event: JsValue) -> Option<String> {
    event.unchecked_into::<MessageEvent>().data().as_string()
}

/// Passes on a worker's messages, and none if it fails.
fn listen_to(worker: Worker, input: fn(Option<String>) -> Input) -> Worker {
    worker.set_onmessage(Some(callback(move |event| dispatch(input(text_of(event)))).unchecked_ref()));
    let failed = callback(move |event| {
        // The game goes on, so this is no error of the page's.
        event.unchecked_into::<web_sys::Event>().prevent_default();
        dispatch(input(None));
    });
    worker.set_onerror(Some(failed.unchecked_ref()));
    worker
}

impl Page {
    pub(super) fn carry_out(&mut self, effect: Effect) {
        // Where the browser refuses, the app has to know only of the workers and the socket.
        let on_failure = match effect {
            Effect::StartWorker => Some(Input::Worker(None)),
            Effect::AskCoach(_) => Some(Input::Coach(None)),
            Effect::Connect(_) => Some(Input::SocketClosed),
            _ => None,
        };
        if let Some(input) = self.attempt(effect).err().and(on_failure) {
            dispatch(input);
        }
    }

    fn attempt(&mut self, effect: Effect) -> Result<(), JsValue> {
        match effect {
            Effect::StartWorker if self.worker.is_some() => {}
            Effect::StartWorker => {
                self.worker = Some(listen_to(
                    Worker::new(&format!("{}worker_loader.js", self.boot.assets()))?,
                    Input::Worker,
                ))
            }
            Effect::AskCoach(question) => match &self.coach {
                Some(coach) => coach.post_message(&question.into())?,
                // The app asks again when the worker says that it is ready.
                None => self.coach = Some(listen_to(self.boot.start_coach()?, Input::Coach)),
            },
            Effect::DropCoach => self.coach.take().iter().for_each(Worker::terminate),
            Effect::Ask(question) => {
                self.worker.as_ref().map_or(Ok(()), |worker| worker.post_message(&question.into()))?
            }
            Effect::Sound(cue) => self.speaker.play(cue)?,
            Effect::Event(event, detail) => {
                self.host.as_ref().map_or(Ok(()), |host| host.tell(event, &detail))?
            }
            Effect::Warn(warning) => web_sys::console::warn_1(&warning.into()),
            Effect::LoadLanguage(language) => {
                let address = format!("{}messages/{language}.json", self.boot.assets());
                self.boot.download(&address, &callback(|text| dispatch(Input::Messages(text.as_string()))));
            }
            Effect::Probe(address) => {
                self.boot.download(&address, &callback(|text| dispatch(Input::Server(text.as_string()))))
            }
            Effect::Connect(address) => self.connect(&address)?,
            Effect::Send(text) => {
                self.socket.as_ref().map_or(Ok(()), |socket| socket.send_with_str(&text))?
            }
            Effect::Disconnect => self.disconnect(),
            Effect::ForgetInvitation => {
                let address = Url::new(&window().location().href()?)?;
                address.search_params().delete("table");
                address.set_hash("");
                window().history()?.replace_state_with_url(&JsValue::NULL, "", Some(&address.href()))?;
            }
            Effect::Download { name, text } => download(name, &text)?,
            Effect::OpenTab(address) => {
                drop(window().open_with_url_and_target_and_features(&address, "_blank", "noopener")?)
            }
            Effect::Copy(text) => {
                self.boot.copy(&text, &callback(|done| dispatch(Input::Copied(done.is_truthy()))))
            }
            Effect::PickFile => pick_file()?,
            Effect::ToggleFullScreen if document().fullscreen_element().is_some() => {
                document().exit_fullscreen()
            }
            Effect::ToggleFullScreen => {
                document().document_element().map_or(Ok(()), |page| page.request_fullscreen())?
            }
        }
        Ok(())
    }

    fn connect(&mut self, address: &str) -> Result<(), JsValue> {
        self.disconnect();
        let socket = WebSocket::new(address)?;
        socket.set_onopen(Some(callback(|_| dispatch(Input::SocketOpened)).unchecked_ref()));
        socket.set_onmessage(Some(
            callback(|event| dispatch(Input::Socket(text_of(event).unwrap_or_default()))).unchecked_ref(),
        ));
        socket.set_onclose(Some(callback(|_| dispatch(Input::SocketClosed)).unchecked_ref()));
        self.socket = Some(socket);
        Ok(())
    }

    fn disconnect(&mut self) {
        if let Some(socket) = self.socket.take() {
            socket.set_onopen(None);
            socket.set_onmessage(None);
            socket.set_onclose(None);
            let _ = socket.close();
        }
    }
}

fn download(name: &str, text: &str) -> Result<(), JsValue> {
    let address =
        Url::create_object_url_with_blob(&Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into()))?)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    Ok(())
}

/// More than a browser will store, so no backup is cut short.
const LARGEST_FILE: i32 = 32 << 20;

fn pick_file() -> Result<(), JsValue> {
    let picker: HtmlInputElement = document().create_element("input")?.unchecked_into();
    picker.set_type("file");
    let reader = FileReader::new()?;
    let (source, chosen) = (reader.clone(), picker.clone());
    let read = callback(move |_| {
        dispatch(Input::File(js_sys::Uint8Array::new(&source.result().unwrap_or_default()).to_vec()))
    });
    reader.set_onloadend(Some(read.unchecked_ref()));
    let picked = callback(move |_| {
        let file =
            chosen.files().and_then(|files| files.get(0)?.slice_with_i32_and_i32(0, LARGEST_FILE).ok());
        file.iter().for_each(|file| drop(reader.read_as_array_buffer(file)));
    });
    picker.set_onchange(Some(picked.unchecked_ref()));
    picker.click();
    Ok(())
}
