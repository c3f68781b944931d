use core::fmt;

use clock_core::__private::text::pad;

use super::date_pattern::DatePattern;
use super::language::Language;
use super::pattern;
use super::print::{print_compiled, print_text};
use crate::date::date_time::DateTime;
use crate::error::Error;

/// A date and a checked pattern, from [`DateTime::format`] or [`DateTime::format_with`]. Printing
/// it allocates nothing.
///
/// # Examples
/// ```
/// use clock_calendar::{Formatted, GameCalendar, Timestamp};
///
/// let calendar = GameCalendar::four_seasons();
/// let now = calendar.date_time(Timestamp::EPOCH);
/// let date: Formatted = now.format("%-d %B")?;
/// assert_eq!(format!("Today is {date}."), "Today is 1 Spring.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Formatted<'a> {
    now: DateTime<'a>,
    pattern: Source<'a>,
    language: Language<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source<'a> {
    /// It must have been checked.
    Text(&'a str),
    Compiled(&'a DatePattern),
}

impl<'a> Formatted<'a> {
    #[inline]
    pub(crate) const fn new(
        now: DateTime<'a>,
        pattern: Source<'a>,
        language: Language<'a>,
    ) -> Self {
        Self {
            now,
            pattern,
            language,
        }
    }
}

impl<'a> DateTime<'a> {
    /// Returns this date in the form of `pattern`, ready to print.
    ///
    /// | Code | Gives |
    /// | --- | --- |
    /// | `%Y` | The [displayed year](Self::displayed_year) |
    /// | `%C` `%y` | The year divided by 100 and rounded down; what is left, so 56 in year −44 |
    /// | `%m` `%{month_number}` | The month's position; its number for players |
    /// | `%B` `%b` `%h` | The month's name; its short name; the same |
    /// | `%d` `%e` | The displayed day, padded with zeros; with spaces |
    /// | `%{day_in_month}` | The same, but nothing in an intercalary month or unnumbered part of one day |
    /// | `%{ordinal_day}` | `1st` or `22nd`, in English unless a [`Translation`](crate::Translation) or a [`Catalog`](crate::Catalog) prints it |
    /// | `%j` | The day of the year |
    /// | `%A` `%a` | The weekday's name; its short name |
    /// | `%u` `%w` | The weekday from 1; the same with the last as 0 |
    /// | `%W` `%U` | The week of the year. `%W` weeks start on the first weekday, and `%U` weeks on the last. Days before week 1 are in week 0 |
    /// | `%H` `%k` | The hour, padded with zeros; with spaces |
    /// | `%{extended_hour}` | The hour, counted on past midnight until the date turns, as in 26:00 |
    /// | `%I` `%l` | The hour of the half day, padded with zeros; with spaces |
    /// | `%p` `%P` | `AM` or `PM`; the same in lower case |
    /// | `%M` `%S` | The minute; the second |
    /// | `%f` `%3f` `%N` | Six digits of the second's fraction; the first 3, or any count up to 9; nine |
    /// | `%s` | The seconds since the epoch |
    /// | `%EC` `%{era_abbreviation}` `%Ey` | The era's name; its short name; the year as the era numbers it |
    /// | `%{year_name}` `%{time_of_day}` | The name of the year; of the time of day |
    /// | `%{cycle:1}` `%{cycle:2}` | The stage of the calendar's first [cycle](Self::cycles); of its second, and so on |
    /// | `%{season}` `%{season_day}` | The season's name; the day of the season |
    /// | `%F` `%D` | `%Y-%m-%d`; `%m/%d/%y` |
    /// | `%T` `%R` `%r` | `%H:%M:%S`; `%H:%M`; `%I:%M:%S %p` |
    /// | `%{date}` | The date as players write it: `%[%A, %]%[%{day_in_month} %]%B` |
    /// | `%n` `%t` `%%` | A newline; a tab; `%` |
    ///
    /// A code gives nothing where the date has no such thing, such as a weekday outside the week.
    /// All that stands between `%[` and `%]` is left out if any code in it gives nothing.
    ///
    /// Numbers are padded as strftime pads them, or wider if this calendar's values need it. `%Ey`
    /// and the numbers in braces, but for the hour, are padded only if a flag asks for it. Flags
    /// follow the `%`: `-` turns padding off, `_` pads with spaces, `0` pads with zeros, `^` gives
    /// capitals, and `#` swaps the case. A width of up to 64 may follow them, as in `%3d` or
    /// `%_10B`.
    ///
    /// These codes of strftime and jiff are left out: time zones (`%z`, `%Z`, `%Q`), ISO weeks
    /// (`%G`, `%g`, `%V`), quarters (`%q`), a locale's forms (`%c`, `%x`, `%X`, `%+`, `%O…` and the
    /// rest of `%E…`), and `%.f`, for which you can write `.%f`.
    ///
    /// # Errors
    /// Returns an error if the pattern has an unknown code, or a group that is nested or not
    /// closed.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let now = calendar.date_time(Timestamp::EPOCH);
    /// assert_eq!(
    ///     now.format("%a %-d %B, year %-Y, %-I:%M %P")?.to_string(),
    ///     "Mon 1 Spring, year 1, 12:00 am"
    /// );
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[doc(alias("strftime", "get_datetime_string_from_unix_time"))]
    #[inline]
    pub fn format(&self, pattern: &'a str) -> Result<Formatted<'a>, Error> {
        self.format_in(Language::OWN, pattern)
    }

    /// Returns this date in the form of a pattern that was read beforehand, ready to print. It
    /// gives the same text as [`format`](Self::format), in less time.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DatePattern, GameCalendar, Timestamp};
    ///
    /// let heading = DatePattern::new("%B %-d, year %-Y")?;
    /// let calendar = GameCalendar::four_seasons();
    /// let now = calendar.date_time(Timestamp::EPOCH);
    /// assert_eq!(now.format_with(&heading).to_string(), "Spring 1, year 1");
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[inline]
    pub const fn format_with(&self, pattern: &'a DatePattern) -> Formatted<'a> {
        Formatted::new(*self, Source::Compiled(pattern), Language::OWN)
    }

    #[inline]
    pub(crate) fn format_in(
        &self,
        language: Language<'a>,
        pattern: &'a str,
    ) -> Result<Formatted<'a>, Error> {
        pattern::check(pattern)?;
        Ok(Formatted::new(*self, Source::Text(pattern), language))
    }
}

impl Formatted<'_> {
    /// Appends the text to `out`. It gives what `write!(out, "{self}")` does, and is quicker for a
    /// short text, since it goes round the standard formatting machinery.
    ///
    /// # Errors
    /// Returns an error only if `out` does, which a `String` never will.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DatePattern, GameCalendar, Timestamp};
    ///
    /// let (calendar, clock_face) = (GameCalendar::gregorian(), DatePattern::new("%H:%M")?);
    /// let mut label = String::from("It is ");
    /// calendar.date_time(Timestamp::EPOCH).format_with(&clock_face).write_to(&mut label)?;
    /// assert_eq!(label, "It is 00:00");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn write_to(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        match self.pattern {
            Source::Text(pattern) => print_text(&self.now, self.language, pattern, out),
            Source::Compiled(pattern) => print_compiled(&self.now, self.language, pattern, out),
        }
    }
}

impl fmt::Display for Formatted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, |out| self.write_to(out))
    }
}
