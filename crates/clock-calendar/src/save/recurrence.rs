use alloc::boxed::Box;
use alloc::string::String;

use clock_core::__private::save::read_whole;
use clock_core::{Micros, Timestamp};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::depth::read_nested;
use crate::date::MissingDay;
use crate::day::hours_time::HoursTime;
use crate::names::NameRef;
use crate::recurrence::rule_offset::RuleOffset;
use crate::recurrence::simple_rule::SimpleRule;
use crate::recurrence::{Recurrence, Rule};
use crate::timetable::windows::Edge;
use crate::timetable::{Timetable, TimetableDef};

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
    EachDay,
    EachWeek,
    EachMonth,
    Hourly(#[serde(deserialize_with = "read_whole")] u32),
    EachMinutes(#[serde(deserialize_with = "read_whole")] u32),
    Offset {
        rule: Box<Stored>,
        by: RuleOffset,
    },
    EveryNth {
        rule: Box<Stored>,
        #[serde(deserialize_with = "read_whole")]
        n: u32,
        #[serde(default)]
        from: Timestamp,
    },
    During {
        rule: Box<Stored>,
        timetable: TimetableDef,
    },
    Opens(TimetableDef),
    Closes(TimetableDef),
}

impl Stored {
    fn new(rule: &Rule) -> Self {
        let inner = |rule: &Rule| Box::new(Self::new(rule));
        match rule {
            Rule::Simple(rule) => Self::simple(rule.clone()),
            Rule::Edges(Edge::Opening, timetable) => Self::Opens(timetable.0.clone()),
            Rule::Edges(Edge::Closing, timetable) => Self::Closes(timetable.0.clone()),
            Rule::Offset(rule, by) => Self::Offset {
                rule: inner(rule),
                by: *by,
            },
            Rule::EveryNth(rule, n, from) => Self::EveryNth {
                rule: inner(rule),
                n: *n,
                from: *from,
            },
            Rule::During(rule, timetable) => Self::During {
                rule: inner(rule),
                timetable: timetable.0.clone(),
            },
        }
    }

    fn simple(rule: SimpleRule) -> Self {
        match rule {
            SimpleRule::Every(span) => Self::Every(span),
            SimpleRule::EachMinute => Self::EachMinute,
            SimpleRule::EachHour => Self::EachHour,
            SimpleRule::Daily(time) => Self::Daily(time),
            SimpleRule::Weekly(weekday, time) => Self::Weekly { weekday, time },
            SimpleRule::Monthly(day, missing_day, time) => Self::Monthly {
                day,
                missing_day,
                time,
            },
            SimpleRule::NthWeekday(nth, weekday, time) => Self::NthWeekday { nth, weekday, time },
            SimpleRule::LastWeekday(weekday, time) => Self::LastWeekday { weekday, time },
            SimpleRule::EachYear => Self::EachYear,
            SimpleRule::Yearly(month, day, missing_day, time) => Self::Yearly {
                month,
                day,
                missing_day,
                time,
            },
            SimpleRule::AnySeason => Self::AnySeason,
            SimpleRule::Season(season) => Self::Season(season),
            SimpleRule::AnyTimeOfDay => Self::AnyTimeOfDay,
            SimpleRule::TimeOfDay(time_of_day) => Self::TimeOfDay(time_of_day),
            SimpleRule::AnyFestival => Self::AnyFestival,
            SimpleRule::Festival(festival) => Self::Festival(festival),
            SimpleRule::MoonPhase(moon, phase) => Self::MoonPhase { moon, phase },
            SimpleRule::Sunrise => Self::Sunrise,
            SimpleRule::Sunset => Self::Sunset,
            SimpleRule::EachDay => Self::EachDay,
            SimpleRule::EachWeek => Self::EachWeek,
            SimpleRule::EachMonth => Self::EachMonth,
            SimpleRule::Hourly(minute) => Self::Hourly(minute),
            SimpleRule::EachMinutes(minutes) => Self::EachMinutes(minutes),
        }
    }

    fn load(self) -> Recurrence {
        match self {
            Self::Every(span) => Recurrence::every(span),
            Self::EachMinute => Recurrence::each_minute(),
            Self::EachHour => Recurrence::each_hour(),
            Self::EachDay => Recurrence::each_day(),
            Self::EachWeek => Recurrence::each_week(),
            Self::EachMonth => Recurrence::each_month(),
            Self::EachYear => Recurrence::each_year(),
            Self::Daily(time) => Recurrence::daily(time),
            Self::Weekly { weekday, time } => Recurrence::weekly(weekday, time),
            Self::Monthly {
                day,
                missing_day,
                time,
            } => Recurrence::monthly(day, time).on_missing_day(missing_day),
            Self::NthWeekday { nth, weekday, time } => Recurrence::nth_weekday(nth, weekday, time),
            Self::LastWeekday { weekday, time } => Recurrence::last_weekday(weekday, time),
            Self::Yearly {
                month,
                day,
                missing_day,
                time,
            } => Recurrence::yearly(month, day, time).on_missing_day(missing_day),
            Self::AnySeason => Recurrence::any_season(),
            Self::Season(season) => Recurrence::season(season),
            Self::AnyTimeOfDay => Recurrence::any_time_of_day(),
            Self::TimeOfDay(time_of_day) => Recurrence::time_of_day(time_of_day),
            Self::AnyFestival => Recurrence::any_festival(),
            Self::Festival(festival) => Recurrence::festival(festival),
            Self::MoonPhase { moon, phase } => Recurrence::moon_phase(moon, phase),
            Self::Sunrise => Recurrence::sunrise(),
            Self::Sunset => Recurrence::sunset(),
            Self::Hourly(minute) => Recurrence::hourly(minute),
            Self::EachMinutes(minutes) => Recurrence::each_minutes(minutes),
            Self::Offset { rule, by } => rule.load().offset(by),
            Self::EveryNth { rule, n, from } => rule.load().every_nth_from(n, from),
            Self::During { rule, timetable } => rule.load().during(Timetable(timetable)),
            Self::Opens(timetable) => Recurrence::opens(Timetable(timetable)),
            Self::Closes(timetable) => Recurrence::closes(Timetable(timetable)),
        }
    }
}

/// Under the name of its constructor: `"each_hour"`, `{ "daily": "6:00" }` or
/// `{ "weekly": { "weekday": "Friday", "time": "9:00" } }`. The kinds of rule only grow, so it
/// needs no version.
impl Serialize for Recurrence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::new(&self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Recurrence {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_nested(deserializer).map(Stored::load)
    }
}

/// Text such as `"-0:30"`, in every format.
impl Serialize for RuleOffset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for RuleOffset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(de::Error::custom)
    }
}
