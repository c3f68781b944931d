//! The class `RoutineComponent`.

use clock_host::FollowedRoutine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::attachment::Attachment;
use super::{Routine, shared};
use crate::clock::GameClock;
use crate::edits::{self, Watch};
use crate::fault::{Fault, Outcome, attempt, time_or_none};
use crate::keeper::signal_cues::Cue;
use crate::values::warning_list;

/// Follows a `Routine` on a `GameClock`, and tells a villager, a shop or a lamp of each step.
///
/// Call `get_step` in `_ready` for the step that it starts in, and connect `step_changed` for the
/// rest. The step follows from the clock's time alone, so there is nothing to save. It is never
/// ticked, so any number of them cost nothing in a frame.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct RoutineComponent {
    /// The clock by which it goes.
    #[export]
    #[var(set = set_clock)]
    clock: Option<Gd<GameClock>>,
    /// What it does at each time of day. Assigning another, as for rain, acts at once. If that does
    /// not fit the clock's calendar, there is an error, and it goes on by the last that did.
    #[export]
    #[var(set = set_routine)]
    routine: Option<Gd<Routine>>,

    /// It is made at the first use, so that the properties may be set in any order.
    attachment: Option<Attachment>,
    /// The last step that it was told of, while no clock holds that. `None` until it has been in
    /// the tree.
    told: Option<String>,
    is_live: bool,
    watch: Watch,
    base: Base<Node>,
}

/// godot-rust checks that a setter can take `&mut Self`, but calls ours with nothing bound.
impl From<&mut RoutineComponent> for Gd<RoutineComponent> {
    fn from(component: &mut RoutineComponent) -> Self {
        component.to_gd()
    }
}

#[godot_api]
impl INode for RoutineComponent {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if edits::is_in_editor() => {
                self.base_mut().set_process_internal(true);
            }
            NodeNotification::ENTER_TREE => {
                self.is_live = true;
                let entered = self.start_hearing();
                self.report(entered);
            }
            NodeNotification::EXIT_TREE => {
                self.is_live = false;
                self.stop_hearing();
            }
            // The warnings depend on the routine and the calendar, which are edited elsewhere.
            NodeNotification::INTERNAL_PROCESS if self.watch.take_news() => {
                self.base_mut().update_configuration_warnings();
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let mut warnings = Vec::new();
        if self.clock.is_none() {
            warnings.push("It has no clock, so it has no step until a script sets one.".into());
        }
        warnings.extend(self.routine_warning());
        warning_list(&warnings)
    }
}

#[godot_api]
impl RoutineComponent {
    /// Emitted as each step begins, at that very time, but not for the step that it starts in.
    ///
    /// It is also emitted, once, when something else has put it in another step: a jump, a load, a
    /// restart, another routine, clock or calendar, or a time outside the tree.
    #[signal]
    fn step_changed(step: GString);

    /// Returns the name of the step in force, or an empty string if it has no clock or no routine.
    #[func]
    fn get_step(&mut self) -> GString {
        self.read(|it| Some(it.step().into())).unwrap_or_default()
    }

    /// Returns the timestamp at which its step began, or `GameClock.NO_TIME` if it has none.
    #[func]
    fn get_step_start(&mut self) -> i64 {
        time_or_none(self.read(|it| it.step_start()))
    }

    /// Returns how much of its step has passed, from 0 to 1, as for a villager who is on the way.
    #[func]
    fn get_step_progress(&mut self) -> f64 {
        self.read(|it| Some(it.progress())).unwrap_or(0.0)
    }

    /// Returns the timestamp at which its step ends and the next begins, or `GameClock.NO_TIME` if
    /// it has none.
    #[func]
    fn get_next_change(&mut self) -> i64 {
        time_or_none(self.read(|it| it.next_change()))
    }

    /// Returns the name of the next step, or an empty string if it has none.
    #[func]
    fn get_next_step(&mut self) -> GString {
        (self.read(|it| it.next_step().map(GString::from))).unwrap_or_default()
    }

    #[func(gd_self)]
    fn set_clock(this: impl Into<Gd<Self>>, clock: Option<Gd<GameClock>>) {
        Self::change(this.into(), "RoutineComponent.clock", |component| {
            if clock == component.clock {
                return Ok(());
            }
            component.stop_hearing();
            (component.clock, component.attachment) = (clock, None);
            component.start_hearing()
        });
    }

