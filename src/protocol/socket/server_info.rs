use serde::{Deserialize, Serialize};

/// The content of `server.json`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ServerInfo {
    /// False on a static site.
    pub online: bool,
    pub protocol: u32,
    /// The addresses at which other machines can open the server, best first; empty if they cannot.
    /// Sent only to the server's own page on the server's own machine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared_addresses: Option<Vec<String>>,
}
