//! Does what the client asks of the browser.

use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;
use web_sys::{
    Event, MessageEvent, ScrollIntoViewOptions, ScrollLogicalPosition, Url, WebSocket, Worker, WorkerOptions,
    WorkerType,
};

use super::{
    files,
    globals::{Boot, IS_RETIRED, callback, document, listen, window},
    host::Host,
    inbox,
    sound::Speaker,
};
use crate::{
    client::{Effect, HttpRequest, HttpResponse, Input, SocketEvent, WorkerEvent},
    protocol,
    ui::build::IS_FULL,
};

pub struct Services {
    boot: Boot,
    host: Option<Host>,
    bots: Option<Worker>,
    coach: Option<Worker>,
    socket: Option<WebSocket>,
    pub speaker: Speaker,
}

impl Services {
    pub fn new(boot: Boot) -> Services {
        Services {
            boot,
            host: Host::connect(),
            bots: None,
            coach: None,
            socket: None,
            speaker: Speaker::default(),
        }
    }

    pub fn carry_out(&mut self, effect: Effect) {
        // Of all that the browser may refuse, the client has to know only of the workers and the socket.
        let on_failure = match effect {
            Effect::StartBots { .. } => Some(Input::Bot(WorkerEvent::Failed)),
            Effect::AskCoach(_) => Some(Input::Coach(WorkerEvent::Failed)),
            Effect::Connect(_) => Some(Input::Socket(SocketEvent::Closed)),
            _ => None,
        };
        if let Some(input) = self.attempt(effect).err().and(on_failure) {
            inbox::send(input);
        }
    }

    fn attempt(&mut self, effect: Effect) -> Result<(), JsValue> {
        let asset = |name: &str| self.boot.assets() + name;
        match effect {
            Effect::Connect(_) | Effect::Send(_) | Effect::Disconnect | Effect::LoadPuzzles if !IS_FULL => {}
            Effect::StartBots { .. } if self.bots.is_some() => {}
            Effect::StartBots { is_two_handed } => {
                let options = WorkerOptions::new();
                // The loader chooses the wasm by this name.
                options.set_name(if is_two_handed { "two-handed" } else { "bots" });
                self.bots = Some(start_worker(&asset("worker_loader.js"), &options, Input::Bot)?)
            }
            Effect::AskBot(request) => post(self.bots.as_ref(), request.to_string())?,
            Effect::AskCoach(request) => {
                if self.coach.is_none() {
                    let options = WorkerOptions::new();
                    options.set_type(WorkerType::Module);
                    self.coach = Some(start_worker(&asset("coach/worker.js"), &options, Input::Coach)?);
                }
                post(self.coach.as_ref(), to_json(&request)?)?;
            }
            Effect::StopBots => self.bots.take().iter().for_each(Worker::terminate),
            Effect::StopCoach => self.coach.take().iter().for_each(Worker::terminate),
            Effect::Sound(cue) => self.speaker.play(cue)?,
            Effect::TellHost(event) => self.host.as_ref().map_or(Ok(()), |host| host.tell(event))?,
            Effect::Warn(warning) => web_sys::console::warn_1(&warning.into()),
            Effect::LoadCatalogue(language) => {
                let loaded = callback(move |text| inbox::send(Input::Catalogue(language, text.as_string())));
                let folder = if IS_FULL { "full/" } else { "" };
                self.boot.download(&asset(&format!("{folder}locales/{language}.json")), &loaded);
            }
            Effect::LoadPuzzles => self.boot.download(
                &asset("full/puzzles.json"),
                &callback(|text| inbox::send(Input::Puzzles(text.as_string()))),
            ),
            Effect::LoadServerInfo(address) => {
                self.boot
                    .download(&address, &callback(|text| inbox::send(Input::ServerInfo(text.as_string()))));
            }
            Effect::Connect(address) => self.connect(&address)?,
            Effect::Send(message) => {
                self.socket.as_ref().ok_or("there is no socket")?.send_with_str(&to_json(&message)?)?
            }
            Effect::Disconnect => self.disconnect(),
            Effect::ClearAddress => {
                let address = Url::new(&window().location().href()?)?;
                ["table", "club"].iter().for_each(|name| address.search_params().delete(name));
                address.set_hash("");
                window().history()?.replace_state_with_url(&JsValue::NULL, "", Some(&address.href()))?;
            }
            Effect::ReplaceAddress(address) => {
                window().history()?.replace_state_with_url(&JsValue::NULL, "", Some(&address))?
            }
            Effect::CheckForUpdate => self.boot.check_for_update(&callback(|_| inbox::send(Input::Outdated))),
            Effect::PersistStorage => self.boot.persist(&callback(|_| inbox::send(Input::Persisted))),
            Effect::Download { name, text } => files::download(&name, &text)?,
            Effect::PickFile { max_bytes } => files::pick(max_bytes)?,
            Effect::OpenTab(address) => {
                _ = window().open_with_url_and_target_and_features(&address, "_blank", "noopener")?
            }
            Effect::Visit(address) => window().location().assign(&address)?,
            Effect::AddHistory => window().history()?.push_state(&JsValue::NULL, "")?,
            Effect::SetHistoryState(state) => window().history()?.replace_state(&state.into(), "")?,
            Effect::Print => window().print()?,
            Effect::Reload => window().location().reload()?,
            Effect::Copy(text) => self.boot.copy(&text, &when_copied(text.clone())),
            Effect::Share { text, link } => {
                self.boot.share(&text, &link, &when_copied(format!("{text} {link}").trim().into()))
            }
            Effect::Fetch(HttpRequest { id, method, address, key, body }) => {
                let answered = callback(move |answer| {
                    let answer: js_sys::Array = answer.unchecked_into();
                    let (is_success, body) =
                        (answer.get(0).is_truthy(), answer.get(1).as_string().unwrap_or_default());
                    inbox::send(Input::Fetched(HttpResponse { id, is_success, body }));
                });
                self.boot.request(method, &address, key, body, &answered);
            }
            Effect::AskToNotify => self.boot.ask_to_notify(),
            Effect::Notify(title) => self.boot.notify(&title),
            Effect::LoadFullBuild(language) => self
                .boot
                .load_full(language.tag(), &callback(|done| inbox::send(Input::FullBuild(done.is_truthy())))),
            Effect::HandOver(pressed) => {
                IS_RETIRED.set(true);
                [self.bots.take(), self.coach.take()].iter().flatten().for_each(Worker::terminate);
                self.boot.hand_over(&pressed);
            }
            Effect::ToggleFullScreen if document().fullscreen_element().is_some() => {
                document().exit_fullscreen()
            }
            Effect::ToggleFullScreen => {
                document().document_element().ok_or("there is no page")?.request_fullscreen()?
            }
            Effect::Reveal(selector) => {
                let options = ScrollIntoViewOptions::new();
                options.set_block(ScrollLogicalPosition::Nearest);
                document()
                    .query_selector(selector)?
                    .ok_or(selector)?
                    .scroll_into_view_with_scroll_into_view_options(&options);
            }
        }
        Ok(())
    }

