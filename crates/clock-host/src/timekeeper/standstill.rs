//! The counts by which a runaway handler is told.

/// What has happened since time last passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Standstill {
    pub(crate) delivered: u64,
    /// How many events handlers have scheduled for moments already reached.
    pub(crate) added: u64,
    /// How many were pending or growing. It is counted when the first is added.
    pub(crate) present: u64,
}
