//! The lists of names that a calendar has.

use alloc::vec::Vec;

use crate::calendar::GameCalendar;

/// Which of a calendar's lists a name is from, for a [`Translation`](crate::Translation).
///
/// A month and a season may share a name, and still need different words in another language.
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, NameKind, Translation};
///
/// let words = Translation::new().name(NameKind::Month, "Fall", "vendémiaire").name(
///     NameKind::Season,
///     "Fall",
///     "automne",
/// );
/// let french = words.bind(&GameCalendar::four_seasons())?;
/// assert_eq!(french.name(NameKind::Season, "Fall"), "automne");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum NameKind {
    /// A month. Its key in a file is `months`.
    Month,
    /// A day of the week. Its key is `weekdays`.
    Weekday,
    /// A season. Its key is `seasons`.
    Season,
    /// An era. Its key is `eras`.
    Era,
    /// The name of a year. Its key is `year_names`.
    YearName,
    /// A time of day. Its key is `times_of_day`.
    TimeOfDay,
    /// A festival. Its key is `festivals`.
    Festival,
    /// A moon. Its key is `moons`.
    Moon,
    /// A phase of any moon. Its key is `phases`.
    Phase,
    /// A cycle, such as a zodiac. Its key is `cycles`.
    Cycle,
    /// A stage of any cycle, such as a sign of the zodiac. Its key is `cycle_stages`.
    CycleStage,
}

impl NameKind {
    pub(super) const ALL: [Self; 11] = [
        Self::Month,
        Self::Weekday,
        Self::Season,
        Self::Era,
        Self::YearName,
        Self::TimeOfDay,
        Self::Festival,
        Self::Moon,
        Self::Phase,
        Self::Cycle,
        Self::CycleStage,
    ];

    /// Returns the context in which a [`Catalog`](crate::Catalog) is asked for such a name.
    ///
    /// # Examples
    /// ```
    /// assert_eq!(clock_calendar::NameKind::TimeOfDay.context(), "time of day");
    /// ```
    pub const fn context(self) -> &'static str {
        match self {
            Self::Month => "month",
            Self::Weekday => "weekday",
            Self::Season => "season",
            Self::Era => "era",
            Self::YearName => "year name",
            Self::TimeOfDay => "time of day",
            Self::Festival => "festival",
            Self::Moon => "moon",
            Self::Phase => "phase",
            Self::Cycle => "cycle",
            Self::CycleStage => "cycle stage",
        }
    }

    /// The context of its short names, if it has any.
    pub(super) const fn short_context(self) -> Option<&'static str> {
        match self {
            Self::Month => Some("short month"),
            Self::Weekday => Some("short weekday"),
            Self::Era => Some("short era"),
            _ => None,
        }
    }

    /// Each name of this kind in `calendar`, with its short form.
    #[inline]
    pub(super) fn short_names_in(self, calendar: &GameCalendar) -> Vec<(&str, &str)> {
        match self {
            Self::Month => (calendar.months())
                .map(|month| (month.name(), month.abbreviation()))
                .collect(),
            Self::Weekday => (calendar.weekday_names())
                .zip(calendar.weekday_abbreviations())
                .collect(),
            Self::Era => (calendar.model.definition.eras.iter())
                .map(|era| (era.name.as_str(), era.short_name()))
                .collect(),
            _ => (self.names_in(calendar).into_iter())
                .map(|name| (name, name))
                .collect(),
        }
    }

    /// Whether a parser works out the date from such a name, so that no two may look alike.
    pub(super) const fn tells_the_date(self) -> bool {
        matches!(self, Self::Month | Self::Weekday | Self::Era)
    }

    /// Whether the short form of such a name is by default its first three characters.
    pub(super) const fn is_cut_short(self) -> bool {
        matches!(self, Self::Month | Self::Weekday)
    }

    /// Each name of this kind in `calendar`.
    #[inline]
    pub(super) fn names_in(self, calendar: &GameCalendar) -> Vec<&str> {
        match self {
            Self::Month => calendar.month_names().collect(),
            Self::Weekday => calendar.weekday_names().collect(),
            Self::Season => calendar.season_names().collect(),
            Self::Era => calendar.era_names().collect(),
            Self::YearName => {
                let lists = calendar.model.definition.year_names.iter();
                let names = lists.flat_map(|years| &years.names);
                names.map(|name| name.as_str()).collect()
            }
            Self::TimeOfDay => calendar.time_of_day_names().collect(),
            Self::Festival => calendar.festival_names().collect(),
            Self::Moon => calendar.moon_names().collect(),
            Self::Phase => calendar
                .moons()
                .flat_map(|moon| moon.phase_names())
                .collect(),
            Self::Cycle => calendar.cycles().map(|cycle| cycle.name()).collect(),
            Self::CycleStage => calendar
                .cycles()
                .flat_map(|cycle| cycle.stage_names())
                .filter(|name| !name.is_empty())
                .collect(),
        }
    }

    /// The short form that `calendar` has for `name`, if it has such a name and this kind has any.
    #[inline]
    pub(super) fn own_abbreviation<'a>(
        self,
        calendar: &'a GameCalendar,
        name: &str,
    ) -> Option<&'a str> {
        match self {
            Self::Month => {
                let month = calendar.months().find(|month| month.name() == name)?;
                Some(month.abbreviation())
            }
            Self::Weekday => {
                let index = calendar.weekday_names().position(|day| day == name)?;
                calendar.weekday_abbreviations().nth(index)
            }
            Self::Era => {
                let eras = &calendar.model.definition.eras;
                Some(eras.iter().find(|era| era.name == name)?.short_name())
            }
            _ => None,
        }
    }
}
