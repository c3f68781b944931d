//! The Inspector's fields and list for a `Timetable`, which are views of `days` and `hours`.

use clock_host::GameCalendar;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::Timetable;
use crate::edits;
use crate::fault::Outcome;
use crate::lists::editing;
use crate::lists::notes::Note;
use crate::lists::plain::{Edit, Plain, announce};
use crate::lists::plain_forms::{TIMETABLE, misfit, read_or_note};
use crate::lists::properties::properties;
use crate::values::data;

#[godot_api(secondary)]
impl Timetable {
    #[func]
    fn _swap_windows(&mut self, first: i64, second: i64) {
        self.edit(&Edit::Swap("hours", first, second));
    }
}

impl Timetable {
    fn listed(&self) -> Outcome<Plain> {
        let mut both = vdict! { "hours" => &self.hours.to_variant() };
        if !self.days.0.is_empty() {
            both.set("days", &self.days.to_variant());
        }
        Plain::of(&both)
    }

    pub(super) fn list_properties(&self) -> Vec<PropertyInfo> {
        let mut all = vec![PropertyInfo::new_group("", "")];
        all.extend(properties(TIMETABLE, &self.listed().unwrap_or_default()));
        all
    }

    pub(super) fn get_field(&self, property: &StringName) -> Option<Variant> {
        editing::get(TIMETABLE, property, || self.listed().ok())
    }

    pub(super) fn set_field(&mut self, property: &StringName, value: &Variant) -> bool {
        Edit::of_field(TIMETABLE, property, value, || self.to_gd().upcast())
            .map(|edit| self.edit(&edit))
            .is_some()
    }

    fn edit(&mut self, edit: &Edit<'_>) {
        let edited = self.editing.edit(self.listed(), edit);
        if let Ok(Some(edited)) = &edited {
            (self.hours, self.days) = (edited.get("hours"), edited.get("days"));
            edits::note_in(self);
        }
        announce(self, edit, edited);
    }

    /// Returns its fault, or else why it fits none of `calendars`.
    pub(crate) fn notes(&self, calendars: &[GameCalendar]) -> Option<Note> {
        let as_pairs = data::read(&data::timetable(&self.hours, &self.days).to_variant());
        let (listed, json) = match self.listed().and_then(|listed| Ok((listed, as_pairs?))) {
            Ok(both) => both,
            Err(fault) => return Some(Note::fault("", fault)),
        };
        let timetable: clock_host::Timetable = match read_or_note(TIMETABLE, &listed, "", json) {
            Ok(timetable) => timetable,
            Err(note) => return Some(note),
        };
        let error = misfit(calendars, |calendar| timetable.bind(calendar).err())?;
        let key_path = error.key_path().unwrap_or_default();
        Some(Note::at_key(TIMETABLE, &listed, &key_path, error).into_warning())
    }
}
