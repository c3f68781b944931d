//! A definition, checked and compiled into tables.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::ops::RangeInclusive;

use clock_core::Timestamp;

use crate::cycle::{Cycle, Year};
use crate::definition::{Definition, UnitsDef, month_names, weekday_names};
use crate::dial::Dial;
use crate::era::check_year_labels;
use crate::error::{Locate, check_count};
use crate::festival::Festivals;
use crate::layout::Anchor;
use crate::leap_years::build_cycle;
use crate::month::check_months;
use crate::names::{NameIndex, check_name};
use crate::orbit::Orbit;
use crate::season::Seasons;
use crate::time_of_day::{DayPart, build_day_parts};
use crate::week::Week;
use crate::year_pattern::PatternSet;
use crate::{CalendarUnits, Date, Error, ErrorKind, limits};

#[derive(Debug)]
pub(crate) struct Model {
    /// In its standard spelling. All the rest follows from it.
    pub(crate) definition: Definition,
    /// A hash of the definition, so that hashing a clock, or telling two calendars apart, is one step.
    pub(crate) fingerprint: u64,
    pub(crate) units: CalendarUnits,
    pub(crate) dial: Dial,
    pub(crate) cycle: Cycle,
    /// Those that timestamps reach, at least in part.
    pub(crate) years: RangeInclusive<i64>,
    pub(crate) longest_year: u32,
    pub(crate) largest_displayed_day: u32,
    pub(crate) week: Option<Week>,
    pub(crate) seasons: Seasons,
    pub(crate) festivals: Festivals,
    pub(crate) orbits: Vec<Orbit>,
    pub(crate) day_parts: Vec<DayPart>,
}

impl Model {
    pub(crate) fn build(mut definition: Definition) -> Result<Self, Error> {
        check_sizes(&definition)?;
        let units = definition.units.check().at("units")?;
        let months = NameIndex::new(month_names(&definition.months));
        let weekdays = NameIndex::new(weekday_names(&definition.weekdays));
        check_months(&definition)?;
        check_year_labels(&definition)?;
        let week = Week::build(&mut definition, &weekdays)?;
        let day_parts = build_day_parts(&definition, units)?;

        let mut patterns = PatternSet::new();
        let festival_patterns = Festivals::add_patterns(&mut definition, &mut patterns)?;
        let cycle = build_cycle(&mut definition, &months, patterns)?;
        let seasons = Seasons::build(&mut definition, &months, units, &cycle)?;
        let festivals = Festivals::build(&mut definition, &months, &festival_patterns, &cycle)?;
        let orbits = Orbit::build_all(&mut definition, &months, &cycle)?;

        let dial = Dial::new(units);
        let year_at = |timestamp: Timestamp| cycle.year_of(dial.split(timestamp).0).0.number;
        let years = year_at(Timestamp::MIN)..=year_at(Timestamp::MAX);
        let longest_year = cycle.layouts.iter().map(|layout| layout.total().days).max().unwrap_or(0);
        let largest_displayed_day = (definition.months.iter().enumerate())
            .map(|(index, month)| cycle.month_days_range(index).1.saturating_add_signed(month.day_offset.0 as i32))
            .max()
            .unwrap_or(0);
        let mut hasher = Fnv::default();
        definition.hash(&mut hasher);
        let fingerprint = hasher.finish();
        Ok(Self {
            definition,
            fingerprint,
            units,
            dial,
            cycle,
            years,
            longest_year,
            largest_displayed_day,
            week,
            seasons,
            festivals,
            orbits,
            day_parts,
        })
    }

    #[inline]
    pub(crate) fn check_year(&self, year: i64) -> Result<Year<'_>, Error> {
        if (*self.years.start()..=*self.years.end()).contains(&year) {
            Ok(self.cycle.year(year))
        } else {
            Err(self.unreachable_year(year))
        }
    }

    #[cold]
    fn unreachable_year(&self, year: i64) -> Error {
        let predicate =
            format_args!("is {year}, but timestamps reach from {} to {}", self.years.start(), self.years.end());
        Error::about(ErrorKind::Overflow, predicate).at("year")
    }

    /// The index of the month at `position`.
    #[inline]
    pub(crate) fn check_month(&self, position: u32) -> Result<usize, Error> {
        let index = (position as usize).wrapping_sub(1);
        if index < self.definition.months.len() { Ok(index) } else { Err(self.no_such_month(position)) }
    }

    #[cold]
    fn no_such_month(&self, position: u32) -> Error {
        Error::out_of_range(position, format_args!("must be from 1 to {}", self.definition.months.len())).at("month")
    }

    /// The day number of `date`.
    #[inline]
    pub(crate) fn check_date(&self, date: Date) -> Result<i64, Error> {
        let year = self.check_year(date.year())?;
        let month = self.check_month(date.month())?;
        match year.layout.day_of_year(Anchor { month, day: date.day().wrapping_sub(1) }) {
            Some(day_of_year) => Ok(year.before.days + i64::from(day_of_year)),
            None => Err(self.no_such_day(date, year.layout.month_days(month))),
        }
    }

    #[cold]
    fn no_such_day(&self, date: Date, days: u32) -> Error {
        let month = &self.definition.months[date.month() as usize - 1];
        month.no_such_day(date.day().into(), days, &format_args!(" in year {}", date.year()))
    }
}

fn check_sizes(definition: &Definition) -> Result<(), Error> {
    for (key, count, limit) in [
        ("months", definition.months.len(), limits::LIST),
        ("weekdays", definition.weekdays.len(), limits::WEEKDAYS),
        ("leap_rules", definition.leap_rules.len(), limits::LIST),
        ("seasons", definition.seasons.len(), limits::LIST),
        ("moons", definition.moons.len(), limits::MOONS),
        ("times_of_day", definition.times_of_day.len(), limits::LIST),
        ("festivals", definition.festivals.len(), limits::FESTIVALS),
        ("eras", definition.eras.len(), limits::LIST),
    ] {
        check_count(count, limit).at(key)?;
    }
    if definition.name.trim().is_empty() && definition.name.len() <= limits::NAME_BYTES {
        return Ok(());
    }
    check_name(&definition.name).at("name")
}

impl UnitsDef {
    pub(crate) fn check(&self) -> Result<CalendarUnits, Error> {
        let range = || 1..=i64::from(u32::MAX);
        CalendarUnits::new(
            self.seconds_per_minute.within(range()).at("seconds_per_minute")? as u32,
            self.minutes_per_hour.within(range()).at("minutes_per_hour")? as u32,
            self.hours_per_day.within(range()).at("hours_per_day")? as u32,
        )
    }
}

/// FNV-1a, since `core` has no hasher.
struct Fnv(u64);

impl Default for Fnv {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
