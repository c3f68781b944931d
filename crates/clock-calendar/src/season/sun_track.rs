//! The moments, one on each day that has it, at a fixed span from sunrise or sunset.

use core::ops::Range;

use clock_core::Timestamp;

use super::sun_event::SunEvent;
use crate::calendar::compiled::Model;
use crate::year::search::YearSearch;
use crate::year::shape::YearShape;

/// Microseconds since the midnight of day 0. Unlike a timestamp, it ignores `day_starts`, and has
/// room for the days beside the first and the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SunMoment(pub(crate) i128);

impl SunMoment {
    pub(crate) fn new(model: &Model, day: i64, micros: i64) -> Self {
        Self(i128::from(day) * i128::from(model.units.micros_per_day()) + i128::from(micros))
    }

    pub(crate) fn of(model: &Model, timestamp: Timestamp) -> Self {
        let (day, micros) = model.dial.split_at_midnight(timestamp);
        Self::new(model, day, micros as i64)
    }

    /// Its day, and the microseconds since that day's midnight.
    pub(crate) fn split(self, model: &Model) -> (i64, u64) {
        let length = i128::from(model.units.micros_per_day());
        let day = self.0.div_euclid(length);
        (day as i64, (self.0 - day * length) as u64)
    }

    pub(crate) fn timestamp(self, model: &Model) -> Option<Timestamp> {
        let (day, micros) = self.split(model);
        model.dial.join_after_midnight(day, micros)
    }
}

/// Its moments are in the order of their days. Make one only if the calendar has such days in every
/// year, since searches go on until they find one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SunTrack {
    pub(crate) event: SunEvent,
    /// In microseconds, and under a day either way.
    pub(crate) offset: i64,
    /// Whether it leaves out the days on which the sun only grazes the horizon.
    skips_grazing: bool,
}

impl SunTrack {
    /// Each sunrise, or each sunset.
    pub(crate) const fn of_event(event: SunEvent) -> Self {
        Self {
            event,
            offset: 0,
            skips_grazing: false,
        }
    }

    /// The starts of a time of day. If one followed the last sunset before the midnight sun, it
    /// would be night all through that.
    pub(crate) const fn of_time_of_day(event: SunEvent, offset: i64) -> Self {
        Self {
            event,
            offset,
            skips_grazing: true,
        }
    }

    /// The microseconds from the midnight of `day` to its moment, unless it has none.
    pub(crate) fn micros_on(self, model: &Model, day: i64) -> Option<i64> {
        let (sun, cycle) = (&model.seasons.sun, &model.cycle);
        if self.skips_grazing && sun.grazes(self.event, cycle, day) {
            return None;
        }
        Some(sun.micros_on(self.event, cycle, day)? as i64 + self.offset)
    }

    /// The first of its moments after `after`.
    pub(crate) fn next(self, model: &Model, after: SunMoment) -> SunMoment {
        let mut day = self.first_day_after(model, after);
        loop {
            if let Some(moment) = self.moment_on(model, day) {
                return moment;
            }
            day = days_alike(model, day).end;
        }
    }

    /// The last of its moments up to `until`.
    pub(crate) fn last(self, model: &Model, until: SunMoment) -> SunMoment {
        let mut day = self.first_day_after(model, until) - 1;
        loop {
            if let Some(moment) = self.moment_on(model, day) {
                return moment;
            }
            day = days_alike(model, day).start - 1;
        }
    }

    /// How many of its moments are in `(after, until]`, which is not empty.
    #[inline]
    pub(crate) fn count(self, model: &Model, after: SunMoment, until: SunMoment) -> u64 {
        let sun = &model.seasons.sun;
        let days = self.first_day_after(model, after)..self.first_day_after(model, until);
        if !sun.has_entries() {
            return (days.end - days.start) as u64;
        }
        let crossing = sum_over(model, days.clone(), |shape, days| {
            sun.crossing_days(shape, days)
        });
        if !self.skips_grazing {
            return crossing;
        }
        // A sunset that grazes is known by the entry of the next day.
        let shift = i64::from(self.event == SunEvent::Set);
        let entry_days = days.start + shift..days.end + shift;
        crossing
            - sum_over(model, entry_days, |shape, days| {
                sun.grazings(self.event, shape, days)
            })
    }

    fn moment_on(self, model: &Model, day: i64) -> Option<SunMoment> {
        Some(SunMoment::new(model, day, self.micros_on(model, day)?))
    }

    /// The day before which every moment is up to `after`, and from which every one is later.
    fn first_day_after(self, model: &Model, after: SunMoment) -> i64 {
        let (today, _) = SunMoment(after.0 - i128::from(self.offset)).split(model);
        // Yesterday's sunset may be after midnight, and so still to come.
        let yesterdays = self.moment_on(model, today - 1);
        if yesterdays.is_some_and(|moment| moment > after) {
            return today - 1;
        }
        let todays = self.moment_on(model, today);
        today + i64::from(todays.is_some_and(|moment| moment <= after))
    }
}

/// The polar days of the entry that `day` is in, or else that day alone.
fn days_alike(model: &Model, day: i64) -> Range<i64> {
    match model.seasons.sun.entries_around(&model.cycle, day) {
        Some(stretch) if !stretch.from.crosses() => {
            let start = day - i64::from(stretch.days_passed);
            start..start + i64::from(stretch.days)
        }
        _ => day..day + 1,
    }
}

/// The sum over `days` of something that `count_in` counts in so many of a year's first days.
fn sum_over(model: &Model, days: Range<i64>, count_in: impl Fn(&YearShape, u32) -> u64) -> u64 {
    let (start, start_day) = model.cycle.year_of(days.start);
    let (end, end_day) = model.cycle.year_of(days.end);
    let whole_years = YearSearch::new(&model.cycle, None).sum(start.number..end.number, |year| {
        count_in(year.shape, year.shape.total().days)
    });
    whole_years + count_in(end.shape, end_day) - count_in(start.shape, start_day)
}
