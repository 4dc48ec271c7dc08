//! Whether there is a server for online tables, and at which address friends can reach it.

use super::{address::Address, io::Effect};
use crate::{protocol::socket::ServerInfo, table::Millis};

const FIRST_RETRY: Millis = 5000;
const LONGEST_RETRY: Millis = 300_000;

#[derive(Default)]
pub struct Discovery {
    info: ServerInfo,
    failures: u32,
    pub retry_at: Option<Millis>,
}

impl Discovery {
    pub fn is_online(&self) -> bool {
        self.info.online
    }

    pub fn ask(&mut self, address: &Address, effects: &mut Vec<Effect>) {
        self.retry_at = None;
        effects.push(Effect::LoadServerInfo(format!("{}server.json", address.server)));
    }

    /// A static site says that it has no server. So does the service worker while the server is down,
    /// so that answer is doubted if the server `has_been_used`.
    pub fn receive(&mut self, text: Option<String>, has_been_used: bool, now: Millis) {
        let info: Option<ServerInfo> = text.and_then(|text| crate::protocol::from_json(&text).ok());
        if info.as_ref().is_none_or(|info| !info.online && has_been_used) {
            self.retry_at = Some(now + (FIRST_RETRY << self.failures.min(8)).min(LONGEST_RETRY));
            self.failures += 1;
        }
        self.info = info.unwrap_or_default();
    }

    /// The server's address for other devices. None if only this computer can reach it.
    pub fn shared_address<'a>(&'a self, address: &'a Address) -> Option<&'a str> {
        let host = address.server.split('/').nth(2).unwrap_or_default();
        let name = host.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(':').unwrap_or(host);
        let ip = name.trim_matches(['[', ']']).parse::<std::net::IpAddr>();
        match name == "localhost" || ip.is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified()) {
            true => self.info.shared_addresses.as_ref()?.first().map(String::as_str),
            false => Some(&address.server),
        }
    }
}
