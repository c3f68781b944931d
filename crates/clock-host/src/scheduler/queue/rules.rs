//! Lets the events that repeat in the same way share one rule.

use alloc::collections::BTreeMap;
use alloc::collections::btree_map::Entry;
use alloc::sync::Arc;

use clock_calendar::__private::rules::fingerprint;

use crate::scheduler::event::Rule;

#[derive(Clone, Debug)]
struct Shared {
    rule: Arc<Rule>,
    /// The `Arc`'s own count would include the events of the scheduler's clones.
    users: usize,
}

/// The rules of one queue, which are all bound to one calendar.
#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    /// By fingerprint. Of two different rules with one fingerprint, the later is just not shared.
    shared: BTreeMap<u64, Shared>,
    /// The last rule to lose its users. It stays, since games often cancel only to schedule again.
    idle: Option<u64>,
}

impl Rules {
    /// A copy of `rule` for one more event.
    pub(super) fn share(&mut self, rule: &Rule) -> Arc<Rule> {
        let shared = self.shared.entry(key_of(rule)).or_insert_with(|| Shared {
            rule: Arc::new(rule.clone()),
            users: 0,
        });
        if (&shared.rule.recurrence, shared.rule.catch_up) != (&rule.recurrence, rule.catch_up) {
            return Arc::new(rule.clone());
        }
        shared.users += 1;
        Arc::clone(&shared.rule)
    }

    /// Notes that an event with `rule` has gone. It allocates nothing.
    pub(super) fn release(&mut self, rule: &Arc<Rule>) {
        let key = key_of(rule);
        let shared = self.shared.get_mut(&key);
        let Some(shared) = shared.filter(|shared| Arc::ptr_eq(&shared.rule, rule)) else {
            return;
        };
        shared.users -= 1;
        if shared.users == 0
            && let Some(older) = self.idle.replace(key).filter(|&older| older != key)
            && let Entry::Occupied(older) = self.shared.entry(older)
            && older.get().users == 0
        {
            older.remove();
        }
    }
}

fn key_of(rule: &Rule) -> u64 {
    fingerprint(&(&rule.recurrence, rule.catch_up))
}
