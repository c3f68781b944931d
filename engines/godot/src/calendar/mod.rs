//! The class `GameCalendar`: its properties, and the library's calendar that they make.

pub(crate) mod file;
mod file_style;
pub(crate) mod lists;
pub(crate) mod moment;
mod queries;
mod rules;
mod source;
pub(crate) mod timetable;

use std::sync::{Mutex, OnceLock};

use clock_host::{CalendarUnits as Units, GameCalendar as Calendar};
use godot::classes::{IResource, Resource};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use self::file_style::FileStyle;
use self::lists::draft::Draft;
use self::rules::RecentRules;
use self::source::Refusal;
use crate::calendar_time::slots::ScaleSlot;
use crate::calendar_time::time_scale::TimeScale;
use crate::edits;
use crate::fault::{Fault, Outcome};
use crate::lists::editing::Editing;
use crate::lists::properties::listed_by;
use crate::units::CalendarUnits;
use crate::values::locked;

/// What the name of a calendar file ends in.
const EXTENSION: &str = "calendar";
/// The property in which Godot copies `unread_file` when it reloads a file.
const UNREAD_FILE: &str = "_unread_file";

/// Months, weeks, seasons, festivals, moons and times of day, by which a `GameClock` is read.
///
/// Make one in the Inspector's lists, or write it in `source`. It can be saved in a file whose name
/// ends in `.calendar`, which keeps its comments. The lists are properties too: `preset`,
/// `month_count`, `month_0/name`, `festival_0/day` and so on. Setting one changes `source`.
///
/// If it is faulty, each call reports the cause and gives null, an empty value or
/// `GameClock.NO_TIME`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct GameCalendar {
    /// The text of a calendar file, or the name of a preset: `gregorian`, or `four_seasons`, which
    /// has four months of 28 days. If this is empty, the calendar is the Gregorian.
    #[export_group(name = "Stored Data")]
    #[export(multiline)]
    #[var(get = get_source, set = set_source)]
    source: PhantomVar<GString>,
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
    editing: Editing<Draft>,
    read_source: OnceLock<Result<Calendar, Refusal>>,
    file_style: FileStyle,
    /// A file that is empty or is not UTF-8, which only the editor opens. Until `source` is set,
    /// the calendar is faulty, and a save writes these bytes back.
    unread_file: Option<PackedByteArray>,
    /// The source with the units that last replaced its own.
    in_other_units: Mutex<Option<(Units, Outcome<Calendar>)>>,
    rules: RecentRules,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for GameCalendar {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.scale_slot.describe(property);
        // A file has no place for these. Its own units are among the fields.
        let is_units = property.property_name == "units" || property.property_name == "time_scale";
        if is_units && is_calendar_file(&self.base().get_path()) && self.other_units() == Ok(None) {
            property.usage |= PropertyUsageFlags::READ_ONLY;
        }
    }

    #[func(gd_self)]
    fn on_get_property_list(this: Gd<Self>) -> Vec<PropertyInfo> {
        listed_by(this, |calendar| {
            let mut properties = calendar.list_properties();
            if calendar.unread_file.is_some() {
                properties.push(PropertyInfo {
                    usage: PropertyUsageFlags::STORAGE,
                    ..PropertyInfo::new_var::<PackedByteArray>(UNREAD_FILE)
                });
            }
            properties
        })
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        match &self.unread_file {
            Some(bytes) if property == UNREAD_FILE => Some(bytes.to_variant()),
            _ => self.get_field(&property),
        }
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        self.default_of_field(&property)
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let property = property.to_string();
        if property == UNREAD_FILE {
            self.unread_file = value.try_to().ok();
            self.read_source.take();
            return true;
        }
        self.set_field(&property, &value)
    }
}

#[godot_api]
impl GameCalendar {
    /// Returns what is wrong with the calendar, with the line of `source` if it is there, or an
    /// empty string if it is sound. Use it to check a calendar that a player supplied.
    #[func]
    fn get_error(&self) -> String {
        self.compiled()
            .err()
            .as_ref()
            .map_or_else(String::new, Fault::to_string)
    }

    #[func]
    fn get_source(&self) -> GString {
        self.editing.now().source().into()
    }

    #[func]
    fn set_source(&mut self, source: GString) {
        self.editing.replace(source.to_string().as_str().into());
        self.take_new_source(true);
    }

    #[func]
    fn set_units(&mut self, units: Option<Gd<CalendarUnits>>) {
        self.units = units;
        self.base_mut().notify_property_list_changed();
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
    pub(crate) fn compiled(&self) -> Outcome<Calendar> {
        let plain = self.plain()?;
        let Some(units) = self.other_units()?.filter(|&units| units != plain.units()) else {
            return Ok(plain);
        };
        let mut last = locked(&self.in_other_units);
        last.take_if(|(built_with, _)| *built_with != units);
        let (_, built) = last.get_or_insert_with(|| {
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
        let read = self.read_source().clone();
        read.map_err(|Refusal { fault, .. }| match self.base().get_path() {
            path if path.is_empty() => fault,
            path => fault.within(path),
        })
    }

    fn read_source(&self) -> &Result<Calendar, Refusal> {
        self.read_source.get_or_init(|| match self.file_fault() {
            Some(fault) => Err(Refusal {
                fault,
                key_path: None,
            }),
            None => source::read(self.editing.now().source()),
        })
    }

    fn take_new_source(&mut self, changes_lists: bool) {
        self.scale_slot.forget_mirror();
        self.unread_file = None;
        self.read_source.take();
        self.in_other_units = Mutex::default();
        edits::note_in(self);
        if changes_lists {
            self.base_mut().notify_property_list_changed();
        }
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
