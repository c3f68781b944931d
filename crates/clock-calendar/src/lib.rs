#![doc = include_str!("../README.md")]
// A game's `cargo doc` renders no manual, but a crate that comes by path or by git has one beside it.
#![cfg_attr(doc, doc = concat!(
    "\n<a href=\"file://", env!("CARGO_MANIFEST_DIR"), "/../../docs/README.md\">Open the manual</a> ",
    "in this crate's checkout, or render it there with `cargo doc -p clock-manual --open`."
))]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod calendar;
mod date;
mod day;
mod error;
mod festival;
mod fingerprint;
mod format;
mod incidental;
pub mod limits;
mod moon;
mod named_cycle;
mod names;
mod on_demand;
mod pacing;
mod recurrence;
#[cfg(feature = "serde")]
mod save;
mod search;
mod season;
mod sorted_map;
mod timetable;
#[cfg(feature = "toml")]
mod toml_file;
mod translation;
mod warnings;
mod year;

pub use calendar::GameCalendar;
pub use calendar::builder::CalendarBuilder;
pub use calendar::parts::{CycleInfo, FestivalInfo, MonthInfo, MoonInfo};
pub use clock_core::{Error as CoreError, ErrorKind as CoreErrorKind, Micros, Rate, Timestamp};
pub use date::date_time::DateTime;
pub use date::difference::TimeUnit;
pub use date::month_grid::MonthGrid;
pub use date::{Date, MissingDay};
pub use day::hours_time::HoursTime;
pub use day::span_parts::SpanParts;
pub use day::time_of_day::{CurrentTimeOfDay, TimeOfDay};
pub use day::to_span::ToSpan;
pub use day::units::CalendarUnits;
pub use error::{Error, ErrorKind};
pub use festival::{CurrentFestival, Festival};
pub use format::date_pattern::DatePattern;
pub use format::write::Formatted;
pub use moon::days::Days;
pub use moon::position::MoonPosition;
pub use moon::{CurrentMoon, Moon};
pub use named_cycle::kinds::CycleCount;
pub use named_cycle::{CurrentCycle, NamedCycle};
pub use names::NameRef;
pub use pacing::ClockPacing;
pub use recurrence::Recurrence;
pub use recurrence::occurrences::Occurrences;
pub use recurrence::rule_offset::RuleOffset;
pub use season::sun_position::SunPosition;
pub use season::sun_times::SunTimes;
pub use season::{CurrentSeason, Season};
pub use timetable::Timetable;
pub use timetable::bound::BoundTimetable;
pub use timetable::compiled_filter::BoundDayFilter;
pub use timetable::day_filter::DayFilter;
pub use timetable::routine::{BoundRoutine, Routine, RoutineStep};
pub use translation::bound::BoundTranslation;
pub use translation::catalog::Catalog;
pub use translation::definition::Translation;
pub use translation::name_kind::NameKind;
pub use translation::phrase::Phrase;
pub use warnings::CalendarWarning;
pub use year::era::{CurrentEra, Era};
pub use year::month::Month;
pub use year::pattern::{LeapRule, YearPattern};
pub use year::week::Weekday;
pub use year::week_restart::WeekRestart;

/// Shared with the layers above, so that no logic is written twice. Not public API.
#[doc(hidden)]
pub mod __private {
    /// Refusing a value, with the key that holds it.
    pub mod checks {
        pub use crate::error::{Locate, check_count, refusal, without_key};
        pub use crate::names::check_name;
    }

    /// Finding a date in another calendar, whatever parts its month is in.
    pub mod dates {
        pub use crate::date::nearest::{Nearest, nearest_moment, nearest_time_on};
        pub use crate::date::stretch::Stretch;
        pub use crate::date::whole_month::same_date;
    }

    /// Reading and writing files that hold calendars.
    pub mod files {
        pub use crate::calendar::definition::{Definition, Int};
        pub use crate::day::written_time::WrittenTime;
        #[cfg(feature = "serde")]
        pub use crate::save::lenient::Keyword;
        #[cfg(feature = "serde")]
        pub use crate::save::span_parts::SpanVisitor;
        #[cfg(feature = "toml")]
        pub use crate::toml_file::read::{check_size, read_toml};
        #[cfg(feature = "toml")]
        pub use crate::toml_file::value::line_at;
        #[cfg(feature = "toml")]
        pub use crate::toml_file::write::{toml_key, toml_list, toml_value};
    }

    /// Compiling a part only for the programs that use it.
    pub mod building {
        pub use crate::incidental::Incidental;
        pub use crate::on_demand::on_demand;
    }

    /// Maps of few entries.
    pub mod maps {
        pub use crate::sorted_map::SortedMap;
    }

    /// Matching and showing the names that users write.
    pub mod names {
        pub use crate::error::quote;
        pub use crate::moon::USUAL_PHASES;
        pub use crate::names::{boundary_up_to, composed, find_name, folded, same_name};
    }

    /// Stored tables that can gain keys, and telling stored calendars apart.
    #[cfg(feature = "serde")]
    pub mod tables {
        pub use crate::calendar::fingerprint_of;
        pub use crate::calendar::table::table;
        pub use crate::save::table::{
            AsIs, AsText, Bare, Table, TableWriter, read_table, read_value,
        };
    }

    /// Rules that a scheduler checks once and asks many times.
    pub mod rules {
        pub use crate::fingerprint::{fingerprint, portable_fingerprint};
        pub use crate::recurrence::bound::{BoundRule, Next};
        pub use crate::recurrence::{is_interval, stretch_of};
        pub use crate::search::budget::Budget;
        pub use crate::timetable::routine::{bind_as, check_plans};
    }
}
