//! What a routine shares with its components, so that neither binds the other.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use crate::dispatch;
use crate::fault::Outcome;
use crate::keeper::clock_location::Place;
use crate::keeper::followers::{FollowerKey, Plans};
use crate::signals::Reach;
use crate::values::locked;

#[derive(Default)]
pub(super) struct SharedRoutine {
    plans: Mutex<Option<Plans>>,
    followers: Mutex<BTreeMap<FollowerKey, Place>>,
    /// Whether a script may be editing the plans in place.
    pub(super) is_lent: AtomicBool,
}

impl SharedRoutine {
    pub(super) fn plans(&self) -> Option<Plans> {
        locked(&self.plans).clone()
    }

    pub(super) fn set_plans(&self, plans: Option<Plans>) {
        *locked(&self.plans) = plans;
    }

    pub(super) fn add(&self, key: FollowerKey, place: Place) {
        locked(&self.followers).insert(key, place);
    }

    pub(super) fn remove(&self, key: FollowerKey) {
        locked(&self.followers).remove(&key);
    }

    /// Puts the plans in force for all its components. Returns the first fault, if any.
    pub(super) fn update_followers(&self) -> Outcome {
        let followers = locked(&self.followers).clone();
        put_in_force(self.plans().as_ref(), &followers)
    }

    /// Emits the steps that a change has brought its components. Nothing may be bound.
    pub(super) fn deliver(&self) -> Outcome {
        let followers = locked(&self.followers).clone();
        (followers.iter()).try_for_each(|(&key, place)| deliver(key, place))
    }
}

/// A clock is refreshed only once all have their new plans, since a script that changes a calendar
/// and a routine together has made no mistake.
pub(super) fn put_in_force(
    plans: Option<&Plans>,
    followers: &BTreeMap<FollowerKey, Place>,
) -> Outcome {
    for (key, place) in followers {
        place.with(|clock| {
            if let Some(follower) = clock.seat.followers.by_key.get_mut(key) {
                follower.wanted = plans.cloned();
            }
        });
    }
    let mut outcome = Ok(());
    for (&key, place) in followers {
        place.refresh();
        outcome = outcome.and(place.with(|clock| clock.follow_wanted(key)));
    }
    outcome.map_err(|fault| fault.within("it does not fit the clock's calendar"))
}

/// Emits the step in force, if that is news to the component. Nothing may be bound.
pub(super) fn deliver(key: FollowerKey, place: &Place) -> Outcome {
    if place.with(|clock| clock.missed_step(key).is_some()) {
        dispatch::run(place.game(), Reach::Present)?;
    }
    Ok(())
}
