//! A component's place among the followers of its clock, and among those of its routine.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use godot::prelude::*;

use super::shared::{self, SharedRoutine};
use crate::clock_watch;
use crate::fault::{Outcome, attempt};
use crate::keeper::clock_location::Place;
use crate::keeper::followers::{Follower, FollowerKey};
use crate::values::callable;

/// Has the clock follow a component's routine for as long as it lives.
pub(super) struct Attachment {
    pub(super) place: Place,
    pub(super) key: FollowerKey,
    routine: Option<Arc<SharedRoutine>>,
}

impl Attachment {
    /// It has no routine yet, and is not in the tree.
    pub(super) fn new(place: Place, node: InstanceId) -> Self {
        let key = FollowerKey::next();
        place.with(|clock| clock.seat.followers.by_key.insert(key, Follower::new(node)));
        Self {
            place,
            key,
            routine: None,
        }
    }

    pub(super) fn follow(&mut self, routine: Option<Arc<SharedRoutine>>) -> Outcome {
        if let Some(old) = std::mem::replace(&mut self.routine, routine) {
            old.remove(self.key);
        }
        let plans = self.routine.as_ref().and_then(|routine| {
            routine.add(self.key, self.place.clone());
            routine.plans()
        });
        let alone = BTreeMap::from([(self.key, self.place.clone())]);
        shared::put_in_force(plans.as_ref(), &alone)
    }

    pub(super) fn may_have_edits(&self) -> bool {
        (self.routine.as_ref()).is_some_and(|it| it.is_lent.load(Ordering::Relaxed))
    }

    /// Has it hear of steps from now on, and of the one in force unless that is the last that it was
    /// `told` of. With `None`, it starts in the one in force.
    pub(super) fn start_hearing(&self, told: Option<String>) -> Outcome {
        clock_watch::expect_to_move(&self.place);
        let (place, key) = (self.place.clone(), self.key);
        let has_missed = place.with(|clock| {
            let told = told.or_else(|| Some(clock.routine(key)?.step().into()));
            if let Some(follower) = clock.seat.followers.by_key.get_mut(&key) {
                (follower.told, follower.is_in_tree) = (told.unwrap_or_default(), true);
            }
            (clock.tell_of_missed_step(key)).map(|()| clock.missed_step(key).is_some())
        })?;
        if has_missed {
            // The tree is busy now, and a clock that is moved by turns may have no frames.
            let deliver = move || _ = attempt("RoutineComponent", || shared::deliver(key, &place));
            callable("RoutineComponent step_changed", deliver).call_deferred(&[]);
        }
        Ok(())
    }

    /// Returns the last step that it was told of, if it was hearing.
    pub(super) fn stop_hearing(&self) -> Option<String> {
        self.place.with(|clock| {
            let follower = clock.seat.followers.by_key.get_mut(&self.key)?;
            std::mem::take(&mut follower.is_in_tree).then(|| follower.told.clone())
        })
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        if let Some(routine) = &self.routine {
            routine.remove(self.key);
        }
        self.place.with(|clock| clock.stop_following(self.key));
    }
}
