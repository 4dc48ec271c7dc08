//! The addresses at which people can open this server.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use axum::http::HeaderMap;
use headers::{HeaderMapExt, Host};

/// The address to open on this machine.
pub fn own(listening: SocketAddr) -> String {
    let ip = match listening.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(ip) if ip.is_unspecified() => Ipv6Addr::LOCALHOST.into(),
        ip => ip,
    };
    url(ip, listening.port())
}

/// The addresses that other machines can open, most likely first.
pub fn shared(listening: SocketAddr) -> Vec<String> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    shared_among(
        listening,
        interfaces.iter().filter(|interface| interface.is_oper_up()).map(|interface| interface.ip()),
    )
}

fn shared_among(listening: SocketAddr, interfaces: impl Iterator<Item = IpAddr>) -> Vec<String> {
    let mut ips: Vec<IpAddr> = match listening.ip() {
        ip if ip.is_unspecified() => interfaces.filter(|own| own.is_ipv4() || ip.is_ipv6()).collect(),
        ip => vec![ip],
    };
    ips.retain(|ip| match ip {
        IpAddr::V4(ip) => !ip.is_loopback() && !ip.is_link_local(),
        IpAddr::V6(ip) => !ip.is_loopback() && !ip.is_unicast_link_local(),
    });
    // Home networks are mostly 192.168.x.x, and containers' bridges 172.x.x.x.
    ips.sort_by_key(|ip| match ip {
        IpAddr::V4(ip) if ip.octets()[..2] == [192, 168] => 0,
        IpAddr::V4(ip) if ip.is_private() && ip.octets()[0] == 172 => 2,
        IpAddr::V4(_) => 1,
        IpAddr::V6(_) => 3,
    });
    ips.into_iter().map(|ip| url(ip, listening.port())).collect()
}

/// Whether a request comes from this server's own page, opened on this machine. A proxy on this
/// machine, and another site's page in a browser on this machine, also connect from loopback.
pub fn is_from_own_page(peer: IpAddr, headers: &HeaderMap) -> bool {
    const FOREIGN: [&str; 5] = ["origin", "forwarded", "via", "x-forwarded-for", "x-real-ip"];
    let names_loopback = headers.typed_get::<Host>().is_some_and(|host| {
        let ip = host.hostname().trim_matches(['[', ']']).parse::<IpAddr>();
        host.hostname() == "localhost" || ip.is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified())
    });
    peer.to_canonical().is_loopback()
        && names_loopback
        && !FOREIGN.iter().any(|&name| headers.contains_key(name))
}

fn url(ip: IpAddr, port: u16) -> String {
    format!("http://{}/", SocketAddr::new(ip, port))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_that_others_can_open_are_shared() {
        let interfaces =
            ["127.0.0.1", "2001:db8::5", "172.17.0.1", "169.254.0.9", "fe80::1", "10.0.0.5", "192.168.1.5"];
        for (listening, expected_own, expected) in [
            ("127.0.0.1:80", "127.0.0.1", &[][..]),
            ("10.0.0.5:80", "10.0.0.5", &["10.0.0.5"]),
            ("0.0.0.0:80", "127.0.0.1", &["192.168.1.5", "10.0.0.5", "172.17.0.1"]),
            ("[::]:80", "[::1]", &["192.168.1.5", "10.0.0.5", "172.17.0.1", "[2001:db8::5]"]),
        ] {
            let (listening, link) = (listening.parse().unwrap(), |host: &&str| format!("http://{host}:80/"));
            let shared = shared_among(listening, interfaces.iter().map(|ip| ip.parse().unwrap()));
            assert_eq!((own(listening), shared), (link(&expected_own), expected.iter().map(link).collect()));
        }
    }

    #[test]
    fn only_the_servers_own_page_on_its_own_machine_is_recognised() {
        for (peer, host, header, expected) in [
            ("127.0.0.1", "localhost:8080", "accept", true),
            ("::ffff:127.0.0.1", "127.0.0.1:8080", "accept", true),
            ("::1", "[::1]:8080", "accept", true),
            ("192.0.2.1", "localhost:8080", "accept", false),
            ("127.0.0.1", "example.org", "accept", false),
            ("127.0.0.1", "localhost:8080", "origin", false),
            ("127.0.0.1", "localhost:8080", "x-forwarded-for", false),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert("host", host.parse().unwrap());
            headers.insert(header, "any".parse().unwrap());
            assert_eq!(is_from_own_page(peer.parse().unwrap(), &headers), expected, "{peer} {host} {header}");
        }
    }
}
