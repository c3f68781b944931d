//! What lists show and change.

use godot::prelude::*;

use super::form::{Field, List};
use super::kind::Named;
use super::path::Path;
use crate::fault::Outcome;

/// A value that is never changed in place, so that an earlier one can be brought back.
pub(crate) trait Data: Clone + PartialEq {
    fn count(&self, list: &Path) -> usize;

    /// Returns whether this item has a use for the field.
    fn shows(&self, item: &Path, field: &Field) -> bool;

    fn read(&self, item: &Path, field: &Field) -> Variant;

    /// Returns the names that a field can choose from, where the data has them.
    fn choices(&self, _named: Named) -> Vec<String> {
        Vec::new()
    }

    fn written(&self, item: &Path, field: &Field, value: &Variant) -> Outcome<Self>;

    fn resized(&self, path: &Path, list: &List, count: usize) -> Outcome<Self>;

    /// `order` holds the old index of each item.
    fn reordered(&self, list: &Path, order: &[usize]) -> Outcome<Self>;

    /// Returns whether the lists could not tell the two apart.
    fn looks_like(&self, other: &Self) -> bool {
        self == other
    }

    /// Drops what can be worked out again, and returns about how many bytes are left.
    fn shrink(&mut self) -> usize;
}
