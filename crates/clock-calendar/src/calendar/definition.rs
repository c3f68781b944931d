//! A calendar as its author wrote it, before any check. The builder and the files fill it in.
//!
//! These tables are also the calendar file and the keyed binary form, so no key or table may be
//! renamed. A new key goes at the end of its table, after the `;`, and every format then has it.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::table::table;
use crate::day::hours_time::HoursTime;
use crate::day::part_start::PartStart;
use crate::day::written_time::WrittenTime;
use crate::error::{Error, check_range};
use crate::limits;
use crate::moon::days::Days;
use crate::named_cycle::kinds::{CycleCount, PastEnd};
use crate::names::{NameRef, abbreviate};
use crate::season::sun_event::Always;
use crate::year::week_restart::WeekRestart;

table! {
    /// Every key of the calendar file.
    pub struct Definition as "a calendar, with at least its months" {
        months: Vec<MonthDef>;
        name: String,
        units: UnitsDef,
        epoch: EpochDef,
        weekdays: Vec<WeekdayDef>,
        week_restarts: WeekRestart,
        leap_rules: Vec<LeapRuleDef>,
        seasons: Vec<SeasonDef>,
        moons: Vec<MoonDef>,
        times_of_day: Vec<TimeOfDayDef>,
        festivals: Vec<FestivalDef>,
        eras: Vec<EraDef>,
        year_names: Option<YearNamesDef>,
        day_starts: Option<WrittenTime>,
        season_offset_days: Days,
        sun: Vec<SunDef>,
        year_zero: TrueByDefault,
        cycles: Vec<NamedCycleDef>,
    }
}

table! {
    #[derive(Default)]
    pub(crate) struct UnitsDef as "a table of seconds_per_minute, minutes_per_hour and hours_per_day" {
        ; seconds_per_minute: Int<60>, minutes_per_hour: Int<60>, hours_per_day: Int<24>
    }
}

table! {
    #[derive(Default)]
    pub(crate) struct EpochDef as "a table such as { year = 1, weekday = \"Monday\" }" {
        ; year: Int<1>, weekday: Option<NameRef>
    }
}

table! {
    pub(crate) struct MonthDef as "a month, such as { name = \"Thaw\", days = 30 }" {
        name: String, days: Int;
        abbreviation: Option<String>, intercalary: bool, in_week: TrueByDefault, starts_on: Option<NameRef>, day_offset: Int,
        continues: bool, numbered: TrueByDefault
    }
}

table! {
    pub(crate) struct WeekdayTable as "a weekday's name and abbreviation" {
        name: String; abbreviation: Option<String>
    }
}

/// A name alone, or a table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WeekdayDef(pub(crate) WeekdayTable);

table! {
    pub(crate) struct LeapRuleDef as "a leap rule, with month, days and years" {
        month: NameRef, days: Int, years: Vec<ClauseDef>;
    }
}

table! {
    pub(crate) struct ClauseDef as "a clause such as { every = 4 }" {
        every: Int; at: Option<Vec<Int>>, leap: TrueByDefault
    }
}

table! {
    pub(crate) struct MonthDayDef as "a day of the year, such as { month = \"Thaw\", day = 1 }" {
        month: NameRef, day: Int;
    }
}

table! {
    pub(crate) struct DateDef as "a date, such as { year = 1, month = \"Thaw\", day = 1 }" {
        year: Int, month: NameRef, day: Int;
    }
}

table! {
    pub(crate) struct SeasonDef as "a season, with name and starts" {
        name: String;
        starts: Option<MonthDayDef> => Bare, sunrise: Option<WrittenTime>, sunset: Option<WrittenTime>,
        days: Option<Days> => Bare, ends: Option<MonthDayDef>
    }
}

table! {
    pub(crate) struct SunDef as "an entry for the sun, with on, and rise and set or always" {
        on: MonthDayDef; rise: Option<WrittenTime>, set: Option<WrittenTime>, always: Option<Always>
    }
}

table! {
    pub(crate) struct MoonDef as "a moon, with name and period_days" {
        name: String, period_days: Days;
        new_on: Option<DateDef>, offset_days: Days, reset_every: Option<Int>, phases: Option<Vec<PhaseDef>>,
        centred_phases: bool
    }
}

table! {
    pub(crate) struct PhaseDef as "a phase, such as { name = \"Full\", days = 1 }" {
        name: String, days: Days;
    }
}

table! {
    pub(crate) struct TimeOfDayDef as "a time of day, with name and starts" {
        name: String, starts: PartStart => AsText; transition: HoursTime
    }
}

table! {
    pub(crate) struct FestivalDef as "a festival, with name and starts" {
        name: String, starts: FestivalStartDef; days: Int<1>, years: Option<Vec<ClauseDef>>
    }
}

pub(crate) type FestivalStartDef = festival_start::MonthDayDef;

/// A festival's start was once a plain month and day, and RON may have stored that table's name.
pub(crate) mod festival_start {
    use super::{Int, NameRef, table};

    table! {
        pub(crate) struct MonthDayDef as "a day of the year, such as { month = \"Thaw\", day = 1 }" {
            month: NameRef; day: Option<Int> => Bare, weekday: Option<NameRef> => Bare, nth: Option<Int> => Bare
        }
    }
}

table! {
    pub(crate) struct EraDef as "an era, with name and start_year" {
        name: String; abbreviation: Option<String>, start_year: Option<Int>, restarts_count: bool, counts_down: bool,
        starts: Option<MonthDayDef>, first_number: Option<Int>
    }
}

table! {
    pub(crate) struct NamedCycleDef as "a cycle, with name, counts and names" {
        name: String, names: Vec<String>; counts: CycleCount, length: Int<1>, offset: Int, past_end: PastEnd
    }
}

table! {
    pub(crate) struct YearNamesDef as "a table such as { names = [\"Ox\", \"Hare\"], first_year = 1 }" {
        names: Vec<String>; first_year: Int<1>
    }
}

/// A whole number, which a file may also write as `30.0`. Its range is checked later, where the key
/// is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Int<const DEFAULT: i64 = 0>(pub(crate) i64);

impl<const DEFAULT: i64> Default for Int<DEFAULT> {
    fn default() -> Self {
        Self(DEFAULT)
    }
}

impl<const DEFAULT: i64> Int<DEFAULT> {
    /// The number, if it is in `range`.
    ///
    /// # Errors
    /// If it is not.
    pub fn within(self, range: RangeInclusive<i64>) -> Result<i64, Error> {
        check_range(self.0, range)
    }

    pub(crate) fn as_year(self) -> Result<i64, Error> {
        self.within(-limits::FURTHEST_YEAR..=limits::FURTHEST_YEAR)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub(crate) struct TrueByDefault(pub(crate) bool);

impl Default for TrueByDefault {
    fn default() -> Self {
        Self(true)
    }
}

pub(crate) fn month_names(months: &[MonthDef]) -> impl ExactSizeIterator<Item = &str> + Clone {
    months.iter().map(|month| month.name.as_str())
}

pub(crate) fn weekday_names(
    weekdays: &[WeekdayDef],
) -> impl ExactSizeIterator<Item = &str> + Clone {
    weekdays.iter().map(|weekday| weekday.0.name.as_str())
}

impl Definition {
    pub(crate) fn month_abbreviations(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.months
            .iter()
            .map(|month| abbreviate(&month.name, month.abbreviation.as_deref()))
    }

    pub(crate) fn weekday_abbreviations(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.weekdays
            .iter()
            .map(|day| abbreviate(&day.0.name, day.0.abbreviation.as_deref()))
    }
}
