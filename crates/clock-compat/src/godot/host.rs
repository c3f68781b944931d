//! Makes settings of a host of either generation, or of a resource that no host uses.

use std::collections::HashMap;

use clock_calendar::__private::names::quote;
use clock_host::{ClockSettings, GameCalendar, HostSettings};

use super::calendar;
use super::calendar::{read_scale, scale_of};
use super::class::Class;
use super::object::Object;
use super::save::{DEFAULT_ID, Save};
use super::text_format::document::ObjectId;
use crate::add_on::drive_mode::{set_drive_mode, set_drive_mode_from};
use crate::add_on::scale::{Generation, OldScale};
use crate::error::Error;
use crate::import::Import;
use crate::input::names;
use crate::input::numbers::rate;
use crate::place::Place;
use crate::report::Report;

/// An import in the making.
#[derive(Default)]
struct Draft {
    settings: HostSettings,
    report: Report,
    /// The key of each calendar so far, since clocks share them.
    calendars: HashMap<ObjectId, String>,
}

/// 2.x: the host's `TimeScale` gives the pacing, and each clock's calendar its own units.
pub(super) fn convert_host(host: &Object<'_>) -> Result<Import, Error> {
    let mut draft = Draft::default();
    let scale = scale_of(host, &mut draft.report)?;
    scale.set_pacing(&mut draft.settings, &mut draft.report)?;
    scale.warn_of_idle_units(&mut draft.report);
    draft.set_drive_mode(host)?;
    for clock in host.children("clocks", Class::GameClock, &mut draft.report)? {
        draft.add_game_clock(&clock)?;
    }
    host.warn_of_the_rest(
        &["time_scale", "clocks", "auto_increment_time", "drive_mode"],
        &mut draft.report,
    );
    draft.finish(host)
}

/// 1.x: the calendar's `TimeScale` gives the pacing too, and the one clock is the time state.
pub(super) fn convert_system(
    system: &Object<'_>,
    day_night: Option<&Object<'_>>,
    saves: &[Save],
) -> Result<Import, Error> {
    let mut draft = Draft::default();
    draft.set_drive_mode(system)?;
    let id = state_id(system)?;
    let (place, key) = (system.place_of("time_state"), system.label("time_state"));
    let mut clock = ClockSettings::new(names::usable(
        &id,
        DEFAULT_ID,
        &place,
        &key,
        &mut draft.report,
    ));
    draft
        .report
        .change(&place, key, "clocks", quote(clock.name()));
    if let Some(state) = system.child("time_state", Class::TimeState)? {
        state.warn_of_the_rest(&["id"], &mut draft.report);
    }

    let mut saves = saves.iter().filter(|save| save.id == id);
    if let Some(object) = system.child("calendar", Class::GameCalendar)? {
        let old = calendar::read(&object, Generation::First, day_night, &mut draft.report)?;
        old.scale
            .set_pacing(&mut draft.settings, &mut draft.report)?;
        if let Some(save) = saves.next() {
            clock = clock.with_start(save.start(&old.calendar, &old.years, &mut draft.report)?);
        }
        clock = clock.with_calendar(draft.add_calendar(&object, old.calendar)?);
    } else {
        OldScale::unstated(system.place()).set_pacing(&mut draft.settings, &mut draft.report)?;
        let message =
            "is not set, so the clock is Gregorian, with no times of day and no saved position";
        system.warn("calendar", message, &mut draft.report);
    }
    for save in saves {
        draft.report.warn(
            &save.place,
            "time_state",
            "was not used; to start from this save, migrate this file",
        );
    }
    draft
        .settings
        .add_clock(clock)
        .map_err(|error| Error::from(error).without_key_path().at(&place))?;
    system.warn_of_the_rest(
        &[
            "calendar",
            "time_state",
            "auto_increment_time",
            "drive_mode",
        ],
        &mut draft.report,
    );
    draft.finish(system)
}

/// A host that Godot makes from a script alone, so that every value is the default.
pub(super) fn convert_autoload(name: &str, class: Class, place: &Place) -> Result<Import, Error> {
    let (mut settings, mut report) = (HostSettings::default(), Report::default());
    OldScale::unstated(place.clone()).set_pacing(&mut settings, &mut report)?;
    set_drive_mode((None, None), place, &mut settings, &mut report)?;
    if class == Class::GameTimeSystem {
        settings.add_clock(ClockSettings::new(DEFAULT_ID))?;
    }
    Ok(Import::new(name, settings, report))
}

/// The id of a node's time state.
pub(super) fn state_id(node: &Object<'_>) -> Result<String, Error> {
    let id = node
        .child("time_state", Class::TimeState)?
        .map(|state| state.text("id"))
        .transpose()?;
    Ok(id.filter(|id| !id.is_empty()).unwrap_or(DEFAULT_ID.into()))
}

pub(super) fn convert_lone_clock(clock: &Object<'_>) -> Result<Import, Error> {
    let mut draft = Draft::default();
    draft.add_game_clock(clock)?;
    draft.finish(clock)
}

pub(super) fn convert_lone_calendar(object: &Object<'_>) -> Result<Import, Error> {
    let mut draft = Draft::default();
    let generation = generation_of(object, &scale_of(object, &mut Report::default())?);
    let old = calendar::read(
        object,
        generation.unwrap_or(Generation::Second),
        None,
        &mut draft.report,
    )?;
    if generation == Some(Generation::First) {
        old.scale
            .set_pacing(&mut draft.settings, &mut draft.report)?;
    } else {
        old.scale.warn_of_idle_speed(&mut draft.report);
    }
    draft.warn_if_unknown(generation, &old.scale);
    let key = draft.add_calendar(object, old.calendar)?;
    draft
        .settings
        .add_clock(ClockSettings::new("world").with_calendar(key))?;
    draft.report.change(
        &object.place(),
        "GameCalendar",
        "clocks",
        "\"world\" was added, since no host was seen to use it",
    );
    draft.finish(object)
}

