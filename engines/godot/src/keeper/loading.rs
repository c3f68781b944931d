//! Handing a game to a save and taking one back, with the settings by which it is patched.

use std::collections::BTreeMap;
use std::time::Duration;

use clock_host::{
    Age, ClockId, ClockSettings, EventId, GameCalendar, GameClock, GrowthId, HostSettings,
    ScheduledId, TimeHost, Timekeeper, Timestamp,
};
use godot::obj::InstanceId;
use serde::{Deserialize, Serialize};

use super::clock_state::{Design, HostDesign, Seat, Seated};
use super::file_rules::{FileRules, Files};
use super::game::{Game, LONE_NAME};
use super::growth_owners::{KnownStage, Plot, Plots};
use super::last_load::{CalledOffEvent, LastLoad, moved_date_warnings};
use super::late_settings::LateSettings;
use super::signal_cues::Cue;
use super::waits::WaitSignal;
use crate::fault::{Fault, Outcome};

/// The longest cap that settings can state.
const LONGEST_CAP: Duration = Duration::from_secs(86_400);

/// A timekeeper, and the ids of its growths under each clock's name. Saves hold it as it is.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Snapshot {
    pub(crate) time: Timekeeper<Cue>,
    pub(crate) growths: BTreeMap<String, BTreeMap<String, SavedPlot>>,
    #[serde(default, skip_serializing_if = "LateSettings::is_empty")]
    late_settings: LateSettings,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    file_rules: BTreeMap<String, FileRules>,
    #[serde(skip)]
    files: Files,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedPlot {
    pub(crate) growth: EventId,
    pub(crate) told: Option<KnownStage>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) stages_name: Option<String>,
}

/// What a snapshot is, to the game that loads it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Save,
    /// A save that remembers no settings, so that only a new calendar reaches it.
    FirstVersion,
    NewGame,
}

/// What is left to do after a load, once the game's lock is released.
#[derive(Default)]
pub(crate) struct Loaded {
    /// The clocks, each followed by its components whose ages were replaced.
    pub(crate) objects: Vec<InstanceId>,
    /// The `RoutineComponent`s that are now in another step, each with that step.
    pub(crate) steps: Vec<(InstanceId, String)>,
    pub(crate) dead_waits: Vec<WaitSignal>,
    pub(crate) warnings: Vec<String>,
}

/// What a load gives a clock's seat, besides its plots.
type Patched = (FileRules, LastLoad);

/// A clock of the settings: its name, its calendar and its other values.
type Stated<'a> = (&'a str, &'a GameCalendar, Design);

fn settings_of<'a>(
    host: HostDesign,
    clocks: impl IntoIterator<Item = Stated<'a>>,
) -> Outcome<HostSettings> {
    let mut settings = HostSettings::new();
    settings.set_pacing(host.pacing);
    settings.set_drive_mode(host.drive_mode);
    settings.set_max_delta(host.max_delta.map(|cap| cap.min(LONGEST_CAP)))?;
    for (name, calendar, design) in clocks {
        // The game may have changed to a calendar that lacks the times of its first shares.
        let shares = design.day_shares.filter(|shares| {
            (GameClock::new(calendar.clone()).set_day_shares(Some(shares.clone()))).is_ok()
        });
        let clock = ClockSettings::new(name).with_speed_multiplier(design.speed);
        settings.add_clock_with_calendar(clock.with_day_shares(shares), calendar)?;
    }
    Ok(settings)
}

impl Game {
    /// A clock's calendar is always the one that its resource has now, since scripts read that.
    fn stated<'a>(&'a self, seat: &Seat, name: &'a str) -> Stated<'a> {
        let clock = &self.time[seat.id];
        let design = seat.design.clone().unwrap_or_else(|| Design::of(clock));
        (name, clock.calendar(), design)
    }

    fn settings(&self, host: HostDesign) -> Outcome<HostSettings> {
        let seats = self.seats.iter();
        settings_of(host, seats.map(|it| self.stated(it, self.name_of(it.id))))
    }

    /// A copy of the timekeeper with only this clock.
    fn alone(&self, id: ClockId) -> Outcome<Timekeeper<Cue>> {
        let mut alone = Timekeeper::from(TimeHost::new());
        self.time.clone().move_clock(id, &mut alone, LONE_NAME)?;
        Ok(alone)
    }

