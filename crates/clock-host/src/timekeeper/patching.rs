//! Loading a game, and bringing today's settings to it.

use alloc::vec::Vec;

use clock_calendar::__private::names::quote;

use super::Timekeeper;
use super::played::{ClockKeys, HostKeys, Played, winner};
use crate::agenda::Agenda;
use crate::agenda::following::Travel;
use crate::agenda::routines::Routines;
use crate::clock::GameClock;
use crate::clock::jump::{Jump, Keep};
use crate::error::Error;
use crate::host::TimeHost;
use crate::host::clock_table::ClockId;
use crate::report::Report;
use crate::scheduler::Scheduler;
use crate::settings::HostSettings;
use crate::settings::apply::ResolvedClock;
use crate::sync::stretch::Stretch;

/// Loading and patching.
impl<E: Clone> Timekeeper<E> {
    /// Replaces this game with `saved`, and [patches](Self::patch) that with today's `settings`.
    /// Ask for clock ids again afterwards.
    ///
    /// The host's pauses belong to the running program, so the present ones stay and the saved ones
    /// are dropped: a save that was made in a menu does not load frozen. [Listeners](Self::listen)
    /// stay too, and [waits](Self::wait) and [watched routines](Self::watch_routine) are dropped.
    ///
    /// # Errors
    /// As [`patch`](Self::patch). This game then goes on unchanged.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, ToSpan, When};
    ///
    /// let settings = HostSettings::new();
    /// let mut time = Timekeeper::new(&settings)?;
    /// let letter = time.schedule(When::after(2.days()), "letter".to_owned())?;
    /// time.pause("menu");
    /// let text = serde_json::to_string(&time)?;
    ///
    /// let mut time = Timekeeper::<String>::new(&settings)?;
    /// let report = time.load(serde_json::from_str(&text)?, &settings)?;
    /// assert!(report.called_off().is_empty());
    /// assert!(time.due_at(letter).is_some() && !time.is_paused());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load(&mut self, mut saved: Self, settings: &HostSettings) -> Result<Report<E>, Error> {
        saved.forget_program();
        let report = saved.patch(settings)?;
        self.give_way_to(saved, report)
    }

    /// Replaces this game with `saved` as [`load`](Self::load) does, but patches nothing: for a
    /// game whose settings are still on their way.
    ///
    /// # Errors
    /// This cannot fail at present.
    ///
    /// # Examples
    /// ```
    /// # use clock_host::*;
    /// let mut saved = Timekeeper::<()>::new(&HostSettings::new())?;
    /// saved.pause("menu");
    /// let mut time = Timekeeper::from(TimeHost::new());
    /// time.pause("loading");
    /// let _report = time.load_unpatched(saved)?;
    /// assert!(time.pauses().eq(["loading"]) && time.clock_id("world").is_some());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn load_unpatched(&mut self, mut saved: Self) -> Result<Report<E>, Error> {
        saved.forget_program();
        self.give_way_to(saved, Report::new())
    }

    /// Hands what belongs to the running program to `saved`, and becomes that.
    fn give_way_to(&mut self, mut saved: Self, mut report: Report<E>) -> Result<Report<E>, Error> {
        for ((_, name, old), live) in self.clocks().zip(self.agendas()) {
            if let Some(id) = saved.clock_id(name) {
                saved.edit(id, |clock, agenda| {
                    agenda.stretch = live.stretch.next(old.now, clock.now);
                    agenda.take_on_listeners(&live.listeners.list, clock.now, &mut report);
                    Ok(())
                })?;
            }
        }
        saved.host.pauses = self.host.pauses.clone();
        saved.next_unsaved = self.next_unsaved;
        *self = saved;
        Ok(report)
    }

    /// Drops the listeners, waits, watched routines and server that a clone has, and a save has not.
    fn forget_program(&mut self) {
        self.release_all();
        let clocks = self.host.clocks.clocks.iter();
        for (clock, lane) in clocks.zip(&mut self.lanes) {
            if let (Some(clock), Some(agenda)) = (clock, &mut lane.agenda) {
                agenda.listeners = agenda.listeners.as_saved(clock.now);
                agenda.watched = Routines::new();
                agenda.waits = Scheduler::new(clock.calendar.clone());
                agenda.stretch = Stretch::new(clock.now);
            }
            lane.refresh();
        }
    }

    /// Changes what the designer has changed, and nothing else.
    ///
    /// The game remembers the settings that it was played under. A key that differs in `settings`
    /// wins, and one that does not leaves what the game has made of it. Clocks match by name. New
    /// ones are added at their `start`, and none is removed.
    ///
    /// | When a calendar changes | Keeps |
    /// | --- | --- |
    /// | A clock, `When::at` and `When::next` | The date and time |
    /// | `When::after`, and an interval | The time left |
    /// | A sleep | Its time of day, as many dates ahead as before |
    /// | Calendar rules and routines | Their rule. What they were owed comes first |
    /// | A growth | Its age. It never goes back a stage, and those that it has now passed come at once |
    ///
    /// A day or time that is lacking becomes the nearest that the same month, or the same date,
    /// has. The report lists those, and the events and routines that name something that is gone.
    ///
    /// # Errors
    /// Returns an error if a clock's calendar would lack the time of one of its day shares, or if
    /// anything would pass the range of a timestamp.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{ClockPacing, HostSettings, Rate, Timekeeper};
    ///
    /// let mut time = Timekeeper::<()>::new(&HostSettings::from_toml("pacing = 60")?)?;
    /// time.set_pacing(ClockPacing::new(Rate::from(30))); // The player prefers long days.
    ///
    /// let _report = time.patch(&HostSettings::from_toml("pacing = 60\nmax_delta_ms = 100")?)?;
    /// assert_eq!(time.pacing().delta_multiplier(), Rate::from(30));
    /// let _report = time.patch(&HostSettings::from_toml("pacing = 72")?)?;
    /// assert_eq!(time.pacing().delta_multiplier(), Rate::from(72));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[doc(alias("reload", "apply"))]
    pub fn patch(&mut self, settings: &HostSettings) -> Result<Report<E>, Error> {
        let stated = settings.stated_clocks();
        let clocks: Vec<ResolvedClock<'_>> = settings.resolve(&stated).collect();
        let mut today = Played::with_clocks(settings, &clocks);
        // The work is done on copies, so that a failure changes nothing.
        let (mut host, mut report) = (self.own_host().into_owned(), Report::new());
        for resolved in &clocks {
            let name = resolved.settings.name();
            let jump = patch_clock(
                &mut host,
                resolved,
                self.played.clocks.get(name),
                &ClockKeys::of(resolved),
            );
            report
                .jumps
                .extend(jump.map_err(|error| on_clock(error, name))?);
        }
        report.jumps.sort_by_key(|&(id, _)| id);
        let agendas = self.patched_agendas(&today, &mut report)?;

        self.lead_all_again(&mut host);
        self.host = host;
        self.patch_host(settings);
        let added = self.host.clocks.places().skip(self.lanes.len());
        let added = added.filter_map(|(id, clock)| Some(Agenda::new(id, clock?)));
        for agenda in added.collect::<Vec<Agenda<E>>>() {
            self.add_lane(agenda);
        }
        for agenda in agendas {
            self.arrive(agenda)?;
        }
        for id in self.clocks().map(|(id, ..)| id).collect::<Vec<ClockId>>() {
            self.end_stalled_sleeps(id);
        }
        // A clock that the settings no longer list may be listed again.
        for (name, keys) in core::mem::take(&mut self.played.clocks) {
            today.clocks.get_or_insert_with(name, || keys);
        }
        self.played = today;
        Ok(report)
    }

    /// The agendas that the jumps of `report`, or other named stages or routines, change.
    fn patched_agendas(
        &self,
        today: &Played,
        report: &mut Report<E>,
    ) -> Result<Vec<Agenda<E>>, Error> {
        let has_new_names = today.names != self.played.names;
        let mut agendas: Vec<Agenda<E>> = Vec::new();
        for ((id, name, clock), agenda) in self.clocks().zip(self.agendas()) {
            let jump = match report.jumps.binary_search_by_key(&id, |&(id, _)| id) {
                Ok(index) => report.jumps[index].1.clone(),
                Err(_) if has_new_names => Jump::in_place(clock.now, clock.calendar.clone()),
                Err(_) => continue,
            };
            let travel = Travel {
                jump: &jump,
                follow: None,
                old_names: &self.played.names,
                names: &today.names,
            };
            agendas.push((agenda.after(&travel, report)).map_err(|error| on_clock(error, name))?);
        }
        Ok(agendas)
    }

    fn patch_host(&mut self, settings: &HostSettings) {
        let (played, today) = (self.played.host.clone(), HostKeys::of(settings));
        let played = played.as_ref();
        let is_stated = settings.pacing().is_some();
        if let Some(&pacing) = winner(played.map(|it| &it.pacing), &today.pacing, is_stated) {
            self.set_pacing(pacing);
        }
        let is_stated = settings.drive_mode().is_some();
        if let Some(&mode) = winner(
            played.map(|it| &it.drive_mode),
            &today.drive_mode,
            is_stated,
        ) {
            self.set_drive_mode(mode);
        }
        let is_stated = settings.max_delta().is_some();
        if let Some(&cap) = winner(played.map(|it| &it.max_delta), &today.max_delta, is_stated) {
            self.set_max_delta(cap);
        }
    }
}

