//! The limits of a calendar.
//!
//! They lie far above real use, and bound the memory and time that any definition can take. An
//! editor or importer can check against them before it builds a calendar. A later release may raise
//! one, but never lowers it.
//!
//! # Examples
//! ```
//! use clock_calendar::{ErrorKind, GameCalendar, limits};
//!
//! let too_many = (0..=limits::WEEKDAYS).map(|day| format!("Day {day}"));
//! let error = GameCalendar::gregorian().to_builder().weekdays(too_many).build().unwrap_err();
//! assert_eq!(error.kind(), ErrorKind::LimitExceeded);
//! ```

/// The longest name or abbreviation, in bytes of UTF-8.
pub const NAME_BYTES: usize = 256;
/// The most entries in a list that has no limit of its own, such as months, leap rules, seasons,
/// times of day, eras and year names.
pub const LIST_ENTRIES: usize = 1_000;
/// The most days in a week.
pub const WEEKDAYS: usize = 400;
/// The most festivals.
pub const FESTIVALS: usize = 2_000;
/// The most of those festivals that start on an nth weekday.
pub const WEEKDAY_FESTIVALS: usize = 256;
/// The most times of day that follow the sun.
pub const SUN_TIMES_OF_DAY: usize = 32;
/// The most moons.
pub const MOONS: usize = 64;
/// The most phases of one moon.
pub const MOON_PHASES: usize = 100;
/// The most entries of `cycles`. Each may have [`LIST_ENTRIES`] names.
pub const NAMED_CYCLES: usize = 64;
/// The greatest `length` of such a cycle's stages, and how far from zero its `offset` may be.
pub const NAMED_CYCLE_COUNT: i64 = 1_000_000_000_000;

/// The longest day, in seconds.
pub const DAY_SECONDS: u64 = u32::MAX as u64;
/// The longest year, in days.
pub const YEAR_DAYS: i64 = 100_000;
/// The longest period, phase or offset of a moon, in days.
pub const MOON_DAYS: u32 = 1_000_000;
/// The longest season by length, and the furthest offset of such seasons, in days.
pub const SEASON_DAYS: u32 = 1_000_000;
/// How far from zero a year that a definition names may be. With [`YEAR_DAYS`], this keeps every
/// day number within 64 bits.
pub const FURTHEST_YEAR: i64 = 1_000_000_000;

/// The most years after which all leap rules and festivals repeat together.
pub const CYCLE_YEARS: i64 = 100_000;
/// The most different lists of `years`, of leap rules and festivals together.
// Each takes one bit of a `u64`.
pub const YEAR_PATTERNS: usize = 64;
/// The most clauses in one list of `years`.
pub const PATTERN_CLAUSES: usize = 16;
/// The most entries of all the clauses' `at` lists together.
pub const PATTERN_REMAINDERS: usize = 100_000;
/// The most different combinations of those lists that years match. Each has its own table of
/// months.
pub const KINDS_OF_YEAR: usize = 256;

/// The most rules that a rule may hold, one inside the other, and likewise the most day filters.
pub const NESTING: usize = 8;
/// The most filters in a day filter, with all its exceptions, and the most plans in a routine.
pub const DAY_FILTERS: usize = 64;
/// The most windows in a timetable.
pub const WINDOWS: usize = 100;
/// How many days one search may look at, for all the rules and timetables that it passes through
/// together. That is over 10,000 Earth years. Days that are known to be alike take one look, and a
/// day that is put to a long filter takes several.
pub const SEARCH_DAYS: u32 = 4_000_000;

/// The most ordinals in a translation, and the most numbers in one of them.
pub const ORDINALS: usize = 100;

/// The longest calendar file, in bytes.
pub const FILE_BYTES: usize = 4 << 20;
/// A file may have one table or list for this many bytes of its limit. Two bytes can make a table,
/// for which the parser takes a kilobyte.
#[cfg(feature = "toml")]
pub(crate) const FILE_BYTES_PER_TABLE: usize = 32;
/// The most tokens in a file of any size. The parser takes up to 100 bytes for each.
#[cfg(feature = "toml")]
pub(crate) const FILE_TOKENS: usize = 3_500_000;
/// How many more tokens a table and a list count as, for the memory that they take.
#[cfg(feature = "toml")]
pub(crate) const FILE_TOKENS_PER_TABLE: usize = 12;
#[cfg(feature = "toml")]
pub(crate) const FILE_TOKENS_PER_LIST: usize = 3;
/// The parser limits these two as well, but their product would overflow the stack.
#[cfg(feature = "toml")]
pub(crate) const FILE_OPEN_BRACKETS: usize = 24;
#[cfg(feature = "toml")]
pub(crate) const FILE_DOTS_IN_KEY: usize = 8;