    pub(crate) fn save(&self, host: HostDesign) -> Outcome<Snapshot> {
        let mut snapshot = Snapshot::of(self.time.clone());
        // The script that loads this will not be the handler that saves it.
        snapshot.time.end_handler();
        crate::debugger::overrides::take_back(self.owner.object, &mut snapshot.time);
        snapshot.time.adopt_settings(&self.settings(host)?)?;
        snapshot.late_settings = self.late.over(self.loaded_late.clone());
        for seat in &self.seats {
            snapshot.add_seat(self.name_of(seat.id), seat);
        }
        Ok(snapshot)
    }

    pub(crate) fn save_clock(&self, position: usize) -> Outcome<Snapshot> {
        let seat = &self.seats[position];
        let mut snapshot = Snapshot::of(self.alone(seat.id)?);
        let settings = settings_of(HostDesign::default(), [self.stated(seat, LONE_NAME)])?;
        snapshot.time.adopt_settings(&settings)?;
        snapshot.add_seat(LONE_NAME, seat);
        Ok(snapshot)
    }

    /// A game in which each clock is at the start that `start_of` gives for its resource.
    pub(crate) fn new_game(
        &self,
        host: HostDesign,
        start_of: impl Fn(InstanceId) -> Timestamp,
    ) -> Outcome<Snapshot> {
        let settings = self.settings(host)?;
        let mut clocks = settings.build()?;
        for (seat, (.., clock)) in self.seats.iter().zip(clocks.clocks_mut()) {
            _ = clock.set_now(start_of(seat.object));
        }
        let mut snapshot = Snapshot::of(clocks.into());
        snapshot.time.adopt_settings(&settings)?;
        Ok(snapshot)
    }

    /// Loads every clock that `saved` has, and keeps the others.
    pub(crate) fn load(
        &mut self,
        mut saved: Snapshot,
        origin: Origin,
        host: HostDesign,
    ) -> Outcome<Loaded> {
        let mut stated = Vec::new();
        for (_, name, _) in saved.time.clocks() {
            let id = self.time.clock_id(name);
            let seat = self.seats.iter().find(|seat| Some(seat.id) == id);
            let seat = seat.ok_or_else(|| {
                Fault::data(format_args!(
                    "the save has a clock {name:?}, which this host does not move"
                ))
            })?;
            stated.push(self.stated(seat, self.name_of(seat.id)));
        }
        let mut plots = saved.take_plots()?;
        let (mut next, mut loaded) = (self.time.clone(), Loaded::default());
        let played = std::mem::take(&mut saved.late_settings);
        let winners = self.late.winners(&played, &saved.time);
        let mut patched = saved.load_into(&mut next, origin, host, stated, &mut loaded)?;
        if origin != Origin::FirstVersion {
            winners.apply(&mut next);
        }

        // The save is sound, and nothing below depends on it being so.
        let names: Vec<String> = (self.seats.iter())
            .map(|seat| self.name_of(seat.id).to_owned())
            .collect();
        self.loaded_late = played;
        let mut old = std::mem::replace(&mut self.time, next);
        for (position, name) in names.iter().enumerate() {
            let old_id = self.seats[position].id;
            self.seats[position].id = match self.time.clock_id(name) {
                Some(id) => id,
                None => old.move_clock(old_id, &mut self.time, name)?,
            };
            self.seats[position].last_load = LastLoad::default();
            if let Some(saved) = plots.remove(name).zip(patched.remove(name)) {
                let mut seated = self.seated_at(position);
                seated.go_on_in((&old, old_id), saved, origin, &mut loaded);
            }
        }
        loaded.dead_waits.extend(self.settling.drain(..));
        Ok(loaded)
    }

