//! Read access to a calendar's parts, for an editor or a calendar screen.

use super::GameCalendar;
use super::definition::{FestivalDef, MonthDef, MoonDef, NamedCycleDef};
use crate::moon::days::Days;
use crate::names::abbreviate;

impl GameCalendar {
    /// Returns every month and part of a month, in the order of [`month_names`](Self::month_names).
    /// A month's length depends on the year, so ask [`days_in_month`](Self::days_in_month) for
    /// that.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Month};
    ///
    /// let calendar = GameCalendar::builder()
    ///     .month(Month::new("Thaw", 30))
    ///     .month(Month::new("Lantern", 1).intercalary())
    ///     .build()?;
    /// let tabs: Vec<_> =
    ///     calendar.months().map(|month| (month.abbreviation(), month.is_intercalary())).collect();
    /// assert_eq!(tabs, [("Tha", false), ("Lan", true)]);
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn months(&self) -> impl ExactSizeIterator<Item = MonthInfo<'_>> + Clone {
        self.model.definition.months.iter().map(MonthInfo)
    }

    /// Returns every moon, in the order of [`moon_names`](Self::moon_names).
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Moon};
    ///
    /// let ember = Moon::new("Ember", 10).phases([("Dark", 5), ("Bright", 5)]);
    /// let calendar = GameCalendar::four_seasons().to_builder().moon(ember).build()?;
    /// let moon = calendar.moons().next().unwrap();
    /// assert_eq!(moon.period().as_f64(), 10.0);
    /// assert!(moon.phase_names().eq(["Dark", "Bright"]));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn moons(&self) -> impl ExactSizeIterator<Item = MoonInfo<'_>> + Clone {
        self.model.definition.moons.iter().map(MoonInfo)
    }

    /// Returns every festival, in the order of [`festival_names`](Self::festival_names). To find
    /// when one is held, use [`Recurrence::festival`](crate::Recurrence::festival).
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Festival, GameCalendar};
    ///
    /// let fair = Festival::new("Fair", "Fall", 15).days(2);
    /// let calendar = GameCalendar::four_seasons().to_builder().festival(fair).build()?;
    /// assert!(calendar.festivals().map(|each| (each.name(), each.days())).eq([("Fair", 2)]));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn festivals(&self) -> impl ExactSizeIterator<Item = FestivalInfo<'_>> + Clone {
        self.model.definition.festivals.iter().map(FestivalInfo)
    }

    /// Returns every cycle of names, in the order of the definition.
    pub fn cycles(&self) -> impl ExactSizeIterator<Item = CycleInfo<'_>> + Clone {
        self.model.definition.cycles.iter().map(CycleInfo)
    }

    /// Returns every era's name, from the earliest to the latest.
    pub fn era_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        let eras = &self.model.definition.eras;
        eras.iter().map(|era| era.name.as_str())
    }
}

/// What is true of a month in every year, from [`GameCalendar::months`].
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, Month, MonthInfo};
///
/// let calendar = GameCalendar::four_seasons()
///     .to_builder()
///     .month(Month::new("Yule", 1).intercalary())
///     .build()?;
/// let holidays = calendar.months().filter(MonthInfo::is_intercalary);
/// assert!(holidays.map(|month| month.name()).eq(["Yule"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MonthInfo<'a>(&'a MonthDef);

impl<'a> MonthInfo<'a> {
    /// Returns the month's name.
    pub fn name(&self) -> &'a str {
        &self.0.name
    }

    /// Returns the month's short name, as `%b` prints it.
    pub fn abbreviation(&self) -> &'a str {
        abbreviate(&self.0.name, self.0.abbreviation.as_deref())
    }

    /// Returns whether the month lies between the numbered months, and has no number itself.
    pub fn is_intercalary(&self) -> bool {
        self.0.intercalary
    }

    /// Returns whether the week runs through the month. If not, its days have no weekday.
    pub fn is_in_week(&self) -> bool {
        self.0.in_week.0
    }

    /// Returns whether this is a further part of the month before. All parts of a month give the
    /// same [grid](GameCalendar::month_grid), so a calendar screen passes over these.
    pub fn continues(&self) -> bool {
        self.0.continues
    }

    /// Returns whether this part's days count on with those of the month's other parts. That is so
    /// unless it sets `numbered = false`.
    pub fn is_numbered(&self) -> bool {
        self.0.numbered.0
    }
}

/// What is true of a moon on every day, from [`GameCalendar::moons`].
///
/// # Examples
/// ```
/// use clock_calendar::{Days, GameCalendar, Moon, MoonInfo};
///
/// let calendar = GameCalendar::four_seasons().to_builder().moon(Moon::new("Pale", 28)).build()?;
/// let moon: MoonInfo = calendar.moons().next().ok_or("no moon")?;
/// assert_eq!((moon.name(), moon.period()), ("Pale", Days::from(28)));
/// assert_eq!(moon.phase_names().len(), 8); // So it needs eight pictures.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoonInfo<'a>(&'a MoonDef);

impl<'a> MoonInfo<'a> {
    /// Returns the moon's name.
    pub fn name(&self) -> &'a str {
        &self.0.name
    }

    /// Returns the days from one new moon to the next.
    pub fn period(&self) -> Days {
        self.0.period_days
    }

    /// Returns the names of the moon's phases, in order from new.
    /// [`CurrentMoon::phase_position`](crate::CurrentMoon::phase_position) counts in this list.
    pub fn phase_names(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a> {
        self.0.phase_names()
    }

    /// Returns whether the moon has [centred phases](crate::Moon::centred_phases).
    pub fn has_centred_phases(&self) -> bool {
        self.0.centred_phases
    }
}

/// What is true of a festival each time it is held, from [`GameCalendar::festivals`].
///
/// # Examples
/// ```
/// use clock_calendar::{Festival, FestivalInfo, GameCalendar};
///
/// let calendar = GameCalendar::four_seasons()
///     .to_builder()
///     .festival(Festival::new("Fair", "Fall", 15).days(3))
///     .build()?;
/// let fair: FestivalInfo = calendar.festivals().next().ok_or("no festival")?;
/// assert_eq!((fair.name(), fair.days()), ("Fair", 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FestivalInfo<'a>(&'a FestivalDef);

impl<'a> FestivalInfo<'a> {
    /// Returns the festival's name.
    pub fn name(&self) -> &'a str {
        &self.0.name
    }

    /// Returns how many days the festival lasts.
    pub fn days(&self) -> u32 {
        self.0.days.0 as u32
    }
}

/// What is true of a cycle of names on every day, from [`GameCalendar::cycles`].
///
/// # Examples
/// ```
/// use clock_calendar::{CycleCount, CycleInfo, GameCalendar, NamedCycle};
///
/// let zodiac = NamedCycle::new("Zodiac", CycleCount::Years, ["Rat", "Ox"]);
/// let calendar = GameCalendar::four_seasons().to_builder().cycle(zodiac).build()?;
/// let zodiac: CycleInfo = calendar.cycles().next().ok_or("no cycle")?;
/// assert!(zodiac.stage_names().eq(["Rat", "Ox"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CycleInfo<'a>(&'a NamedCycleDef);

impl<'a> CycleInfo<'a> {
    /// Returns the cycle's name.
    pub fn name(&self) -> &'a str {
        &self.0.name
    }

    /// Returns the names of the cycle's stages, in order. That of a gap is empty.
    pub fn stage_names(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a> {
        self.0.names.iter().map(|name| name.as_str())
    }
}
