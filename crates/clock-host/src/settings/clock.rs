use alloc::string::String;

use clock_core::{Rate, Timestamp};

use crate::clock::day_shares::DayShares;

/// One clock of [`HostSettings`](crate::HostSettings). Only its name is required.
///
/// # Examples
/// ```
/// use clock_host::{ClockSettings, HostSettings, Rate};
///
/// let mut settings = HostSettings::new();
/// settings.add_clock(
///     ClockSettings::new("dream")
///         .with_calendar("four_seasons")
///         .with_speed_multiplier(Rate::from(10)),
/// )?;
/// let host = settings.build()?;
/// let dream = host.clock_id("dream").ok_or("no such clock")?;
/// assert_eq!(host[dream].speed_multiplier(), Rate::from(10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ClockSettings {
    name: String,
    calendar: Option<String>,
    speed_multiplier: Option<Rate>,
    /// The inner `None` says that the day is even, and the outer says nothing.
    day_shares: Option<Option<DayShares>>,
    start: Timestamp,
}

impl ClockSettings {
    /// Creates the settings of a clock called `name`, which state nothing else. In a new game it is
    /// Gregorian, runs at its host's speed, and starts at the epoch.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{ClockSettings, Timestamp};
    ///
    /// let world = ClockSettings::new("world");
    /// assert_eq!((world.calendar(), world.start()), (None, Timestamp::EPOCH));
    /// ```
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            calendar: None,
            speed_multiplier: None,
            day_shares: None,
            start: Timestamp::EPOCH,
        }
    }

    /// States the clock's calendar, by name: one that the settings define, `gregorian` or
    /// `four_seasons`.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{ClockSettings, HostSettings};
    ///
    /// let mut settings = HostSettings::new();
    /// assert!(
    ///     settings.add_clock(ClockSettings::new("farm").with_calendar("four_seasons")).is_ok()
    /// );
    /// assert!(settings.add_clock(ClockSettings::new("colony").with_calendar("mars")).is_err());
    /// ```
    #[must_use]
    pub fn with_calendar(self, name: impl Into<String>) -> Self {
        Self {
            calendar: Some(name.into()),
            ..self
        }
    }

    /// States the clock's speed, as a multiple of its host's. A loaded game is put back to that
    /// speed when the settings are applied.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{ClockSettings, GameClock, HostSettings, Rate, TimeHost};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let mut patch = HostSettings::new();
    /// patch.add_clock(ClockSettings::new("world").with_speed_multiplier(Rate::from(2)))?;
    /// let _jumps = patch.apply_on_load(&mut host)?;
    /// assert_eq!(host[world].speed_multiplier(), Rate::from(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_speed_multiplier(self, rate: Rate) -> Self {
        Self {
            speed_multiplier: Some(rate),
            ..self
        }
    }

    /// States how the real length of the clock's day is divided, or with `None` that it is divided
    /// evenly.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{ClockSettings, DayShares, HostSettings, HoursTime};
    ///
    /// let shares = DayShares::new([(HoursTime::new(6, 0, 0), 7), (HoursTime::new(18, 0, 0), 3)])?;
    /// let mut settings = HostSettings::new();
    /// settings.add_clock(ClockSettings::new("world").with_day_shares(Some(shares.clone())))?;
    /// let host = settings.build()?;
    /// assert_eq!(host.clock_id("world").and_then(|id| host[id].day_shares()), Some(&shares));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[must_use]
    pub fn with_day_shares(self, shares: Option<DayShares>) -> Self {
        Self {
            day_shares: Some(shares),
            ..self
        }
    }

    /// Sets the time at which the clock starts in a new game. A loaded game keeps its own time.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{ClockSettings, Date, GameCalendar, HostSettings, HoursTime};
    ///
    /// let morning =
    ///     GameCalendar::gregorian().timestamp(Date::new(1995, 6, 1), HoursTime::new(6, 0, 0))?;
    /// let mut settings = HostSettings::new();
    /// settings.add_clock(ClockSettings::new("world").with_start(morning))?;
    /// assert!(settings.build()?.clocks().all(|(_, _, clock)| clock.now() == morning));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_start(self, start: Timestamp) -> Self {
        Self { start, ..self }
    }

    /// Returns the name by which the host finds the clock.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the name of the clock's calendar, if that is stated.
    pub fn calendar(&self) -> Option<&str> {
        self.calendar.as_deref()
    }

    /// Returns the clock's speed as a multiple of its host's, if that is stated.
    pub const fn speed_multiplier(&self) -> Option<Rate> {
        self.speed_multiplier
    }

    /// Returns the clock's day shares, if they are stated. `Some(None)` states that it has none.
    pub fn day_shares(&self) -> Option<Option<&DayShares>> {
        self.day_shares.as_ref().map(Option::as_ref)
    }

    /// Returns the time at which the clock starts in a new game.
    pub const fn start(&self) -> Timestamp {
        self.start
    }
}
