use std::{
    net::{IpAddr, SocketAddr},
    num::NonZero,
};

use ipnet::IpNet;

use super::{room::Timeouts, store::Location};

/// The options of `pinochle serve`.
#[derive(Debug, clap::Args)]
pub struct Config {
    /// The port to listen on; 0 takes a free one [default: 8080, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub bind: IpAddr,
    #[command(flatten)]
    pub store: Location,
    /// With PostgreSQL, where the other servers reach this one [default: a free port, on the address that reaches the database]
    #[arg(long, value_name = "IP:PORT", value_parser = parse_peer_address)]
    pub peer_address: Option<SocketAddr>,
    /// With PostgreSQL, how long a server that has gone silent keeps its tables
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u64).range(500..=600_000))]
    pub lease_millis: u64,
    /// Serve /metrics on this address alone, such as 127.0.0.1:9100
    #[arg(long, value_name = "IP:PORT")]
    pub metrics_address: Option<SocketAddr>,
    /// Trust X-Forwarded-For from this address or range, such as 10.0.0.0/8; may be repeated
    #[arg(long, value_name = "ADDRESS", value_parser = parse_network)]
    pub trust_proxy: Vec<IpNet>,
    /// The most WebSockets on this server
    #[arg(long, value_name = "N", default_value_t = 16_000)]
    pub max_connections: u32,
    /// The most WebSockets from one address
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub connections_per_address: u32,
    /// The most tables in all
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    pub max_tables: u32,
    /// The most unexpired tables that one address has opened
    #[arg(long, value_name = "N", default_value_t = 50)]
    pub tables_per_address: u32,
    /// How long a disconnected player is waited for before a bot takes the seat
    #[arg(long, value_name = "N", default_value_t = 60)]
    pub away_seconds: u32,
    /// How long a table with nobody at it is kept; a 24th of that once its game is over
    #[arg(long, value_name = "N", default_value_t = 86_400)]
    pub expire_seconds: u32,
    /// The threads that run the bots [default: all cores but one]
    #[arg(long, value_name = "N")]
    pub bot_threads: Option<NonZero<u8>>,
}

impl Config {
    pub(super) fn timeouts(&self) -> Timeouts {
        Timeouts { seat: u64::from(self.away_seconds) * 1000, table: u64::from(self.expire_seconds) * 1000 }
    }
}

fn parse_network(text: &str) -> Result<IpNet, &'static str> {
    let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| "write an address such as 127.0.0.1, or a range such as 10.0.0.0/8")
}

fn parse_peer_address(text: &str) -> Result<SocketAddr, &'static str> {
    let address = text.parse().ok().filter(|address: &SocketAddr| !address.ip().is_unspecified());
    address.ok_or("write one of this machine's own addresses and a port, such as 10.0.0.5:7000")
}
