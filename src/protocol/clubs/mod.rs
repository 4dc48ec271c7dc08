//! The JSON of clubs and their events, which `docs/clubs.md` describes. Fields are only added.
//! A time is in milliseconds since 1970.

mod club;
mod event;
mod standings;

pub use club::*;
pub use event::*;
pub use standings::*;