    /// Loads one clock, while any others go on.
    pub(crate) fn load_clock(
        &mut self,
        position: usize,
        mut saved: Snapshot,
        origin: Origin,
    ) -> Outcome<Loaded> {
        if !(saved.time.clocks().map(|(_, name, _)| name)).eq([LONE_NAME]) {
            return Err(Fault::data("the save of a GameClock must have one clock"));
        }
        let plots = saved.take_plots()?.remove(LONE_NAME).unwrap_or_default();
        let seat = &self.seats[position];
        let (id, old) = (seat.id, self.alone(seat.id)?);
        let (mut next, mut loaded) = (old.clone(), Loaded::default());
        let stated = vec![self.stated(seat, LONE_NAME)];
        let host = HostDesign::default();
        let mut patched = saved.load_into(&mut next, origin, host, stated, &mut loaded)?;
        let saved = (plots, patched.remove(LONE_NAME).unwrap_or_default());

        let loaded_id = next.main_id();
        self.time.replace_clock(id, &mut next, loaded_id)?;
        let mut seated = self.seated_at(position);
        seated.go_on_in((&old, old.main_id()), saved, origin, &mut loaded);
        Ok(loaded)
    }
}

impl Snapshot {
    pub(crate) fn of(time: Timekeeper<Cue>) -> Self {
        Self {
            time,
            growths: BTreeMap::new(),
            late_settings: LateSettings::default(),
            file_rules: BTreeMap::new(),
            files: Files::new(),
        }
    }

    /// Reads today's files of the timetables in its rules. No game may be locked.
    pub(crate) fn with_files(mut self) -> Self {
        (self.file_rules.values()).for_each(|rules| rules.read_files(&mut self.files));
        self
    }

    /// Notes a clock's rules that hold files, and its growths that have ids. It leaves out other
    /// growths.
    fn add_seat(&mut self, clock: &str, seat: &Seat) {
        let Some(clock_id) = self.time.clock_id(clock) else {
            return;
        };
        let mut rules = seat.file_rules.clone();
        (rules.0).retain(|&id, _| self.time.event(ScheduledId::new(clock_id, id)).is_some());
        if !rules.0.is_empty() {
            self.file_rules.insert(clock.into(), rules);
        }
        let saved = self.growths.entry(clock.into()).or_default();
        for (growth, plot) in seat.plots.iter() {
            if let Some(id) = plot.id.as_deref().map(str::to_owned) {
                let (told, stages_name) = (plot.told.clone(), plot.stages_name.clone());
                saved.insert(
                    id,
                    SavedPlot {
                        growth,
                        told,
                        stages_name,
                    },
                );
            } else {
                (self.time).cancel(GrowthId::new(clock_id, growth));
            }
        }
    }

    /// Returns the plots of each clock, after checking that each growth has exactly one.
    fn take_plots(&mut self) -> Outcome<BTreeMap<String, Plots>> {
        let mut all = BTreeMap::new();
        for (clock, name, _) in self.time.clocks() {
            let (mut plots, mut numbers) = (Plots::default(), Vec::new());
            for (id, saved) in self.growths.remove(name).unwrap_or_default() {
                let plot = Plot {
                    id: Some(id.into()),
                    told: saved.told,
                    stages_name: saved.stages_name,
                    ..Plot::default()
                };
                plots.put(saved.growth, plot);
                numbers.push(saved.growth);
            }
            numbers.sort_unstable();
            if !(self.time.growths(clock)?.map(|it| it.id().event())).eq(numbers) {
                return Err(Fault::data(format_args!(
                    "clock {name:?}: the save's growths and their ids do not agree"
                )));
            }
            all.insert(name.to_owned(), plots);
        }
        Ok(all)
    }

