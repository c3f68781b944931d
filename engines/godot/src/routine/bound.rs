//! A routine that has met a calendar.

use clock_host::{BoundRoutine, GameCalendar};

use crate::keeper::followers::Plans;

/// Binding is slow, so it is done again only when the calendar or the plans differ.
pub(super) struct Bound {
    pub(super) calendar: GameCalendar,
    pub(super) plans: Plans,
    pub(super) routine: BoundRoutine<String>,
}
