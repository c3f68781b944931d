//! How a file came to be read.

/// Decides how sure an importer must be before it takes a file for its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The user named this very file, so a hint is enough.
    Given,
    /// It lies in a folder, among files that have nothing to do with time.
    Found,
}
