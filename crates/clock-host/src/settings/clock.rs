use alloc::string::String;

use clock_core::{Rate, Timestamp};

/// One clock of [`HostSettings`](crate::HostSettings). Only its name is required.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ClockSettings {
    name: String,
    calendar: Option<String>,
    speed_multiplier: Option<Rate>,
    start: Timestamp,
}

impl ClockSettings {
    /// A clock on the Gregorian calendar, at its host's speed, that starts at the epoch.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            calendar: None,
            speed_multiplier: None,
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

    /// Its reading in a new game.
    pub const fn start(&self) -> Timestamp {
        self.start
    }
}