    fn connect(&mut self, address: &str) -> Result<(), JsValue> {
        self.disconnect();
        let socket = self.socket.insert(WebSocket::new(address)?);
        socket.set_onopen(Some(&callback(|_| inbox::send(Input::Socket(SocketEvent::Opened)))));
        socket.set_onmessage(Some(&callback(|event| {
            inbox::send(Input::Socket(SocketEvent::Message(text_of(&event))))
        })));
        socket.set_onclose(Some(&callback(|_| inbox::send(Input::Socket(SocketEvent::Closed)))));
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

fn when_copied(text: String) -> js_sys::Function {
    callback(move |done| inbox::send(Input::Copied { text: text.clone(), succeeded: done.is_truthy() }))
}

fn to_json(message: &impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(message)?)
}

fn text_of(event: &JsValue) -> String {
    event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default()
}

fn post(worker: Option<&Worker>, message: String) -> Result<(), JsValue> {
    worker.ok_or("the worker is not running")?.post_message(&message.into())
}

fn start_worker<T: DeserializeOwned + 'static>(
    address: &str,
    options: &WorkerOptions,
    input: fn(WorkerEvent<T>) -> Input,
) -> Result<Worker, JsValue> {
    let worker = Worker::new_with_options(address, options)?;
    listen(&worker, "message", move |event| {
        inbox::send(input(match text_of(&event).as_str() {
            "ready" => WorkerEvent::Ready,
            text => protocol::from_json(text).map_or(WorkerEvent::Failed, WorkerEvent::Response),
        }));
    });
    listen(&worker, "error", move |event: Event| {
        // The game goes on, so this is no error of the page's.
        event.prevent_default();
        inbox::send(input(WorkerEvent::Failed));
    });
    Ok(worker)
}
