use std::{fmt, ops};

use serde::{Deserialize, Serialize};

/// A place at the table. Seats 0 to 3 run clockwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Seat(u8);

impl Seat {
    pub const ALL: [Seat; 4] = [Seat(0), Seat(1), Seat(2), Seat(3)];

    pub const fn index(self) -> usize {
        self.0 as usize % 4
    }

    /// The seat `places` further clockwise.
    pub const fn after(self, places: usize) -> Seat {
        Seat(((self.index() + places) % 4) as u8)
    }

    pub const fn next(self) -> Seat {
        self.after(1)
    }

    pub const fn partner(self) -> Seat {
        self.after(2)
    }

    /// How many places clockwise from `other` this seat is.
    pub const fn places_from(self, other: Seat) -> usize {
        (self.index() + 4 - other.index()) % 4
    }

    pub const fn team(self) -> Team {
        Team(self.0 % 2)
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Seat, Self::Error> {
        Seat::ALL.get(usize::from(index)).copied().ok_or("a seat is 0, 1, 2 or 3")
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Team 0 is seats 0 and 2; team 1 is seats 1 and 3.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Team(u8);

impl Team {
    pub const ALL: [Team; 2] = [Team(0), Team(1)];

    pub const fn index(self) -> usize {
        self.0 as usize % 2
    }

    pub const fn other(self) -> Team {
        Team(1 - self.0)
    }

    pub const fn seats(self) -> [Seat; 2] {
        [Seat(self.0), Seat(self.0 + 2)]
    }
}

impl TryFrom<u8> for Team {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Team, Self::Error> {
        Team::ALL.get(usize::from(index)).copied().ok_or("a team is 0 or 1")
    }
}

macro_rules! indexed_by {
    ($(#[$meta:meta])* $name:ident, $key:ident, $len:literal) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name<T>(pub [T; $len]);

        impl<T> $name<T> {
            pub fn from_fn(value: impl FnMut($key) -> T) -> Self {
                Self($key::ALL.map(value))
            }
        }

        impl<T> ops::Index<$key> for $name<T> {
            type Output = T;

            fn index(&self, key: $key) -> &T {
                &self.0[key.index()]
            }
        }

        impl<T> ops::IndexMut<$key> for $name<T> {
            fn index_mut(&mut self, key: $key) -> &mut T {
                &mut self.0[key.index()]
            }
        }
    };
}

indexed_by!(
    /// One value for each seat.
    BySeat, Seat, 4
);
indexed_by!(
    /// One value for each team.
    ByTeam, Team, 2
);
