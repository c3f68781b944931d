use alloc::collections::BTreeSet;
use alloc::string::String;

/// The names that hold time still. With a single flag, closing one menu would resume the game
/// behind another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub(crate) struct Pauses(BTreeSet<String>);

impl Pauses {
    /// Allocates only for a name not yet held, so that calling it in every frame is free.
    pub(crate) fn hold(&mut self, name: &str) {
        if !self.0.contains(name) {
            self.0.insert(name.into());
        }
    }

    pub(crate) fn release(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub(crate) fn release_all(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(crate) fn is_held(&self) -> bool {
        !self.0.is_empty()
    }

    pub(crate) fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.0.iter().map(String::as_str)
    }
}
