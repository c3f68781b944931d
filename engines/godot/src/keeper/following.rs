//! Having the timekeeper follow the routines of a clock's components.

use clock_host::{FollowedRoutine, Micros, RoutineId, When};
use godot::obj::InstanceId;

use super::clock_state::Seated;
use super::followers::{Follower, FollowerKey, Plans, plans_fault};
use super::signal_cues::Cue;
use crate::fault::Outcome;

impl Seated<'_> {
    pub(crate) fn routine(&self, key: FollowerKey) -> Option<FollowedRoutine<'_, Cue>> {
        let (number, _) = self.seat.followers.by_key.get(&key)?.followed.as_ref()?;
        self.time.routine(RoutineId::new(self.id(), *number)).ok()
    }

    /// Puts the plans that a component wants in force, unless they do not fit the calendar.
    pub(crate) fn follow_wanted(&mut self, key: FollowerKey) -> Outcome {
        let Some(follower) = self.seat.followers.by_key.get(&key) else {
            return Ok(());
        };
        let (node, wanted) = (follower.node, follower.wanted.clone());
        let is_first = self.routine(key).is_none();
        match self.follow(key, wanted) {
            // The calendar's own fault is the one to report.
            Err(_) if self.seat.lacks_calendar => Ok(()),
            // The timekeeper tells only of the steps after the first.
            Ok(()) if is_first => self.tell_of_missed_step(key),
            followed => followed.map_err(|fault| plans_fault(fault).in_node(node)),
        }
    }

    fn follow(&mut self, key: FollowerKey, plans: Option<Plans>) -> Outcome {
        let known = self.routine(key).map(|routine| routine.id());
        let id = match (known, plans.as_deref()) {
            (Some(id), Some(plans)) => self.time.set_routine(id, plans).map(|()| Some(id))?,
            (None, Some(plans)) => {
                Some((self.time).watch_routine(self.id(), plans, Cue::Step(key))?)
            }
            (known, None) => {
                known.map(|id| self.time.cancel(id));
                None
            }
        };
        if let Some(follower) = self.seat.followers.by_key.get_mut(&key) {
            follower.followed = id.map(RoutineId::event).zip(plans);
        }
        Ok(())
    }

    pub(crate) fn stop_following(&mut self, key: FollowerKey) -> Option<Follower> {
        let follower = self.seat.followers.by_key.remove(&key)?;
        if let Some((number, _)) = follower.followed {
            self.time.cancel(self.scheduled(number));
        }
        Some(follower)
    }

    /// Tries all plans again if the calendar has changed. Returns the fault of the first that does
    /// not fit it.
    pub(crate) fn fit_routines_to_calendar(&mut self) -> Outcome {
        let mut outcome = Ok(());
        if std::mem::take(&mut self.seat.followers.has_new_calendar) {
            for key in self.seat.followers.keys() {
                outcome = outcome.and(self.follow_wanted(key));
            }
        }
        outcome
            .map_err(|fault| fault.within("a RoutineComponent's routine does not fit the calendar"))
    }

    /// Follows again what a load has dropped. Returns each component that is in another step now.
    pub(super) fn follow_after_load(&mut self) -> Vec<(InstanceId, String)> {
        let mut changed = Vec::new();
        for key in self.seat.followers.keys() {
            let follower = self.seat.followers.by_key.get_mut(&key);
            let plans = follower.and_then(|it| Some(it.followed.take()?.1));
            // A load leaves the calendar as it is, so any fault has been reported.
            _ = self.follow(key, plans);
            changed.extend(self.take_missed_step(key));
        }
        changed
    }

    /// The step in force, if the component is in the tree and was last told of another.
    pub(crate) fn missed_step(&self, key: FollowerKey) -> Option<&str> {
        let follower = self.seat.followers.by_key.get(&key)?;
        Some(self.routine(key)?.step()).filter(|&step| follower.is_in_tree && step != follower.told)
    }

    /// Has a component hear of the step that it has missed, if any, before time goes on.
    pub(crate) fn tell_of_missed_step(&mut self, key: FollowerKey) -> Outcome {
        if self.missed_step(key).is_some() {
            let at_once = When::after(Micros::ZERO).on(self.id());
            self.time.wait(at_once, Cue::MissedStep(key))?;
        }
        Ok(())
    }

    pub(crate) fn take_missed_step(&mut self, key: FollowerKey) -> Option<(InstanceId, String)> {
        let step = self.missed_step(key)?.to_owned();
        self.seat.followers.tell(key, &step)
    }
}
