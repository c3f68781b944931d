//! Moons and their phases.

pub(crate) mod days;
pub(crate) mod orbit;
pub(crate) mod position;

use alloc::string::String;

use crate::calendar::definition::{DateDef, Int, MoonDef, PhaseDef};
use crate::date::date_time::DateTime;
use crate::moon::days::Days;
use crate::names::NameRef;

/// A moon with a period and named phases, for
/// [`CalendarBuilder::moon`](crate::CalendarBuilder::moon). Its age is worked out exactly, so its
/// phases never drift.
///
/// # Examples
/// ```
/// use clock_calendar::{Days, GameCalendar, Moon};
///
/// let moon = Moon::new("Pale", Days::from_f64(29.5)?).new_on(1, "Spring", 3);
/// let calendar = GameCalendar::four_seasons().to_builder().moon(moon).build()?;
/// assert!(
///     calendar
///         .date_time(calendar.parse("%F", "1-1-18")?)
///         .moons()
///         .any(|moon| moon.phase_name() == Some("Full Moon"))
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Moon(pub(crate) MoonDef);

impl Moon {
    /// Returns a moon that is new at timestamp 0 and every `period` after, with the usual eight
    /// phases of equal length: New Moon, Waxing Crescent, First Quarter, Waxing Gibbous, Full Moon,
    /// Waning Gibbous, Last Quarter and Waning Crescent.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Moon, Recurrence, Timestamp};
    ///
    /// let calendar =
    ///     GameCalendar::four_seasons().to_builder().moon(Moon::new("Pale", 28)).build()?;
    /// let rule = Recurrence::moon_phase("Pale", "Full Moon");
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-15 0:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(name: impl Into<String>, period: impl Into<Days>) -> Self {
        Self(MoonDef::new(name.into(), period.into()))
    }

    /// Makes the moon new at the start of this date, rather than at timestamp 0.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Moon};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .moon(Moon::new("Pale", 28).new_on(1, "Spring", 5))
    ///     .build()?;
    /// assert_eq!(
    ///     calendar
    ///         .date_time(calendar.parse("%F", "1-1-5")?)
    ///         .moons()
    ///         .next()
    ///         .map(|moon| moon.fraction()),
    ///     Some(0.0)
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new_on(mut self, year: i64, month: impl Into<NameRef>, day: u32) -> Self {
        self.0.new_on = Some(DateDef::new(Int(year), month.into(), Int(day.into())));
        self
    }

    /// Adds `days` to the moon's age, which then wraps round its period.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Moon, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .moon(Moon::new("Pale", 28).offset(14))
    ///     .build()?;
    /// let first_night = calendar.date_time(Timestamp::EPOCH);
    /// assert!(first_night.moons().any(|moon| moon.phase_name() == Some("Full Moon")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn offset(mut self, days: impl Into<Days>) -> Self {
        self.0.offset_days = days.into();
        self
    }

    /// Counts the moon's age from [`new_on`](Self::new_on)'s month and day in the latest year that
    /// `years` divides. Use it to keep a moon in step with a leap cycle.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Moon};
    ///
    /// let moon = Moon::new("Pale", 30).new_on(0, "Spring", 1).reset_every(4);
    /// let calendar = GameCalendar::four_seasons().to_builder().moon(moon).build()?;
    /// assert_eq!(
    ///     calendar
    ///         .date_time(calendar.parse("%F", "8-1-1")?)
    ///         .moons()
    ///         .next()
    ///         .map(|moon| moon.fraction()),
    ///     Some(0.0)
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reset_every(mut self, years: u32) -> Self {
        self.0.reset_every = Some(Int(years.into()));
        self
    }

    /// Sets the moon's phases, as names and lengths in days, laid end to end from new. An age past
    /// the last phase is in the first.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Moon};
    ///
    /// let moon = Moon::new("Blood", 10).phases([("Dark", 9), ("Burning", 1)]);
    /// let calendar = GameCalendar::four_seasons().to_builder().moon(moon).build()?;
    /// assert!(
    ///     calendar
    ///         .date_time(calendar.parse("%F", "1-1-10")?)
    ///         .moons()
    ///         .any(|moon| moon.phase_name() == Some("Burning"))
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn phases<N: Into<String>, D: Into<Days>>(
        mut self,
        phases: impl IntoIterator<Item = (N, D)>,
    ) -> Self {
        self.0.phases = Some(
            phases
                .into_iter()
                .map(|(name, days)| PhaseDef::new(name.into(), days.into()))
                .collect(),
        );
        self
    }

    /// Names each day for the moon's age at the middle of that day, plus half its first phase.
    ///
    /// Otherwise a phase begins at the event that it is named after, so the day on which the moon
    /// turns full is still Waxing Gibbous. With this, New Moon and Full Moon lie evenly around
    /// those moments. Rules and day filters follow the names, and [`CurrentMoon::fraction`] stays
    /// the true one. The moon must have phases.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Days, GameCalendar, Moon};
    ///
    /// let luna = Moon::new("Luna", Days::from_f64(29.53)?).centred_phases();
    /// let calendar = GameCalendar::four_seasons().to_builder().moon(luna).build()?;
    ///
    /// // It is exactly full 14.765 days after the epoch, in the evening of the 15th.
    /// let now = calendar.date_time(calendar.parse("%d %B %Y", "15 Spring 1")?);
    /// assert_eq!(now.moons().next().and_then(|moon| moon.phase_name()), Some("Full Moon"));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn centred_phases(mut self) -> Self {
        self.0.centred_phases = true;
        self
    }
}

