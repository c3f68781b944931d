//! The date, month or year around a moment.

use core::ops::RangeInclusive;

use clock_core::Timestamp;

use super::date_time::DateTime;

/// A part of the calendar in which a rule may be meant to occur once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stretch {
    /// One date.
    Date,
    /// One month, with all its parts.
    Month,
    /// One year.
    Year,
}

impl Stretch {
    /// Returns the first and last moments of the stretch that holds `moment`, as far as timestamps
    /// reach.
    pub fn around(self, moment: &DateTime<'_>) -> RangeInclusive<Timestamp> {
        let (shape, today) = (moment.this_year().shape, moment.day_of_year() - 1);
        let days = match self {
            Self::Date => today..today + 1,
            Self::Month => shape.whole_month_days(moment.month_index()),
            Self::Year => 0..shape.total().days,
        };
        let model = moment.model();
        let new_year = moment.day_number() - i64::from(today);
        let last_offset = model.units.micros_per_day() - 1;
        let first = model.dial.join(new_year + i64::from(days.start), 0);
        let last = (model.dial).join(new_year + i64::from(days.end) - 1, last_offset);
        first.unwrap_or(Timestamp::MIN)..=last.unwrap_or(Timestamp::MAX)
    }
}
