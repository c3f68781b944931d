//! Starting each frame of every scope, from the outermost inwards.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::{Fixed, Real, Time, Virtual};

use super::recent::Frame;
use super::scope::TimeScope;
use super::virtual_speed::VirtualSpeed;
use crate::error::ClockError;

pub(super) fn is_needed(speed: Res<VirtualSpeed>, scopes: Query<(), With<TimeScope>>) -> bool {
    speed.is_busy() || !scopes.is_empty()
}

/// A scope, how many lie around it, and the nearest of those.
#[derive(Clone, Copy)]
struct Nested {
    depth: usize,
    entity: Entity,
    outer: Option<Entity>,
}

#[derive(SystemParam)]
pub(super) struct Scopes<'w, 's> {
    scopes: Query<'w, 's, (Entity, &'static mut TimeScope)>,
    parents: Query<'w, 's, &'static ChildOf>,
    order: Local<'s, Vec<Nested>>,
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

    scopes.sort();
    let mut outcome = Ok(());
    for nested in scopes.order.iter() {
        let start = |mut scope: Mut<TimeScope>, outer: &TimeScope| {
            let scope = scope.bypass_change_detection();
            start_within(scope, outer, &time, fixed.overstep())
        };
        // One scope that overflows must not stop the others.
        outcome = outcome.and(match nested.outer {
            Some(outer) => {
                let [(_, scope), (_, outer)] =
                    scopes.scopes.get_many_mut([nested.entity, outer])?;
                start(scope, &outer)
            }
            None => start(scopes.scopes.get_mut(nested.entity)?.1, &speed.scope),
        });
    }
    outcome.with_severity(Severity::Error)
}

impl Scopes<'_, '_> {
    fn sort(&mut self) {
        self.order.clear();
        for (entity, _) in &self.scopes {
            let ancestors = self.parents.iter_ancestors(entity);
            let mut around = ancestors.filter(|&it| self.scopes.contains(it));
            let outer = around.next();
            let depth = outer.map_or(0, |_| 1 + around.count());
            self.order.push(Nested {
                depth,
                entity,
                outer,
            });
        }
        self.order.sort_unstable_by_key(|nested| nested.depth);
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
    let frame = Frame {
        virtual_span: time.delta(),
        scoped_span: scope.time.delta().try_into()?,
    };
    scope.recent.push(frame, unspent);
    settled
}
