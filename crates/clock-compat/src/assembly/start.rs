//! The moment at which an imported clock starts.

use clock_host::{Date, HoursTime, Timestamp};

use super::draft::Draft;
use super::layout::Layout;
use super::shape::Day;
use crate::error::Error;

/// The current date and time, as a file states them.
pub(crate) struct Now {
    pub(crate) year: i64,
    pub(crate) day: Day,
    pub(crate) hour: i64,
    pub(crate) minute: i64,
}

impl Draft {
    /// The timestamp of the current date, which is under `key`. A day that the calendar lacks
    /// becomes the next that it has, and a time that it lacks becomes midnight.
    pub(crate) fn start_at(
        &mut self,
        key: &str,
        now: &Now,
        layout: &Layout,
    ) -> Result<Timestamp, Error> {
        let (calendar, units) = (&layout.calendar, layout.calendar.units());
        let (year, anchor) = layout.first_day_from(now.year, now.day);
        let has_time = (0..units.hours_per_day().into()).contains(&now.hour)
            && (0..units.minutes_per_hour().into()).contains(&now.minute);
        let time = if has_time {
            HoursTime::new(now.hour as u32, now.minute as u32, 0)
        } else {
            HoursTime::MIDNIGHT
        };
        let start = calendar
            .timestamp(Date::new(year, anchor.month(), anchor.day()), time)
            .map_err(|error| Error::from(error).under(key))?;
        let shown = calendar.date_time(start);
        self.change(key, "clocks.start", shown);
        if !has_time || layout.shape_of(now.year).day_of_year(now.day).is_none() {
            self.warn(
                key,
                format_args!("is not a moment of this calendar, so it became {shown}"),
            );
        }
        Ok(start)
    }
}
