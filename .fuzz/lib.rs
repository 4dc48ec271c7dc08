//! The room and the fuzz targets are private to the `pinochle` crate, so their sources are compiled again here.

#![allow(dead_code, unused_imports, unexpected_cfgs)]

#[path = "../src/bots/mod.rs"]
mod bots;
#[path = "../src/formats/mod.rs"]
mod formats;
#[path = "../src/rules/mod.rs"]
mod rules;
#[path = "../src/table/mod.rs"]
mod table;

#[path = "../src/protocol"]
mod protocol {
    pub mod api;
    pub mod clubs;
    pub mod socket;
}

#[path = "../src/server"]
mod server {
    pub mod room;
    pub mod bot_names {
        pub const BOT_NAMES: &[&str] = &["Hugo"];
    }
}

#[path = "../src/server/room/tests"]
mod tests {
    pub mod fuzzing;
    mod oracle;
    mod simulation;
}

pub use tests::fuzzing;
