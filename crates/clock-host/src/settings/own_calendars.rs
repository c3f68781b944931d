//! Clocks that come with a calendar, and not with the name of one.

use alloc::format;
use alloc::string::String;

use clock_calendar::GameCalendar;

use super::HostSettings;
use super::clock::ClockSettings;
use crate::error::Error;

impl HostSettings {
    /// Adds a clock that has `calendar`, which gets a name unless these settings define it already.
    ///
    /// It is for an engine that describes the clocks which a game has made. Each may have its own
    /// calendar, so the limit of 64 does not apply, and such settings may be too large for a file.
    ///
    /// # Errors
    /// As [`add_clock`](Self::add_clock).
    ///
    /// # Examples
    /// ```
    /// use clock_host::{ClockSettings, GameCalendar, HostSettings};
    ///
    /// let (mut settings, seasons) = (HostSettings::new(), GameCalendar::four_seasons());
    /// settings.add_clock_with_calendar(ClockSettings::new("farm"), &seasons)?;
    /// settings.add_clock_with_calendar(ClockSettings::new("town"), &seasons)?;
    /// assert_eq!((settings.clocks().len(), settings.calendars().len()), (2, 1));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[inline]
    pub fn add_clock_with_calendar(
        &mut self,
        clock: ClockSettings,
        calendar: &GameCalendar,
    ) -> Result<(), Error> {
        let known = self.calendars().find(|&(_, known)| known == calendar);
        if let Some(name) = known.map(|(name, _)| String::from(name)) {
            return self.add_clock(clock.with_calendar(name));
        }
        let name = format!("own calendar {}", self.calendars.len());
        self.name_calendar(&name, calendar.clone())?;
        let added = self.add_clock(clock.with_calendar(name.as_str()));
        added.inspect_err(|_| _ = self.calendars.remove(&name))
    }
}
