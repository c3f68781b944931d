//! Reading the time that an entity lives in.

use std::iter;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::{Fixed, Time};
use clock_host::RecentFrames;

use super::scope::TimeScope;

/// Bevy's `Time`, for each entity: its delta is that of the nearest [`TimeScope`] on the entity or
/// an ancestor, or else Bevy's own. Like `Time`, it gives the fixed step in `FixedUpdate`.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_time::*, clock_bevy::prelude::*};
/// # use std::time::Duration;
/// #[derive(Component, Default)]
/// struct Burning(Duration);
///
/// fn burn(time: ScopedTime, mut fires: Query<(Entity, &mut Burning)>) {
///     for (entity, mut burning) in &mut fires {
///         burning.0 += time.delta(entity);
///     }
/// }
///
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default())
///     .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)))
///     .add_systems(Update, burn);
/// let room = app.world_mut().spawn(TimeScope::with_scale(Rate::from(3))?).id();
/// let torch = app.world_mut().spawn((Burning::default(), ChildOf(room))).id();
/// app.update();
/// app.update();
/// assert_eq!(app.world().get::<Burning>(torch).ok_or("gone")?.0, Duration::from_millis(60));
/// # Ok::<(), bevy_ecs::error::BevyError>(())
/// ```
#[derive(SystemParam, Debug)]
pub struct ScopedTime<'w, 's> {
    time: Res<'w, Time>,
    fixed: Res<'w, Time<Fixed>>,
    scopes: Query<'w, 's, &'static TimeScope>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl ScopedTime<'_, '_> {
    /// Returns how long this frame or fixed step is for `entity`.
    #[inline]
    pub fn delta(&self, entity: Entity) -> Duration {
        let (time, fixed) = (&self.time, &self.fixed);
        let is_step = (time.elapsed(), time.delta()) == (fixed.elapsed(), fixed.delta());
        let unspent = match is_step {
            true => fixed.overstep(),
            false => Duration::ZERO,
        };
        let line = iter::once(entity).chain(self.parents.iter_ancestors(entity));
        let scopes = line.filter_map(|it| Some(&self.scopes.get(it).ok()?.recent));
        RecentFrames::delta(scopes, time.delta(), unspent)
    }

    /// Returns [`delta`](Self::delta) in seconds.
    #[inline]
    pub fn delta_secs(&self, entity: Entity) -> f32 {
        self.delta(entity).as_secs_f32()
    }

    /// Returns the entity's delta over Bevy's own, or 1 while that is zero. Give it to what Bevy
    /// moves by its `Time`, such as an animation, and that loses just what the entity loses.
    pub fn speed(&self, entity: Entity) -> f32 {
        match self.time.delta() {
            Duration::ZERO => 1.0,
            whole => self.delta(entity).div_duration_f32(whole),
        }
    }
}
