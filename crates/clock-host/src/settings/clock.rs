use alloc::string::String;

use clock_core::{Rate, Timestamp};

use crate::clock::day_shares::DayShares;

/// One clock of [`HostSettings`](crate::HostSettings). Only its name is required.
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
    /// A clock on the Gregorian calendar, at its host's speed, that starts at the epoch.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            calendar: None,
            speed_multiplier: None,
            day_shares: None,
            start: Timestamp::EPOCH,
        }
    }

    /// States its calendar: one that the settings define, `gregorian` or `four_seasons`.
    #[must_use]
    pub fn with_calendar(self, name: impl Into<String>) -> Self {
        Self {
            calendar: Some(name.into()),
            ..self
        }
    }

    /// States its speed, as a multiple of its host's.
    #[must_use]
    pub fn with_speed_multiplier(self, rate: Rate) -> Self {
        Self {
            speed_multiplier: Some(rate),
            ..self
        }
    }

    /// States how its day's real length is divided, or with `None` that it is divided evenly.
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

    /// Sets its reading in a new game.
    #[must_use]
    pub fn with_start(self, start: Timestamp) -> Self {
        Self { start, ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its calendar's name, if that is stated.
    pub fn calendar(&self) -> Option<&str> {
        self.calendar.as_deref()
    }

    /// Its speed, if that is stated.
    pub const fn speed_multiplier(&self) -> Option<Rate> {
        self.speed_multiplier
    }

    /// Returns its day shares, if they are stated. `Some(None)` states that it has none.
    pub fn day_shares(&self) -> Option<Option<&DayShares>> {
        self.day_shares.as_ref().map(Option::as_ref)
    }

    /// Its reading in a new game.
    pub const fn start(&self) -> Timestamp {
        self.start
    }
}
