//! Whole years, months and smaller units between two moments.

use clock_core::Timestamp;

use super::date_time::DateTime;

/// One of a calendar's units of time, from [`DateTime::largest_unit_until`].
///
/// It has no text of its own, so that a game can say "3 days ago" in its own words.
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, TimeUnit};
///
/// let calendar = GameCalendar::four_seasons();
/// let watered = calendar.date_time(calendar.parse("%F %R", "1-1-1 9:00")?);
/// assert_eq!(
///     watered.largest_unit_until(calendar.parse("%F %R", "1-1-4 12:00")?),
///     (TimeUnit::Days, 3)
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TimeUnit {
    /// Years, as [`DateTime::years_until`] counts them.
    Years,
    /// Numbered months.
    Months,
    /// The calendar's weeks, which pass over days outside the week.
    Weeks,
    /// Spans of one day's length, whatever dates they cross.
    Days,
    /// The calendar's hours.
    Hours,
    /// The calendar's minutes.
    Minutes,
    /// Seconds.
    Seconds,
}

impl DateTime<'_> {
    /// Returns the whole years from this moment to `timestamp`, such as someone's age.
    ///
    /// That is the greatest `n` for which [`add_years`](Self::add_years) with
    /// [`Clamp`](crate::MissingDay::Clamp) is not after `timestamp`. Towards the past it is `-n`,
    /// for the greatest `n` years back that are not before it. Any timestamp has an answer, at the
    /// same cost.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::GameCalendar;
    ///
    /// let calendar = GameCalendar::gregorian();
    /// let born = calendar.date_time(calendar.parse("%F", "2024-02-29")?);
    /// assert_eq!(born.years_until(calendar.parse("%F", "2025-02-27")?), 0);
    /// assert_eq!(born.years_until(calendar.parse("%F", "2025-02-28")?), 1);
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[inline]
    pub fn years_until(&self, timestamp: Timestamp) -> i64 {
        let end = self.calendar().date_time(timestamp);
        // Adding years always lands within the year reached, so only the last step is in doubt.
        let anniversary = self.same_day_in_year(&end.this_year());
        self.without_overshoot(end.year() - self.year(), anniversary, &end)
    }

    /// Returns the whole months from this moment to `timestamp`.
    ///
    /// That is the greatest `n` for which [`add_months`](Self::add_months) with
    /// [`Clamp`](crate::MissingDay::Clamp) is not after `timestamp`, and likewise `-n` towards the
    /// past. So intercalary months are not counted, and it is 0 if there are no others. Any
    /// timestamp has an answer, at the same cost.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::GameCalendar;
    ///
    /// let calendar = GameCalendar::gregorian();
    /// let start = calendar.date_time(calendar.parse("%F", "2025-01-31")?);
    /// assert_eq!(start.months_until(calendar.parse("%F", "2025-03-30")?), 1);
    /// assert_eq!(start.months_until(calendar.parse("%F", "2024-11-30")?), -2);
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[inline]
    pub fn months_until(&self, timestamp: Timestamp) -> i64 {
        let end = self.calendar().date_time(timestamp);
        let (from, to) = (self.whole_month(), end.whole_month());
        let mut months = to.months_before - from.months_before;
        if timestamp >= self.timestamp() {
            // Going forwards, a month counts once it has begun.
            months += i64::from(to.number.is_some()) - i64::from(from.number.is_some());
        }
        if to.number.is_none() {
            // The last step lands in a month that lies wholly on this side of the end.
            return months;
        }
        let same_day = self.same_day_in_month(&end.this_year(), end.month_index());
        self.without_overshoot(months, same_day, &end)
    }

    /// Returns the largest unit of which a whole one lies between this moment and `timestamp`, and
    /// how many do. The count is negative towards the past. Under a second, it is 0 seconds.
    ///
    /// Years, months and weeks are counted as they are added. But going forwards from an
    /// intercalary month, the step into the next month is left out, since it can be a single day.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, TimeUnit};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let now = calendar.date_time(calendar.parse("%F %R", "1-2-10 12:00")?);
    /// let watered = calendar.parse("%F %R", "1-2-7 9:30")?;
    /// assert_eq!(now.largest_unit_until(watered), (TimeUnit::Days, -3));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[inline]
    pub fn largest_unit_until(&self, timestamp: Timestamp) -> (TimeUnit, i64) {
        let mut months = self.months_until(timestamp);
        if months > 0 && self.whole_month().number.is_none() {
            months -= 1;
        }
        let micros = i128::from(timestamp.as_micros()) - i128::from(self.timestamp().as_micros());
        let seconds = (micros / 1_000_000) as i64;
        let units = self.model().units;
        let counts = [
            (TimeUnit::Years, self.years_until(timestamp)),
            (TimeUnit::Months, months),
            (TimeUnit::Weeks, self.weeks_until(timestamp)),
            (TimeUnit::Days, seconds / units.seconds_per_day() as i64),
            (TimeUnit::Hours, seconds / units.seconds_per_hour() as i64),
            (
                TimeUnit::Minutes,
                seconds / units.seconds_per_minute() as i64,
            ),
        ];
        let largest = counts.into_iter().find(|&(_, count)| count != 0);
        largest.unwrap_or((TimeUnit::Seconds, seconds))
    }

    fn weeks_until(&self, timestamp: Timestamp) -> i64 {
        let Some(week) = &self.model().week else {
            return 0;
        };
        let end = self.calendar().date_time(timestamp);
        // This time of day comes once on each day with a weekday. Going forwards, those after this
        // moment count, up to and at the end. Going back, those before it, down to and at the end.
        let is_forwards = timestamp >= self.timestamp();
        let passed = |now: &DateTime<'_>| {
            let has_come = now.offset() + u64::from(is_forwards) > self.offset();
            let before_today = now
                .this_year()
                .week_days_before(now.month_index(), now.day() - 1);
            before_today + i64::from(has_come && now.weekday().is_some())
        };
        (passed(&end) - passed(self)) / i64::from(week.length())
    }

    /// `steps`, which land on the day number `day`, or one fewer if that is beyond `end`. Days and
    /// offsets are compared, since the landing may lie outside the range of timestamps.
    fn without_overshoot(&self, steps: i64, day: i64, end: &DateTime<'_>) -> i64 {
        let side = (day, self.offset()).cmp(&(end.day_number(), end.offset()));
        if side == steps.cmp(&0) {
            steps - steps.signum()
        } else {
            steps
        }
    }
}
