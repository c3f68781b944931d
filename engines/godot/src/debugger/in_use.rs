//! The hosts and clocks that are in use. They are listed only while a debugger is attached.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};

use godot::prelude::*;

use crate::values::locked;

/// The roll is not swept while it is shorter than this.
const SHORT: usize = 64;

static HOSTS: OnceLock<Mutex<InUse>> = OnceLock::new();
static CLOCKS: OnceLock<Mutex<InUse>> = OnceLock::new();

#[derive(Default)]
struct InUse {
    /// Each object with its number in the order of arrival.
    members: HashMap<InstanceId, u64>,
    arrivals: u64,
    /// Its length after the last sweep.
    swept: usize,
}

impl InUse {
    fn add(&mut self, object: InstanceId) {
        self.arrivals += 1;
        self.members.entry(object).or_insert(self.arrivals);
        if self.members.len() > SHORT.max(2 * self.swept) {
            self.sweep();
        }
    }

    fn sweep(&mut self) {
        self.members.retain(|object, _| object.lookup_validity());
        self.swept = self.members.len();
    }

    fn living(&mut self) -> Vec<InstanceId> {
        self.sweep();
        let mut objects: Vec<InstanceId> = self.members.keys().copied().collect();
        objects.sort_by_cached_key(|object| self.members[object]);
        objects
    }
}

pub(super) fn open() {
    HOSTS.get_or_init(Mutex::default);
    CLOCKS.get_or_init(Mutex::default);
}

pub(crate) fn note_host(host: InstanceId) {
    if let Some(roll) = HOSTS.get() {
        locked(roll).add(host);
    }
}

pub(crate) fn note_clock(clock: InstanceId) {
    if let Some(roll) = CLOCKS.get() {
        locked(roll).add(clock);
    }
}

pub(super) fn hosts() -> Vec<InstanceId> {
    (HOSTS.get()).map_or_else(Vec::new, |roll| locked(roll).living())
}

pub(super) fn clocks() -> Vec<InstanceId> {
    (CLOCKS.get()).map_or_else(Vec::new, |roll| locked(roll).living())
}

/// Returns the one of `objects` that has this id. Godot reports an error for an id that it never gave.
pub(super) fn find<T: GodotClass>(objects: &[InstanceId], id: i64) -> Option<Gd<T>> {
    let object = objects.iter().find(|object| object.to_i64() == id)?;
    Gd::try_from_instance_id(*object).ok()
}
