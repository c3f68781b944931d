//! Sunrise and sunset, which move evenly from one season's times to the next's.

use crate::calendar::definition::SeasonDef;
use crate::day::units::{CalendarUnits, MICROS_PER_SECOND};
use crate::error::{Error, Locate};
use crate::year::cycle::Cycle;
use crate::year::marks::YearMarks;
use crate::year::shape::Anchor;

/// One of the sun's two crossings of the horizon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SunEvent {
    Rise,
    Set,
}

/// The times that the seasons give, in seconds after midnight.
#[derive(Debug, Default)]
pub(crate) struct Sun {
    rises: YearMarks<u32>,
    sets: YearMarks<u32>,
}

impl Sun {
    pub(super) fn add(
        &mut self,
        season: &SeasonDef,
        anchor: Anchor,
        units: CalendarUnits,
    ) -> Result<(), Error> {
        for (key, time, marks) in [
            ("sunrise", season.sunrise, &mut self.rises),
            ("sunset", season.sunset, &mut self.sets),
        ] {
            let Some(time) = time else { continue };
            if time.microsecond() != 0 {
                return Err(Error::out_of_range(time, "must be in whole seconds").at(key));
            }
            let seconds = units.micros_at(time).at(key)? / MICROS_PER_SECOND;
            marks.insert(anchor, seconds as u32);
        }
        Ok(())
    }

    /// Whether any season gives a time for `event`.
    pub(crate) fn has(&self, event: SunEvent) -> bool {
        !self.marks(event).0.is_empty()
    }

    /// The time of `event` on `day`, in microseconds after midnight. Half a second rounds up.
    pub(crate) fn micros_on(&self, event: SunEvent, cycle: &Cycle, day: i64) -> Option<u64> {
        let stretch = self.marks(event).around(cycle, day)?;
        let (days, passed) = (u64::from(stretch.days), u64::from(stretch.days_passed));
        let weighted = u64::from(stretch.from) * (days - passed) + u64::from(stretch.to) * passed;
        Some((2 * weighted + days) / (2 * days) * MICROS_PER_SECOND)
    }

    fn marks(&self, event: SunEvent) -> &YearMarks<u32> {
        match event {
            SunEvent::Rise => &self.rises,
            SunEvent::Set => &self.sets,
        }
    }
}
