//! The lists of a `GameCalendar`, which are views of its `source`.

pub(super) mod draft;
mod form;
mod names;
mod new_items;

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

pub(crate) use self::form::CALENDAR;
use self::form::PRESET;
use super::GameCalendar;
use crate::fault::Outcome;
use crate::lists::data::Data;
use crate::lists::editing;
use crate::lists::form::{Target, target};
use crate::lists::kind::{Kind, Named};
use crate::lists::notes::Note;
use crate::lists::properties::properties;

/// The fields that `units` and `time_scale` replace.
const UNIT_FIELDS: [&str; 3] = ["hours_per_day", "minutes_per_hour", "seconds_per_minute"];

#[godot_api(secondary)]
impl GameCalendar {
    #[func]
    fn _swap_months(&mut self, first: i64, second: i64) {
        self.swap("months", first, second);
    }

    #[func]
    fn _swap_weekdays(&mut self, first: i64, second: i64) {
        self.swap("weekdays", first, second);
    }

    #[func]
    fn _swap_leap_rules(&mut self, first: i64, second: i64) {
        self.swap("leap_rules", first, second);
    }

    #[func]
    fn _swap_seasons(&mut self, first: i64, second: i64) {
        self.swap("seasons", first, second);
    }

    #[func]
    fn _swap_times_of_day(&mut self, first: i64, second: i64) {
        self.swap("times_of_day", first, second);
    }

    #[func]
    fn _swap_festivals(&mut self, first: i64, second: i64) {
        self.swap("festivals", first, second);
    }

    #[func]
    fn _swap_moons(&mut self, first: i64, second: i64) {
        self.swap("moons", first, second);
    }
}

impl GameCalendar {
    pub(super) fn list_properties(&self) -> Vec<PropertyInfo> {
        let mut all = properties(CALENDAR, self.editing.now());
        if !self.has_lists() {
            // Only the end of the group above is left, and the choice of a preset if that loses nothing.
            all.truncate(1 + usize::from(self.editing.now().is_one_word()));
        } else if self.other_units() != Ok(None) {
            for property in all.iter_mut().rev().take(UNIT_FIELDS.len()) {
                property.usage |= PropertyUsageFlags::READ_ONLY;
            }
        }
        all
    }

    pub(super) fn get_field(&self, property: &StringName) -> Option<Variant> {
        if self.unread_file.is_some() && *property == PRESET {
            return Some("custom".to_variant());
        }
        editing::get(CALENDAR, property, || Some(self.editing.now().clone()))
    }

    /// Godot would offer the Gregorian calendar's value. A field with no default offers its own.
    pub(super) fn default_of_field(&self, property: &StringName) -> Option<Variant> {
        match target(CALENDAR, &property.to_string())? {
            Target::Field(_, field) if matches!(field.kind, Kind::OptionalWhole(..)) => {
                Some(field.kind.shown(None))
            }
            _ => self.get_field(property),
        }
    }

    /// Returns whether there is such a field.
    pub(super) fn set_field(&mut self, property: &str, value: &Variant) -> bool {
        let Some(target) = target(CALENDAR, property) else {
            return false;
        };
        let owner = self.to_gd().upcast();
        let changes_lists = match &target {
            Target::Field(_, field) => matches!(field.key, PRESET | "starts.weekday"),
            Target::Count(..) => true,
        };
        let outcome = match self.file_fault() {
            Some(fault) if property != PRESET || !self.editing.now().is_one_word() => Err(fault),
            Some(_) if *value == "custom".to_variant() => Ok(false),
            Some(_) => (self.editing.set(property, &target, value, &owner)).map(|_| true),
            None => self.editing.set(property, &target, value, &owner),
        };
        self.finish_edit(property, outcome, changes_lists);
        true
    }

    fn swap(&mut self, list: &'static str, first: i64, second: i64) {
        // If nobody has looked since the last swap, all have been told already.
        let was_seen = self.editing.is_settled();
        let outcome = self.editing.swap(list, first, second);
        self.finish_edit(list, outcome.map(|changed| changed && was_seen), true);
    }

    fn finish_edit(&mut self, property: &str, has_changed: Outcome<bool>, changes_lists: bool) {
        match has_changed {
            Ok(true) => self.take_new_source(changes_lists),
            Ok(false) => {}
            Err(fault) => {
                // A logger may read the calendar.
                let _open = self.base_mut();
                fault.report(&format!("GameCalendar.{property}"));
            }
        }
    }

    fn has_lists(&self) -> bool {
        self.unread_file.is_none() && self.editing.now().has_lists()
    }

    pub(crate) fn choices(&self, named: Named) -> Vec<String> {
        self.editing.now().choices(named)
    }

    /// Returns its fault, or else its warnings.
    pub(crate) fn notes(&self) -> Vec<Note> {
        let draft = self.editing.now();
        if let Err(refusal) = self.read_source() {
            return vec![match &refusal.key_path {
                Some(key_path) => Note::at_key(CALENDAR, draft, key_path, &refusal.fault),
                None => Note::fault("source", &refusal.fault),
            }];
        }
        match self.compiled() {
            Ok(calendar) => (calendar.warnings().iter())
                .map(|warning| {
                    Note::at_key(CALENDAR, draft, warning.key_path(), warning).into_warning()
                })
                .collect(),
            Err(fault) => vec![Note::fault("units", fault)],
        }
    }
}
