//! The catalogues in `www/locales`, and the wording of cards, points and events.

#[cfg(feature = "page")]
mod course;
#[cfg(feature = "page")]
pub mod events;
mod formatter;
pub mod keys;
mod language;
mod messages;
mod names;
mod reasons;
#[cfg(feature = "page")]
pub mod results;
mod scale;
#[cfg(test)]
pub mod tests;
#[cfg(feature = "page")]
pub mod two_handed;

#[cfg(feature = "page")]
pub use course::course_line;
pub use formatter::Formatter;
pub(crate) use keys::{about, t};
pub use language::Language;
pub use messages::{Messages, SiteNames};
pub use reasons::reason_text;
pub use scale::{Scale, Tens};
