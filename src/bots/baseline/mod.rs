//! Weak, well-known players against which the others are measured. The page does not offer them.

pub mod flat;
pub mod random;
pub mod random_playouts;
