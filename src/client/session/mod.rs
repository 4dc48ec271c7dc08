//! Where a game comes from: this page, or a server. A screen cannot tell which it has.

mod bot_turn;
mod chat;
mod connection;
mod interface;
mod local;
mod remote;

pub use interface::{Pacing, Session, SessionEvent, Update};
pub use local::LocalSession;
pub use remote::RemoteSession;
