//! The real server, through its sockets. The client here knows only what `docs/server.md` says.

mod client;
mod durability;
mod games;
mod limits;
mod running;
mod server;
