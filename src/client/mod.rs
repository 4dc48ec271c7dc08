//! The page's state and decisions. Input and time go in; effects and a view model come out.

mod address;
mod announcer;
mod app;
mod branding;
mod clubs;
mod context;
mod dialogs;
mod discovery;
mod house_rules;
mod io;
mod learning;
mod navigation;
mod online;
mod saves;
mod screens;
mod session;
mod store;
#[cfg(test)]
mod tests;
mod workers;

pub use app::App;
pub use io::{
    Clock, Cue, Effect, Environment, FileTooLarge, HttpRequest, HttpResponse, Input, LocalTime, SocketEvent,
    WorkerEvent,
};
pub use store::Storage;
