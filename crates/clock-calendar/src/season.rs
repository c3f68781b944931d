use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::calendar::definition::{Definition, Int, MonthDayDef, MonthDef, SeasonDef};
use crate::date::date_time::{ALMOST_ONE, DateTime};
use crate::day::hours_time::HoursTime;
use crate::day::units::{CalendarUnits, MICROS_PER_SECOND};
use crate::error::{Error, ErrorKind, Locate, quote};
use crate::names::{NameIndex, NameRef, check_name};
use crate::year::cycle::{Cycle, Year};
use crate::year::shape::Anchor;

/// A season, for [`CalendarBuilder::season`](crate::CalendarBuilder::season). It lasts until the
/// next one starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Season(pub(crate) SeasonDef);

impl Season {
    /// A season that starts on `day` of `month`, which every year must have.
    pub fn new(name: impl Into<String>, month: impl Into<NameRef>, day: u32) -> Self {
        Self(SeasonDef::new(
            name.into(),
            MonthDayDef::new(month.into(), Int(day.into())),
        ))
    }

    /// Sets sunrise on its first day, in whole seconds. It moves evenly from there to the next
    /// season that sets one.
    pub fn sunrise(mut self, time: HoursTime) -> Self {
        self.0.sunrise = Some(time);
        self
    }

    /// Sets sunset on its first day, in whole seconds. It moves evenly from there to the next
    /// season that sets one.
    pub fn sunset(mut self, time: HoursTime) -> Self {
        self.0.sunset = Some(time);
        self
    }
}

/// The season at some moment, from [`DateTime::season`].
#[derive(Clone, Copy, PartialEq)]
pub struct CurrentSeason<'a> {
    name: &'a str,
    position: u32,
    days_passed: u32,
    days: u32,
    day_fraction: f64,
}

impl<'a> CurrentSeason<'a> {
    /// Its name.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Its position in the calendar's list of seasons, from 1.
    pub const fn position(&self) -> u32 {
        self.position
    }

    /// The day of the season, from 1.
    pub const fn day(&self) -> u32 {
        self.days_passed + 1
    }

    /// How many days it has this time round.
    pub const fn days(&self) -> u32 {
        self.days
    }

    /// The share of it that has passed, from 0 at its first midnight towards 1.
    pub const fn progress(&self) -> f64 {
        ((self.days_passed as f64 + self.day_fraction) / self.days as f64).min(ALMOST_ONE)
    }
}

impl fmt::Debug for CurrentSeason<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, day {} of {}", self.name, self.day(), self.days)
    }
}

impl<'a> DateTime<'a> {
    /// The season, unless the calendar has none.
    pub fn season(&self) -> Option<CurrentSeason<'a>> {
        let calendar = self.model();
        let stretch = calendar
            .seasons
            .starts
            .around(&calendar.cycle, self.day_number())?;
        Some(CurrentSeason {
            name: &calendar.definition.seasons[stretch.from].name,
            position: stretch.from as u32 + 1,
            days_passed: stretch.days_passed,
            days: stretch.days,
            day_fraction: self.day_fraction(),
        })
    }

    /// Today's sunrise, to the nearest second, unless no season sets one.
    pub fn sunrise(&self) -> Option<HoursTime> {
        self.time_of(&self.model().seasons.sunrises)
    }

    /// Today's sunset, to the nearest second, unless no season sets one.
    pub fn sunset(&self) -> Option<HoursTime> {
        self.time_of(&self.model().seasons.sunsets)
    }

    fn time_of(&self, marks: &YearMarks<u32>) -> Option<HoursTime> {
        Some(
            self.model()
                .dial
                .time_at(marks.micros_on(&self.model().cycle, self.day_number())?),
        )
    }
}

#[derive(Debug, Default)]
pub(crate) struct Seasons {
    /// Each season's index in the definition.
    pub(crate) starts: YearMarks<usize>,
    /// Seconds after midnight.
    pub(crate) sunrises: YearMarks<u32>,
    pub(crate) sunsets: YearMarks<u32>,
}

