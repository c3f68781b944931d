//! Starting each frame of every scope, from the outermost inwards.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::{Fixed, Real, Time, Virtual};

use super::scope::TimeScope;
use super::virtual_speed::VirtualSpeed;
use crate::error::ClockError;

pub(super) fn is_needed(speed: Res<VirtualSpeed>, scopes: Query<(), With<TimeScope>>) -> bool {
    speed.is_busy() || !scopes.is_empty()
}

/// A scope that lies within others: how many those are, and the nearest.
#[derive(Clone, Copy)]
struct Nested {
    depth: usize,
    entity: Entity,
    outer: Entity,
}

#[derive(SystemParam)]
pub(super) struct Scopes<'w, 's> {
    scopes: Query<'w, 's, (Entity, &'static mut TimeScope, Has<ChildOf>)>,
    scoped: Query<'w, 's, (), With<TimeScope>>,
    parents: Query<'w, 's, &'static ChildOf>,
    nested: Local<'s, Vec<Nested>>,
}

pub(super) fn start_frame(
    mut speed: ResMut<VirtualSpeed>,
    (real, fixed): (Res<Time<Real>>, Res<Time<Fixed>>),
    (mut time, mut generic): (ResMut<Time<Virtual>>, ResMut<Time>),
    mut scopes: Scopes,
) -> Result {
    let started = speed.start_frame(&real, &mut time);
    started.with_severity(Severity::Error)?;
    *generic = time.as_generic();

    let mut outcome = Ok(());
    let mut start = |mut scope: Mut<TimeScope>, outer: &TimeScope| {
        let scope = scope.bypass_change_detection();
        // One scope that overflows must not stop the others.
        if let Err(error) = start_within(scope, outer, &time, fixed.overstep()) {
            outcome = Err(error);
        }
    };
    scopes.nested.clear();
    for (entity, scope, is_child) in &mut scopes.scopes {
        let nested = is_child.then(|| Nested::of(entity, &scopes.parents, &scopes.scoped));
        match nested.flatten() {
            Some(nested) => scopes.nested.push(nested),
            None => start(scope, &speed.scope),
        }
    }
    scopes.nested.sort_unstable_by_key(|nested| nested.depth);
    for &Nested { entity, outer, .. } in scopes.nested.iter() {
        let [(_, scope, _), (_, outer, _)] = scopes.scopes.get_many_mut([entity, outer])?;
        start(scope, &outer);
    }
    outcome.with_severity(Severity::Error)
}

impl Nested {
    fn of(
        entity: Entity,
        parents: &Query<&ChildOf>,
        scoped: &Query<(), With<TimeScope>>,
    ) -> Option<Self> {
        let mut around = parents
            .iter_ancestors(entity)
            .filter(|&it| scoped.contains(it));
        Some(Self {
            entity,
            outer: around.next()?,
            depth: 1 + around.count(),
        })
    }
}

fn start_within(
    scope: &mut TimeScope,
    outer: &TimeScope,
    time: &Time<Virtual>,
    unspent: Duration,
) -> Result<(), ClockError> {
    let settled = scope.settle_scale();
    scope.time.set_paused(time.is_paused());
    scope.time.update_within(&outer.time)?;
    scope.forget_ended();
    (scope.recent).push(time.delta(), scope.time.delta(), unspent);
    settled
}
