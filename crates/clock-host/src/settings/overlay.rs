//! Laying settings that state a little over ones that state more.

use clock_calendar::__private::names::same_name;
use clock_core::Timestamp;

use super::{ClockSettings, HostSettings};
use crate::error::Error;

impl HostSettings {
    /// Returns these settings, with all that they do not state taken from `base`. Use it to
    /// [patch](crate::Timekeeper::patch) a few keys, since a patch reads a missing key as its
    /// default.
    ///
    /// Clocks, calendars, stages and routines match by name, and the clocks of `base` come first.
    /// A clock that starts at the epoch counts as stating no start.
    ///
    /// # Errors
    /// Returns an error if the two together pass a limit, or if a clock's calendar would lack the
    /// time of one of its day shares.
    ///
    /// # Examples
    /// ```
    /// # use clock_host::*;
    /// let (mut shipped, mut turns) = (HostSettings::new(), HostSettings::new());
    /// shipped.set_pacing(ClockPacing::new(Rate::from(60)));
    /// turns.set_drive_mode(DriveMode::Manual);
    ///
    /// let both = turns.over(&shipped)?;
    /// assert_eq!((both.pacing(), both.drive_mode()), (shipped.pacing(), turns.drive_mode()));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn over(&self, base: &Self) -> Result<Self, Error> {
        let mut both = Self {
            pacing: self.pacing.or(base.pacing),
            drive_mode: self.drive_mode.or(base.drive_mode),
            max_delta: self.max_delta.or(base.max_delta),
            clocks: Default::default(),
            ..self.clone()
        };
        for (name, calendar) in base.calendars() {
            if !self.calendars.keys().any(|ours| same_name(ours, name)) {
                match base.calendars.len() > super::MOST_CALENDARS {
                    // Its clocks came with their calendars, which have no limit.
                    true => both.name_calendar(name, calendar.clone())?,
                    false => both.add_calendar(name, calendar.clone())?,
                }
            }
        }
        for (name, stages) in base.stages() {
            if self.stages.get(name).is_none() {
                both.add_stages(name, stages.clone())?;
            }
        }
        for (name, routine) in base.routines() {
            if self.routines.get(name).is_none() {
                both.add_routine(name, routine.clone())?;
            }
        }
        for under in base.clocks() {
            let ours = self.clocks().find(|ours| ours.name() == under.name());
            both.add_clock(ours.map_or_else(|| under.clone(), |ours| clock_over(ours, under)))?;
        }
        for ours in self.clocks() {
            if !base.clocks().any(|under| under.name() == ours.name()) {
                both.add_clock(ours.clone())?;
            }
        }
        Ok(both)
    }
}

#[inline]
fn clock_over(ours: &ClockSettings, under: &ClockSettings) -> ClockSettings {
    let mut both = ours.clone();
    if ours.start() == Timestamp::EPOCH {
        both = both.with_start(under.start());
    }
    if let Some(calendar) = ours.calendar().or(under.calendar()) {
        both = both.with_calendar(calendar);
    }
    if let Some(speed) = ours.speed_multiplier().or(under.speed_multiplier()) {
        both = both.with_speed_multiplier(speed);
    }
    if let Some(shares) = ours.day_shares().or(under.day_shares()) {
        both = both.with_day_shares(shares.cloned());
    }
    both
}