/// The phases of a moon that lists none.
pub const USUAL_PHASES: [&str; 8] = [
    "New Moon",
    "Waxing Crescent",
    "First Quarter",
    "Waxing Gibbous",
    "Full Moon",
    "Waning Gibbous",
    "Last Quarter",
    "Waning Crescent",
];

impl MoonDef {
    pub(crate) fn phase_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        let count = self
            .phases
            .as_ref()
            .map_or(USUAL_PHASES.len(), |phases| phases.len());
        (0..count).map(|index| self.phase_name(index))
    }

    fn phase_name(&self, index: usize) -> &str {
        self.phases
            .as_ref()
            .map_or_else(|| USUAL_PHASES[index], |phases| &phases[index].name)
    }
}

/// A moon at some moment, from [`DateTime::moons`].
///
/// # Examples
/// ```
/// use clock_calendar::{CurrentMoon, GameCalendar, Moon};
///
/// let calendar = GameCalendar::four_seasons().to_builder().moon(Moon::new("Pale", 28)).build()?;
/// let now = calendar.date_time(calendar.parse("%F", "1-1-15")?);
/// let moon: CurrentMoon = now.moons().next().ok_or("no moon")?;
/// assert_eq!((moon.phase_name(), moon.fraction()), (Some("Full Moon"), 0.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurrentMoon<'a> {
    name: &'a str,
    position: u32,
    phase_name: Option<&'a str>,
    phase_position: Option<u32>,
    fraction: f64,
}

impl<'a> CurrentMoon<'a> {
    /// Returns the moon's name.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Returns the moon's position in the calendar's list, from 1.
    pub const fn position(&self) -> u32 {
        self.position
    }

    /// Returns the position of today's phase in the moon's list, from 1, or `None` if it has no
    /// phases. Use it to pick a picture of the moon.
    pub const fn phase_position(&self) -> Option<u32> {
        self.phase_position
    }

    /// Returns the phase that the day is named for, or `None` if the moon has no phases. That is
    /// the one it was in at the start of the day, unless it has [centred
    /// phases](Moon::centred_phases).
    pub const fn phase_name(&self) -> Option<&'a str> {
        self.phase_name
    }

    /// Returns the share of the moon's period that has passed: 0 at new, 0.5 at full, and always
    /// below 1. It moves through the day.
    pub const fn fraction(&self) -> f64 {
        self.fraction
    }
}

impl<'a> DateTime<'a> {
    /// Returns each moon as it is at this moment, in the calendar's order.
    pub fn moons(&self) -> impl ExactSizeIterator<Item = CurrentMoon<'a>> + Clone + use<'a> {
        let (calendar, now) = (self.model(), *self);
        calendar
            .definition
            .moons
            .iter()
            .zip(&calendar.orbits)
            .enumerate()
            .map(move |(index, (moon, orbit))| {
                let age = orbit.age(&calendar.cycle, now.day_number());
                let phase = orbit.phase_at(age);
                CurrentMoon {
                    name: &moon.name,
                    position: index as u32 + 1,
                    phase_name: phase.map(|phase| moon.phase_name(phase)),
                    phase_position: phase.map(|phase| phase as u32 + 1),
                    fraction: orbit.fraction(age, now.date_fraction()),
                }
            })
    }
}
