//! Finding the plans of a routine whose dates are all taken by earlier ones.

use alloc::format;

use super::compiled_filter::CompiledFilter;
use crate::calendar::GameCalendar;
use crate::error::{Error, ErrorKind, Locate};
use crate::search::budget::{Budget, GaveUp};

/// Refuses the first of the plans with these `filters` that is sure to be hidden. One about which
/// the search cannot tell is given the benefit of the doubt.
#[inline]
pub(super) fn check_none_is_hidden(
    filters: &[&CompiledFilter],
    calendar: &GameCalendar,
    budget: &Budget,
) -> Result<(), Error> {
    for (index, &filter) in filters.iter().enumerate() {
        let earlier = &filters[..index];
        let is_left = |earlier: &[&CompiledFilter]| {
            budget.share(2, |budget| {
                is_left_a_date(filter, earlier, calendar, budget)
            })
        };
        let mut taker = earlier.iter().position(|other| filter.narrows(other));
        let is_applied = match taker {
            Some(_) => Ok(false),
            None => is_left(earlier),
        };
        if is_applied == Ok(true) {
            continue;
        }
        // A plan for days that this calendar lacks is not hidden, and may be meant for another.
        if taker.is_none() && is_left(&[]) != Ok(true) {
            continue;
        }
        // Two plans repeat sooner than all of them do.
        taker = taker.or_else(|| earlier.chunks(1).position(|one| is_left(one) == Ok(false)));
        let predicate = match taker {
            Some(taker) => format!(
                "can never apply: routine[{taker}] comes first and takes all its dates; move it before \
                 that one, or remove it"
            ),
            None if is_applied == Ok(false) => {
                "can never apply: the plans before it take all its dates; move it up, or remove it"
                    .into()
            }
            None => continue,
        };
        return Err(Error::about(ErrorKind::NeverOccurs, predicate).at_entry("routine", index));
    }
    Ok(())
}

/// Whether some date passes `filter` and none of `earlier`.
#[inline]
fn is_left_a_date(
    filter: &CompiledFilter,
    earlier: &[&CompiledFilter],
    calendar: &GameCalendar,
    budget: &Budget,
) -> Result<bool, GaveUp> {
    let rhythms = earlier.iter().map(|other| &other.rhythm);
    let rhythm = rhythms.fold(filter.rhythm.clone(), |all, other| all.and(other));
    rhythm.any_day(&calendar.model, budget, |day| {
        let mut is_left = filter.look_at(calendar, day, budget)?;
        for other in earlier {
            is_left = is_left && !other.look_at(calendar, day, budget)?;
        }
        Ok(is_left)
    })
}
