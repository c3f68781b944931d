//! Sunrise and sunset, which move evenly from one day that gives their times to the next.

use alloc::vec::Vec;

use super::by_length::SeasonsByLength;
use super::sun_event::{Always, SunEvent};
use crate::day::units::{CalendarUnits, MICROS_PER_SECOND};
use crate::year::cycle::Cycle;
use crate::year::marks::{Stretch, YearMarks};
use crate::year::shape::YearShape;

/// The sun's times, in seconds after midnight. A sunset in the night that follows has a day or
/// more.
#[derive(Debug)]
pub(crate) struct Sun {
    day_seconds: u64,
    /// The calendar's `sun` list. If it has entries, the seasons give no times.
    entries: YearMarks<Sky>,
    rises: SeasonTimes,
    sets: SeasonTimes,
}

/// What the sun does from one entry of the `sun` list to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sky {
    Crosses { rise: u64, set: u64 },
    Stays(Always),
}

impl Sky {
    const UP: Self = Self::Stays(Always::Up);

    const fn time(self, event: SunEvent) -> Option<u64> {
        match (self, event) {
            (Self::Crosses { rise, .. }, SunEvent::Rise) => Some(rise),
            (Self::Crosses { set, .. }, SunEvent::Set) => Some(set),
            (Self::Stays(_), _) => None,
        }
    }

    pub(super) const fn crosses(self) -> bool {
        matches!(self, Self::Crosses { .. })
    }
}

/// The times that the seasons give for one event.
#[derive(Debug)]
enum SeasonTimes {
    None,
    Dated(YearMarks<u64>),
    /// With a time for each start.
    ByLength(SeasonsByLength, Vec<u64>),
}

/// Where the seasons start. Those by length have a round, and no marks.
#[derive(Clone, Copy)]
pub(super) struct SeasonStarts<'a> {
    pub(super) marks: &'a YearMarks<usize>,
    pub(super) round: Option<&'a SeasonsByLength>,
}

impl SeasonStarts<'_> {
    /// `times` has an entry for each season.
    #[inline]
    fn place(self, times: &[Option<u64>]) -> SeasonTimes {
        if times.iter().all(Option::is_none) {
            return SeasonTimes::None;
        }
        if let Some(round) = self.round {
            let timed = (0..times.len()).filter(|&index| times[index].is_some());
            let seconds = times.iter().flatten().copied().collect();
            return SeasonTimes::ByLength(round.only(timed), seconds);
        }
        let marks = self.marks.0.iter();
        let timed = marks.filter_map(|&(anchor, index)| Some((anchor, times[index]?)));
        SeasonTimes::Dated(YearMarks(timed.collect()))
    }

    /// Each season's index and first day, in the epoch's year or the first round.
    #[inline]
    fn first_days(self, count: usize, cycle: &Cycle) -> Vec<(usize, i64)> {
        if let Some(round) = self.round {
            let first_day = |index| (index, round.first_day(index));
            return (0..count).map(first_day).collect();
        }
        let (year, marks) = (cycle.year_of(0).0, self.marks.0.iter());
        marks
            .map(|&(anchor, index)| (index, year.day_number(anchor.month, anchor.day)))
            .collect()
    }
}

impl Sun {
    pub(super) fn from_entries(entries: YearMarks<Sky>, units: CalendarUnits) -> Self {
        Self {
            day_seconds: units.seconds_per_day(),
            entries,
            rises: SeasonTimes::None,
            sets: SeasonTimes::None,
        }
    }

    /// Takes each season's sunrise and sunset, as the clock face shows them.
    ///
    /// A sunset that comes before its day's sunrise is moved into the night that follows, so that
    /// times move evenly across midnight. With no sunrise to go by, a sunset is in that night if it
    /// is over half a day earlier than the latest.
    #[inline]
    pub(super) fn from_seasons(
        starts: SeasonStarts<'_>,
        [rises, mut sets]: [Vec<Option<u64>>; 2],
        units: CalendarUnits,
        cycle: &Cycle,
    ) -> Self {
        let mut sun = Self::from_entries(YearMarks(Vec::new()), units);
        sun.rises = starts.place(&rises);
        let latest = sets.iter().flatten().copied().max().unwrap_or(0);
        for (index, day) in starts.first_days(sets.len(), cycle) {
            let Some(time) = &mut sets[index] else {
                continue;
            };
            let is_past_midnight = match sun.seconds_on(SunEvent::Rise, cycle, day) {
                Some(sunrise) => *time < sunrise,
                None => 2 * (latest - *time) > sun.day_seconds,
            };
            if is_past_midnight {
                *time += sun.day_seconds;
            }
        }
        sun.sets = starts.place(&sets);
        sun
    }

    /// Whether the calendar has a `sun` list.
    pub(crate) fn has_entries(&self) -> bool {
        !self.entries.0.is_empty()
    }

