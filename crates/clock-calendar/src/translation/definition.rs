//! A translation as plain data, before it meets a calendar.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::name_kind::NameKind;
use super::ordinals::OrdinalDef;
use crate::calendar::definition::{Int, WeekdayDef, WeekdayTable};
use crate::calendar::table::table;
use crate::timetable::day_filter::AnyOf;

/// A table from a calendar's names to a language's, with that language's AM, PM and ordinals.
///
/// It is for display only, and is no part of any save. Rules and saves go on using the calendar's
/// own names, so a player can change language at any time. It is plain data that belongs to no
/// calendar: [`bind`](Self::bind) checks it against one, and gives what formats and parses.
/// Whatever it leaves out stays as the calendar has it.
///
/// With `serde` it is a table of `am`, `pm`, `ordinals`, and one table for each [`NameKind`]:
///
/// ```toml
/// ordinals = [{ number = 1, ending = "er" }]
/// months = { Spring = "Printemps", Fall = { name = "Automne", abbreviation = "aut." } }
/// ```
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, NameKind, Timestamp, Translation};
///
/// let french = Translation::new()
///     .name(NameKind::Weekday, "Monday", "lundi")
///     .name(NameKind::Month, "Spring", "printemps")
///     .ordinal([1], "er")
///     .bind(&GameCalendar::four_seasons())?;
/// let pattern = "%A %{ordinal_day} %B, an %-Y";
/// assert_eq!(french.format(Timestamp::EPOCH, pattern)?.to_string(), "lundi 1er printemps, an 1");
/// assert_eq!(french.parse(pattern, "lundi 1er printemps, an 1")?, Timestamp::EPOCH);
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[doc(alias("locale", "localization", "i18n"))]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
#[must_use]
pub struct Translation(pub(super) TranslationDef);

/// By the calendar's name. A word is written as a weekday is: alone, or with its abbreviation.
pub(super) type Words = BTreeMap<String, WeekdayDef>;

table! {
    #[derive(Default)]
    pub(crate) struct TranslationDef as "a translation, such as { months = { Spring = \"Printemps\" } }" {
        ; am: Option<String>, pm: Option<String>, ordinals: Option<Vec<OrdinalDef>>,
        months: Words, weekdays: Words, seasons: Words, eras: Words, year_names: Words,
        times_of_day: Words, festivals: Words, moons: Words, phases: Words, cycles: Words,
        cycle_stages: Words
    }
}

/// Pairs each kind of name with its key.
macro_rules! keys_of_kinds {
    ($($kind:ident => $key:ident),*) => {
        impl TranslationDef {
            /// Each kind of name, its key, and its words.
            pub(super) fn lists(&self) -> impl Iterator<Item = (NameKind, &'static str, &Words)> {
                [$((NameKind::$kind, stringify!($key), &self.$key)),*].into_iter()
            }

            fn list_mut(&mut self, kind: NameKind) -> &mut Words {
                match kind {
                    $(NameKind::$kind => &mut self.$key),*
                }
            }
        }
    };
}

keys_of_kinds! {
    Month => months, Weekday => weekdays, Season => seasons, Era => eras, YearName => year_names,
    TimeOfDay => times_of_day, Festival => festivals, Moon => moons, Phase => phases,
    Cycle => cycles, CycleStage => cycle_stages
}

impl Translation {
    /// Returns a translation that changes nothing yet.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a translation from a TOML file, which may have a BOM and CRLF line ends.
    ///
    /// # Errors
    /// Returns an error that names the line if the text is not TOML, has an unknown key, or is past
    /// the limits of a calendar file. Its names are checked later, by [`bind`](Self::bind).
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{NameKind, Translation};
    ///
    /// let german = Translation::from_toml("seasons = { Fall = 'Herbst' }")?;
    /// assert_eq!(german, Translation::new().name(NameKind::Season, "Fall", "Herbst"));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[cfg(feature = "toml")]
    pub fn from_toml(text: &str) -> Result<Self, crate::error::Error> {
        crate::toml_file::read::read_toml(text, crate::limits::FILE_BYTES, Ok)
    }

