//! A client's address, and how much of the server each address may use.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    sync::Arc,
};

use axum::http::HeaderMap;
use ipnet::IpNet;
use parking_lot::Mutex;

use super::{config::Config, rate_limit::RateLimit, room::Refused};
use crate::{
    protocol::socket::{Digest, Refusal},
    table::Millis,
};

/// Wrong table codes from one address.
const GUESSES: RateLimit = RateLimit::new(20, 6000);
/// The rate at which an address may open sockets, once its burst is spent.
const SOCKET_INTERVAL: Millis = 100;

/// What limits are counted by: an IPv4 address, or an IPv6 /64, since one household has a whole /64.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClientAddress(IpAddr);

impl ClientAddress {
    /// What the store keeps in place of the address.
    pub fn key(self) -> String {
        Digest::of(self.0.to_string()).to_string()[..16].into()
    }
}

impl From<IpAddr> for ClientAddress {
    fn from(ip: IpAddr) -> ClientAddress {
        ClientAddress(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

/// The client behind `peer`: the last address in the chain that is not a trusted proxy.
pub fn client_address(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> ClientAddress {
    let lines = headers.get_all("x-forwarded-for").iter().rev();
    let hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b',')).map_while(|hop| {
        let hop = str::from_utf8(hop).ok()?.trim();
        hop.parse().or_else(|_| hop.parse::<SocketAddr>().map(|hop| hop.ip())).ok()
    });
    let mut nearest = peer;
    for hop in hops {
        if !is_proxy(nearest, proxies) {
            break;
        }
        nearest = hop;
    }
    nearest.into()
}

/// An IPv4 address matches in both its plain and its IPv6-mapped form.
pub fn is_proxy(peer: IpAddr, proxies: &[IpNet]) -> bool {
    let mapped = match peer {
        IpAddr::V4(peer) => peer.to_ipv6_mapped().into(),
        IpAddr::V6(_) => peer.to_canonical(),
    };
    proxies.iter().any(|proxy| proxy.contains(&peer) || proxy.contains(&mapped))
}

#[derive(Debug, Clone, Copy)]
pub enum Resource {
    TcpConnection,
    WebSocket,
}

/// What an address may do only so often, over HTTP.
#[derive(Debug, Clone, Copy)]
pub enum Rate {
    Requests,
    NewPlayers,
    Exports,
}

struct AddressUsage {
    held: [u32; 2],
    rates: [RateLimit; 3],
    sockets: RateLimit,
    guesses: RateLimit,
}

#[derive(Default)]
struct Usage {
    held: [u32; 2],
    addresses: HashMap<ClientAddress, AddressUsage>,
    pruned_at: Millis,
}

pub struct Limits {
    /// By [`Resource`], the limit for the whole server and the limit for one address.
    maximums: [(u32, u32); 2],
    usage: Mutex<Usage>,
}

/// Counts against the limits until it is dropped.
pub struct Permit {
    limits: Arc<Limits>,
    resource: Resource,
    client: Option<ClientAddress>,
}

impl Limits {
    pub fn new(config: &Config) -> Arc<Limits> {
        let sockets = (config.max_connections, config.connections_per_address);
        // Allow more TCP connections than WebSockets, so that a full server can still serve files and send refusals.
        let tcp = (sockets.0.saturating_add(1000), sockets.1.saturating_add(200));
        let maximums = [tcp, sockets];
        Arc::new(Limits { maximums, usage: Mutex::default() })
    }

    /// Without a client, only the limit on the whole server applies.
    pub fn permit(
        self: &Arc<Limits>,
        resource: Resource,
        client: Option<ClientAddress>,
        now: Millis,
    ) -> Result<Permit, Refused> {
        let (total, per_address) = self.maximums[resource as usize];
        let too_many = Refusal::TooManyConnections;
        let mut usage = self.usage.lock();
        if usage.held[resource as usize] >= total {
            return Err(Refused::new(
                Refusal::ServerFull,
                format!("the server is at its limit of {total} connections"),
            ));
        }
        if let Some(client) = client {
            let address = self.address(&mut usage, client, now);
            if address.held[resource as usize] >= per_address {
                return Err(Refused::new(
                    too_many,
                    format!("your address is at its limit of {per_address} connections"),
                ));
            }
            if matches!(resource, Resource::WebSocket) && !address.sockets.take(now) {
                return Err(Refused::new(too_many, "your address connects too often: wait a moment"));
            }
            address.held[resource as usize] += 1;
        }
        usage.held[resource as usize] += 1;
        Ok(Permit { limits: self.clone(), resource, client })
    }

    pub fn held(&self, resource: Resource) -> u32 {
        self.usage.lock().held[resource as usize]
    }

    pub fn take(&self, rate: Rate, client: ClientAddress, now: Millis) -> bool {
        self.address(&mut self.usage.lock(), client, now).rates[rate as usize].take(now)
    }

    pub fn may_guess(&self, client: ClientAddress, now: Millis) -> bool {
        self.address(&mut self.usage.lock(), client, now).guesses.has_one(now)
    }

    /// Guesses made at the same time can go over the limit. The address then waits that much longer.
    pub fn count_wrong_guess(&self, client: ClientAddress, now: Millis) {
        self.address(&mut self.usage.lock(), client, now).guesses.count(now);
    }

    fn address<'a>(&self, usage: &'a mut Usage, client: ClientAddress, now: Millis) -> &'a mut AddressUsage {
        if now > usage.pruned_at + 60_000 {
            usage.pruned_at = now;
            usage.addresses.retain(|_, address| {
                address.held != [0; 2]
                    || !address.sockets.is_full(now)
                    || !address.guesses.is_full(now)
                    || address.rates.iter().any(|rate| !rate.is_full(now))
            });
        }
        let burst = self.maximums[Resource::WebSocket as usize].1.saturating_add(200);
        let sockets = RateLimit::new(burst, SOCKET_INTERVAL);
        let rates = [
            RateLimit::new(burst.saturating_mul(2), 20),
            RateLimit::new(burst, 10_000),
            RateLimit::new(5, 60_000),
        ];
        usage.addresses.entry(client).or_insert(AddressUsage {
            held: [0; 2],
            rates,
            sockets,
            guesses: GUESSES,
        })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut usage = self.limits.usage.lock();
        usage.held[self.resource as usize] -= 1;
        if let Some(address) = self.client.and_then(|client| usage.addresses.get_mut(&client)) {
            address.held[self.resource as usize] -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn config(options: &str) -> Result<Config, clap::Error> {
        use clap::{Args, Command, FromArgMatches};
        let words = ["serve"].into_iter().chain(options.split(' '));
        Config::from_arg_matches(&Config::augment_args(Command::new("serve")).try_get_matches_from(words)?)
    }

    fn limits(options: &str) -> Arc<Limits> {
        Limits::new(&config(options).unwrap())
    }

    fn ip(last: u8) -> Option<ClientAddress> {
        Some(IpAddr::from([192, 0, 2, last]).into())
    }

    #[test]
    fn tcp_connections_are_limited_for_an_address_and_in_all() {
        let limits = limits("--connections-per-address 1 --max-connections 2");
        let take = |client| {
            std::iter::from_fn(|| limits.permit(Resource::TcpConnection, client, 0).ok()).collect::<Vec<_>>()
        };
        let refusal =
            |client| limits.permit(Resource::TcpConnection, client, 0).err().map(|refused| refused.reason);
        let own = take(ip(1));
        assert_eq!((own.len(), refusal(ip(1))), (201, Some(Refusal::TooManyConnections)));
        let proxied = take(None);
        assert_eq!((proxied.len(), refusal(ip(2))), (1002 - 201, Some(Refusal::ServerFull)));
        drop(own);
        assert_eq!(refusal(ip(1)), None);
    }

    #[test]
    fn an_address_opens_ten_sockets_a_second_after_its_burst() {
        let limits = limits("--connections-per-address 1");
        let opened = |last, now| {
            (0..1000).filter(|_| limits.permit(Resource::WebSocket, ip(last), now).is_ok()).count()
        };
        assert_eq!([opened(1, 0), opened(1, 1000), opened(2, 1000)], [201, 10, 201]);
    }

    #[test]
    fn only_trusted_proxies_name_the_client() {
        let proxies = config("--trust-proxy 127.0.0.1 --trust-proxy 10.0.0.0/8").unwrap().trust_proxy;
        for (peer, lines, expected) in [
            ("192.0.2.1", &["192.0.2.9"][..], "192.0.2.1"),
            ("127.0.0.1", &[], "127.0.0.1"),
            ("127.0.0.1", &["192.0.2.9, 192.0.2.2"], "192.0.2.2"),
            ("127.0.0.1", &["ü, 192.0.2.2"], "192.0.2.2"),
            ("::ffff:127.0.0.1", &["192.0.2.9", "192.0.2.2:5000, 10.1.2.3"], "192.0.2.2"),
            ("127.0.0.1", &["192.0.2.9, unknown"], "127.0.0.1"),
            ("127.0.0.1", &["2001:db8::1:2"], "2001:db8::"),
        ] {
            let mut headers = HeaderMap::new();
            for line in lines {
                headers.append("x-forwarded-for", line.as_bytes().try_into().unwrap());
            }
            assert_eq!(client_address(peer.parse().unwrap(), &headers, &proxies).0.to_string(), expected);
        }
        assert!(config("--trust-proxy 10.0.0.0/33").is_err());
    }
}
