//! The real server, through its sockets. The client here knows only what `docs/server.md` says.
//!
//! `cluster`, `connecting` and `faults` always use PostgreSQL. For the rest, see `Store::new`.

#![cfg(unix)]

mod api;
mod audit;
mod backup;
mod benchmarks;
mod client;
mod clubs;
mod cluster;
mod connecting;
mod durability;
mod faults;
mod games;
mod limits;
mod meeting;
mod players;
mod postgres;
mod running;
mod server;
mod store;