    /// Whether any day has `event`.
    pub(crate) fn has(&self, event: SunEvent) -> bool {
        !matches!(self.season_times(event), SeasonTimes::None)
            || self.entries.0.iter().any(|(_, sky)| sky.crosses())
    }

    /// The time of `event` on `day`, in microseconds after that day's midnight, and under two days.
    /// Each day's comes after that of the day before.
    pub(crate) fn micros_on(&self, event: SunEvent, cycle: &Cycle, day: i64) -> Option<u64> {
        let mut seconds = self.seconds_on(event, cycle, day)?;
        if seconds >= self.day_seconds
            && let Some(next) = self.seconds_on(event, cycle, day + 1)
        {
            // Only days that are close together, with times a whole day apart, are ever cut short.
            seconds = seconds.min(self.day_seconds + next - 1);
        }
        Some(seconds * MICROS_PER_SECOND)
    }

    /// The entries of the `sun` list round `day`, if there is such a list.
    pub(super) fn entries_around(&self, cycle: &Cycle, day: i64) -> Option<Stretch<Sky>> {
        if !self.has_entries() {
            return None;
        }
        self.entries.around(cycle, day)
    }

    /// Whether `day` is one of midnight sun.
    pub(super) fn stays_up(&self, cycle: &Cycle, day: i64) -> bool {
        self.entries_around(cycle, day)
            .is_some_and(|stretch| stretch.from == Sky::UP)
    }

    /// Whether `event` on `day` borders the midnight sun, where the sun only grazes the horizon:
    /// the last sunset before it, or the first sunrise after it.
    pub(super) fn grazes(&self, event: SunEvent, cycle: &Cycle, day: i64) -> bool {
        match event {
            SunEvent::Rise => self.stays_up(cycle, day - 1),
            SunEvent::Set => self.stays_up(cycle, day + 1),
        }
    }

    /// Each entry of the `sun` list: its day in a year of this shape, the sky before it, and its
    /// own.
    fn steps_in(&self, shape: &YearShape) -> impl Iterator<Item = (u32, Sky, Sky)> {
        let entries = &self.entries.0;
        let earlier = entries.last().into_iter().chain(entries);
        earlier.zip(entries).map(|(&(_, before), &(anchor, sky))| {
            (shape.month_start(anchor.month) + anchor.day, before, sky)
        })
    }

    /// How many of the first `days` days of a year have a sunrise and a sunset from the `sun` list.
    #[inline]
    pub(super) fn crossing_days(&self, shape: &YearShape, days: u32) -> u64 {
        let last_sky = self.entries.0.last().map(|&(_, sky)| sky);
        let ends = self.steps_in(shape).map(|(day, before, _)| (day, before));
        let (mut count, mut start) = (0, 0);
        for (end, sky) in ends.chain(last_sky.map(|sky| (days, sky))) {
            let end = end.min(days);
            count += if sky.crosses() { end - start } else { 0 };
            start = end;
        }
        count.into()
    }

    /// How often, in the first `days` days of a year, an entry begins just as `event` grazes: on
    /// the day of that sunrise, or on the day after that sunset.
    #[inline]
    pub(super) fn grazings(&self, event: SunEvent, shape: &YearShape, days: u32) -> u64 {
        let is_one = |&(day, before, sky): &(u32, Sky, Sky)| match event {
            SunEvent::Rise => day < days && before == Sky::UP && sky.crosses(),
            SunEvent::Set => day < days && before.crosses() && sky == Sky::UP,
        };
        self.steps_in(shape).filter(is_one).count() as u64
    }

    /// Whether every kind of year has `event` other than where it grazes.
    #[inline]
    pub(crate) fn passes_horizon_yearly(&self, event: SunEvent, cycle: &Cycle) -> bool {
        if !self.has_entries() {
            return self.has(event);
        }
        cycle.shapes.iter().all(|shape| {
            let days = shape.total().days;
            self.crossing_days(shape, days) > self.grazings(event, shape, days)
        })
    }

    /// The time that lies evenly between those given. Half a second rounds up.
    fn seconds_on(&self, event: SunEvent, cycle: &Cycle, day: i64) -> Option<u64> {
        let stretch = match self.season_times(event) {
            SeasonTimes::Dated(marks) => marks.around(cycle, day)?,
            SeasonTimes::ByLength(round, times) => round.around(day).map(|index| times[index]),
            SeasonTimes::None => {
                let stretch = self.entries_around(cycle, day)?;
                let held = stretch.from.time(event)?;
                stretch.map(|sky| sky.time(event).unwrap_or(held))
            }
        };
        // Times are under 2³³ and days at most 10⁹, so twice their product fits.
        let (days, passed) = (u64::from(stretch.days), u64::from(stretch.days_passed));
        let weighted = stretch.from * (days - passed) + stretch.to * passed;
        Some((2 * weighted + days) / (2 * days))
    }

    const fn season_times(&self, event: SunEvent) -> &SeasonTimes {
        match event {
            SunEvent::Rise => &self.rises,
            SunEvent::Set => &self.sets,
        }
    }
}
