use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;
use core::ops::Range;

use super::parts::whole_months;
use crate::calendar::definition::{Definition, Int, MonthDef, TrueByDefault};
use crate::error::{Error, ErrorKind, Locate, shorten};
use crate::limits;
use crate::names::{NameRef, check_name};

/// A month, for [`CalendarBuilder::month`](crate::CalendarBuilder::month). A lone festival day
/// between two months is a month too.
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, Month};
///
/// let calendar = GameCalendar::builder()
///     .weekdays(["Anchor", "Bell", "Cleat"])
///     .month(Month::new("Thaw", 30))
///     .month(Month::new("Lantern", 1).intercalary().outside_week())
///     .build()?;
/// let lantern = calendar.date_time(calendar.parse("%F", "1-2-1")?);
/// assert_eq!((lantern.month_number(), lantern.weekday()), (None, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Month(pub(crate) MonthDef);

impl Month {
    /// Creates a month of `days` days before any leap rule. Zero makes a month that only leap years
    /// have.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, LeapRule, Month, YearPattern};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .month(Month::new("Jubilee", 0))
    ///     .leap_rule(LeapRule::new("Jubilee", 7, YearPattern::new().every(50)))
    ///     .build()?;
    /// assert_eq!((calendar.days_in_month(49, 5)?, calendar.days_in_month(50, 5)?), (0, 7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(name: impl Into<String>, days: u32) -> Self {
        Self(MonthDef::new(name.into(), Int(days.into())))
    }

    /// Sets the short name. The default is the name's first three characters.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Month, Timestamp};
    ///
    /// let calendar =
    ///     GameCalendar::builder().month(Month::new("Harvest", 30).abbreviation("Hv")).build()?;
    /// assert_eq!(calendar.date_time(Timestamp::EPOCH).month_abbreviation(), "Hv");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn abbreviation(mut self, abbreviation: impl Into<String>) -> Self {
        self.0.abbreviation = Some(abbreviation.into());
        self
    }

    /// Gives the month no number, as for a holiday between two months. Monthly rules and month
    /// arithmetic pass over it.
    pub fn intercalary(mut self) -> Self {
        self.0.intercalary = true;
        self
    }

    /// Gives the month's days no weekday. The week pauses over them.
    pub fn outside_week(mut self) -> Self {
        self.0.in_week = TrueByDefault(false);
        self
    }

    /// Starts the month on `weekday` in every year. Other months keep the weekdays they would have
    /// had.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Month};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .month(Month::new("Yule", 5).starts_on("Sunday"))
    ///     .build()?;
    /// assert_eq!(
    ///     calendar.date_time(calendar.parse("%F", "3-5-1")?).weekday_name(),
    ///     Some("Sunday")
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn starts_on(mut self, weekday: impl Into<NameRef>) -> Self {
        self.0.starts_on = Some(weekday.into());
        self
    }

    /// Adds `offset` to the day numbers that players see: 1 numbers the days from 2, and −1 from 0.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Month, Timestamp};
    ///
    /// let calendar =
    ///     GameCalendar::builder().month(Month::new("Pop", 20).day_offset(-1)).build()?;
    /// let first = calendar.date_time(Timestamp::EPOCH);
    /// assert_eq!((first.day(), first.displayed_day()), (1, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn day_offset(mut self, offset: i32) -> Self {
        self.0.day_offset = Int(offset.into());
        self
    }

    /// Makes this a further part of the month before it, so that a leap day can lie inside a month.
    ///
    /// The parts are one month for numbering, rules, arithmetic and grids, and the days that
    /// players see count on from one to the next. A [`Date`](crate::Date) and a leap rule go by
    /// part. Parts may share a name.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Date, GameCalendar, Month};
    ///
    /// let calendar = GameCalendar::builder()
    ///     .month(Month::new("Thaw", 10))
    ///     .month(Month::new("Lantern", 1).continues().unnumbered())
    ///     .month(Month::new("Thaw", 20).continues())
    ///     .build()?;
    /// let day = calendar.date_time(calendar.parse("%d %B %Y", "11 Thaw 1")?);
    /// assert_eq!((day.date(), day.month_number()), (Date::new(1, 3, 1), Some(1)));
    /// assert_eq!(day.add_days(-1)?.format("%{date}")?.to_string(), "Lantern");
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn continues(mut self) -> Self {
        self.0.continues = true;
        self
    }

    /// Leaves this part out of its month's count of days. It shows its own days from 1, and no
    /// month number. Another part of the month must be numbered; see
    /// [`continues`](Self::continues).
    pub fn unnumbered(mut self) -> Self {
        self.0.numbered = TrueByDefault(false);
        self
    }
}

