//! Cycles of names.

use clock_calendar::__private::names::quote;
use clock_host::{CycleCount, NamedCycle};

use super::draft::Draft;
use super::layout::Layout;

/// The years as the latest era numbers them.
#[derive(Clone, Copy, Default)]
pub(crate) struct EraCount {
    /// The year that it would call 0.
    pub(crate) zero: i64,
    /// Whether some earlier years are numbered in another way.
    pub(crate) has_breaks: bool,
}

/// What a file's cycle counts.
#[derive(Clone, Copy)]
pub(crate) enum Basis {
    Plain(CycleCount),
    EraYears(EraCount),
}

/// The stage is at `(count + offset) / length`, wrapped.
pub(crate) struct Cycle<'a> {
    pub(crate) key: &'a str,
    pub(crate) name: &'a str,
    pub(crate) stages: Vec<String>,
    pub(crate) basis: Basis,
    pub(crate) length: i64,
    pub(crate) offset: i64,
    /// Whether the last stage holds past the list's end, and the first before its start.
    pub(crate) holds_last: bool,
}

impl Cycle<'_> {
    pub(crate) fn add(self, draft: &mut Draft, layout: &Layout) {
        let length = u32::try_from(self.length).unwrap_or(0);
        if self.stages.is_empty() || length == 0 {
            return draft.leave_out(self.key, self.name, "it has no names, or no length");
        }
        let (counts, offset) = match self.basis {
            Basis::Plain(counts) => (counts, self.offset),
            Basis::EraYears(era) => {
                if era.has_breaks {
                    let message =
                        "it counts years as the latest era does, so earlier years may differ";
                    draft.warn(self.key, message);
                }
                (CycleCount::Years, self.offset - era.zero)
            }
        };
        let mut parts = layout.calendar.months();
        if counts == CycleCount::DayOfMonth
            && parts.any(|part| part.is_intercalary() || !part.is_numbered())
        {
            draft.warn(
                self.key,
                "it now passes over intercalary and unnumbered days, which have none of its names",
            );
        }
        draft.change(self.key, "cycles", quote(self.name));
        let mut cycle = NamedCycle::new(self.name, counts, self.stages)
            .length(length)
            .offset(offset);
        if self.holds_last {
            cycle = cycle.holds_last();
        }
        draft.edit(|builder| builder.cycle(cycle));
    }
}
