//! The client and its drawing, driven as a player drives them, with no browser.

mod branding;
mod clubs;
mod coaching;
mod family;
mod felt;
mod house_rules;
mod language;
mod learning;
mod online;
mod playing;
#[cfg(feature = "coach")]
mod review;
mod saves;
mod storing;
mod tab;
mod two_handed;
