//! Pairs a 1.x time system with its day and night cycle.

use std::path::PathBuf;

use super::class::Class;
use super::host;
use super::object::Object;
use super::text_format::document::ObjectId;
use crate::error::Error;

/// What ties a day and night cycle to its time system.
pub(super) struct Link {
    file: PathBuf,
    state: Option<ObjectId>,
    pub(super) state_id: String,
}

impl Link {
    pub(super) fn of(node: &Object<'_>) -> Result<Self, Error> {
        let state = node
            .child("time_state", Class::TimeState)?
            .map(|state| state.id());
        Ok(Self {
            file: node.id().0,
            state,
            state_id: host::state_id(node)?,
        })
    }

    /// How loosely the two belong together, if they do. A script may have joined them where the
    /// files do not. The least distance is the best match: a shared time state counts first, and
    /// then a shared file.
    pub(super) fn distance(&self, cycle: &Self, systems: usize) -> Option<(bool, bool)> {
        let (shares_state, shares_file) = (
            self.state.is_some() && self.state == cycle.state,
            self.file == cycle.file,
        );
        let may_be_joined =
            cycle.state.is_none() || (systems == 1 && self.state_id == cycle.state_id);
        (shares_state || (may_be_joined && (shares_file || systems == 1)))
            .then_some((!shares_state, !shares_file))
    }
}
