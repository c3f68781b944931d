//! Time for one part of the scene, and timers.
//!
//! `ticking` moves the `times` of all scopes before any node processes. It then has the nodes that
//! each one has `governed` take on its pace, and rings its `alarms`. No scope is bound meanwhile.

mod alarms;
mod engine_rate;
mod governed;
mod nesting;
mod paced;
mod scope;
mod seconds;
mod ticking;
mod timer;
mod times;

/// Lets go of the engine's objects while it still runs.
pub(crate) fn clear() {
    ticking::clear();
    governed::clear();
    paced::body::clear();
    paced::clear();
}
