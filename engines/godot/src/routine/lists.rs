//! The Inspector's lists of plans and steps, which are views of `plans`.

use clock_host::GameCalendar;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::Routine;
use crate::fault::Outcome;
use crate::keeper::followers::with_plans_key;
use crate::lists::editing;
use crate::lists::notes::Note;
use crate::lists::plain::{Edit, Plain, announce};
use crate::lists::plain_forms::{ROUTINE, misfit, read_or_note};
use crate::lists::properties::properties;
use crate::values::containers::List;

#[godot_api(secondary)]
impl Routine {
    #[func]
    fn _swap_plans(&mut self, first: i64, second: i64) {
        self.edit(&Edit::Swap("plans", first, second));
    }
}

impl Routine {
    pub(super) fn list_properties(&self) -> Vec<PropertyInfo> {
        let mut all = vec![PropertyInfo::new_group("", "")];
        all.extend(properties(
            ROUTINE,
            &listed(&self.plans).unwrap_or_default(),
        ));
        all
    }

    pub(super) fn get_field(&self, property: &StringName) -> Option<Variant> {
        editing::get(ROUTINE, property, || listed(&self.lend_plans()).ok())
    }

    pub(super) fn set_field(&mut self, property: &StringName, value: &Variant) -> bool {
        Edit::of_field(ROUTINE, property, value, || self.to_gd().upcast())
            .map(|edit| self.edit(&edit))
            .is_some()
    }

    fn edit(&mut self, edit: &Edit<'_>) {
        let edited = self.editing.edit(listed(&self.lend_plans()), edit);
        if let Ok(Some(edited)) = &edited {
            let this = self.to_gd();
            let _open = self.base_mut();
            Self::set_plans(this, edited.get("plans"));
        }
        announce(self, edit, edited);
    }

    /// Returns its fault, or else why it fits none of `calendars`.
    pub(crate) fn notes(&self, calendars: &[GameCalendar]) -> Option<Note> {
        let plans = match listed(&self.plans) {
            Ok(_) if self.plans.0.is_empty() => return None,
            Ok(plans) => plans,
            Err(fault) => return Some(Note::fault("plans", fault)),
        };
        let routine: clock_host::Routine<String> =
            match read_or_note(ROUTINE, &plans, "plans", plans.0["plans"].clone()) {
                Ok(routine) => routine,
                Err(note) => return Some(note),
            };
        let error = misfit(calendars, |calendar| routine.bind(calendar).err())?;
        let key_path = with_plans_key(&error.key_path().unwrap_or_default());
        Some(
            Note::at_key(
                ROUTINE,
                &plans,
                &key_path,
                with_plans_key(&error.to_string()),
            )
            .into_warning(),
        )
    }
}

fn listed(plans: &List) -> Outcome<Plain> {
    Plain::of(&vdict! { "plans" => &plans.to_variant() })
}
