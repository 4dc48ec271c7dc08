//! The stored and exchanged forms of the rules' types. `docs/formats.md` describes each.

pub mod link;
mod record;
mod summary;
#[cfg(test)]
mod tests;
mod view;

pub use record::MAX_RECORD_BYTES;
pub use summary::{game_summary, meld_summary};
#[cfg(any(feature = "page", feature = "worker"))]
pub use view::lines as view_lines;