pub(super) fn convert_lone_scale(object: &Object<'_>) -> Result<Import, Error> {
    let mut draft = Draft::default();
    let scale = read_scale(object, &mut draft.report)?;
    let generation = generation_of(object, &scale);
    scale.set_pacing(&mut draft.settings, &mut draft.report)?;
    scale.park_units(
        generation.unwrap_or(Generation::Second),
        &mut draft.settings,
        &mut draft.report,
    )?;
    if scale.delta_multiplier.is_some() && generation != Some(Generation::First) {
        let message =
            "no host was seen to use it; if a 2.x calendar did, it did nothing, so remove pacing";
        object.warn("delta_multiplier", message, &mut draft.report);
    }
    if scale.units[0].is_some() {
        draft.warn_if_unknown(generation, &scale);
    }
    draft.finish(object)
}

/// With no host to tell, the keys or the add-on's folder may.
pub(super) fn generation_of(object: &Object<'_>, scale: &OldScale) -> Option<Generation> {
    let script = object.script_path();
    let folders = [
        ("/world_time/", Generation::First),
        ("/calendar_time/", Generation::Second),
    ];
    scale.shape().or(folders
        .into_iter()
        .find(|(folder, _)| script.contains(folder))
        .map(|(_, generation)| generation))
}

impl Draft {
    /// The two properties set one mode, so the last section to state either decides.
    fn set_drive_mode(&mut self, host: &Object<'_>) -> Result<(), Error> {
        for layer in host.layers() {
            let modes = (
                layer.count("drive_mode")?,
                layer.flag("auto_increment_time")?,
            );
            if modes != (None, None) {
                let places = (
                    &layer.place_of("drive_mode"),
                    &layer.place_of("auto_increment_time"),
                );
                return set_drive_mode_from(modes, places, &mut self.settings, &mut self.report);
            }
        }
        set_drive_mode(
            (None, None),
            &host.place(),
            &mut self.settings,
            &mut self.report,
        )
    }

    fn add_game_clock(&mut self, object: &Object<'_>) -> Result<(), Error> {
        let fallback = format!("clock_{}", self.settings.clocks().len() + 1);
        let stated = object.name("resource_name", &fallback, &mut self.report)?;
        let mut name = stated.clone();
        if self.settings.clocks().any(|other| other.name() == stated) {
            name = names::unique(&stated, self.settings.clocks().map(ClockSettings::name));
            let message = format!(
                "{} is taken, so this clock is {}",
                quote(&stated),
                quote(&name)
            );
            object.warn("resource_name", message, &mut self.report);
        }
        let key = "speed_multiplier";
        let speed = rate(
            object.number(key)?.unwrap_or(1.0),
            &object.place_of(key),
            &object.label(key),
            &mut self.report,
        )?;
        self.report.change(
            &object.place(),
            "GameClock",
            "clocks",
            format_args!("{}, at speed {speed}", quote(&name)),
        );
        let mut clock = ClockSettings::new(name).with_speed_multiplier(speed);

        if let Some(calendar) = object.child("calendar", Class::GameCalendar)? {
            if !self.calendars.contains_key(&calendar.id()) {
                let old = calendar::read(&calendar, Generation::Second, None, &mut self.report)?;
                old.scale.warn_of_idle_speed(&mut self.report);
                self.add_calendar(&calendar, old.calendar)?;
            }
            clock = clock.with_calendar(&self.calendars[&calendar.id()]);
        }
        object.warn_of_the_rest(&[key, "calendar"], &mut self.report);
        self.settings
            .add_clock(clock)
            .map_err(|error| Error::from(error).without_key_path().at(&object.place()))
    }

    fn add_calendar(
        &mut self,
        object: &Object<'_>,
        calendar: GameCalendar,
    ) -> Result<String, Error> {
        // Under the default's name it would take over the clocks that have no calendar.
        let taken = self
            .settings
            .calendars()
            .map(|(key, _)| key)
            .chain(["gregorian"]);
        let key = names::unique(&names::calendar_key(calendar.name()), taken);
        self.report
            .change(&object.place(), "GameCalendar", "calendars", quote(&key));
        self.settings
            .add_calendar(&key, calendar)
            .map_err(|error| Error::from(error).without_key_path().at(&object.place()))?;
        self.calendars.insert(object.id(), key.clone());
        Ok(key)
    }

    fn warn_if_unknown(&mut self, generation: Option<Generation>, scale: &OldScale) {
        if generation.is_none() && (scale.delta_multiplier.is_some() || scale.units[0].is_some()) {
            self.report.warn(
                &scale.place,
                "TimeScale",
                "nothing tells its generation, so it was read as 2.x",
            );
        }
    }

    fn finish(self, object: &Object<'_>) -> Result<Import, Error> {
        let document = object.scene();
        let name = match object.node_path() {
            "" => document.attribute(object.section(), "id")?,
            "." => document.attribute(object.section(), "name")?,
            path => path.into(),
        };
        Ok(Import::new(&name, self.settings, self.report).in_file(&document.name))
    }
}
