//! The rules that a calendar was lately asked about, since reading a dictionary is slow.

use std::sync::{Arc, Mutex};

use clock_host::Recurrence;
use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;

use crate::fault::Outcome;
use crate::values::{data, locked};

const MOST_KEPT: usize = 8;

/// Each has a copy of its dictionary, which a script may edit in place.
#[derive(Default)]
pub(super) struct RecentRules(Mutex<Vec<(AnyDictionary, Arc<Recurrence>)>>);

impl RecentRules {
    pub(super) fn read(&self, rule: &Variant) -> Outcome<Arc<Recurrence>> {
        if rule.get_type() != VariantType::DICTIONARY {
            return data::read(rule).map(Arc::new);
        }
        let given: AnyDictionary = rule.to();
        if let Some((_, known)) = locked(&self.0).iter().find(|(copy, _)| *copy == given) {
            return Ok(known.clone());
        }
        let read = Arc::new(data::read::<Recurrence>(rule)?);
        if !holds_object(rule) {
            let mut kept = locked(&self.0);
            kept.truncate(MOST_KEPT - 1);
            kept.insert(0, (given.duplicate_deep(), read.clone()));
        }
        Ok(read)
    }
}

/// A copy shares any `Timetable` in it, so it would not show an edit of that.
fn holds_object(value: &Variant) -> bool {
    let holds = |inner| holds_object(&inner);
    match value.get_type() {
        VariantType::ARRAY => value.to::<AnyArray>().iter_shared().any(holds),
        VariantType::DICTIONARY => value.to::<AnyDictionary>().values_shared().any(holds),
        other => other == VariantType::OBJECT,
    }
}
