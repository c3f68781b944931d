//! Making a host from settings, and bringing a patch to one.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use clock_calendar::__private::building::on_demand;
use clock_calendar::__private::names::quote;
use clock_calendar::GameCalendar;

use super::calendars::{Calendars, DEFAULT_CALENDAR};
use super::{ClockSettings, HostSettings};
use crate::clock::GameClock;
use crate::clock::jump::{Jump, Keep};
use crate::error::Error;
use crate::host::TimeHost;
use crate::host::clock_table::ClockId;
use crate::unread::Unread;

/// A clock of the settings, with the calendar that it names.
pub(crate) struct ResolvedClock<'a> {
    pub(crate) settings: &'a ClockSettings,
    pub(crate) calendar: GameCalendar,
    pub(crate) states_calendar: bool,
}

impl HostSettings {
    /// Makes the host for a new game, with each clock at its start.
    ///
    /// # Errors
    /// This cannot fail at present, since settings are checked as they are made.
    pub fn build(&self) -> Result<TimeHost, Error> {
        self.build_with(&self.clocks)
    }

    /// As `build`, with `clocks` for its own.
    pub(crate) fn build_with(&self, clocks: &[ClockSettings]) -> Result<TimeHost, Error> {
        let mut host = TimeHost::new();
        // No clock is there to change its calendar, so none of the code for that is needed.
        self.apply_in_place(clocks, &mut host, |_, _| {
            unreachable!("each clock has a name of its own")
        })?;
        Ok(host)
    }

