//! Fitting a `Clocks` that the game has just inserted into the world.

use bevy_ecs::prelude::*;

use crate::clocks::Clocks;
use crate::current_settings::Today;
use crate::error::ClockError;
use crate::growth::planting::adopt_growths;
use crate::routine::joining::adopt_followers;

/// Gives new clocks the world's growths and routines, and today's settings.
pub(crate) fn welcome_new_clocks(world: &mut World) -> Result<(), ClockError> {
    if !world.get_resource::<Clocks>().is_some_and(|it| it.is_new) {
        return Ok(());
    }
    let today = world.get_resource::<Today>().cloned();
    let mut clocks = world.resource_mut::<Clocks>();
    clocks.is_new = false;
    if let Some(today) = today {
        today.teach(&mut clocks.time)?;
    }
    adopt_growths(world);
    adopt_followers(world);
    Ok(())
}