#[inline]
pub(crate) fn check_months(definition: &mut Definition) -> Result<(), Error> {
    if definition.months.is_empty() {
        return Err(Error::about(
            ErrorKind::Inconsistent,
            "is empty, but a year needs at least one month",
        )
        .at("months"));
    }
    for (index, month) in definition.months.iter().enumerate() {
        check_month(month).at_entry("months", index)?;
    }
    let months: Vec<Range<usize>> = whole_months(&definition.months).collect();
    for parts in months {
        settle_parts(&mut definition.months[parts.clone()], parts.start)?;
    }
    Ok(())
}

/// Checks the parts of one month, and gives each the keys that hold for the whole of it.
#[inline]
fn settle_parts(parts: &mut [MonthDef], first_index: usize) -> Result<(), Error> {
    let refuse = |place: usize, key: &str, predicate: &str| {
        let error = Error::about(ErrorKind::Inconsistent, predicate);
        Err(error.at(key).at_entry("months", first_index + place))
    };
    if parts[0].continues {
        return refuse(0, "continues", "is set, but no month comes before it");
    }
    let Some(first_numbered) = parts.iter().find(|part| part.numbered.0) else {
        let predicate = "is false, but no numbered part is joined to it by continues; \
                         a whole month with no number is intercalary";
        return refuse(0, "numbered", predicate);
    };
    let (is_intercalary, day_offset) = (parts[0].intercalary, first_numbered.day_offset);
    let mut has_week_begun = false;
    for (place, part) in parts.iter_mut().enumerate() {
        if part.intercalary && !is_intercalary {
            let predicate = "is set, but so is continues, and the month's first part is not \
                             intercalary; for days with no number, set numbered to false";
            return refuse(place, "intercalary", predicate);
        }
        if part.starts_on.is_some() && has_week_begun {
            let predicate = "is set, but so is continues; it belongs on the month's first part \
                             that is in the week";
            return refuse(place, "starts_on", predicate);
        }
        if part.day_offset.0 != 0 && !part.numbered.0 {
            return refuse(place, "day_offset", "is set, but numbered is false");
        }
        if part.day_offset.0 != 0 && part.day_offset != day_offset {
            let predicate = "is set, but so is continues, and the month's first numbered part \
                             has another";
            return refuse(place, "day_offset", predicate);
        }
        has_week_begun |= part.in_week.0;
        part.intercalary = is_intercalary;
        if part.numbered.0 {
            part.day_offset = day_offset;
        }
    }
    Ok(())
}

#[inline]
fn check_month(month: &MonthDef) -> Result<(), Error> {
    check_name(&month.name).at("name")?;
    month
        .abbreviation
        .as_deref()
        .map_or(Ok(()), check_name)
        .at("abbreviation")?;
    month.days.within(0..=limits::YEAR_DAYS).at("days")?;
    month
        .day_offset
        .within(-1..=limits::YEAR_DAYS)
        .at("day_offset")?;
    if month.starts_on.is_some() && !month.in_week.0 {
        return Err(
            Error::about(ErrorKind::Inconsistent, "is set, but in_week is false").at("starts_on"),
        );
    }
    Ok(())
}

impl MonthDef {
    /// `day` counted from 0, if it is one of the `days` that this month has `when`.
    #[inline]
    pub(crate) fn check_day(&self, day: i64, days: u32, when: impl Display) -> Result<u32, Error> {
        if (1..=i64::from(days)).contains(&day) {
            Ok(day as u32 - 1)
        } else {
            Err(self.no_such_day(day, days, &when))
        }
    }

    #[cold]
    fn no_such_day(&self, day: i64, days: u32, when: &dyn Display) -> Error {
        let name = shorten(self.name.trim());
        match days {
            0 => Error::out_of_range(day, format_args!("{name} has no days{when}")),
            1 => Error::out_of_range(day, format_args!("{name} has only day 1{when}")),
            _ => Error::out_of_range(day, format_args!("{name} has days 1 to {days}{when}")),
        }
        .at("day")
    }
}
