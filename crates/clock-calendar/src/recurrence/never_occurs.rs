//! Telling that a compound rule can never occur, without searching through all time.
//!
//! Each test leaves out some of the rule's conditions. What meets all must meet the rest.

use alloc::vec::Vec;

use super::compound::{Base, Compound, Layer};
use crate::calendar::GameCalendar;
use crate::search::budget::Budget;
use crate::search::period::Way;
use crate::timetable::windows::Edge;

impl Compound {
    /// Whether it can be seen never to occur without a look at any day.
    #[inline]
    pub(super) fn is_plainly_impossible(&self, calendar: &GameCalendar) -> bool {
        self.closes_while_open() || self.has_no_time_of_day(calendar)
    }

    #[inline]
    fn closes_while_open(&self) -> bool {
        let Base::Edges(closing, Edge::Closing) = &self.base else {
            return false;
        };
        let layers = self.layers.iter();
        layers
            .take_while(|layer| !matches!(layer, Layer::Offset(_)))
            .any(|layer| matches!(layer, Layer::During(open) if open == closing))
    }

    /// Whether its hours alone rule it out, whichever days its filters pass.
    #[inline]
    fn has_no_time_of_day(&self, calendar: &GameCalendar) -> bool {
        let day = calendar.units().micros_per_day();
        let mut offsets: Vec<u64> = match &self.base {
            Base::Edges(timetable, edge) => timetable.windows().possible_edges(*edge).collect(),
            Base::Simple(rule) => match rule.offsets(day) {
                Some(offsets) => offsets.collect(),
                None => return false,
            },
        };
        for layer in &self.layers {
            match layer {
                Layer::Offset(by) => {
                    let by = by.as_micros().rem_euclid(day as i64) as u64;
                    (offsets.iter_mut()).for_each(|offset| *offset = (*offset + by) % day);
                }
                Layer::EveryNth { .. } => {}
                Layer::During(timetable) => {
                    offsets.retain(|&offset| timetable.windows().may_be_open(offset))
                }
            }
        }
        offsets.is_empty()
    }

    /// Whether it is seen never to occur even without `every_nth`, which lengthens a repeat.
    #[inline]
    pub(super) fn is_empty_unthinned(&self, calendar: &GameCalendar, budget: &Budget) -> bool {
        let mut whole = Self::new(self.base.clone(), calendar);
        for layer in &self.layers {
            if !matches!(layer, Layer::EveryNth { .. }) {
                whole.wrap(layer.clone(), calendar);
            }
        }
        let level = whole.top();
        let period = level.to_search(level.range, Way::Forwards, calendar);
        // A search ends at the first occurrence, while a count is quicker where there is none.
        match budget.share(16, |budget| {
            whole.find(calendar, (period, Way::Forwards), budget)
        }) {
            Ok(found) => found.is_none(),
            Err(_) => whole.count(calendar, period, budget) == Ok(0),
        }
    }
}
