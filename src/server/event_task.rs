//! Keeps clubs' events going. Every server does so for every event; a club's lock keeps them from colliding.
//!
//! Nothing here is remembered. Each pass compares an event with its tables' reports, and does what is missing,
//! so a message that is lost, or a server that dies, only delays it.

use std::{sync::Arc, time::Duration};

use futures_util::future::join_all;
use tokio::time::sleep;

use super::{
    club::{Event, Facts, RoundTable},
    events::Request,
    registry::Registry,
    room::Assignment,
    store::{
        StoreError,
        clubs::{self, events, events::Loaded},
    },
};

const INTERVAL: Duration = Duration::from_secs(1);

/// It never returns.
pub async fn run(registry: Arc<Registry>) {
    let store = &registry.services.store;
    loop {
        sleep(INTERVAL).await;
        if !store.status().is_writable {
            continue;
        }
        let due = async { events::due(&mut store.reader().await?).await };
        for id in due.await.unwrap_or_default() {
            if let Err(why) = advance(&registry, &id).await {
                tracing::warn!(%why, "a club's event cannot go on");
            }
        }
    }
}

/// Takes the lock only if something has to change.
async fn advance(registry: &Arc<Registry>, id: &str) -> Result<(), StoreError> {
    let loaded = events::load(&mut registry.services.store.reader().await?, id).await?;
    let Some(mut loaded) = loaded else { return Ok(()) };
    let before = loaded.event.clone();
    loaded.event.advance(&loaded.facts);
    if loaded.event != before || !loaded.spent_tables().is_empty() {
        return update(registry, &before.club, id, |_, _| Ok::<_, StoreError>(())).await.map(drop);
    }
    tokio::spawn(tell_tables(registry.clone(), &loaded));
    Ok(())
}

/// Changes an event under its club's lock, and tells its tables. None if there is no such event.
pub async fn update<E: From<StoreError>>(
    registry: &Arc<Registry>,
    club: &str,
    id: &str,
    change: impl FnOnce(&mut Event, &Facts) -> Result<(), E>,
) -> Result<Option<Loaded>, E> {
    let mut transaction = registry.services.store.transaction().await?;
    clubs::lock(&mut transaction, club).await?;
    let Some(mut loaded) = events::load(&mut transaction, id).await? else { return Ok(None) };
    let before = loaded.event.clone();
    loaded.event.advance(&loaded.facts);
    if let Err(why) = change(&mut loaded.event, &loaded.facts) {
        transaction.commit().await?;
        return Err(why);
    }
    if loaded.event != before || !loaded.spent_tables().is_empty() {
        loaded.save(&mut transaction, &before).await?;
    }
    transaction.commit().await?;
    tokio::spawn(tell_tables(registry.clone(), &loaded));
    Ok(Some(loaded))
}

/// Reaches each table that follows an earlier plan, or should be playing and is not loaded.
fn tell_tables(registry: Arc<Registry>, loaded: &Loaded) -> impl Future<Output = ()> + use<> {
    let request = |(table, assignment): (&RoundTable, Assignment)| {
        let (report, is_running) =
            (loaded.facts.reports.get(&table.code)?, *loaded.is_running.get(&table.code)?);
        (report.plan != assignment.plan || !report.is_over && !is_running)
            .then(|| ([table.code.clone()], Request::Assign(Box::new(assignment), loaded.people(table))))
    };
    let requests: Vec<_> = loaded.event.tables().filter_map(request).collect();
    async move { _ = join_all(requests.iter().map(|(code, request)| registry.tell(code, request))).await }
}
