//! Calendar Time 2.x. Each class has a twin, so objects stay where they are. The host keeps its
//! `time_scale`, since a `pacing` would win over whatever the game's scripts write to it.

use std::collections::HashMap;

use clock_calendar::__private::names::quote;
use clock_host::GameCalendar;

use super::rewriter::{Handle, Rewriter};
use crate::add_on::scale::{Generation, UNIT_KEYS};
use crate::error::Error;
use crate::godot::calendar::{self, read_scale, scale_of};
use crate::godot::class::Class;
use crate::godot::host::generation_of;
use crate::godot::object::Object;
use crate::godot::text_format::document::ObjectId;
use crate::godot::text_format::draft::quoted;
use crate::input::names;
use crate::input::numbers::rate;
use crate::report::Report;

/// The properties of an old calendar that its `source` now holds.
const IN_SOURCE: [&str; 4] = [
    "display_name",
    "years",
    "days_per_week",
    "start_day_of_week_index",
];

/// The id that each clock was given. Hosts may share a clock.
pub(super) type ClockIds = HashMap<ObjectId, String>;

impl Rewriter<'_> {
    pub(super) fn convert_host(
        &mut self,
        host: &Object<'_>,
        ids: &mut ClockIds,
    ) -> Result<(), Error> {
        let known = ["time_scale", "clocks", "auto_increment_time", "drive_mode"];
        self.retype(host, &known)?;
        self.store_drive_mode(host)?;
        if let Some(scale) = host.child("time_scale", Class::TimeScale)? {
            self.convert_scale(&scale)?;
            for (key, value) in read_scale(&scale, &mut Report::default())?.unusual_units() {
                let message = format!("{value} did nothing on a host, and still does nothing");
                scale.warn(key, message, &mut self.report);
            }
        }

        let clocks = host.children("clocks", Class::GameClock, &mut Report::default())?;
        self.project
            .spend(clocks.len().pow(2) / 8)
            .map_err(|error| error.at(&host.place()))?;
        let given = clocks.iter().filter_map(|clock| ids.get(&clock.id()));
        let mut taken: Vec<String> = given.cloned().collect();
        for (number, clock) in (1..).zip(&clocks) {
            if ids.contains_key(&clock.id()) {
                continue;
            }
            let key = id_key(clock);
            let stated = clock.name(key, &format!("clock_{number}"), &mut self.report)?;
            let id = names::unique(&stated, taken.iter().map(String::as_str));
            if id != stated {
                let (stated, id) = (quote(&stated), quote(&id));
                let message = format!("{stated} is taken, so this clock is {id}");
                clock.warn(key, message, &mut self.report);
            }
            self.convert_clock(clock, Some(&id))?;
            ids.insert(clock.id(), id.clone());
            taken.push(id);
        }
        Ok(())
    }

    /// With no `id`, the clock is known by its name, if it has one.
    pub(super) fn convert_clock(
        &mut self,
        clock: &Object<'_>,
        id: Option<&str>,
    ) -> Result<(), Error> {
        let key = "speed_multiplier";
        if !self.retype(clock, &[key, "calendar", "clock_id"])? {
            return Ok(());
        }
        self.check_rate(clock, key)?;
        let stated = clock.text(id_key(clock))?;
        let id = id.unwrap_or(&stated);
        if !id.trim().is_empty() {
            self.set(clock, "clock_id", &quoted(id));
        }
        match clock.child("calendar", Class::GameCalendar)? {
            Some(calendar) => self.convert_calendar(&calendar, Some(Generation::Second)),
            None => Ok(()),
        }
    }

    /// The calendar keeps its `time_scale`, so that scripts can go on changing its units there.
    pub(super) fn convert_calendar(
        &mut self,
        object: &Object<'_>,
        generation: Option<Generation>,
    ) -> Result<(), Error> {
        if self.converted.contains(&object.id()) {
            return Ok(());
        }
        let scale = scale_of(object, &mut Report::default())?;
        let generation = generation.or(generation_of(object, &scale));
        let generation = generation.unwrap_or(Generation::Second);
        let old = calendar::read(object, generation, None, &mut self.report)?;
        self.store_calendar(object, &old.calendar)?;
        if let Some(scale) = object.child("time_scale", Class::TimeScale)? {
            self.convert_scale_of(&scale, Some(generation))?;
            if let Some(speed) = old.scale.delta_multiplier.filter(|speed| *speed != 1_000.0) {
                let message = match generation {
                    Generation::First => {
                        "was the speed, but no host was seen to use this calendar; set it as \
                            your host's pacing"
                    }
                    Generation::Second => "did nothing on a calendar, and still does nothing",
                };
                let message = format!("{speed} {message}");
                scale.warn("delta_multiplier", message, &mut self.report);
            }
        }
        Ok(())
    }

    /// Puts the text of a calendar file in the place of an old calendar's years and week.
    pub(super) fn store_calendar(
        &mut self,
        object: &Object<'_>,
        calendar: &GameCalendar,
    ) -> Result<(), Error> {
        self.retype(object, &[&IN_SOURCE[..], &["time_scale"]].concat())?;
        self.remove(object, &IN_SOURCE);
        self.set_source(&Handle::of(object)?, calendar)
    }

    pub(super) fn set_source(
        &mut self,
        resource: &Handle,
        calendar: &GameCalendar,
    ) -> Result<(), Error> {
        self.set_on(resource, "source", &quoted(&calendar.to_toml()?));
        Ok(())
    }

    pub(super) fn convert_scale(&mut self, object: &Object<'_>) -> Result<(), Error> {
        self.convert_scale_of(object, None)
    }

    /// The new `TimeScale` has the shape of 2.x, so the units of a 1.x one are restated.
    pub(super) fn convert_scale_of(
        &mut self,
        object: &Object<'_>,
        generation: Option<Generation>,
    ) -> Result<(), Error> {
        if !self.retype(object, &[&UNIT_KEYS[..], &["delta_multiplier"]].concat())? {
            return Ok(());
        }
        self.check_rate(object, "delta_multiplier")?;
        let scale = read_scale(object, &mut Report::default())?;
        let generation = scale.shape().or(generation);
        if generation.or(generation_of(object, &scale)) == Some(Generation::First) {
            let units = scale.calendar_units(Generation::First, &mut self.report)?;
            let (hour, day) = (units.seconds_per_hour(), units.seconds_per_day());
            self.set(object, "seconds_per_hour", &hour.to_string());
            self.set(object, "seconds_per_day", &day.to_string());
        }
        self.remove(object, &["minutes_per_hour", "hours_per_day"]);
        Ok(())
    }

    /// A speed that the new classes would refuse is better told now than when the game runs.
    fn check_rate(&mut self, object: &Object<'_>, key: &str) -> Result<(), Error> {
        if let Some(speed) = object.number(key)? {
            let (place, label) = (object.place_of(key), object.label(key));
            rate(speed, &place, &label, &mut self.report)?;
        }
        Ok(())
    }
}

fn id_key(clock: &Object<'_>) -> &'static str {
    if clock.has("clock_id") {
        "clock_id"
    } else {
        "resource_name"
    }
}
