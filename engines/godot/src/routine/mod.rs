//! The class `Routine`. The node that follows one is in `component`.

mod attachment;
mod bound;
mod component;
mod edits_in_place;
mod lists;
mod queries;
mod shared;

use std::sync::{Arc, Mutex};

use godot::classes::{IResource, Resource};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use self::shared::SharedRoutine;
use crate::edits;
use crate::fault::{Outcome, attempt};
use crate::keeper::followers::Plans;
use crate::lists::editing::Editing;
use crate::lists::plain::Plain;
use crate::lists::properties::listed_by;
use crate::values::containers::List;
use crate::values::data;

/// serde describes a misshapen plan in Rust's terms, so the message shows the shape too.
const A_PLAN: &str = r#"such as {"days": {"weekday": "Friday"}, "steps": [["8:00", "market"]]}"#;

/// What someone does at each time of each kind of day, such as a baker's week.
///
/// Give it to any number of `RoutineComponent`s, or ask it for the step at some moment. It belongs
/// to no calendar, and is checked against that of the clock or the moment.
///
/// The Inspector's lists are properties too: `plan_count`, `plan_0/only_on/weekday`,
/// `plan_0/step_count`, `plan_0/step_0/at` and `plan_0/step_0/do`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct Routine {
    /// A plan for each kind of day, as in `[{"days": {"weekday": "Friday"}, "steps": [["8:00",
    /// "market"]]}, {"steps": [["5:00", "bakery"], ["15:00", "home"]]}]`.
    ///
    /// A date takes the first plan whose `days` pass it. Those are as for `Timetable.days`, and a
    /// plan with none passes every date. A step holds until the next begins, also overnight. A
    /// change reaches its components at once.
    #[export_group(name = "Stored Data")]
    #[export]
    #[var(get = get_plans, set = set_plans)]
    plans: List,

    /// Only the editor keeps plans that are faulty.
    #[init(val = Ok(None))]
    read_plans: Outcome<Option<Plans>>,
    /// The copy of `plans` that a script was given, and may be editing.
    lent_plans: Mutex<Option<List>>,
    shared: Arc<SharedRoutine>,
    editing: Editing<Plain>,
    last_bound: Mutex<Option<bound::Bound>>,
    base: Base<Resource>,
}

/// godot-rust checks that a setter can take `&mut Self`, but calls ours with nothing bound.
impl From<&mut Routine> for Gd<Routine> {
    fn from(routine: &mut Routine) -> Self {
        routine.to_gd()
    }
}

#[godot_api]
impl IResource for Routine {
    #[func(gd_self)]
    fn on_get_property_list(this: Gd<Self>) -> Vec<PropertyInfo> {
        listed_by(this, Self::list_properties)
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        self.get_field(&property)
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        self.set_field(&property, &value)
    }
}

#[godot_api]
impl Routine {
    #[func]
    fn get_plans(&self) -> List {
        self.lend_plans()
    }

    #[func(gd_self)]
    fn set_plans(this: impl Into<Gd<Self>>, plans: List) {
        let mut this = this.into();
        attempt("Routine.plans", || {
            let shared = {
                let mut routine = this.bind_mut();
                routine.store(&plans)?;
                routine.end_loan();
                routine.shared.clone()
            };
            Self::pass_on(&mut this, &shared);
            shared.deliver()
        });
    }
}

impl Routine {
    /// Returns its plans as they were read, or `None` if it has none.
    pub(crate) fn unbound(&self) -> Outcome<Option<Plans>> {
        self.read_plans.clone()
    }

    fn store(&mut self, plans: &List) -> Outcome {
        let read = read_plans(plans);
        // In the editor, plans pass through faulty states as they are typed.
        if edits::is_in_editor() {
            edits::note();
        } else {
            read.clone().map_err(|fault| fault.in_file(&self.base()))?;
        }
        // An array that a script still holds must not seem to be in force.
        self.plans = plans.deep_copy();
        self.shared.set_plans(read.clone().unwrap_or_default());
        self.read_plans = read;
        Ok(())
    }

    /// Brings plans that have just been stored to its components, and to whoever listens.
    fn pass_on(this: &mut Gd<Self>, shared: &SharedRoutine) {
        attempt("Routine.plans", || {
            shared
                .update_followers()
                .map_err(|fault| fault.in_file(this))
        });
        this.upcast_mut::<Resource>().emit_changed();
    }
}

/// An empty list means no plans.
fn read_plans(list: &List) -> Outcome<Option<Plans>> {
    if list.0.is_empty() {
        return Ok(None);
    }
    let read = data::read::<clock_host::Routine<String>>;
    let plans = read(&list.to_variant()).map_err(|whole| {
        // serde does not say which plan is at fault.
        let mut plans = list.0.iter_shared().enumerate();
        let first = plans.find_map(|(index, plan)| {
            let fault = read(&VarArray::from_iter([plan]).to_variant()).err()?;
            Some(fault.within(format_args!("plans[{index}] ({A_PLAN})")))
        });
        first.unwrap_or(whole)
    })?;
    Ok(Some(Arc::new(plans)))
}
