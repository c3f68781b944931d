//! Converts a definition to and from version 1.
//!
//! Only version 1's own keys are named here, so a new key needs no edit: it is dropped on the way
//! there, and has its default on the way back. A key whose type changes needs one more `Holds`.

use alloc::string::String;
use alloc::vec::Vec;

use clock_core::Rate;
use serde::de::{self, IntoDeserializer};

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

/// Returns `definition` as version 1, or `None` if that would lose anything.
pub(crate) fn to_v1(definition: &Definition) -> Option<v1::Definition> {
    let old = v1::Definition::save(definition)?;
    let loaded = from_v1::<de::value::Error>(&old).ok()?;
    (loaded == *definition).then_some(old)
}

pub(super) fn from_v1<E: de::Error>(old: &v1::Definition) -> Result<Definition, E> {
    old.load()
}

/// A part of version 1 that stands for a `T`.
trait Holds<T>: Sized {
    /// Keeps what version 1 has room for. Returns `None` if it has no form for the value at all.
    fn save(value: &T) -> Option<Self>;

    fn load<E: de::Error>(&self) -> Result<T, E>;
}

/// Pairs each table of version 1 with today's. The keys before the `;` are those that `new` takes.
macro_rules! pair_tables {
    ($($old:ident => $new:ident { $($required:ident),* ; $($optional:ident),* })*) => {$(
        impl Holds<definition::$new> for v1::$old {
            fn save(table: &definition::$new) -> Option<Self> {
                Some(Self {
                    $($required: Holds::save(&table.$required)?,)*
                    $($optional: Holds::save(&table.$optional)?,)*
                })
            }

            fn load<E: de::Error>(&self) -> Result<definition::$new, E> {
                #[allow(unused_mut, reason = "some tables have no optional keys")]
                let mut table = definition::$new::new($(Holds::load::<E>(&self.$required)?),*);
                $(table.$optional = Holds::load::<E>(&self.$optional)?;)*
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
    fn save(list: &Vec<T>) -> Option<Self> {
        list.iter().map(Old::save).collect()
    }

    fn load<E: de::Error>(&self) -> Result<Vec<T>, E> {
        self.iter().map(Old::load).collect()
    }
}

impl<T, Old: Holds<T>> Holds<Option<T>> for Option<Old> {
    fn save(value: &Option<T>) -> Option<Self> {
        match value {
            Some(value) => Old::save(value).map(Some),
            None => Some(None),
        }
    }

    fn load<E: de::Error>(&self) -> Result<Option<T>, E> {
        self.as_ref().map(Old::load).transpose()
    }
}

impl Holds<String> for String {
    fn save(text: &String) -> Option<Self> {
        Some(text.clone())
    }

    fn load<E: de::Error>(&self) -> Result<String, E> {
        Ok(self.clone())
    }
}

impl Holds<bool> for bool {
    fn save(flag: &bool) -> Option<Self> {
        Some(*flag)
    }

    fn load<E: de::Error>(&self) -> Result<bool, E> {
        Ok(*self)
    }
}

impl Holds<TrueByDefault> for bool {
    fn save(flag: &TrueByDefault) -> Option<Self> {
        Some(flag.0)
    }

    fn load<E: de::Error>(&self) -> Result<TrueByDefault, E> {
        Ok(TrueByDefault(*self))
    }
}

impl<const DEFAULT: i64> Holds<Int<DEFAULT>> for i64 {
    fn save(number: &Int<DEFAULT>) -> Option<Self> {
        Some(number.0)
    }

    fn load<E: de::Error>(&self) -> Result<Int<DEFAULT>, E> {
        Ok(Int(*self))
    }
}

impl Holds<WeekdayDef> for v1::WeekdayTable {
    fn save(weekday: &WeekdayDef) -> Option<Self> {
        Self::save(&weekday.0)
    }

    fn load<E: de::Error>(&self) -> Result<WeekdayDef, E> {
        self.load().map(WeekdayDef)
    }
}

impl Holds<FestivalStartDef> for v1::MonthDayDef {
    fn save(starts: &FestivalStartDef) -> Option<Self> {
        Some(Self {
            month: Holds::save(&starts.month)?,
            day: starts.day?.0,
        })
    }

    fn load<E: de::Error>(&self) -> Result<FestivalStartDef, E> {
        Ok(FestivalStartDef {
            day: Some(Int(self.day)),
            ..FestivalStartDef::new(self.month.load::<E>()?)
        })
    }
}

impl Holds<WeekRestart> for String {
    fn save(restart: &WeekRestart) -> Option<Self> {
        match restart {
            WeekRestart::Never | WeekRestart::Month | WeekRestart::Year => {
                Some(restart.word().into())
            }
        }
    }

    fn load<E: de::Error>(&self) -> Result<WeekRestart, E> {
        WeekRestart::read(self.as_str().into_deserializer())
    }
}

impl Holds<NameRef> for v1::Reference {
    fn save(reference: &NameRef) -> Option<Self> {
        Some(match &reference.0 {
            Reference::Name(name) => Self::Name(name.clone()),
            Reference::Position(position) => Self::Position(*position),
        })
    }

    fn load<E: de::Error>(&self) -> Result<NameRef, E> {
        Ok(NameRef(match self {
            Self::Name(name) => Reference::Name(name.clone()),
            Self::Position(position) => Reference::Position(*position),
        }))
    }
}

impl Holds<HoursTime> for v1::Time {
    fn save(time: &HoursTime) -> Option<Self> {
        Some((
            time.hour(),
            time.minute(),
            time.second(),
            time.microsecond(),
        ))
    }

    fn load<E: de::Error>(&self) -> Result<HoursTime, E> {
        let (hour, minute, second, microsecond) = *self;
        let time = HoursTime::new(hour, minute, second).with_microsecond(microsecond);
        check_storable(time).map_err(E::custom)
    }
}

impl Holds<WrittenTime> for v1::Time {
    fn save(time: &WrittenTime) -> Option<Self> {
        Self::save(&time.settled())
    }

    fn load<E: de::Error>(&self) -> Result<WrittenTime, E> {
        Holds::<HoursTime>::load(self).map(WrittenTime::from)
    }
}

impl Holds<PartStart> for v1::Time {
    fn save(start: &PartStart) -> Option<Self> {
        match start {
            PartStart::Fixed(time) => Self::save(time),
            PartStart::Sun(..) => None,
        }
    }

    fn load<E: de::Error>(&self) -> Result<PartStart, E> {
        Holds::<HoursTime>::load(self).map(PartStart::from)
    }
}

impl Holds<Option<definition::MonthDayDef>> for v1::MonthDayDef {
    fn save(day: &Option<definition::MonthDayDef>) -> Option<Self> {
        Self::save(day.as_ref()?)
    }

    fn load<E: de::Error>(&self) -> Result<Option<definition::MonthDayDef>, E> {
        self.load().map(Some)
    }
}

impl Holds<Days> for v1::Days {
    fn save(days: &Days) -> Option<Self> {
        let size = (days.size.numerator(), days.size.denominator());
        Some((days.is_negative, size))
    }

    fn load<E: de::Error>(&self) -> Result<Days, E> {
        let (is_negative, (numerator, denominator)) = *self;
        let size = Rate::new(numerator, denominator).map_err(E::custom)?;
        Ok(Days::signed(is_negative, size))
    }
}
