//! Where a game comes from: this page, or a server. A screen cannot tell which it has.

mod bot_turn;
mod interface;
mod local;
mod remote;
mod saving;
mod undo;

pub use interface::{Pacing, Session, SessionEvent, Update};
pub use local::LocalSession;
pub use remote::{Admission, RemoteSession};
