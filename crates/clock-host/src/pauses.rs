use alloc::string::String;
use alloc::vec::Vec;

/// The names that hold time still. With a single flag, closing one menu would resume the game
/// behind another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub(crate) struct Pauses(
    /// In order, and each once.
    Vec<String>,
);

impl Pauses {
    /// Allocates only for a name not yet held, so that calling it in every frame is free.
    pub(crate) fn hold(&mut self, name: &str) {
        if let Err(place) = self.place(name) {
            self.0.insert(place, name.into());
        }
    }

    pub(crate) fn release(&mut self, name: &str) {
        if let Ok(place) = self.place(name) {
            self.0.remove(place);
        }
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

    fn place(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|held| held.as_str().cmp(name))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Pauses {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut names = Vec::deserialize(from)?;
        names.sort_unstable();
        names.dedup();
        Ok(Self(names))
    }
}
