//! A definition, checked and compiled into tables.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use clock_core::Timestamp;

use super::definition::{Definition, UnitsDef, month_names, weekday_names};
use crate::date::Date;
use crate::day::parts::{DayPart, SunPart, build_day_parts, check_sun_parts};
use crate::day::split::Dial;
use crate::day::units::CalendarUnits;
use crate::error::{Error, ErrorKind, Locate, check_count};
use crate::festival::start::StartContext;
use crate::festival::table::Festivals;
use crate::fingerprint::portable_fingerprint;
use crate::format::letters::Letters;
use crate::format::widths::Widths;
use crate::limits;
use crate::moon::orbit::Orbit;
use crate::named_cycle::check::check_cycles;
use crate::names::{NameIndex, check_name};
use crate::season::table::Seasons;
use crate::year::cycle::{Cycle, Year};
use crate::year::day_lookup::DayLookup;
use crate::year::labels::{EraSpan, check_year_labels, place_eras};
use crate::year::leap_years::build_cycle;
use crate::year::month::check_months;
use crate::year::part_names::{settle_counted_days, settle_leap_parts};
use crate::year::pattern::PatternSet;
use crate::year::week::Week;

#[derive(Debug)]
pub(crate) struct Model {
    /// In its standard spelling. All the rest follows from it.
    pub(crate) definition: Definition,
    /// A hash of the definition, so that hashing a clock, or telling two calendars apart, is one
    /// step.
    pub(crate) fingerprint: u64,
    pub(crate) units: CalendarUnits,
    pub(crate) dial: Dial,
    pub(crate) cycle: Cycle,
    pub(crate) day_lookup: DayLookup,
    /// Whether any month is in parts.
    pub(crate) has_parts: bool,
    /// Those that timestamps reach, at least in part.
    pub(crate) years: RangeInclusive<i64>,
    pub(crate) widths: Widths,
    pub(crate) letters: Letters,
    /// The short names, which are cut from the full ones unless they are given.
    pub(crate) short_months: Box<[Box<str>]>,
    pub(crate) short_weekdays: Box<[Box<str>]>,
    pub(crate) week: Option<Week>,
    pub(crate) seasons: Seasons,
    pub(crate) festivals: Festivals,
    pub(crate) eras: Vec<EraSpan>,
    pub(crate) orbits: Vec<Orbit>,
    /// The times of day that are fixed, and those that follow the sun.
    pub(crate) day_parts: Vec<DayPart>,
    pub(crate) sun_parts: Vec<SunPart>,
}

impl Model {
    #[inline]
    pub(crate) fn build(mut definition: Definition) -> Result<Self, Error> {
        check_sizes(&definition)?;
        let units = definition.units.check().at("units")?;
        let months = NameIndex::new(
            month_names(&definition.months),
            definition.month_abbreviations(),
        );
        let weekdays = NameIndex::new(
            weekday_names(&definition.weekdays),
            definition.weekday_abbreviations(),
        );
        check_months(&mut definition)?;
        settle_leap_parts(&mut definition);
        check_year_labels(&definition)?;
        check_cycles(&definition)?;
        let week = Week::build(&mut definition, &weekdays)?;
        let dial = Dial::new(
            units,
            check_day_starts(&mut definition, units).at("day_starts")?,
        );
        let (day_parts, sun_parts) = build_day_parts(&mut definition, &dial)?;

        let mut patterns = PatternSet::new();
        let festival_patterns = Festivals::add_patterns(&mut definition, &mut patterns)?;
        let cycle = build_cycle(&mut definition, &months, patterns)?;
        settle_counted_days(&mut definition, &cycle)?;
        let seasons = Seasons::build(&mut definition, &months, units, &cycle)?;
        check_sun_parts(&sun_parts, &seasons.sun, &cycle)?;
        let context = StartContext {
            months: &months,
            weekdays: &weekdays,
            week: week.as_ref(),
            cycle: &cycle,
        };
        let festivals = Festivals::build(&mut definition, &festival_patterns, &context)?;
        let orbits = Orbit::build_all(&mut definition, &months, &cycle)?;
        let eras = place_eras(&mut definition, &months, &cycle)?;

        let mut model = Self::plain(definition, dial, cycle, week, seasons);
        (model.festivals, model.eras, model.orbits) = (festivals, eras, orbits);
        (model.day_parts, model.sun_parts) = (day_parts, sun_parts);
        model.letters = Letters::UNICODE;
        Ok(model)
    }

