//! Who a client is, and how much of the server each address may hold.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    str::FromStr,
    sync::{Arc, Mutex},
};

use axum::http::HeaderMap;

use super::{Config, bucket::Bucket, lock, room::Refused};
use crate::table::{Millis, online::Reason};

/// Wrong table codes from one address.
const GUESSES: Bucket = Bucket::new(20, 6000);
/// The rate at which an address may open sockets, once its burst is spent.
const SOCKET_INTERVAL: Millis = 100;

/// An address, or a range of them such as `10.0.0.0/8`.
#[derive(Debug, Clone, Copy)]
pub struct Network {
    start: u128,
    host_bits: u32,
}

impl Network {
    fn contains(&self, address: IpAddr) -> bool {
        (bits(address) ^ self.start).checked_shr(self.host_bits).unwrap_or(0) == 0
    }
}

impl FromStr for Network {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Network, Self::Err> {
        const EXPECTED: &str = "write an address such as 127.0.0.1, or a range such as 10.0.0.0/8";
        let (address, prefix) =
            text.split_once('/').map_or((text, None), |(start, prefix)| (start, Some(prefix)));
        let address: IpAddr = address.parse().map_err(|_| EXPECTED)?;
        let width: u32 = if address.is_ipv4() { 32 } else { 128 };
        let prefix = prefix.map_or(Ok(width), str::parse).map_err(|_| EXPECTED)?;
        Ok(Network { start: bits(address), host_bits: width.checked_sub(prefix).ok_or(EXPECTED)? })
    }
}

fn bits(address: IpAddr) -> u128 {
    match address {
        IpAddr::V4(address) => address.to_ipv6_mapped().to_bits(),
        IpAddr::V6(address) => address.to_bits(),
    }
}

/// What limits count by: an IPv4 address, or an IPv6 /64, which one household holds whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