    fn load_into(
        mut self,
        live: &mut Timekeeper<Cue>,
        origin: Origin,
        host: HostDesign,
        today: Vec<Stated<'_>>,
        loaded: &mut Loaded,
    ) -> Outcome<BTreeMap<String, Patched>> {
        let (mut played, mut rescheduled) = (Vec::new(), BTreeMap::new());
        for ((id, _, clock), (name, calendar, design)) in self.time.clocks().zip(&today) {
            let mut design = design.clone();
            let shares = clock.day_shares().cloned();
            let fit = GameClock::new((*calendar).clone()).set_day_shares(shares);
            // The first version gave a clock today's shares along with today's calendar.
            let is_renewed = origin == Origin::FirstVersion && clock.calendar() != *calendar;
            let shares = (is_renewed || fit.is_err()).then(|| design.day_shares.take());
            if let Some(rules) = self.file_rules.get(*name)
                && clock.calendar() != *calendar
            {
                rescheduled.insert(id, rules.rescheduled(&self.time, id));
            }
            played.push((id, (*name, clock.calendar().clone(), design), shares));
        }
        for (id, ..) in played.iter().filter(|(.., shares)| shares.is_some()) {
            self.time.clock_mut(*id)?.set_day_shares(None)?;
        }
        if origin == Origin::FirstVersion {
            let clocks = played.iter();
            let clocks = clocks.map(|(_, (name, old, design), _)| (*name, old, design.clone()));
            self.time.adopt_settings(&settings_of(host, clocks)?)?;
        }
        let report = live.load(self.time, &settings_of(host, today)?);
        let report = report.map_err(Fault::data)?;
        let mut patched = BTreeMap::new();
        for (id, (name, old, _), shares) in played {
            if let Some(shares) = shares {
                // Shares that fit neither calendar leave the day even.
                _ = live.clock_mut(id)?.set_day_shares(shares);
            }
            let ended = report.called_off().iter();
            let ended = ended.filter(|it| it.id().clock() == id);
            let mut called_off = ended.filter_map(CalledOffEvent::of).collect();
            let mut rules = self.file_rules.remove(name).unwrap_or_default();
            let new = live[id].calendar();
            let mut last_load = LastLoad {
                called_off: Vec::new(),
                calendars: (old != *new).then(|| (old, new.clone())),
            };
            let was_rescheduled = |event| match *rescheduled.get(&id)?.get(&event)? {
                // A parked event has no date to keep.
                Timestamp::MAX => Some(Timestamp::MAX),
                at => last_load.moved(at).ok(),
            };
            let warnings =
                rules.follow_files((live, id), &self.files, &mut called_off, was_rescheduled);
            loaded.warnings.extend(warnings);
            (loaded.warnings).extend(called_off.iter().map(CalledOffEvent::warning));
            last_load.called_off = called_off;
            patched.insert(name.to_owned(), (rules, last_load));
        }
        loaded.warnings.extend(moved_date_warnings(&report, live));
        Ok(patched)
    }
}

impl Seated<'_> {
    /// Brings the running program's components over from the clock that a load has replaced.
    fn go_on_in(
        &mut self,
        (old, old_id): (&Timekeeper<Cue>, ClockId),
        (plots, patched): (Plots, Patched),
        origin: Origin,
        loaded: &mut Loaded,
    ) {
        (self.seat.file_rules, self.seat.last_load) = patched;
        self.seat.start = None;
        loaded.objects.push(self.seat.object);
        loaded.dead_waits.extend(self.seat.waits.take_all());
        self.bring_timers_over((old, old_id), origin == Origin::NewGame);
        let old_plots = std::mem::replace(&mut self.seat.plots, plots);
        for (growth, plot) in old_plots.iter() {
            let Some(holder) = &plot.holder else { continue };
            let keeps_age = plot.id.is_none() && origin != Origin::NewGame;
            let kept = old.growth(GrowthId::new(old_id, growth)).ok();
            let kept = kept.filter(|_| keeps_age);
            let kept = kept.map(|it| (it.exact_age().clone(), old[old_id].now()));
            if let Err(fault) = self.bring_over(plot, kept) {
                loaded.warnings.push(format!("a growth was lost: {fault}"));
            }
            if !keeps_age {
                loaded.objects.push(holder.node);
            }
        }
        loaded.warnings.extend(self.follow_named_stages());
        loaded.steps.extend(self.follow_after_load());
    }

    fn bring_over(&mut self, plot: &Plot, kept: Option<(Age, Timestamp)>) -> Outcome<EventId> {
        let saved = plot.id.as_ref().and_then(|id| self.seat.plots.with_id(id));
        let rate = plot.holder.as_ref().map(|holder| holder.first_rate);
        match (saved.zip(plot.holder.clone()), kept) {
            (Some((growth, holder)), _) => self.hand_over(growth, holder),
            (None, Some((age, then))) => {
                let growth = self.plant(self.brought_here(age, then)?, plot.clone())?;
                self.tell_of_missed_stage(growth)?;
                Ok(growth)
            }
            // It did not exist in that game, so it starts again.
            (None, None) => {
                let plot = Plot {
                    told: None,
                    is_stray: true,
                    ..plot.clone()
                };
                self.plant(self.new_age(rate.unwrap_or_default())?, plot)
            }
        }
    }
}
