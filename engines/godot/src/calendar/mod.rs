//! The class `GameCalendar`: its properties, and the library's calendar that they make.

pub(crate) mod file;
pub(crate) mod moment;
mod queries;
pub(crate) mod timetable;

use std::sync::OnceLock;

use clock_host::{CalendarUnits as Units, GameCalendar as Calendar};
use godot::classes::{IResource, Resource};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use crate::calendar_time::slots::ScaleSlot;
use crate::calendar_time::time_scale::TimeScale;
use crate::edits;
use crate::fault::{Fault, Outcome};
use crate::units::CalendarUnits;

/// What the name of a calendar file ends in.
const EXTENSION: &str = "calendar";

/// Months, weeks, seasons, festivals, moons and times of day, by which a `GameClock` is read.
///
/// Write one in `source`, or in a file whose name ends in `.calendar`, which loads as this class.
/// If it is faulty, each call reports the cause and gives null, an empty value or
/// `GameClock.NO_TIME`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct GameCalendar {
    /// The text of a calendar file, or the name of a preset: `gregorian`, or `four_seasons`, which
    /// has four months of 28 days. If this is empty, the calendar is the Gregorian.
    #[export(multiline)]
    #[var(set = set_source)]
    source: GString,
    /// Replaces the lengths of the source's minutes, hours and days. If this is set, `time_scale`
    /// is ignored.
    #[export]
    #[var(set = set_units)]
    units: Option<Gd<CalendarUnits>>,
    /// The older form of `units`. Its `delta_multiplier` does nothing here.
    #[export]
    #[var(get = get_time_scale, set = set_time_scale)]
    time_scale: PhantomVar<Option<Gd<TimeScale>>>,

    scale_slot: ScaleSlot,
    read_source: OnceLock<Outcome<Calendar>>,
    /// The source with the units that last replaced its own.
    in_other_units: Option<(Units, Outcome<Calendar>)>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for GameCalendar {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.scale_slot.describe(property);
        // The editor could not write a change back to the file.
        if is_calendar_file(&self.base().get_path()) {
            property.usage |= PropertyUsageFlags::READ_ONLY;
        }
    }
}

#[godot_api]
impl GameCalendar {
    /// Returns what is wrong with the calendar, with the line of `source` if it is there, or an
    /// empty string if it is sound. Use it to check a calendar that a player supplied.
    #[func]
    fn get_error(&mut self) -> String {
        self.compiled()
            .err()
            .as_ref()
            .map_or_else(String::new, Fault::to_string)
    }

    #[func]
    fn set_source(&mut self, source: GString) {
        self.scale_slot.forget_mirror();
        self.source = source;
        self.read_source.take();
        self.in_other_units = None;
        edits::note_in(self);
    }

    #[func]
    fn set_units(&mut self, units: Option<Gd<CalendarUnits>>) {
        self.units = units;
        edits::note_in(self);
    }

    #[func]
    fn get_time_scale(&self) -> Option<Gd<TimeScale>> {
        (self.scale_slot).get(|| self.plain().map_or(Units::EARTH, |it| it.units()))
    }

    #[func]
    fn set_time_scale(&mut self, time_scale: Option<Gd<TimeScale>>) {
        self.scale_slot.set(time_scale);
        edits::note_in(self);
    }
}

impl GameCalendar {
    /// Returns the calendar that its properties make at present.
    pub(crate) fn compiled(&mut self) -> Outcome<Calendar> {
        let plain = self.plain()?;
        let Some(units) = self.other_units()?.filter(|&units| units != plain.units()) else {
            return Ok(plain);
        };
        self.in_other_units
            .take_if(|(built_with, _)| *built_with != units);
        let (_, built) = self.in_other_units.get_or_insert_with(|| {
            let built = plain.to_builder().units(units).build();
            (
                units,
                built.map_err(|error| Fault::data(error).within("with these units")),
            )
        });
        built.clone()
    }

    /// Returns the calendar of `source` alone.
    fn plain(&self) -> Outcome<Calendar> {
        self.read_source
            .get_or_init(|| read(&self.source.to_string()))
            .clone()
            .map_err(|fault| match self.base().get_path() {
                path if path.is_empty() => fault,
                path => fault.within(path),
            })
    }

    fn other_units(&self) -> Outcome<Option<Units>> {
        match &self.units {
            Some(units) => Some(units.bind().units().map_err(|fault| fault.within("units"))),
            None => self.scale_slot.units(),
        }
        .transpose()
    }
}

pub(crate) fn is_calendar_file(path: &GString) -> bool {
    path.get_extension().to_lower() == EXTENSION
}

fn read(source: &str) -> Outcome<Calendar> {
    let word = source.trim_start_matches('\u{feff}').trim();
    let is = |preset: &str| word.replace([' ', '-'], "_").eq_ignore_ascii_case(preset);
    if word.contains(['=', '[', '#', '\n']) {
        Calendar::from_toml(source).map_err(Fault::data)
    } else if word.is_empty() || is("gregorian") {
        Ok(Calendar::gregorian())
    } else if is("four_seasons") {
        Ok(Calendar::four_seasons())
    } else {
        Err(Fault::data(format_args!(
            "the source {word:.60} is neither the text of a calendar file nor a preset. The presets \
             are gregorian and four_seasons"
        )))
    }
}
