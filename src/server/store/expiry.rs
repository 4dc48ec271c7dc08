//! Removing the tables that nobody has been at for too long.

use std::time::{Duration, Instant};

use sqlx::{AssertSqlSafe, query};
use tokio::time::sleep;

use super::{
    connection::Query, database::Database, error::Result, lease::Leases, players, rows, unix_millis,
};
use crate::{
    server::{
        metrics::Metrics,
        room::{Retention, Timeouts},
    },
    table::Millis,
};

const INTERVAL: Duration = Duration::from_secs(1);
/// On SQLite, moves wait for a removal. So a transaction stops after this long, and a longer rest follows.
const SLICE: Duration = Duration::from_millis(4);
const REST: u32 = 3;
const TIDY_INTERVAL: Duration = Duration::from_secs(600);

pub async fn run(database: &Database, leases: &Leases, timeouts: Timeouts, metrics: &Metrics) {
    let (mut writable_since, mut tidied_at) = (Instant::now(), Instant::now());
    loop {
        if tidied_at.elapsed() > TIDY_INTERVAL {
            tidied_at = Instant::now();
            tidy(database).await.inspect_err(|why| tracing::warn!(%why, "old rows cannot be removed")).ok();
        }
        if !leases.status.borrow().is_writable {
            writable_since = Instant::now();
        }
        let (mut removed, started) = (0, Instant::now());
        for &retention in Retention::ALL {
            // However long the site was down, people get some time to return.
            let (lifetime, up) =
                (timeouts.lifetime(retention), writable_since.elapsed().as_millis() as Millis);
            if up >= lifetime.min(timeouts.lifetime(Retention::Ended)) {
                match remove_some(database, retention, lifetime).await {
                    Ok(count) => removed += count,
                    Err(why) => tracing::warn!(%why, "expired tables cannot be removed"),
                }
            }
        }
        metrics.tables_expired.inc_by(removed);
        sleep(if removed > 0 { (started.elapsed() * REST).min(INTERVAL) } else { INTERVAL }).await;
    }
}

async fn tidy(database: &Database) -> Result<()> {
    let mut transaction = database.transaction().await?;
    players::remove_old(&mut transaction).await?;
    transaction.commit().await
}

async fn remove_some(database: &Database, retention: Retention, lifetime: Millis) -> Result<u64> {
    let expired = |lock: &str| -> Query {
        let sql = format!(
            "SELECT code FROM tables WHERE owner IS NULL AND retention = $1 AND idle_since <= $2 LIMIT 100 {lock}"
        );
        query(AssertSqlSafe(sql)).bind(retention.name()).bind(unix_millis() - lifetime.cast_signed())
    };
    if database.reader().await?.row::<(String,)>(expired("")).await?.is_none() {
        return Ok(0);
    }
    let mut transaction = database.transaction().await?;
    let codes: Vec<(String,)> = transaction.rows(expired(database.engine.skip_locked())).await?;
    let (started, mut removed) = (Instant::now(), 0);
    for (code,) in codes.iter().take_while(|_| started.elapsed() < SLICE) {
        rows::delete(&mut transaction, code).await?;
        removed += 1;
    }
    transaction.commit().await.map(|()| removed)
}
