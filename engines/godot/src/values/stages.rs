//! Lists of stages. A field is planted with one list many times over, so the last is kept.

use std::cell::RefCell;

use clock_host::Stages;
use godot::init::is_main_thread;
use godot::prelude::*;

use super::containers::List;
use super::data;
use crate::fault::Outcome;

thread_local! {
    static LAST: RefCell<Option<(Variant, Stages)>> = const { RefCell::new(None) };
}

/// An empty list means no stages.
pub(crate) fn read_stages(list: &List) -> Outcome<Option<Stages>> {
    if list.0.is_empty() {
        return Ok(None);
    }
    let given = list.to_variant();
    let known = LAST.with_borrow(|last| Some(last.as_ref().filter(|it| it.0 == given)?.1.clone()));
    if known.is_some() {
        return Ok(known);
    }
    let stages: Stages = data::read(&given)?;
    // Only the main thread's is let go of before the engine stops.
    if is_main_thread() {
        LAST.set(Some((list.deep_copy().to_variant(), stages.clone())));
    }
    Ok(Some(stages))
}

pub(crate) fn clear() {
    LAST.take();
}
