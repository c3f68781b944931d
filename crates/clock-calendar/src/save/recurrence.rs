use clock_core::__private::save::read_whole;
use clock_core::Micros;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::date::MissingDay;
use crate::day::hours_time::HoursTime;
use crate::names::NameRef;
use crate::recurrence::{Recurrence, Rule};

/// Some formats store a variant as its index and its keys by position, so a change is a new variant
/// at the end.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Recurrence", rename_all = "snake_case", deny_unknown_fields)]
enum Stored {
    Every(Micros),
    EachMinute,
    EachHour,
    Daily(HoursTime),
    Weekly {
        weekday: NameRef,
        time: HoursTime,
    },
    Monthly {
        #[serde(deserialize_with = "read_whole")]
        day: u32,
        #[serde(default)]
        missing_day: MissingDay,
        time: HoursTime,
    },
    NthWeekday {
        #[serde(deserialize_with = "read_whole")]
        nth: u32,
        weekday: NameRef,
        time: HoursTime,
    },
    LastWeekday {
        weekday: NameRef,
        time: HoursTime,
    },
    EachYear,
    Yearly {
        month: NameRef,
        #[serde(deserialize_with = "read_whole")]
        day: u32,
        #[serde(default)]
        missing_day: MissingDay,
        time: HoursTime,
    },
    AnySeason,
    Season(NameRef),
    AnyTimeOfDay,
    TimeOfDay(NameRef),
    AnyFestival,
    Festival(NameRef),
    MoonPhase {
        moon: NameRef,
        phase: NameRef,
    },
    Sunrise,
    Sunset,
    // These three are only read: they are written as the rules that they stand for.
    EachDay,
    EachWeek,
    EachMonth,
}

/// Under the name of its constructor: `"each_hour"`, `{ "daily": "6:00" }` or
/// `{ "weekly": { "weekday": "Friday", "time": "9:00" } }`. The kinds of rule only grow, so it
/// needs no version.
impl Serialize for Recurrence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.clone() {
            Rule::Every(span) => Stored::Every(span),
            Rule::EachMinute => Stored::EachMinute,
            Rule::EachHour => Stored::EachHour,
            Rule::Daily(time) => Stored::Daily(time),
            Rule::Weekly(weekday, time) => Stored::Weekly { weekday, time },
            Rule::Monthly(day, missing_day, time) => Stored::Monthly {
                day,
                missing_day,
                time,
            },
            Rule::NthWeekday(nth, weekday, time) => Stored::NthWeekday { nth, weekday, time },
            Rule::LastWeekday(weekday, time) => Stored::LastWeekday { weekday, time },
            Rule::EachYear => Stored::EachYear,
            Rule::Yearly(month, day, missing_day, time) => Stored::Yearly {
                month,
                day,
                missing_day,
                time,
            },
            Rule::AnySeason => Stored::AnySeason,
            Rule::Season(season) => Stored::Season(season),
            Rule::AnyTimeOfDay => Stored::AnyTimeOfDay,
            Rule::TimeOfDay(time_of_day) => Stored::TimeOfDay(time_of_day),
            Rule::AnyFestival => Stored::AnyFestival,
            Rule::Festival(festival) => Stored::Festival(festival),
            Rule::MoonPhase(moon, phase) => Stored::MoonPhase { moon, phase },
            Rule::Sunrise => Stored::Sunrise,
            Rule::Sunset => Stored::Sunset,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Recurrence {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match Stored::deserialize(deserializer)? {
            Stored::Every(span) => Self::every(span),
            Stored::EachMinute => Self::each_minute(),
            Stored::EachHour => Self::each_hour(),
            Stored::EachDay => Self::each_day(),
            Stored::EachWeek => Self::each_week(),
            Stored::EachMonth => Self::each_month(),
            Stored::EachYear => Self::each_year(),
            Stored::Daily(time) => Self::daily(time),
            Stored::Weekly { weekday, time } => Self::weekly(weekday, time),
            Stored::Monthly {
                day,
                missing_day,
                time,
            } => Self::monthly(day, time).on_missing_day(missing_day),
            Stored::NthWeekday { nth, weekday, time } => Self::nth_weekday(nth, weekday, time),
            Stored::LastWeekday { weekday, time } => Self::last_weekday(weekday, time),
            Stored::Yearly {
                month,
                day,
                missing_day,
                time,
            } => Self::yearly(month, day, time).on_missing_day(missing_day),
            Stored::AnySeason => Self::any_season(),
            Stored::Season(season) => Self::season(season),
            Stored::AnyTimeOfDay => Self::any_time_of_day(),
            Stored::TimeOfDay(time_of_day) => Self::time_of_day(time_of_day),
            Stored::AnyFestival => Self::any_festival(),
            Stored::Festival(festival) => Self::festival(festival),
            Stored::MoonPhase { moon, phase } => Self::moon_phase(moon, phase),
            Stored::Sunrise => Self::sunrise(),
            Stored::Sunset => Self::sunset(),
        })
    }
}
