//! The page is built twice. The solo build leaves out online tables and the review, so that a solo hand does
//! not download them, and hands over to the full build when one of them is asked for.

pub const IS_FULL: bool = cfg!(feature = "full");

/// Marks code that the solo build never reaches, so that the compiler leaves the rest of the function out of it.
#[inline(always)]
pub fn full_only() {
    if !IS_FULL {
        unreachable!()
    }
}
