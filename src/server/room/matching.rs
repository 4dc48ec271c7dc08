//! Which table quick play sends a newcomer to.

use crate::protocol::api::{PublicTable, TableStage};

/// Lower is better. A table that has just been opened has no summary yet.
///
/// Someone alone gets company first. Then a lobby comes before a game, where a newcomer has to wait for the
/// next hand, and a fuller table before an emptier one.
pub fn preference(table: Option<&PublicTable>) -> impl Ord + use<> {
    let Some(table) = table else { return (false, false, 0) };
    (table.people > 1, table.stage != TableStage::Lobby, table.free_seats)
}

/// Whether quick play may send a player with a key here. A host's lobby might never start.
pub fn takes_newcomers(table: &PublicTable) -> bool {
    table.free_seats > 0
        && (table.stage == TableStage::Playing || table.stage == TableStage::Lobby && table.quick)
}
