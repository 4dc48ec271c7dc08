//! Seats and sides as plain indexes, for the simulation.
//!
//! The simulation is specialised for [`Seating::PARTNERSHIP`]: with constant sizes its loops unroll and its
//! indexes need no bounds checks. Code that reads a view uses the view's own seating.

use crate::rules::Seating;

pub const SEATS: usize = Seating::PARTNERSHIP.players();
pub const SIDES: usize = SEATS / 2;

/// The seat `places` further clockwise.
#[inline(always)]
pub const fn seat_after(seat: usize, places: usize) -> usize {
    (seat + places) % SEATS
}

#[inline(always)]
pub const fn partner_of(seat: usize) -> usize {
    seat_after(seat, SIDES)
}

#[inline(always)]
pub const fn side_of(seat: usize) -> usize {
    seat % SIDES
}

/// The first values, by index. Used to bring a view's values by seat or by side into the simulation.
pub fn to_array<T: Default, const N: usize>(values: impl IntoIterator<Item = T>) -> [T; N] {
    let mut values = values.into_iter();
    std::array::from_fn(|_| values.next().unwrap_or_default())
}
