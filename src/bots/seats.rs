//! Seats and sides as plain indexes, for the simulation. Code that reads a view uses the view's own seating.

use std::hint::select_unpredictable;

use crate::rules::{Rules, Seating};

/// The most seats and sides at any table. Arrays have these sizes, and a smaller table leaves the rest empty.
pub const SEATS: usize = Seating::PARTNERSHIP.players();
pub const SIDES: usize = Seating::THREE_ALONE.players();

/// A [`Seating`] that needs no division.
#[derive(Debug, Clone, Copy)]
pub struct Seats {
    pub count: usize,
    side_mask: usize,
}

impl Seats {
    pub fn of(rules: &Rules) -> Seats {
        let count = rules.seating().players();
        Seats { count, side_mask: if count == SEATS { 1 } else { 3 } }
    }

    #[inline(always)]
    pub fn has_partners(self) -> bool {
        self.count == SEATS
    }

    /// The seat `places` further clockwise, up to once round the table.
    #[inline(always)]
    pub fn after(self, seat: usize, places: usize) -> usize {
        let further = seat + places;
        select_unpredictable(further >= self.count, further.wrapping_sub(self.count), further) % SEATS
    }

    pub fn partner_of(self, seat: usize) -> Option<usize> {
        self.has_partners().then(|| self.after(seat, 2))
    }

    #[inline(always)]
    pub fn side_of(self, seat: usize) -> usize {
        (seat & self.side_mask).min(SIDES - 1)
    }
}

/// The first values, by index. Used to bring a view's values by seat or by side into the simulation.
pub fn to_array<T: Default, const N: usize>(values: impl IntoIterator<Item = T>) -> [T; N] {
    let mut values = values.into_iter();
    std::array::from_fn(|_| values.next().unwrap_or_default())
}
