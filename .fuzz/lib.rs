//! The program's modules are private, so the pure ones are compiled again here.

#![allow(dead_code, unused_imports)]

#[path = "../src/bots/mod.rs"]
mod bots;
#[path = "../src/server/fuzzing.rs"]
pub mod fuzzing;
#[path = "../src/server/room/mod.rs"]
mod room;
#[path = "../src/rules/mod.rs"]
mod rules;
#[path = "../src/server/simulation.rs"]
mod simulation;
#[path = "../src/table/mod.rs"]
mod table;
