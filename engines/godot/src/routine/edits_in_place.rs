//! Edits in place, such as `routine.plans.append(plan)`, of which no setter hears.

use std::sync::atomic::Ordering;

use godot::init::is_main_thread;
use godot::prelude::*;

use super::Routine;
use crate::edits::{self, Reader};
use crate::fault::attempt;
use crate::values::containers::List;
use crate::values::locked;

impl Routine {
    /// Returns a copy of the plans, whose edits count until time next moves.
    pub(super) fn lend_plans(&self) -> List {
        if edits::is_in_editor() {
            return self.plans.clone();
        }
        // Only the main thread moves time, and so ends loans.
        if is_main_thread() && !self.shared.is_lent.swap(true, Ordering::Relaxed) {
            edits::expect_edit_in_place(Reader::new(self.base().instance_id(), |id| {
                if let Ok(mut routine) = Gd::<Self>::try_from_instance_id(id) {
                    Self::take_in_edits(&mut routine);
                    routine.bind().end_loan();
                }
            }));
        }
        let mut lent = locked(&self.lent_plans);
        lent.get_or_insert_with(|| self.plans.deep_copy()).clone()
    }

    pub(super) fn end_loan(&self) {
        *locked(&self.lent_plans) = None;
        self.shared.is_lent.store(false, Ordering::Relaxed);
    }

    /// Takes in what a script has made of its copy. Nothing may be bound.
    pub(super) fn take_in_edits(this: &mut Gd<Self>) {
        let edited = {
            let routine = this.bind();
            let lent = locked(&routine.lent_plans).clone();
            let lent = lent.filter(|lent| lent.to_variant() != routine.plans.to_variant());
            lent.map(|lent| (lent, routine.shared.clone()))
        };
        if let Some((plans, shared)) = edited {
            match attempt("Routine.plans", || this.bind_mut().store(&plans)) {
                Some(()) => Self::pass_on(this, &shared),
                None => this.bind().end_loan(),
            }
        }
    }
}