    #[func(gd_self)]
    fn set_routine(this: impl Into<Gd<Self>>, mut routine: Option<Gd<Routine>>) {
        let shared = routine.as_mut().map(|routine| {
            Routine::take_in_edits(routine);
            routine.bind().shared.clone()
        });
        Self::change(this.into(), "RoutineComponent.routine", |component| {
            if routine == component.routine {
                return Ok(());
            }
            component.routine = routine;
            (component.attachment.as_mut()).map_or(Ok(()), |it| it.follow(shared))
        });
    }
}

impl RoutineComponent {
    /// Makes a change, and then emits the step that it has brought, whose handler may free the node.
    fn change(mut this: Gd<Self>, property: &str, change: impl FnOnce(&mut Self) -> Outcome) {
        let (changed, follower) = {
            let mut component = this.bind_mut();
            let changed = change(&mut component).map_err(|it| component.in_routine_file(it));
            let attachment = component.attachment.as_ref();
            (changed, attachment.map(|it| (it.key, it.place.clone())))
        };
        if edits::is_in_editor() {
            this.upcast_mut::<Node>().update_configuration_warnings();
        }
        attempt(property, || changed);
        if let Some((key, place)) = follower {
            attempt(property, || shared::deliver(key, &place));
        }
    }

    /// Reports a fault with the node open, since a logger may read it.
    fn report(&mut self, outcome: Outcome) {
        if let Err(fault) = outcome {
            let fault = self.in_routine_file(fault);
            let _open = self.base_mut();
            fault.report("RoutineComponent.routine");
        }
    }

    fn in_routine_file(&self, fault: Fault) -> Fault {
        match &self.routine {
            Some(routine) => fault.in_file(routine),
            None => fault,
        }
    }

    /// Brings its attachment up to date, and makes one if it has a clock.
    fn attach(&mut self) -> Outcome {
        let may_have_edits = (self.attachment.as_ref()).is_none_or(Attachment::may_have_edits);
        if may_have_edits && let Some(mut routine) = self.routine.clone() {
            let _open = self.base_mut();
            Routine::take_in_edits(&mut routine);
        }
        match (&self.attachment, &self.clock) {
            (Some(attachment), _) => attachment.place.refresh(),
            (None, Some(clock)) => {
                let new = Attachment::new(GameClock::place_of(clock), self.base().instance_id());
                let routine = self.routine.as_ref().map(|it| it.bind().shared.clone());
                self.attachment.insert(new).follow(routine)?;
            }
            (None, None) => {}
        }
        Ok(())
    }

    fn start_hearing(&mut self) -> Outcome {
        if !self.is_live {
            return Ok(());
        }
        let attached = self.attach();
        match &self.attachment {
            Some(attachment) => attachment.start_hearing(self.told.take())?,
            None => _ = self.told.get_or_insert_default(),
        }
        attached
    }

    fn stop_hearing(&mut self) {
        if let Some(told) = self.attachment.as_ref().and_then(Attachment::stop_hearing) {
            self.told = Some(told);
        }
    }

    fn read<T>(&mut self, read: impl FnOnce(FollowedRoutine<'_, Cue>) -> Option<T>) -> Option<T> {
        let attached = self.attach();
        self.report(attached);
        let attachment = self.attachment.as_ref()?;
        (attachment.place).with(|clock| read(clock.routine(attachment.key)?))
    }

    fn routine_warning(&self) -> Option<String> {
        let Some(routine) = self.routine.as_ref().map(Gd::bind) else {
            return Some("It has no routine, so it has no step until a script sets one.".into());
        };
        match routine.unbound() {
            Err(fault) => Some(format!("routine: {fault}")),
            Ok(None) => Some("Its routine has no plans, so it has no step.".into()),
            Ok(Some(_)) => {
                // A faulty calendar has its own warning, on the host.
                let (_, calendar) = self.clock.as_ref()?.bind().own_faults()?;
                let fault = routine.in_calendar(&calendar, |_| ()).err()?;
                Some(format!(
                    "Its routine does not fit the clock's calendar: {fault}"
                ))
            }
        }
    }
}
