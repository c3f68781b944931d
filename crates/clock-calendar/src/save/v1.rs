//! Version 1 of a calendar's binary form, which is only read. It is frozen: most formats go by
//! position and some by name, so no name, type or order here may change. It uses none of the
//! crate's other types.

use alloc::string::String;
use alloc::vec::Vec;

use serde::Deserialize;

/// The hour, minute, second and microsecond.
pub(super) type Time = (u32, u32, u32, u32);

/// Whether it is negative, then the numerator and denominator.
pub(super) type Days = (bool, (u64, u64));

#[derive(Deserialize)]
pub(super) enum Reference {
    Name(String),
    Position(u32),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Definition {
    pub(super) months: Vec<MonthDef>,
    pub(super) name: String,
    pub(super) units: UnitsDef,
    pub(super) epoch: EpochDef,
    pub(super) weekdays: Vec<WeekdayTable>,
    pub(super) week_restarts: String,
    pub(super) leap_rules: Vec<LeapRuleDef>,
    pub(super) seasons: Vec<SeasonDef>,
    pub(super) moons: Vec<MoonDef>,
    pub(super) times_of_day: Vec<TimeOfDayDef>,
    pub(super) festivals: Vec<FestivalDef>,
    pub(super) eras: Vec<EraDef>,
    pub(super) year_names: Option<YearNamesDef>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct UnitsDef {
    pub(super) seconds_per_minute: i64,
    pub(super) minutes_per_hour: i64,
    pub(super) hours_per_day: i64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EpochDef {
    pub(super) year: i64,
    pub(super) weekday: Option<Reference>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MonthDef {
    pub(super) name: String,
    pub(super) days: i64,
    pub(super) abbreviation: Option<String>,
    pub(super) intercalary: bool,
    pub(super) in_week: bool,
    pub(super) starts_on: Option<Reference>,
    pub(super) day_offset: i64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WeekdayTable {
    pub(super) name: String,
    pub(super) abbreviation: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LeapRuleDef {
    pub(super) month: Reference,
    pub(super) days: i64,
    pub(super) years: Vec<ClauseDef>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClauseDef {
    pub(super) every: i64,
    pub(super) at: Option<Vec<i64>>,
    pub(super) leap: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MonthDayDef {
    pub(super) month: Reference,
    pub(super) day: i64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DateDef {
    pub(super) year: i64,
    pub(super) month: Reference,
    pub(super) day: i64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SeasonDef {
    pub(super) name: String,
    pub(super) starts: MonthDayDef,
    pub(super) sunrise: Option<Time>,
    pub(super) sunset: Option<Time>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MoonDef {
    pub(super) name: String,
    pub(super) period_days: Days,
    pub(super) new_on: Option<DateDef>,
    pub(super) offset_days: Days,
    pub(super) reset_every: Option<i64>,
    pub(super) phases: Option<Vec<PhaseDef>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PhaseDef {
    pub(super) name: String,
    pub(super) days: Days,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TimeOfDayDef {
    pub(super) name: String,
    pub(super) starts: Time,
    pub(super) transition: Time,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FestivalDef {
    pub(super) name: String,
    pub(super) starts: MonthDayDef,
    pub(super) days: i64,
    pub(super) years: Option<Vec<ClauseDef>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EraDef {
    pub(super) name: String,
    pub(super) abbreviation: Option<String>,
    pub(super) start_year: Option<i64>,
    pub(super) restarts_count: bool,
    pub(super) counts_down: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct YearNamesDef {
    pub(super) names: Vec<String>,
    pub(super) first_year: i64,
}