impl From<IpAddr> for Client {
    fn from(address: IpAddr) -> Client {
        Client(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

/// The client behind `peer`. Only a trusted proxy is believed, and only about its own peer.
pub fn client(peer: IpAddr, headers: &HeaderMap, proxies: &[Network]) -> Client {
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

pub fn is_proxy(peer: IpAddr, proxies: &[Network]) -> bool {
    proxies.iter().any(|proxy| proxy.contains(peer))
}

#[derive(Debug, Clone, Copy)]
pub enum Kind {
    /// A TCP connection, whatever it carries.
    Line,
    Socket,
    Table,
}

struct Account {
    held: [u32; 3],
    sockets: Bucket,
    guesses: Bucket,
}

#[derive(Default)]
struct Books {
    held: [u32; 3],
    accounts: HashMap<Client, Account>,
    tidied: Millis,
}

pub struct Gate {
    /// By [`Kind`], the most in all and the most for one address.
    most: [(u32, u32); 3],
    books: Mutex<Books>,
}

/// Counts against the limits until it is dropped.
pub struct Permit {
    gate: Arc<Gate>,
    kind: Kind,
    client: Option<Client>,
}

impl Gate {
    pub fn new(config: &Config) -> Arc<Gate> {
        let sockets = (config.max_connections, config.connections_per_address);
        // Lines beyond the sockets carry the site, and the refusal of a socket too many.
        let lines = (sockets.0.saturating_add(1000), sockets.1.saturating_add(200));
        let most = [lines, sockets, (config.max_tables, config.tables_per_address)];
        Arc::new(Gate { most, books: Mutex::default() })
    }

    /// Without a client, only the limit on the whole server applies.
    pub fn permit(
        self: &Arc<Gate>,
        kind: Kind,
        client: Option<Client>,
        now: Millis,
    ) -> Result<Permit, Refused> {
        let (in_all, each) = self.most[kind as usize];
        let (things, too_many, full) = match kind {
            Kind::Table => ("tables", Reason::TooManyTables, Reason::TooManyTables),
            Kind::Line | Kind::Socket => ("connections", Reason::TooManyConnections, Reason::ServerFull),
        };
        let mut books = lock(&self.books);
        if books.held[kind as usize] >= in_all {
            return Err(Refused::new(full, format!("the server is at its limit of {in_all} {things}")));
        }
        if let Some(client) = client {
            let account = self.account(&mut books, client, now);
            if account.held[kind as usize] >= each {
                return Err(Refused::new(
                    too_many,
                    format!("your address is at its limit of {each} {things}"),
                ));
            }
            if matches!(kind, Kind::Socket) && !account.sockets.take(now) {
                return Err(Refused::new(too_many, "your address connects too often: wait a moment"));
            }
            account.held[kind as usize] += 1;
        }
        books.held[kind as usize] += 1;
        Ok(Permit { gate: self.clone(), kind, client })
    }

    /// For a table that was open before a restart: no limit turns it away.
    pub fn resumed_table(self: &Arc<Gate>) -> Permit {
        lock(&self.books).held[Kind::Table as usize] += 1;
        Permit { gate: self.clone(), kind: Kind::Table, client: None }
    }

    pub fn held(&self, kind: Kind) -> u32 {
        lock(&self.books).held[kind as usize]
    }

    /// Whether the client may try a table code. The try counts until [`Gate::guessed_right`].
    pub fn guess(&self, client: Client, now: Millis) -> bool {
        self.account(&mut lock(&self.books), client, now).guesses.take(now)
    }

    pub fn guessed_right(&self, client: Client, now: Millis) {
        self.account(&mut lock(&self.books), client, now).guesses.give_back();
    }

    fn account<'a>(&self, books: &'a mut Books, client: Client, now: Millis) -> &'a mut Account {
        if now > books.tidied + 60_000 {
            books.tidied = now;
            books.accounts.retain(|_, account| {
                account.held != [0; 3] || !account.sockets.is_full(now) || !account.guesses.is_full(now)
            });
        }
        let burst = self.most[Kind::Socket as usize].1.saturating_add(200);
        let sockets = Bucket::new(burst, SOCKET_INTERVAL);
        books.accounts.entry(client).or_insert(Account { held: [0; 3], sockets, guesses: GUESSES })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut books = lock(&self.gate.books);
        books.held[self.kind as usize] -= 1;
        if let Some(account) = self.client.and_then(|client| books.accounts.get_mut(&client)) {
            account.held[self.kind as usize] -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gate(options: &str) -> Arc<Gate> {
        use clap::{Args, Command, FromArgMatches};
        let words = ["serve"].into_iter().chain(options.split(' '));
        let matches = Config::augment_args(Command::new("serve")).get_matches_from(words);
        Gate::new(&Config::from_arg_matches(&matches).unwrap())
    }

    fn address(last: u8) -> Option<Client> {
        Some(IpAddr::from([192, 0, 2, last]).into())
    }

    #[test]
    fn lines_are_limited_for_an_address_and_in_all() {
        let gate = gate("--connections-per-address 1 --max-connections 2");
        let take =
            |client| std::iter::from_fn(|| gate.permit(Kind::Line, client, 0).ok()).collect::<Vec<_>>();
        let refusal = |client| gate.permit(Kind::Line, client, 0).err().map(|refused| refused.reason);
        let own = take(address(1));
        assert_eq!((own.len(), refusal(address(1))), (201, Some(Reason::TooManyConnections)));
        let proxied = take(None);
        assert_eq!((proxied.len(), refusal(address(2))), (1002 - 201, Some(Reason::ServerFull)));
        drop(own);
        assert_eq!(refusal(address(1)), None);
    }

    #[test]
    fn an_address_opens_ten_sockets_a_second_after_its_burst() {
        let gate = gate("--connections-per-address 1");
        let opened =
            |last, now| (0..1000).filter(|_| gate.permit(Kind::Socket, address(last), now).is_ok()).count();
        assert_eq!([opened(1, 0), opened(1, 1000), opened(2, 1000)], [201, 10, 201]);
    }

    #[test]
    fn only_trusted_proxies_name_the_client() {
        let proxies = ["127.0.0.1", "10.0.0.0/8"].map(|proxy| proxy.parse().unwrap());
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
            assert_eq!(client(peer.parse().unwrap(), &headers, &proxies).0.to_string(), expected);
        }
        assert!("10.0.0.0/33".parse::<Network>().is_err());
    }
}
