//! Turns version 1 into today's definition.
//!
//! Only version 1's own keys are named here, so a new key needs no edit: it has its default. A key
//! whose type changes needs one more `Holds`.

use alloc::string::String;
use alloc::vec::Vec;

use clock_core::Rate;
use serde::de::value::Error;
use serde::de::{Error as _, IntoDeserializer};

use super::lenient::{Keyword, check_storable};
use super::v1;
use crate::calendar::definition::{
    self, Definition, FestivalStartDef, Int, TrueByDefault, WeekdayDef,
};
use crate::day::hours_time::HoursTime;
use crate::day::part_start::PartStart;
use crate::day::written_time::WrittenTime;
use crate::moon::days::Days;
use crate::names::{NameRef, Reference};
use crate::year::week_restart::WeekRestart;

/// Its error is no format's own, so that one copy of the conversion serves them all.
pub(super) fn from_v1(old: v1::Definition) -> Result<Definition, Error> {
    old.load()
}

/// A part of version 1 that stands for a `T`.
trait Holds<T> {
    fn load(self) -> Result<T, Error>;
}

/// Pairs each table of version 1 with today's. The keys before the `;` are those that `new` takes.
macro_rules! pair_tables {
    ($($old:ident => $new:ident { $($required:ident),* ; $($optional:ident),* })*) => {$(
        impl Holds<definition::$new> for v1::$old {
            fn load(self) -> Result<definition::$new, Error> {
                #[allow(unused_mut, reason = "some tables have no optional keys")]
                let mut table = definition::$new::new($(Holds::load(self.$required)?),*);
                $(table.$optional = Holds::load(self.$optional)?;)*
                Ok(table)
            }
        }
    )*};
}

pair_tables! {
    Definition => Definition {
        months; name, units, epoch, weekdays, week_restarts, leap_rules, seasons, moons,
        times_of_day, festivals, eras, year_names
    }
    UnitsDef => UnitsDef { ; seconds_per_minute, minutes_per_hour, hours_per_day }
    EpochDef => EpochDef { ; year, weekday }
    MonthDef => MonthDef { name, days; abbreviation, intercalary, in_week, starts_on, day_offset }
    WeekdayTable => WeekdayTable { name; abbreviation }
    LeapRuleDef => LeapRuleDef { month, days, years; }
    ClauseDef => ClauseDef { every; at, leap }
    MonthDayDef => MonthDayDef { month, day; }
    DateDef => DateDef { year, month, day; }
    SeasonDef => SeasonDef { name; starts, sunrise, sunset }
    MoonDef => MoonDef { name, period_days; new_on, offset_days, reset_every, phases }
    PhaseDef => PhaseDef { name, days; }
    TimeOfDayDef => TimeOfDayDef { name, starts; transition }
    FestivalDef => FestivalDef { name, starts; days, years }
    EraDef => EraDef { name; abbreviation, start_year, restarts_count, counts_down }
    YearNamesDef => YearNamesDef { names; first_year }
}

impl<T, Old: Holds<T>> Holds<Vec<T>> for Vec<Old> {
    fn load(self) -> Result<Vec<T>, Error> {
        self.into_iter().map(Old::load).collect()
    }
}

impl<T, Old: Holds<T>> Holds<Option<T>> for Option<Old> {
    fn load(self) -> Result<Option<T>, Error> {
        self.map(Old::load).transpose()
    }
}

impl Holds<String> for String {
    fn load(self) -> Result<String, Error> {
        Ok(self)
    }
}

impl Holds<bool> for bool {
    fn load(self) -> Result<bool, Error> {
        Ok(self)
    }
}

impl Holds<TrueByDefault> for bool {
    fn load(self) -> Result<TrueByDefault, Error> {
        Ok(TrueByDefault(self))
    }
}

impl<const DEFAULT: i64> Holds<Int<DEFAULT>> for i64 {
    fn load(self) -> Result<Int<DEFAULT>, Error> {
        Ok(Int(self))
    }
}

impl Holds<WeekdayDef> for v1::WeekdayTable {
    fn load(self) -> Result<WeekdayDef, Error> {
        self.load().map(WeekdayDef)
    }
}

impl Holds<FestivalStartDef> for v1::MonthDayDef {
    fn load(self) -> Result<FestivalStartDef, Error> {
        Ok(FestivalStartDef {
            day: Some(Int(self.day)),
            ..FestivalStartDef::new(self.month.load()?)
        })
    }
}

impl Holds<WeekRestart> for String {
    fn load(self) -> Result<WeekRestart, Error> {
        WeekRestart::read(self.as_str().into_deserializer())
    }
}

impl Holds<NameRef> for v1::Reference {
    fn load(self) -> Result<NameRef, Error> {
        Ok(NameRef(match self {
            Self::Name(name) => Reference::Name(name),
            Self::Position(position) => Reference::Position(position),
        }))
    }
}

impl Holds<HoursTime> for v1::Time {
    fn load(self) -> Result<HoursTime, Error> {
        let (hour, minute, second, microsecond) = self;
        let time = HoursTime::new(hour, minute, second).with_microsecond(microsecond);
        check_storable(time).map_err(Error::custom)
    }
}

impl Holds<WrittenTime> for v1::Time {
    fn load(self) -> Result<WrittenTime, Error> {
        Holds::<HoursTime>::load(self).map(WrittenTime::from)
    }
}

impl Holds<PartStart> for v1::Time {
    fn load(self) -> Result<PartStart, Error> {
        Holds::<HoursTime>::load(self).map(PartStart::from)
    }
}

impl Holds<Option<definition::MonthDayDef>> for v1::MonthDayDef {
    fn load(self) -> Result<Option<definition::MonthDayDef>, Error> {
        self.load().map(Some)
    }
}

impl Holds<Days> for v1::Days {
    fn load(self) -> Result<Days, Error> {
        let (is_negative, (numerator, denominator)) = self;
        let size = Rate::new(numerator, denominator).map_err(Error::custom)?;
        Ok(Days::signed(is_negative, size))
    }
}
