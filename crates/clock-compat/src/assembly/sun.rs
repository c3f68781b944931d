//! The `sun` list.

use std::collections::BTreeMap;

use clock_host::{CalendarUnits, HoursTime, SunTimes};

use super::clock_times::time_after;
use super::draft::Draft;
use super::layout::Layout;
use super::shape::{Anchor, Day};

/// What the sun does on one day.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sky {
    /// It rises and sets at these times.
    Crosses([HoursTime; 2]),
    AlwaysUp,
    AlwaysDown,
}

impl Sky {
    /// Takes seconds after midnight. The sunset may be in the night that follows, up to the second
    /// before the next sunrise. There is none if the sunrise is not in the day.
    pub(crate) fn between(units: CalendarUnits, rise: u64, set: u64) -> Option<Self> {
        let day = units.seconds_per_day();
        let times = || [rise, set.min(rise + day - 1) % day].map(|time| time_after(units, time));
        (rise < day).then(|| Self::Crosses(times()))
    }
}

/// Adds an entry for each day, or for the next that every year has. Of two that come to share a
/// day, the later in the list counts.
pub(crate) fn add_sun(draft: &mut Draft, layout: &Layout, key: &str, list: &[(Day, Sky)]) {
    let entries: BTreeMap<Anchor, Sky> = list
        .iter()
        .filter_map(|&(day, sky)| Some((anchor_of(layout, day)?, sky)))
        .collect();
    if !entries.is_empty() {
        let message = format!("times for {} days of the year", entries.len());
        draft.change(key, "sun", message);
    } else if !list.is_empty() {
        draft.warn(key, "the sun was left out, since no day is in every year");
    }
    for (anchor, sky) in entries {
        draft.edit(|builder| builder.sun(entry(anchor, sky)));
    }
}

/// Adds the sun that both modules for Foundry have where a file gives none: it is up for the
/// middle half of each day.
pub(crate) fn add_even_sun(draft: &mut Draft, layout: &Layout, key: &str) {
    let units = layout.calendar.units();
    let [rise, set] = [1, 3].map(|quarters| (units.seconds_per_day() * quarters + 2) / 4);
    if let Some((anchor, sky)) =
        anchor_of(layout, Day::NEW_YEAR).zip(Sky::between(units, rise, set))
    {
        let message =
            "up for the middle half of each day, as in the module when a file has no times";
        draft.change(key, "sun", message);
        draft.edit(|builder| builder.sun(entry(anchor, sky)));
    }
}

fn anchor_of(layout: &Layout, day: Day) -> Option<Anchor> {
    let this_year = layout.steady_from(day);
    this_year.or_else(|| layout.steady_from(Day::NEW_YEAR))
}

fn entry(on: Anchor, sky: Sky) -> SunTimes {
    match sky {
        Sky::Crosses([rise, set]) => SunTimes::new(on.month(), on.day(), rise, set),
        Sky::AlwaysUp => SunTimes::always_up(on.month(), on.day()),
        Sky::AlwaysDown => SunTimes::always_down(on.month(), on.day()),
    }
}