    /// Brings `host` in line with what these settings state, and leaves the rest as it is.
    ///
    /// Clocks are matched by name. Missing ones are added, at their start; the others keep their
    /// time and pauses. It returns a [`Jump`] for each clock whose calendar changed: pass it to
    /// that clock's scheduler.
    ///
    /// # Errors
    /// Returns an error if a clock's calendar would lack the time of one of its day shares, or with
    /// [`Keep::Date`] its date. Nothing changes then.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{ClockSettings, GameClock, HostSettings, Keep, TimeHost};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let mut patch = HostSettings::new();
    /// patch.add_clock(ClockSettings::new("world").with_calendar("four_seasons"))?;
    ///
    /// let jumps = patch.apply(&mut host, Keep::Timestamp)?;
    /// assert_eq!(jumps[0].0, world);
    /// assert_eq!(host[world].date_time().month_name(), "Spring");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn apply(
        &self,
        host: &mut TimeHost,
        keep: Keep,
    ) -> Result<Unread<Vec<(ClockId, Jump)>>, Error> {
        self.apply_with(host, |clock, calendar| clock.set_calendar(calendar, keep))
            .map(Unread)
    }

    /// Brings a loaded `host` in line with these settings, as [`apply`](Self::apply) does, in the
    /// way that suits most games.
    ///
    /// A clock whose calendar changed keeps its date and time. If the new calendar lacks them, it
    /// moves to the nearest that the same month, or the same date, has, and
    /// [`Jump::has_moved_date`] says so. The dates of the events that follow the jump are found in
    /// the same way.
    ///
    /// It returns a [`Jump`] for every clock of the host, also for one that did not change. Pass it
    /// to [`Scheduler::follow_or_drop`](crate::Scheduler::follow_or_drop), and the scheduler has
    /// its clock's calendar, whichever one it was saved with.
    ///
    /// # Errors
    /// Returns an error if a clock's calendar would lack the time of one of its day shares, or no
    /// timestamp reaches its date. Nothing changes then.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{
    ///     ClockSettings, Follow, GameCalendar, GameClock, HostSettings, Scheduler, TimeHost,
    /// };
    ///
    /// let mut host = TimeHost::new();
    /// let world = host.add_clock("world", GameClock::new(GameCalendar::four_seasons()))?;
    /// let mut agenda = Scheduler::<String>::new(GameCalendar::four_seasons());
    ///
    /// let mut settings = HostSettings::new();
    /// settings.add_clock(ClockSettings::new("world").with_calendar("gregorian"))?;
    /// let jumps = settings.apply_on_load(&mut host)?;
    /// let followed = agenda.follow_or_drop(&jumps[&world], Follow::KeepRemaining);
    /// assert!(followed.dropped().is_empty());
    /// assert_eq!(agenda.calendar(), &GameCalendar::gregorian());
    /// assert_eq!(host[world].date_time().year(), 1);
    /// assert!(!jumps[&world].has_moved_date());
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[inline]
    pub fn apply_on_load(
        &self,
        host: &mut TimeHost,
    ) -> Result<Unread<BTreeMap<ClockId, Jump>>, Error> {
        on_demand(|| {
            let changed = self.apply_with(host, |clock, calendar| {
                clock.patch_calendar(calendar, Keep::Date)
            })?;
            let mut jumps: BTreeMap<ClockId, Jump> = changed.into_iter().collect();
            for (id, _, clock) in host.clocks() {
                (jumps.entry(id))
                    .or_insert_with(|| Jump::in_place(clock.now(), clock.calendar().clone()));
            }
            Ok(Unread(jumps))
        })
    }

    /// Its clocks, or one named "world" if it has none.
    pub(crate) fn clocks_or_world(&self) -> Cow<'_, [ClockSettings]> {
        match self.clocks.is_empty() {
            true => Cow::Owned([ClockSettings::new("world")].into()),
            false => Cow::Borrowed(&self.clocks),
        }
    }

    /// Its clocks, or that one only if it defines the calendar that the clock would have.
    pub(crate) fn stated_clocks(&self) -> Cow<'_, [ClockSettings]> {
        match self.taken_presets.default_calendar() {
            Some(_) => self.clocks_or_world(),
            None => Cow::Borrowed(&self.clocks),
        }
    }

    /// Finds the calendars of `clocks`, which these settings have given.
    pub(crate) fn resolve<'a>(
        &'a self,
        clocks: &'a [ClockSettings],
    ) -> impl Iterator<Item = ResolvedClock<'a>> {
        let mut calendars = Calendars::of(self);
        let default = self
            .taken_presets
            .default_calendar()
            .unwrap_or(DEFAULT_CALENDAR);
        clocks.iter().map(move |settings| {
            let (name, calendar) = calendars.find_again(settings.calendar().unwrap_or(default));
            ResolvedClock {
                settings,
                calendar,
                // Defining a calendar under the default's name states it for clocks that name none.
                states_calendar: settings.calendar().is_some()
                    || self.calendars.get(name).is_some(),
            }
        })
    }

    /// Applies the settings, with `set_calendar` for each clock whose calendar they change.
    fn apply_with(
        &self,
        host: &mut TimeHost,
        set_calendar: impl Fn(&mut GameClock, GameCalendar) -> Result<Jump, Error>,
    ) -> Result<Vec<(ClockId, Jump)>, Error> {
        // The work is done on a copy, so that a failure changes nothing.
        let mut patched = host.clone();
        let jumps = self.apply_in_place(&self.clocks, &mut patched, set_calendar)?;
        *host = patched;
        Ok(jumps)
    }

    /// As `apply_with`, but a failure leaves `host` half changed.
    fn apply_in_place(
        &self,
        clocks: &[ClockSettings],
        host: &mut TimeHost,
        set_calendar: impl Fn(&mut GameClock, GameCalendar) -> Result<Jump, Error>,
    ) -> Result<Vec<(ClockId, Jump)>, Error> {
        host.set_pacing(self.pacing.unwrap_or(host.pacing()));
        host.set_drive_mode(self.drive_mode.unwrap_or(host.drive_mode()));
        host.set_max_delta(self.max_delta.unwrap_or(host.max_delta()));

        let mut jumps: Vec<(ClockId, Jump)> = Vec::new();
        for resolved in self.resolve(clocks) {
            let ResolvedClock {
                settings,
                calendar,
                states_calendar,
            } = resolved;
            let on_this_clock =
                |error: Error| error.during(format_args!("clock {}", quote(settings.name())));
            let id = match host.clock_id(settings.name()) {
                Some(id) if !states_calendar || *host[id].calendar() == calendar => id,
                Some(id) => {
                    // Shares that are about to be replaced need not fit the new calendar.
                    if settings.day_shares().is_some() {
                        host[id].set_day_shares(None)?;
                    }
                    let jump = set_calendar(&mut host[id], calendar).map_err(on_this_clock)?;
                    jumps.push((id, jump));
                    id
                }
                None => {
                    let mut clock = GameClock::new(calendar);
                    _ = clock.set_now(settings.start());
                    host.add_clock(settings.name(), clock)?
                }
            };
            if let Some(speed) = settings.speed_multiplier() {
                host[id].set_speed_multiplier(speed);
            }
            if let Some(shares) = settings.day_shares() {
                host[id]
                    .set_day_shares(shares.cloned())
                    .map_err(on_this_clock)?;
            }
        }
        Ok(jumps)
    }
}