/// Brings one clock of the settings to `host`, and returns its jump if its calendar changes.
#[inline]
fn patch_clock(
    host: &mut TimeHost,
    resolved: &ResolvedClock<'_>,
    played: Option<&ClockKeys>,
    today: &ClockKeys,
) -> Result<Option<(ClockId, Jump)>, Error> {
    let settings = resolved.settings;
    let id = match host.clock_id(settings.name()) {
        Some(id) => id,
        // The game has removed it.
        None if played.is_some() => return Ok(None),
        None => {
            let mut clock = GameClock::new(today.calendar.clone());
            _ = clock.set_now(settings.start());
            host.add_clock(settings.name(), clock)?
        }
    };
    let clock = &mut host[id];
    let is_stated = settings.speed_multiplier().is_some();
    if let Some(&speed) = winner(played.map(|it| &it.speed), &today.speed, is_stated) {
        clock.set_speed_multiplier(speed);
    }
    let is_stated = settings.day_shares().is_some();
    let shares = winner(
        played.map(|it| &it.day_shares),
        &today.day_shares,
        is_stated,
    );
    let calendar = winner(
        played.map(|it| &it.calendar),
        &today.calendar,
        resolved.states_calendar,
    );
    let mut jump: Option<Jump> = None;
    if let Some(calendar) = calendar.filter(|&calendar| *calendar != clock.calendar) {
        // Shares that are about to be replaced need not fit the new calendar.
        if shares.is_some() {
            clock.set_day_shares(None)?;
        }
        jump = Some(clock.patch_calendar(calendar.clone(), Keep::Date)?);
    }
    if let Some(shares) = shares {
        clock.set_day_shares(shares.clone())?;
    }
    Ok(jump.map(|jump| (id, jump)))
}

fn on_clock(error: Error, name: &str) -> Error {
    error.during(format_args!("clock {}", quote(name)))
}
