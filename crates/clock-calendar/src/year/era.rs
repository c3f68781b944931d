//! Eras and year names, as a game defines and reads them.

use alloc::string::String;

use crate::calendar::definition::{EraDef, Int, MonthDayDef, YearNamesDef};
use crate::date::date_time::DateTime;
use crate::names::NameRef;

/// An era, for [`CalendarBuilder::era`](crate::CalendarBuilder::era). It only labels years, until
/// the next starts.
///
/// # Examples
/// ```
/// use clock_calendar::{Date, Era, GameCalendar, HoursTime};
///
/// let calendar = GameCalendar::gregorian().to_builder()
///     .era(Era::first("BC").counts_down())
///     .era(Era::new("AD", 1))
///     .build()?;
/// let ides = calendar.timestamp(Date::new(-43, 3, 15), HoursTime::MIDNIGHT)?;
/// assert_eq!(calendar.date_time(ides).format("%Ey %EC")?.to_string(), "44 BC");
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Era(pub(crate) EraDef);

impl Era {
    /// Creates an era that starts with `start_year`, and keeps the calendar's numbers for its
    /// years.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Era, GameCalendar};
    ///
    /// let calendar =
    ///     GameCalendar::four_seasons().to_builder().era(Era::new("Empire", 300)).build()?;
    /// assert_eq!(
    ///     calendar.date_time(calendar.parse("%F", "312-1-1")?).format("%Ey %EC")?.to_string(),
    ///     "312 Empire"
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(name: impl Into<String>, start_year: i64) -> Self {
        Self(EraDef {
            start_year: Some(Int(start_year)),
            ..EraDef::new(name.into())
        })
    }

    /// Creates an era with no start, which covers all the years before the next.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Era, GameCalendar, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .era(Era::first("Dawn"))
    ///     .era(Era::new("Empire", 300))
    ///     .build()?;
    /// assert_eq!(calendar.date_time(Timestamp::MIN).era().map(|era| era.name()), Some("Dawn"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn first(name: impl Into<String>) -> Self {
        Self(EraDef::new(name.into()))
    }

    /// Sets the short name. The default is the whole name.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Era, GameCalendar};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .era(Era::first("Third Age").abbreviation("TA"))
    ///     .build()?;
    /// assert_eq!(
    ///     calendar
    ///         .date_time(calendar.parse("%F", "19-1-1")?)
    ///         .format("%{era_abbreviation} %Ey")?
    ///         .to_string(),
    ///     "TA 19"
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn abbreviation(mut self, abbreviation: impl Into<String>) -> Self {
        self.0.abbreviation = Some(abbreviation.into());
        self
    }

    /// Starts the era on `day` of `month` in its first year, rather than at New Year.
    ///
    /// The year itself goes on. Its two parts each count as a whole year of their era.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Era, GameCalendar};
    ///
    /// let calendar = GameCalendar::gregorian().to_builder()
    ///     .era(Era::new("Heisei", 1989).starts("January", 8).restarts_count())
    ///     .era(Era::new("Reiwa", 2019).starts("May", 1).restarts_count())
    ///     .build()?;
    /// for (date, year) in [("2019-04-30", "Heisei 31"), ("2019-05-01", "Reiwa 1")] {
    ///     let day = calendar.date_time(calendar.parse("%F", date)?);
    ///     assert_eq!(day.format("%EC %Ey")?.to_string(), year);
    /// }
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn starts(mut self, month: impl Into<NameRef>, day: u32) -> Self {
        self.0.starts = Some(MonthDayDef::new(month.into(), Int(day.into())));
        self
    }

    /// Numbers the era's years up from `number`, which may be 0 or negative.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Era, GameCalendar};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .era(Era::new("Landing", 300).first_number(0))
    ///     .build()?;
    /// assert_eq!(
    ///     calendar.date_time(calendar.parse("%F", "312-1-1")?).era().map(|era| era.year()),
    ///     Some(12)
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn first_number(mut self, number: i64) -> Self {
        self.0.first_number = Some(Int(number));
        self
    }

    /// Numbers the era's years from 1. Otherwise they keep the calendar's numbers.
    pub fn restarts_count(mut self) -> Self {
        self.0.restarts_count = true;
        self
    }

    /// Numbers the era's years down, to 1 in its last. Another era must follow.
    pub fn counts_down(mut self) -> Self {
        self.0.counts_down = true;
        self
    }
}

/// The era of some date, from [`DateTime::era`].
///
/// # Examples
/// ```
/// use clock_calendar::{CurrentEra, Era, GameCalendar};
///
/// let calendar = GameCalendar::four_seasons()
///     .to_builder()
///     .era(Era::new("Empire", 300).restarts_count())
///     .build()?;
/// let now = calendar.date_time(calendar.parse("%F", "312-1-1")?);
/// let era: CurrentEra = now.era().ok_or("before all eras")?;
/// assert_eq!((era.name(), era.year()), ("Empire", 13));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CurrentEra<'a> {
    name: &'a str,
    abbreviation: &'a str,
    year: i64,
}

impl<'a> CurrentEra<'a> {
    /// Returns the era's name.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Returns the era's short name.
    pub const fn abbreviation(&self) -> &'a str {
        self.abbreviation
    }

    /// Returns the year, as this era numbers it.
    pub const fn year(&self) -> i64 {
        self.year
    }
}

impl<'a> DateTime<'a> {
    /// Returns the year that players see, which `%Y` prints. It is [`year`](Self::year), but one
    /// less before year 1 in a calendar that has no year 0.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons().to_builder().year_zero(false).build()?;
    /// let eve = calendar.date_time(Timestamp::EPOCH).add_days(-1)?;
    /// assert_eq!((eve.year(), eve.displayed_year()), (0, -1));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[inline]
    pub fn displayed_year(&self) -> i64 {
        self.model().definition.displayed_year(self.year())
    }

    /// Returns the era, or `None` if the date is before all of them.
    pub fn era(&self) -> Option<CurrentEra<'a>> {
        let (spans, definition) = (&self.model().eras, &self.model().definition);
        let index = spans
            .partition_point(|span| span.first_day <= self.day_number())
            .checked_sub(1)?;
        let era = &definition.eras[index];
        Some(CurrentEra {
            name: &era.name,
            abbreviation: era.short_name(),
            year: spans[index].numbering.number(definition, self.year()),
        })
    }

    /// Returns the year's name, or `None` if the calendar does not name its years.
    pub fn year_name(&self) -> Option<&'a str> {
        let YearNamesDef { names, first_year } = self.model().definition.year_names.as_ref()?;
        Some(&names[(self.year() - first_year.0).rem_euclid(names.len() as i64) as usize])
    }
}
