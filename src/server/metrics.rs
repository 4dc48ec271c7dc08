//! What `/metrics` tells Prometheus.

use std::{fmt, fs};

use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

use crate::protocol::socket::Refusal;

pub struct Metrics {
    pub connections: Gauge,
    pub tables: Gauge,
    pub tables_loaded: Gauge,
    pub relayed: Gauge,
    pub tables_expired: Counter,
    pub entries: Counter,
    pub action_seconds: Histogram,
    pub commit_seconds: Histogram,
    pub store_failures: Counter,
    pub bot_queue: Gauge,
    pub bot_seconds: Histogram,
    pub hurried_bots: Counter,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
    resident_bytes: Gauge,
    registry: Registry,
}

impl Metrics {
    pub fn new() -> Metrics {
        let mut registry = Registry::with_prefix("pinochle");
        macro_rules! register {
            ($name:literal, $help:literal, $metric:expr) => {{
                let metric = $metric;
                registry.register($name, $help, Clone::clone(&metric));
                metric
            }};
        }
        let seconds = || Histogram::new(exponential_buckets(0.000_390_625, 2.0, 14));
        Metrics {
            connections: register!("connections", "Open WebSockets", Gauge::default()),
            tables: register!("tables", "Tables in the store, of all servers", Gauge::default()),
            tables_loaded: register!("tables_loaded", "Tables that this server runs", Gauge::default()),
            relayed: register!(
                "relayed_connections",
                "WebSockets whose table is on another server",
                Gauge::default()
            ),
            tables_expired: register!("tables_expired", "Tables removed", Counter::default()),
            entries: register!("log_entries", "Entries appended to the store", Counter::default()),
            action_seconds: register!(
                "action_seconds",
                "From reading an action to queuing its broadcast",
                seconds()
            ),
            commit_seconds: register!(
                "commit_seconds",
                "One transaction of the store, with its sync",
                seconds()
            ),
            store_failures: register!("store_failures", "Transactions that failed", Counter::default()),
            bot_queue: register!("bot_queue", "Bot decisions waiting or under way", Gauge::default()),
            bot_seconds: register!("bot_seconds", "One bot decision, with its wait", seconds()),
            hurried_bots: register!(
                "hurried_bots",
                "Bot decisions made with less effort",
                Counter::default()
            ),
            refusals: register!("refusals", "Refusals sent", Family::default()),
            resident_bytes: register!("resident_bytes", "Memory in use, on Linux", Gauge::default()),
            registry,
        }
    }

    pub fn count_refusal(&self, reason: Refusal) {
        self.refusals.get_or_create(&[("reason", reason.name())]).inc();
    }

    pub fn text(&self) -> Result<String, fmt::Error> {
        self.resident_bytes.set(memory_bytes("self", "VmRSS").unwrap_or(0) as i64);
        let mut text = String::new();
        encode(&mut text, &self.registry)?;
        Ok(text)
    }
}

/// One of the memory figures that Linux keeps of a process.
pub fn memory_bytes(process: &str, figure: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find(|line| line.starts_with(figure))?;
    Some(line.split_whitespace().nth(1)?.parse::<u64>().ok()? * 1024)
}