    /// Shows `word` wherever the calendar has `name` in its list of this kind.
    ///
    /// The short form of a month or weekday is the word's first three characters. It is the whole
    /// word if those would fit another too, as with "juin" and "juillet", and for any other kind.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, NameKind, Timestamp, Translation};
    ///
    /// let words = Translation::new().name(NameKind::Month, "Spring", "primavera");
    /// let italian = words.bind(&GameCalendar::four_seasons())?;
    /// assert_eq!(italian.format(Timestamp::EPOCH, "%B, %b")?.to_string(), "primavera, pri");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn name(self, kind: NameKind, name: impl Into<String>, word: impl Into<String>) -> Self {
        self.with_word(kind, name.into(), WeekdayTable::new(word.into()))
    }

    /// Shows `word` wherever the calendar has `name` in its list of this kind, and `abbreviation`
    /// as its short form.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, NameKind, Timestamp, Translation};
    ///
    /// let words =
    ///     Translation::new().name_and_abbreviation(NameKind::Weekday, "Monday", "Montag", "Mo");
    /// let german = words.bind(&GameCalendar::four_seasons())?;
    /// assert_eq!(german.format(Timestamp::EPOCH, "%a")?.to_string(), "Mo");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn name_and_abbreviation(
        self,
        kind: NameKind,
        name: impl Into<String>,
        word: impl Into<String>,
        abbreviation: impl Into<String>,
    ) -> Self {
        let mut word = WeekdayTable::new(word.into());
        word.abbreviation = Some(abbreviation.into());
        self.with_word(kind, name.into(), word)
    }

    /// Sets the words for the two halves of the day. `%p` prints them as they are given, and `%P`
    /// in lower case.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Timestamp, Translation};
    ///
    /// let japanese =
    ///     Translation::new().am_pm("午前", "午後").bind(&GameCalendar::four_seasons())?;
    /// assert_eq!(japanese.format(Timestamp::EPOCH, "%p")?.to_string(), "午前");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn am_pm(mut self, am: impl Into<String>, pm: impl Into<String>) -> Self {
        (self.0.am, self.0.pm) = (Some(am.into()), Some(pm.into()));
        self
    }

    /// Has `%{ordinal_day}` put `ending` after exactly these numbers, as in the French "1er".
    ///
    /// Of all the ordinals that are set, the first that fits a number decides, and a number that
    /// none fits has no ending. If none is set, the endings are English.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Timestamp, Translation};
    ///
    /// let french = Translation::new().ordinal([1], "er").bind(&GameCalendar::four_seasons())?;
    /// assert_eq!(french.format(Timestamp::EPOCH, "%{ordinal_day}")?.to_string(), "1er");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ordinal(
        self,
        numbers: impl IntoIterator<Item = u32>,
        ending: impl Into<String>,
    ) -> Self {
        let mut clause = OrdinalDef::new(ending.into());
        clause.number = listed(numbers);
        self.with_ordinal(clause)
    }

    /// Puts `ending` after the numbers whose last digits are one of `digits`.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Translation};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let swedish = Translation::new()
    ///     .ordinal_by_last_digits([11, 12], ":e")
    ///     .ordinal_by_last_digits([1, 2], ":a")
    ///     .other_ordinals(":e")
    ///     .bind(&calendar)?;
    /// let day = calendar.parse("%F", "1-1-22")?;
    /// assert_eq!(swedish.format(day, "%{ordinal_day}")?.to_string(), "22:a");
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn ordinal_by_last_digits(
        self,
        digits: impl IntoIterator<Item = u32>,
        ending: impl Into<String>,
    ) -> Self {
        let mut clause = OrdinalDef::new(ending.into());
        clause.last_digits = listed(digits);
        self.with_ordinal(clause)
    }

    /// Puts `ending` after every number that no earlier ordinal fits, as in the German "1.".
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Timestamp, Translation};
    ///
    /// let german = Translation::new().other_ordinals(".").bind(&GameCalendar::four_seasons())?;
    /// assert_eq!(german.format(Timestamp::EPOCH, "%{ordinal_day}")?.to_string(), "1.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn other_ordinals(self, ending: impl Into<String>) -> Self {
        self.with_ordinal(OrdinalDef::new(ending.into()))
    }

    #[inline]
    fn with_word(mut self, kind: NameKind, name: String, word: WeekdayTable) -> Self {
        self.0.list_mut(kind).insert(name, WeekdayDef(word));
        self
    }

    #[inline]
    fn with_ordinal(mut self, clause: OrdinalDef) -> Self {
        self.0.ordinals.get_or_insert_default().push(clause);
        self
    }
}

fn listed(numbers: impl IntoIterator<Item = u32>) -> AnyOf<Int> {
    let numbers = numbers.into_iter().map(|number| Int(number.into()));
    AnyOf(Some(numbers.collect()))
}
