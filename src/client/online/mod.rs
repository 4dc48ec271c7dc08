//! What the page asks of a server's `api/`: the lasting player, and the lists of tables, games and leaders.

pub mod account;
pub mod community;
mod requests;
mod views;

pub use self::{
    account::Account,
    community::Community,
    requests::{Call, Reply, Requests},
    views::dialog_view,
};
