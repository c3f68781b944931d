//! Starting and ending effects.

use bevy_ecs::prelude::*;
use clock_host::Effect;

use super::scope::TimeScope;
use super::virtual_speed::VirtualSpeed;
use crate::commands::queue;
use crate::error::ClockError;
use crate::sealed::Sealed;

/// Hit-stop and bullet time. On `Commands`, an effect slows `Time<Virtual>`, and so the whole game.
/// On an entity's commands, it slows that entity's [`TimeScope`], which is added if there is none.
///
/// An effect starts with the next frame. Its spans are real time, and it waits while
/// `Time<Virtual>` is paused. A faulty one goes to Bevy's error handler, and changes nothing.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_time::*, clock_bevy::prelude::*, std::time::Duration};
/// const HIT_STOP: Effect = Effect::new(Rate::ZERO).hold(Micros::from_millis(80));
///
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default())
///     .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)));
/// app.update();
/// app.world_mut().commands().add_speed_effect(HIT_STOP);
/// app.world_mut().flush();
/// app.update();
/// app.update();
/// assert_eq!(app.world().resource::<Time>().elapsed(), Duration::from_millis(20));
/// ```
pub trait SpeedCommandsExt: Sealed {
    /// Starts `effect`. Effects that run at the same time multiply.
    fn add_speed_effect(&mut self, effect: Effect);

    /// Starts the ease-out of each running effect that is equal to `effect`.
    fn release_speed_effect(&mut self, effect: Effect);

    /// Ends every effect at once, with no ease-out.
    fn clear_speed_effects(&mut self);
}

impl SpeedCommandsExt for Commands<'_, '_> {
    fn add_speed_effect(&mut self, effect: Effect) {
        queue(self, move |world| {
            let speed = world.get_resource_mut::<VirtualSpeed>();
            speed.ok_or(ClockError::NoClocks)?.scope.add_effect(effect)
        });
    }

    fn release_speed_effect(&mut self, effect: Effect) {
        change_virtual(self, move |scope| scope.release(effect));
    }

    fn clear_speed_effects(&mut self) {
        change_virtual(self, TimeScope::clear_effects);
    }
}

impl SpeedCommandsExt for EntityCommands<'_> {
    fn add_speed_effect(&mut self, effect: Effect) {
        let id = self.id();
        queue(&mut self.commands(), move |world| {
            // The blow that stops an enemy may also have despawned it.
            let Ok(mut entity) = world.get_entity_mut(id) else {
                return Ok(());
            };
            if let Some(mut scope) = entity.get_mut::<TimeScope>() {
                scope.add_effect(effect)
            } else {
                let mut scope = TimeScope::default();
                scope.add_effect(effect).map(|()| _ = entity.insert(scope))
            }
        });
    }

    fn release_speed_effect(&mut self, effect: Effect) {
        change_entity(self, move |scope| scope.release(effect));
    }

    fn clear_speed_effects(&mut self) {
        change_entity(self, TimeScope::clear_effects);
    }
}

fn change_virtual(commands: &mut Commands, change: impl FnOnce(&mut TimeScope) + Send + 'static) {
    commands.queue(move |world: &mut World| {
        if let Some(mut speed) = world.get_resource_mut::<VirtualSpeed>() {
            change(&mut speed.scope);
        }
    });
}

fn change_entity(
    entity: &mut EntityCommands,
    change: impl FnOnce(&mut TimeScope) + Send + 'static,
) {
    let id = entity.id();
    entity.commands().queue(move |world: &mut World| {
        if let Some(mut scope) = world.get_mut::<TimeScope>(id) {
            change(&mut scope);
        }
    });
}
