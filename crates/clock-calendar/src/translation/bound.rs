//! A translation that has met its calendar.

use clock_core::Timestamp;

use super::definition::Translation;
use super::name_kind::NameKind;
use super::vocabulary::Vocabulary;
use crate::calendar::GameCalendar;
use crate::error::Error;
use crate::format::date_pattern::DatePattern;
use crate::format::language::Language;
use crate::format::write::{Formatted, Source};
use crate::on_demand::on_demand;

/// A calendar as one language shows it, from [`Translation::bind`].
///
/// Make it when the language or the calendar changes, and keep it. Printing and looking up names
/// then allocate nothing.
///
/// # Examples
/// ```
/// use clock_calendar::{BoundTranslation, GameCalendar, NameKind, Timestamp, Translation};
///
/// let calendar = GameCalendar::four_seasons();
/// let words = Translation::new().name(NameKind::Month, "Spring", "Frühling");
/// let german: BoundTranslation = words.bind(&calendar)?;
/// assert_eq!(german.format(Timestamp::EPOCH, "%-d. %B")?.to_string(), "1. Frühling");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoundTranslation {
    calendar: GameCalendar,
    vocabulary: Vocabulary,
}

impl Translation {
    /// Checks this translation against `calendar`.
    ///
    /// Its names match the calendar's whatever their letter case and outer spaces. Parts of one
    /// kind that share a name share its translation.
    ///
    /// # Errors
    /// Returns an error that names the key if the calendar lacks a name, or if a word is blank or
    /// past the [limits](crate::limits). It also refuses words that could not be read back, because
    /// two months, weekdays, eras or halves of the day would look alike.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, NameKind, Translation};
    ///
    /// let french = Translation::new().name(NameKind::Month, "Fall", "automne");
    /// assert!(french.bind(&GameCalendar::four_seasons()).is_ok());
    /// assert!(french.bind(&GameCalendar::gregorian()).is_err());
    /// ```
    #[inline]
    pub fn bind(&self, calendar: &GameCalendar) -> Result<BoundTranslation, Error> {
        on_demand(|| {
            Ok(BoundTranslation {
                vocabulary: Vocabulary::new(&self.0, calendar)?,
                calendar: calendar.clone(),
            })
        })
    }
}

impl BoundTranslation {
    /// Returns the calendar that it translates.
    pub const fn calendar(&self) -> &GameCalendar {
        &self.calendar
    }

    /// Returns the date at `timestamp` in the form of `pattern` and in this language, ready to
    /// print. The codes are those of [`DateTime::format`](crate::DateTime::format).
    ///
    /// # Errors
    /// Returns an error if the pattern has an unknown code, or a group that is nested or not
    /// closed.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, NameKind, Timestamp, Translation};
    ///
    /// let words = Translation::new().name(NameKind::Weekday, "Monday", "lunes");
    /// let spanish = words.bind(&GameCalendar::four_seasons())?;
    /// assert_eq!(spanish.format(Timestamp::EPOCH, "%A %-d")?.to_string(), "lunes 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn format<'a>(
        &'a self,
        timestamp: Timestamp,
        pattern: &'a str,
    ) -> Result<Formatted<'a>, Error> {
        let now = self.calendar.date_time(timestamp);
        now.format_in(Language::of(&self.vocabulary), pattern)
    }

    /// Returns the date at `timestamp` in this language, in the form of a pattern that was read
    /// beforehand. It gives the same text as [`format`](Self::format), in less time.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DatePattern, GameCalendar, NameKind, Timestamp, Translation};
    ///
    /// let words = Translation::new().name(NameKind::Month, "Spring", "Frühling");
    /// let german = words.bind(&GameCalendar::four_seasons())?;
    /// let heading = DatePattern::new("%-d. %B")?;
    /// assert_eq!(german.format_with(Timestamp::EPOCH, &heading).to_string(), "1. Frühling");
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn format_with<'a>(
        &'a self,
        timestamp: Timestamp,
        pattern: &'a DatePattern,
    ) -> Formatted<'a> {
        let now = self.calendar.date_time(timestamp);
        Formatted::new(
            now,
            Source::Compiled(pattern),
            Language::of(&self.vocabulary),
        )
    }

    /// Reads `text` in this language, as [`GameCalendar::parse`] does in the calendar's own.
    ///
    /// # Errors
    /// Returns an error if the text does not fit the pattern, the calendar has no such moment, or
    /// the text contradicts itself.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, NameKind, Translation};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let french = Translation::new().name(NameKind::Month, "Winter", "hiver").bind(&calendar)?;
    /// assert_eq!(french.parse("%d %B %Y", "3 hiver 2")?, calendar.parse("%F", "2-4-3")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn parse(&self, pattern: &str, text: &str) -> Result<Timestamp, Error> {
        on_demand(|| {
            let language = Language::of(&self.vocabulary);
            self.calendar.parse_in(language, pattern, text)
        })
    }

    /// Returns the word for `name`, which must be spelt just as the calendar gives it. A name with
    /// no translation is returned as it is.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Festival, GameCalendar, NameKind, Timestamp, Translation};
    ///
    /// let builder = GameCalendar::four_seasons().to_builder();
    /// let calendar = builder.festival(Festival::new("New Year", "Spring", 1)).build()?;
    /// let german =
    ///     Translation::new().name(NameKind::Festival, "New Year", "Neujahr").bind(&calendar)?;
    ///
    /// let today = calendar.date_time(Timestamp::EPOCH).festivals();
    /// assert!(today.map(|on| german.name(NameKind::Festival, on.name())).eq(["Neujahr"]));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn name<'a>(&'a self, kind: NameKind, name: &'a str) -> &'a str {
        let word = self.vocabulary.word(kind, name);
        word.map_or(name, |word| &word.full)
    }

    /// Returns the short word for the full `name`, as for the head of a month grid. For a name with
    /// no translation it is the calendar's own short name, or else `name` itself.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, NameKind, Translation};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let german = Translation::new()
    ///     .name_and_abbreviation(NameKind::Weekday, "Monday", "Montag", "Mo")
    ///     .bind(&calendar)?;
    /// let head = calendar.weekday_names().map(|day| german.abbreviation(NameKind::Weekday, day));
    /// assert!(head.take(2).eq(["Mo", "Tue"]));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[inline]
    pub fn abbreviation<'a>(&'a self, kind: NameKind, name: &'a str) -> &'a str {
        match self.vocabulary.word(kind, name) {
            Some(word) => &word.short,
            None => kind.own_abbreviation(&self.calendar, name).unwrap_or(name),
        }
    }
}
