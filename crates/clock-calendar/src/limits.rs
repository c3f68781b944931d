//! The limits of a calendar, far above real use. They bound the memory and time that any definition can take,
//! and keep every day number and product of days within 64 bits.

pub(crate) const NAME_BYTES: usize = 256;
/// Months, leap rules, seasons, times of day, eras and year names, each.
pub(crate) const LIST: usize = 1_000;
pub(crate) const WEEKDAYS: usize = 400;
pub(crate) const FESTIVALS: usize = 2_000;
pub(crate) const MOONS: usize = 64;
pub(crate) const PHASES: usize = 100;

pub(crate) const DAY_SECONDS: u64 = u32::MAX as u64;
pub(crate) const YEAR_DAYS: i64 = 100_000;
pub(crate) const MOON_DAYS: u32 = 1_000_000;
/// How far from zero a year named in a definition may be.
pub(crate) const YEAR: i64 = 1_000_000_000;

pub(crate) const CYCLE_YEARS: i64 = 100_000;
/// Different `years` lists. Each takes one bit of a `u64`.
pub(crate) const YEAR_PATTERNS: usize = 64;
pub(crate) const CLAUSES: usize = 16;
/// Entries of `at` lists, in the whole calendar.
pub(crate) const REMAINDERS: usize = 100_000;
/// Different combinations of year patterns that occur. Each has its own table of months.
pub(crate) const KINDS_OF_YEAR: usize = 256;

#[cfg(feature = "toml")]
pub(crate) const FILE_BYTES: usize = 4 << 20;
/// A file may have one table or list for this many bytes of its limit. Two bytes can make a table, for which the
/// parser takes a kilobyte.
#[cfg(feature = "toml")]
pub(crate) const FILE_BYTES_PER_TABLE: usize = 32;
/// The parser limits these two as well, but their product would overflow the stack.
#[cfg(feature = "toml")]
pub(crate) const FILE_OPEN_BRACKETS: usize = 24;
#[cfg(feature = "toml")]
pub(crate) const FILE_DOTS_IN_KEY: usize = 8;
