//! Lists of stages. A field is planted with a few lists many times over, so the latest are kept.

use std::cell::RefCell;

use clock_host::Stages;
use godot::init::is_main_thread;
use godot::prelude::*;

use super::containers::List;
use super::data;
use crate::fault::Outcome;

const MOST_KEPT: usize = 8;

#[derive(Clone)]
pub(crate) struct ReadStages {
    /// An empty list means no stages.
    pub(crate) stages: Option<Stages>,
    /// A copy of the list, which others share. It must never reach a script.
    pub(crate) copy: List,
}

thread_local! {
    /// The one that was last used comes first.
    static KEPT: RefCell<Vec<ReadStages>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn read_stages(list: &List) -> Outcome<ReadStages> {
    let is_same =
        |it: &ReadStages| it.copy.0 == list.0 && it.copy.0.element_type() == list.0.element_type();
    let known = KEPT.with_borrow_mut(|kept| {
        let position = kept.iter().position(is_same)?;
        kept[..=position].rotate_right(1);
        kept.first().cloned()
    });
    if let Some(known) = known {
        return Ok(known);
    }
    let stages = (!list.0.is_empty()).then(|| data::read(&list.to_variant()));
    let read = ReadStages {
        stages: stages.transpose()?,
        copy: list.deep_copy(),
    };
    // Only the main thread's are let go of before the engine stops.
    if is_main_thread() {
        KEPT.with_borrow_mut(|kept| {
            kept.truncate(MOST_KEPT - 1);
            kept.insert(0, read.clone());
        });
    }
    Ok(read)
}

pub(crate) fn clear() {
    KEPT.take();
}
