//! The `RoutineComponent`s on a clock. They belong to the running program, so no save holds them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use clock_host::{EventId, Routine};
use godot::obj::InstanceId;

use crate::fault::Fault;

/// A routine's plans as they were read, which all its components share.
pub(crate) type Plans = Arc<Routine<String>>;

/// The library calls a routine's list `routine`, and the resource calls it `plans`.
pub(crate) fn with_plans_key(text: &str) -> String {
    let text = text.replace("routine[", "plans[");
    (text
        .strip_prefix("routine")
        .map(|rest| format!("plans{rest}")))
    .unwrap_or(text)
}

/// The library's refusal of a routine, in the resource's terms.
pub(crate) fn plans_fault(error: impl Display) -> Fault {
    Fault::argument(with_plans_key(&error.to_string()))
}

/// Names a component on its clock, through any load. Later ones have greater keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FollowerKey(u64);

impl FollowerKey {
    pub(crate) fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

pub(crate) struct Follower {
    pub(super) node: InstanceId,
    /// The plans that its routine has.
    pub(crate) wanted: Option<Plans>,
    /// Its number in the timekeeper, and the last of its plans that fitted the calendar.
    pub(super) followed: Option<(EventId, Plans)>,
    /// The last step that it started in or was told of.
    pub(crate) told: String,
    pub(crate) is_in_tree: bool,
}

impl Follower {
    pub(crate) const fn new(node: InstanceId) -> Self {
        Self {
            node,
            wanted: None,
            followed: None,
            told: String::new(),
            is_in_tree: false,
        }
    }
}

#[derive(Default)]
pub(crate) struct Followers {
    pub(crate) by_key: BTreeMap<FollowerKey, Follower>,
    /// Whether the calendar has changed since their plans were fitted to it.
    pub(crate) has_new_calendar: bool,
}

impl Followers {
    pub(super) fn keys(&self) -> Vec<FollowerKey> {
        self.by_key.keys().copied().collect()
    }

    /// Notes that a component hears of `step`, and returns it with the step, if it is in the tree.
    pub(crate) fn tell(&mut self, key: FollowerKey, step: &str) -> Option<(InstanceId, String)> {
        let follower = self.by_key.get_mut(&key).filter(|it| it.is_in_tree)?;
        step.clone_into(&mut follower.told);
        Some((follower.node, step.into()))
    }
}
