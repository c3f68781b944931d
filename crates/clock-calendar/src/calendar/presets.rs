//! Settings name the presets and saves hold them, so they are stored data: a change would patch
//! every game.
//!
//! Their tables are laid out here, so that a program with no calendar of its own has none of the
//! code that checks one. A test holds them to what that code makes of their definitions.

use alloc::vec;
use alloc::vec::Vec;

use spin::Once;

use super::GameCalendar;
use super::compiled::Model;
use super::definition::{
    ClauseDef, Definition, Int, LeapRuleDef, MonthDayDef, MonthDef, SeasonDef, WeekdayDef,
    WeekdayTable,
};
use crate::day::split::Dial;
use crate::day::units::CalendarUnits;
use crate::season::table::Seasons;
use crate::year::cycle::Cycle;
use crate::year::shape::YearShape;
use crate::year::week::Week;

const WEEKDAYS: [&str; 7] = [
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
    "Sunday",
];

const GREGORIAN_MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const COMMON_YEAR: [u32; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const LEAP_YEAR: [u32; 12] = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/// Whether each multiple of a number is a leap year. The first that fits a year decides.
const LEAP_CLAUSES: [(i64, bool); 3] = [(400, true), (100, false), (4, true)];

const SEASONS: [&str; 4] = ["Spring", "Summer", "Fall", "Winter"];
const SEASON_DAYS: [u32; 4] = [28; 4];

impl GameCalendar {
    /// Returns Earth's calendar, which here holds in every year. Timestamp 0 is 1970-01-01, so Unix
    /// time works, and weekday 1 is Monday.
    ///
    /// It has no seasons or moons; add them through [`to_builder`](Self::to_builder). It is
    /// compiled once, so later calls cost no more than a clone.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Micros, Timestamp};
    ///
    /// let calendar = GameCalendar::gregorian();
    /// let unix_time = Timestamp::EPOCH + Micros::from_secs(1_700_000_000);
    /// assert_eq!(calendar.date_time(unix_time).to_string(), "2023-11-14 22:13:20");
    /// ```
    pub fn gregorian() -> Self {
        static COMPILED: Once<GameCalendar> = Once::new();
        COMPILED.call_once(Self::compile_gregorian).clone()
    }

    fn compile_gregorian() -> Self {
        const EPOCH_YEAR: i64 = 1970;
        const THURSDAY: usize = 3;
        let mut definition = with_months("Gregorian", &GREGORIAN_MONTHS, &COMMON_YEAR);
        definition.epoch.year = Int(EPOCH_YEAR);
        definition.epoch.weekday = Some(WEEKDAYS[THURSDAY].into());
        let clauses = LEAP_CLAUSES.iter().map(|&(every, is_leap)| {
            let mut clause = ClauseDef::new(Int(every));
            clause.leap.0 = is_leap;
            clause
        });
        let leap_day = LeapRuleDef::new(GREGORIAN_MONTHS[1].into(), Int(1), clauses.collect());
        definition.leap_rules.push(leap_day);

        let shapes = vec![
            YearShape::new(0, &definition.months, &COMMON_YEAR),
            YearShape::new(1, &definition.months, &LEAP_YEAR),
        ];
        let shape_of = |year: i64| {
            let clause = LEAP_CLAUSES.iter().find(|(every, _)| year % every == 0);
            clause.map_or(0, |&(_, is_leap)| is_leap.into())
        };
        let order: Vec<u8> = (EPOCH_YEAR..EPOCH_YEAR + 400).map(shape_of).collect();
        preset(definition, THURSDAY, shapes, &order)
    }

    /// Returns a farming game's calendar, from year 1. Spring, Summer, Fall and Winter are both its
    /// months and its seasons. Each has 28 days and starts on a Monday.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::GameCalendar;
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// assert_eq!(
    ///     calendar.date_time(calendar.parse("%F", "1-2-1")?).format("%{date}")?.to_string(),
    ///     "Monday, 1 Summer"
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn four_seasons() -> Self {
        static COMPILED: Once<GameCalendar> = Once::new();
        COMPILED.call_once(Self::compile_four_seasons).clone()
    }

    fn compile_four_seasons() -> Self {
        let mut definition = with_months("Four seasons", &SEASONS, &SEASON_DAYS);
        let seasons = SEASONS.iter().map(|&name| {
            let mut season = SeasonDef::new(name.into());
            season.starts = Some(MonthDayDef::new(name.into(), Int(1)));
            season
        });
        definition.seasons = seasons.collect();
        let shapes = vec![YearShape::new(0, &definition.months, &SEASON_DAYS)];
        preset(definition, 0, shapes, &[0])
    }
}

/// A definition with these months and Earth's week.
fn with_months(name: &str, months: &[&str], lengths: &[u32]) -> Definition {
    let months = months.iter().zip(lengths);
    let months = months.map(|(&name, &days)| MonthDef::new(name.into(), Int(days.into())));
    let weekday = |&name: &&str| WeekdayDef(WeekdayTable::new(name.into()));
    let mut definition = Definition::new(months.collect());
    definition.name = name.into();
    definition.weekdays = WEEKDAYS.iter().map(weekday).collect();
    definition
}

/// `order` has the index in `shapes` of each year of the cycle, from the epoch.
fn preset(
    definition: Definition,
    first_weekday: usize,
    shapes: Vec<YearShape>,
    order: &[u8],
) -> GameCalendar {
    let (units, months) = (CalendarUnits::EARTH, definition.months.len());
    let cycle = Cycle::new(definition.epoch.year.0, shapes, order, months);
    let week = Week::new(
        &definition,
        first_weekday as u32,
        vec![None; months].into(),
        true,
    );
    let seasons = Seasons::one_a_month(definition.seasons.len(), units);
    let model = Model::plain(definition, Dial::new(units, 0), cycle, Some(week), seasons);
    GameCalendar {
        model: model.share(),
    }
}

#[cfg(test)]
mod tests {
    use alloc::format;

    use super::{GameCalendar, Model};

    #[test]
    fn each_preset_is_what_checking_and_compiling_its_definition_gives() {
        for preset in [GameCalendar::gregorian(), GameCalendar::four_seasons()] {
            let checked = Model::build(preset.model.definition.clone()).expect("it is valid");
            assert!(format!("{:?}", checked.definition).is_ascii());
            // This shows every table, and the definition as checking has spelt it.
            assert_eq!(format!("{:?}", preset.model), format!("{checked:?}"));
        }
    }
}