impl Seasons {
    pub(crate) fn build(
        definition: &mut Definition,
        names: &NameIndex,
        units: CalendarUnits,
        cycle: &Cycle,
    ) -> Result<Self, Error> {
        let mut seasons = Self::default();
        for (index, season) in definition.seasons.iter_mut().enumerate() {
            let start =
                check_start(&mut season.starts, &definition.months, names, cycle).at("starts");
            start
                .and_then(|start| seasons.add(index, season, start, units))
                .at_entry("seasons", index)?;
        }
        Ok(seasons)
    }

    fn add(
        &mut self,
        index: usize,
        season: &SeasonDef,
        anchor: Anchor,
        units: CalendarUnits,
    ) -> Result<(), Error> {
        check_name(&season.name).at("name")?;
        if let Some((_, other)) = self.starts.0.iter().find(|(start, _)| *start == anchor) {
            let predicate =
                format_args!("is the day on which seasons[{other}] starts, but each needs its own");
            return Err(Error::about(ErrorKind::Inconsistent, predicate).at("starts"));
        }
        self.starts.insert(anchor, index);
        for (key, time, marks) in [
            ("sunrise", season.sunrise, &mut self.sunrises),
            ("sunset", season.sunset, &mut self.sunsets),
        ] {
            let Some(time) = time else { continue };
            if time.microsecond() != 0 {
                return Err(Error::out_of_range(time, "must be in whole seconds").at(key));
            }
            marks.insert(
                anchor,
                (units.micros_at(time).at(key)? / MICROS_PER_SECOND) as u32,
            );
        }
        Ok(())
    }
}

fn check_start(
    start: &mut MonthDayDef,
    months: &[MonthDef],
    names: &NameIndex,
    cycle: &Cycle,
) -> Result<Anchor, Error> {
    let month = names.settle(&mut start.month).at("month")?;
    let (fewest, most) = cycle.month_days_range(month);
    if fewest == 0 {
        return Err(Error::out_of_range(
            quote(&months[month].name),
            "must be a month that every year has",
        )
        .at("month"));
    }
    let when = if fewest == most {
        ""
    } else {
        " in some years, and a season starts in every year"
    };
    Ok(Anchor {
        month,
        day: months[month].check_day(start.day.0, fewest, when)?,
    })
}

/// Values fixed to days that every year has, in the order of the year.
#[derive(Debug, Default)]
pub(crate) struct YearMarks<T>(pub(crate) Vec<(Anchor, T)>);

/// The days from one mark to the next.
struct Stretch<T> {
    from: T,
    to: T,
    days_passed: u32,
    days: u32,
}

impl<T: Copy> YearMarks<T> {
    fn insert(&mut self, anchor: Anchor, value: T) {
        self.0.insert(
            self.0.partition_point(|(other, _)| *other < anchor),
            (anchor, value),
        );
    }

    fn around(&self, cycle: &Cycle, day: i64) -> Option<Stretch<T>> {
        let on = |year: Year<'_>, &(anchor, value): &(Anchor, T)| {
            (year.day_number(anchor.month, anchor.day), value)
        };
        let year = cycle.year_of(day).0;
        let (passed, coming) = self
            .0
            .split_at(self.0.partition_point(|mark| on(year, mark).0 <= day));
        let (start, from) = match passed.last() {
            Some(mark) => on(year, mark),
            None => on(cycle.year(year.number - 1), self.0.last()?),
        };
        let (end, to) = match coming.first() {
            Some(mark) => on(year, mark),
            None => on(cycle.year(year.number + 1), self.0.first()?),
        };
        Some(Stretch {
            from,
            to,
            days_passed: (day - start) as u32,
            days: (end - start) as u32,
        })
    }
}

impl YearMarks<u32> {
    /// The time on `day`, in microseconds after midnight. Half a second rounds up.
    pub(crate) fn micros_on(&self, cycle: &Cycle, day: i64) -> Option<u64> {
        let Stretch {
            from,
            to,
            days_passed,
            days,
        } = self.around(cycle, day)?;
        let weighted = u64::from(from) * u64::from(days - days_passed)
            + u64::from(to) * u64::from(days_passed);
        Some((2 * weighted + u64::from(days)) / (2 * u64::from(days)) * MICROS_PER_SECOND)
    }
}
