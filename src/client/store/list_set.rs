use serde::{Deserialize, Serialize};

/// A small set, in the order of insertion. A `BTreeSet` of each type would add a kilobyte or two to the page.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ListSet<T>(Vec<T>);

impl<T: PartialEq> ListSet<T> {
    pub fn contains<Q: ?Sized>(&self, value: &Q) -> bool
    where
        T: PartialEq<Q>,
    {
        self.0.iter().any(|member| member == value)
    }

    /// Returns whether the value is new.
    pub fn insert(&mut self, value: T) -> bool {
        let is_new = !self.0.contains(&value);
        self.0.extend(is_new.then_some(value));
        is_new
    }

    pub fn merge(&mut self, other: ListSet<T>) {
        other.0.into_iter().for_each(|value| _ = self.insert(value));
    }
}

#[cfg(test)]
impl<T, const N: usize> From<[T; N]> for ListSet<T> {
    fn from(values: [T; N]) -> Self {
        ListSet(values.into())
    }
}
