use core::fmt;

use clock_core::__private::text::pad;

use super::buffer::Buffer;
use super::language::Language;
use super::pattern::{self, Item, Items};
use super::style::{Padding, Style};
use crate::date::date_time::DateTime;
use crate::error::Error;

/// A date and a checked pattern, from [`DateTime::format`]. Printing it allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Formatted<'a> {
    now: DateTime<'a>,
    pattern: &'a str,
    language: Language<'a>,
}

impl<'a> DateTime<'a> {
    /// This date in the form of `pattern`, ready to print.
    ///
    /// | Code | Gives |
    /// | --- | --- |
    /// | `%Y` | The [displayed year](Self::displayed_year) |
    /// | `%C` `%y` | The year divided by 100 and rounded down; what is left, so 56 in year −44 |
    /// | `%m` `%{month_number}` | The month's position; its number for players |
    /// | `%B` `%b` `%h` | The month's name; its short name; the same |
    /// | `%d` `%e` | The displayed day, padded with zeros; with spaces |
    /// | `%{day_in_month}` | The same, but nothing in an intercalary month or unnumbered part of one day |
    /// | `%{ordinal_day}` | `1st` or `22nd`, in English unless a [`Translation`](crate::Translation) prints it |
    /// | `%j` | The day of the year |
    /// | `%A` `%a` | The weekday's name; its short name |
    /// | `%u` `%w` | The weekday from 1; the same with the last as 0 |
    /// | `%W` `%U` | The week of the year. Week 1 starts on the year's first day that is the first weekday; the last weekday |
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
    /// (`%G`, `%g`, `%V`), quarters (`%q`), a locale's forms (`%c`, `%x`, `%X`, `%+`, `%O…` and
    /// the rest of `%E…`), and `%.f`, for which you can write `.%f`.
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
    /// assert_eq!(now.format("%a %-d %B, year %-Y, %-I:%M %P")?.to_string(), "Mon 1 Spring, year 1, 12:00 am");
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[inline]
    pub fn format(&self, pattern: &'a str) -> Result<Formatted<'a>, Error> {
        self.format_in(Language::OWN, pattern)
    }

    #[inline]
    pub(crate) fn format_in(
        &self,
        language: Language<'a>,
        pattern: &'a str,
    ) -> Result<Formatted<'a>, Error> {
        pattern::check(pattern)?;
        Ok(Formatted {
            now: *self,
            pattern,
            language,
        })
    }
}

impl fmt::Display for DateTime<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Formatted {
            now: *self,
            pattern: "%Y-%m-%d %H:%M:%S",
            language: Language::OWN,
        }
        .fmt(f)
    }
}

impl fmt::Display for Formatted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, |out| {
            let mut buffer = Buffer::new(out);
            self.write_items(self.pattern, &mut buffer)?;
            buffer.flush()
        })
    }
}

impl Formatted<'_> {
    fn write_items(&self, pattern: &str, buffer: &mut Buffer<'_>) -> fmt::Result {
        let now = &self.now;
        let (mut items, time) = (Items(pattern), now.time());
        while let Some(Ok(item)) = items.next() {
            match item {
                Item::Literal(text) => buffer.text(text)?,
                Item::Number(number, style) => {
                    if let Some(value) = number.value(now, time) {
                        buffer.number(
                            value,
                            style.width_or(number.width(now.model())),
                            style.padding,
                        )?;
                    }
                }
                Item::Name(name, style) => match self.language.name(name, now) {
                    Some(text) if style == Style::PLAIN => buffer.text(text)?,
                    Some(text) => buffer.styled_text(text, style)?,
                    None => {}
                },
                Item::Fraction(digits) => {
                    let kept = time.microsecond() * 1_000 / 10u32.pow(9 - u32::from(digits));
                    buffer.number(kept.into(), digits.into(), Padding::Zeros)?;
                }
                Item::GroupStart => items = past_an_empty_group(items, now),
                Item::GroupEnd => {}
                Item::OrdinalDay => {
                    buffer.number(now.displayed_day().into(), 1, Padding::None)?;
                    buffer.text(self.language.ordinal_ending(now.displayed_day()))?;
                }
                Item::Shorthand(codes) => self.write_items(codes, buffer)?,
            }
        }
        Ok(())
    }
}

/// `items`, which are at the start of a group; past its end if one of its codes gives nothing.
#[cold]
fn past_an_empty_group<'p>(items: Items<'p>, now: &DateTime<'_>) -> Items<'p> {
    let gives_nothing = |item: &Item<'_>| match *item {
        Item::Number(number, _) => number.value(now, now.time()).is_none(),
        Item::Name(name, _) => name.value(now).is_none(),
        _ => false,
    };
    let mut after = items.clone();
    let empty_codes = after.rest_of_group().filter(gives_nothing).count();
    if empty_codes > 0 { after } else { items }
}
