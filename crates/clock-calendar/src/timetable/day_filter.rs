//! Which days: a filter as plain data.

use alloc::vec::Vec;

use crate::calendar::definition::Int;
use crate::calendar::table::table;
use crate::names::NameRef;

/// A choice of days, such as "Tuesdays and Fridays in spring, but not on a festival".
///
/// A day passes if it meets every condition that is set, and it meets a condition if it matches any
/// entry of its list. So the default, with no conditions, passes every day. A filter is plain data
/// that belongs to no calendar, and is checked when it meets one: in [`bind`](Self::bind), or as
/// part of a [`Timetable`](crate::Timetable) or a [`Routine`](crate::Routine).
///
/// With `serde` it is a table of `weekday`, `month`, `day`, `season`, `festival`, `moon` and
/// `except`, such as `{ weekday = ["Tuesday", "Friday"], season = "Spring" }`.
///
/// # Examples
/// ```
/// use clock_calendar::{DayFilter, GameCalendar};
///
/// let calendar = GameCalendar::four_seasons();
/// let market = DayFilter::new()
///     .weekdays(["Tuesday", "Friday"])
///     .seasons(["Spring"])
///     .except(DayFilter::new().days([5]))
///     .bind(&calendar)?;
/// assert!(market.matches(calendar.parse("%d %B %Y", "2 Spring 1")?));
/// assert!(!market.matches(calendar.parse("%d %B %Y", "5 Spring 1")?));
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct DayFilter(pub(crate) FilterDef);

table! {
    #[derive(Default)]
    pub(crate) struct FilterDef as "a day filter, such as { weekday = \"Friday\", season = \"Spring\" }" {
        ; weekday: AnyOf<NameRef>, month: AnyOf<NameRef>, day: AnyOf<Int>, season: AnyOf<NameRef>,
        festival: FestivalChoice, moon: AnyOf<MoonChoice>, except: AnyOf<FilterDef>
    }
}

table! {
    pub(crate) struct MoonChoice as "a table such as { name = \"Luna\", phase = \"Full Moon\" }" {
        name: NameRef, phase: AnyOf<NameRef>;
    }
}

/// The entries under a key, or `None` if the key is not set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AnyOf<T>(pub(crate) Option<Vec<T>>);

impl<T> Default for AnyOf<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> AnyOf<T> {
    pub(crate) fn add(&mut self, entries: impl IntoIterator<Item = impl Into<T>>) {
        self.0
            .get_or_insert_default()
            .extend(entries.into_iter().map(Into::into));
    }

    pub(crate) fn entries(&self) -> &[T] {
        self.0.as_deref().unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum FestivalChoice {
    #[default]
    Unset,
    /// Whether some festival must be on, or none.
    Any(bool),
    Named(Vec<NameRef>),
}

impl DayFilter {
    /// Returns the filter that passes every day.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// Passes only these weekdays, and so no day outside the week.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DayFilter, GameCalendar};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let weekend = DayFilter::new().weekdays(["Saturday", "Sunday"]).bind(&calendar)?;
    /// assert!(weekend.matches(calendar.parse("%F", "1-1-6")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn weekdays(mut self, weekdays: impl IntoIterator<Item = impl Into<NameRef>>) -> Self {
        self.0.weekday.add(weekdays);
        self
    }

    /// Passes only the days of these months. A numbered part stands for its whole month, and an
    /// unnumbered one for itself.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DayFilter, GameCalendar};
    ///
    /// let calendar = GameCalendar::gregorian();
    /// let holidays = DayFilter::new().months(["July", "August"]).bind(&calendar)?;
    /// assert!(holidays.matches(calendar.parse("%F", "2025-08-31")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn months(mut self, months: impl IntoIterator<Item = impl Into<NameRef>>) -> Self {
        self.0.month.add(months);
        self
    }

    /// Passes only these days of a month, counted from 1 as in monthly rules. The days of an
    /// unnumbered part pass only if [`months`](Self::months) names that part.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DayFilter, GameCalendar};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let paydays = DayFilter::new().days([1, 15]).bind(&calendar)?;
    /// assert!(paydays.matches(calendar.parse("%F", "1-3-15")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn days(mut self, days: impl IntoIterator<Item = u32>) -> Self {
        self.0
            .day
            .add(days.into_iter().map(|day| Int::<0>(day.into())));
        self
    }

    /// Passes only the days of these seasons.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DayFilter, GameCalendar};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let growing = DayFilter::new().seasons(["Spring", "Summer"]).bind(&calendar)?;
    /// assert!(!growing.matches(calendar.parse("%F", "1-3-1")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn seasons(mut self, seasons: impl IntoIterator<Item = impl Into<NameRef>>) -> Self {
        self.0.season.add(seasons);
        self
    }

    /// Passes only the days on which one of these festivals is on.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DayFilter, Festival, GameCalendar};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .festival(Festival::new("Fair", "Fall", 15).days(3))
    ///     .build()?;
    /// let stalls = DayFilter::new().festivals(["Fair"]).bind(&calendar)?;
    /// assert!(stalls.matches(calendar.parse("%F", "1-3-17")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn festivals(mut self, festivals: impl IntoIterator<Item = impl Into<NameRef>>) -> Self {
        let festivals = festivals.into_iter().map(Into::into);
        match &mut self.0.festival {
            FestivalChoice::Named(names) => names.extend(festivals),
            other => *other = FestivalChoice::Named(festivals.collect()),
        }
        self
    }

    /// Passes only the days on which any festival is on.
    #[inline]
    pub fn any_festival(mut self) -> Self {
        self.0.festival = FestivalChoice::Any(true);
        self
    }

    /// Passes only the days on which `moon` is in one of `phases`. With several moons, any will do.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DayFilter, GameCalendar, Moon};
    ///
    /// let calendar =
    ///     GameCalendar::four_seasons().to_builder().moon(Moon::new("Pale", 28)).build()?;
    /// let werewolves = DayFilter::new().moon_phases("Pale", ["Full Moon"]).bind(&calendar)?;
    /// assert!(werewolves.matches(calendar.parse("%F", "1-1-15")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moon_phases(
        mut self,
        moon: impl Into<NameRef>,
        phases: impl IntoIterator<Item = impl Into<NameRef>>,
    ) -> Self {
        let mut choice = MoonChoice::new(moon.into(), AnyOf::default());
        choice.phase.add(phases);
        self.0.moon.add([choice]);
        self
    }

    /// Leaves out the days that `exception` passes.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DayFilter, GameCalendar};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let day_off = DayFilter::new().weekdays(["Wednesday"]);
    /// let working = DayFilter::new().except(day_off).bind(&calendar)?;
    /// assert!(!working.matches(calendar.parse("%F", "1-1-3")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn except(mut self, exception: Self) -> Self {
        self.0.except.add([exception.0]);
        self
    }
}
