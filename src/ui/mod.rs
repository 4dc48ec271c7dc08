//! Drawing: view models in, a tree of nodes out. Layout and motion are left to the style sheets.

pub mod build;
mod cards;
pub mod chat;
pub mod clubs;
pub mod command;
mod controls;
pub mod dialogs;
mod faces;
pub mod layout;
pub mod lobby;
pub mod menu;
mod motion;
pub mod node;
pub mod notice;
pub mod options;
pub mod page;
pub mod players;
pub mod review;
mod summaries;
pub mod table;