    /// The model of a checked definition, as far as the presets need: its names are taken for
    /// ASCII, and it has no festivals, eras, moons or times of day.
    #[inline]
    pub(super) fn plain(
        definition: Definition,
        dial: Dial,
        cycle: Cycle,
        week: Option<Week>,
        seasons: Seasons,
    ) -> Self {
        let year_at = |timestamp: Timestamp| cycle.year_of(dial.split(timestamp).0).0.number;
        let years = year_at(Timestamp::MIN)..=year_at(Timestamp::MAX);
        let widths = Widths::new(&definition, &dial, &cycle, seasons.longest(&cycle));
        let fingerprint = portable_fingerprint(&definition);
        Self {
            day_lookup: DayLookup::new(&cycle, year_at(Timestamp::EPOCH), &years),
            short_months: definition.month_abbreviations().map(Box::from).collect(),
            short_weekdays: definition.weekday_abbreviations().map(Box::from).collect(),
            definition,
            fingerprint,
            units: dial.units(),
            dial,
            has_parts: cycle.shapes[0].has_parts(),
            cycle,
            years,
            widths,
            letters: Letters::ASCII,
            week,
            seasons,
            festivals: Festivals::default(),
            eras: Vec::new(),
            orbits: Vec::new(),
            day_parts: Vec::new(),
            sun_parts: Vec::new(),
        }
    }

    /// It stays out of line, since comparing every table takes 10 kB of code.
    #[inline(never)]
    pub(super) fn has_definition(&self, definition: &Definition) -> bool {
        self.definition == *definition
    }

    #[inline]
    fn reaches(&self, year: i64) -> bool {
        (*self.years.start()..=*self.years.end()).contains(&year)
    }

    #[inline]
    pub(crate) fn check_year(&self, year: i64) -> Result<Year<'_>, Error> {
        if self.reaches(year) {
            Ok(self.cycle.year(year))
        } else {
            Err(self.unreachable_year(year))
        }
    }

    #[cold]
    fn unreachable_year(&self, year: i64) -> Error {
        let predicate = format!(
            "is {year}, but timestamps reach from {} to {}",
            self.years.start(),
            self.years.end()
        );
        Error::about(ErrorKind::Overflow, predicate).at("year")
    }

    /// The index of the month at `position`.
    #[inline]
    pub(crate) fn check_month(&self, position: u32) -> Result<usize, Error> {
        let index = (position as usize).wrapping_sub(1);
        if index < self.definition.months.len() {
            Ok(index)
        } else {
            Err(self.no_such_month(position))
        }
    }

    #[cold]
    fn no_such_month(&self, position: u32) -> Error {
        Error::out_of_range(
            position,
            format_args!("must be from 1 to {}", self.definition.months.len()),
        )
        .at("month")
    }

    /// The day number of `date`, or an error that names the part at fault.
    #[inline]
    pub(crate) fn check_date(&self, date: Date) -> Result<i64, Error> {
        let (year, month) = (
            self.check_year(date.year())?,
            self.check_month(date.month())?,
        );
        let day = self.definition.months[month].check_day(
            date.day().into(),
            year.shape.month_days(month),
            format_args!(" in year {}", date.year()),
        )?;
        Ok(year.day_number(month, day))
    }
}

/// The microseconds from midnight to the start of a date.
#[inline]
fn check_day_starts(definition: &mut Definition, units: CalendarUnits) -> Result<u64, Error> {
    let Some(time) = &mut definition.day_starts else {
        return Ok(0);
    };
    let time = time.settle(units)?;
    if time.microsecond() != 0 {
        return Err(Error::out_of_range(time, "must be in whole seconds"));
    }
    let micros = units.micros_at(time)?;
    if micros == 0 {
        definition.day_starts = None;
    }
    Ok(micros)
}

#[inline]
fn check_sizes(definition: &Definition) -> Result<(), Error> {
    for (key, count, limit) in [
        ("months", definition.months.len(), limits::LIST_ENTRIES),
        ("weekdays", definition.weekdays.len(), limits::WEEKDAYS),
        (
            "leap_rules",
            definition.leap_rules.len(),
            limits::LIST_ENTRIES,
        ),
        ("seasons", definition.seasons.len(), limits::LIST_ENTRIES),
        ("sun", definition.sun.len(), limits::LIST_ENTRIES),
        ("moons", definition.moons.len(), limits::MOONS),
        (
            "times_of_day",
            definition.times_of_day.len(),
            limits::LIST_ENTRIES,
        ),
        ("festivals", definition.festivals.len(), limits::FESTIVALS),
        ("eras", definition.eras.len(), limits::LIST_ENTRIES),
    ] {
        check_count(count, limit).at(key)?;
    }
    if definition.name.trim().is_empty() && definition.name.len() <= limits::NAME_BYTES {
        return Ok(());
    }
    check_name(&definition.name).at("name")
}

impl UnitsDef {
    #[inline]
    pub(crate) fn check(&self) -> Result<CalendarUnits, Error> {
        let range = || 1..=i64::from(u32::MAX);
        CalendarUnits::new(
            self.seconds_per_minute
                .within(range())
                .at("seconds_per_minute")? as u32,
            self.minutes_per_hour
                .within(range())
                .at("minutes_per_hour")? as u32,
            self.hours_per_day.within(range()).at("hours_per_day")? as u32,
        )
    }
}
