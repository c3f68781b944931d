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
#[derive(Debug)]
pub(crate) struct Sun {
    day_seconds: u64,
    rises: YearMarks<u64>,
    /// A day or more for a sunset in the night that follows.
    sets: YearMarks<u64>,
}

impl Sun {
    pub(super) fn new(units: CalendarUnits) -> Self {
        Self {
            day_seconds: units.seconds_per_day(),
            rises: YearMarks::default(),
            sets: YearMarks::default(),
        }
    }

    pub(super) fn add(
        &mut self,
        season: &mut SeasonDef,
        anchor: Anchor,
        units: CalendarUnits,
    ) -> Result<(), Error> {
        for (key, time, marks) in [
            ("sunrise", &mut season.sunrise, &mut self.rises),
            ("sunset", &mut season.sunset, &mut self.sets),
        ] {
            let Some(time) = time else { continue };
            let time = time.settle(units).at(key)?;
            if time.microsecond() != 0 {
                return Err(Error::out_of_range(time, "must be in whole seconds").at(key));
            }
            let seconds = units.micros_at(time).at(key)? / MICROS_PER_SECOND;
            marks.insert(anchor, seconds);
        }
        Ok(())
    }

    /// Moves each sunset that comes before its day's sunrise into the night that follows, so that
    /// times move evenly across midnight. With no sunrise to go by, a sunset is in that night if it
    /// is over half a day earlier than the latest.
    pub(super) fn settle_sunsets(&mut self, cycle: &Cycle) {
        let latest = self.sets.0.iter().map(|&(_, time)| time).max().unwrap_or(0);
        for index in 0..self.sets.0.len() {
            let (anchor, time) = self.sets.0[index];
            let day = cycle.year_of(0).0.day_number(anchor.month, anchor.day);
            let is_past_midnight = match self.seconds_on(SunEvent::Rise, cycle, day) {
                Some(sunrise) => time < sunrise,
                None => 2 * (latest - time) > self.day_seconds,
            };
            if is_past_midnight {
                self.sets.0[index].1 += self.day_seconds;
            }
        }
    }

    /// Whether any season gives a time for `event`.
    pub(crate) fn has(&self, event: SunEvent) -> bool {
        !self.marks(event).0.is_empty()
    }

    /// The time of `event` on `day`, in microseconds after that day's midnight, and under two days.
    /// Each day's comes after that of the day before.
    pub(crate) fn micros_on(&self, event: SunEvent, cycle: &Cycle, day: i64) -> Option<u64> {
        let mut seconds = self.seconds_on(event, cycle, day)?;
        if seconds >= self.day_seconds {
            // Only seasons a day or two apart, with times a whole day apart, are ever cut short.
            let next = self.day_seconds + self.seconds_on(event, cycle, day + 1)?;
            seconds = seconds.min(next - 1);
        }
        Some(seconds * MICROS_PER_SECOND)
    }

    /// The time that lies evenly between the seasons' times. Half a second rounds up.
    fn seconds_on(&self, event: SunEvent, cycle: &Cycle, day: i64) -> Option<u64> {
        let stretch = self.marks(event).around(cycle, day)?;
        let (days, passed) = (u64::from(stretch.days), u64::from(stretch.days_passed));
        let weighted = stretch.from * (days - passed) + stretch.to * passed;
        Some((2 * weighted + days) / (2 * days))
    }

    fn marks(&self, event: SunEvent) -> &YearMarks<u64> {
        match event {
            SunEvent::Rise => &self.rises,
            SunEvent::Set => &self.sets,
        }
    }
}
