//! The component that gives an entity a time of its own.

use bevy_ecs::prelude::*;
#[cfg(feature = "reflect")]
use bevy_reflect::std_traits::ReflectDefault;
use clock_host::{Effect, EffectId, Micros, Rate, RecentFrames};

use crate::error::ClockError;

/// Time for an entity and its descendants, with a scale and [`Effect`]s of its own. Systems read it
/// through [`ScopedTime`](crate::ScopedTime).
///
/// Scopes nest through `ChildOf`, and the outermost lie within `Time<Virtual>`. Their rates multiply
/// at every moment, so two hit-stops at once cost no more than one. A change counts from the start
/// of the next frame. With the feature `reflect`, a scene holds its scale, but not its effects.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_time::*, clock_bevy::prelude::*, std::time::Duration};
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default())
///     .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
/// let snail = app.world_mut().spawn(TimeScope::with_scale(Rate::new(1, 4)?)?).id();
/// app.update();
/// app.update();
/// let scope = app.world().get::<TimeScope>(snail).ok_or("no scope")?;
/// assert_eq!(scope.time(), Micros::from_millis(5));
/// # Ok::<(), bevy_ecs::error::BevyError>(())
/// ```
#[derive(Component, Clone, Debug)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Component, Clone, Debug, Default),
    type_path = "clock_bevy"
)]
pub struct TimeScope {
    /// All that a scene holds. If reflection has set it, `time` follows when the next frame starts.
    #[cfg_attr(feature = "reflect", reflect(remote = crate::reflected::Reflected<Rate>))]
    time_scale: Rate,
    #[cfg_attr(feature = "reflect", reflect(ignore))]
    pub(crate) time: clock_host::TimeScope,
    #[cfg_attr(feature = "reflect", reflect(ignore))]
    pub(super) recent: RecentFrames,
    /// Those that are running, so that they can be released by their value.
    #[cfg_attr(feature = "reflect", reflect(ignore))]
    pub(crate) effects: Vec<(Effect, EffectId)>,
}

impl Default for TimeScope {
    fn default() -> Self {
        Self {
            time_scale: Rate::ONE,
            time: clock_host::TimeScope::new(),
            recent: RecentFrames::default(),
            effects: Vec::new(),
        }
    }
}

impl TimeScope {
    /// Creates a scope that runs at `scale` times the speed of what is around it.
    ///
    /// # Errors
    /// As for [`set_time_scale`](Self::set_time_scale).
    pub fn with_scale(scale: Rate) -> Result<Self, ClockError> {
        let mut scope = Self::default();
        scope.set_time_scale(scale)?;
        Ok(scope)
    }

    /// Returns this scope's own scale, without its effects or the scopes around it.
    pub const fn time_scale(&self) -> Rate {
        self.time_scale
    }

    /// Sets this scope's own scale. [`Rate::ZERO`] freezes the entity.
    ///
    /// # Errors
    /// Returns an error if the scope could then run over a million times as fast.
    pub fn set_time_scale(&mut self, scale: Rate) -> Result<(), ClockError> {
        self.time.set_time_scale(scale)?;
        self.time_scale = scale;
        Ok(())
    }

    /// Returns how much of its own time has passed for this scope.
    pub const fn time(&self) -> Micros {
        self.time.time()
    }

    /// Returns whether an effect equal to `effect` is running, which includes its ease-out.
    pub fn has_effect(&self, effect: Effect) -> bool {
        self.effects.iter().any(|&(running, _)| running == effect)
    }

    /// Puts in force a scale that reflection has set, or else undoes that.
    #[inline]
    pub(super) fn settle_scale(&mut self) -> Result<(), ClockError> {
        let wanted = std::mem::replace(&mut self.time_scale, self.time.time_scale());
        match wanted == self.time_scale {
            true => Ok(()),
            false => self.set_time_scale(wanted),
        }
    }

    pub(super) fn has_effects(&self) -> bool {
        !self.effects.is_empty()
    }

    pub(super) fn add_effect(&mut self, effect: Effect) -> Result<(), ClockError> {
        let id = self.time.add_effect(effect)?;
        self.effects.push((effect, id));
        Ok(())
    }

    pub(super) fn release(&mut self, effect: Effect) {
        for &(_, id) in self.effects.iter().filter(|it| it.0 == effect) {
            self.time.release(id);
        }
        self.forget_ended();
    }

    pub(super) fn clear_effects(&mut self) {
        self.time.clear_effects();
        self.effects.clear();
    }

    pub(super) fn forget_ended(&mut self) {
        self.effects.retain(|&(_, id)| self.time.contains(id));
    }
}
