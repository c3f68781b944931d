//! Putting another game in the place of the running one, for a load or a restart.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use clock_host::Micros;

use crate::clocks::Clocks;
use crate::growth::Growth;
use crate::growth::planting::growths;

/// Gives the world `clocks`, with `overstep` gathered towards their first fixed step.
pub(crate) fn replace_game(world: &mut World, mut clocks: Clocks, overstep: Duration) {
    remove_components_of_the_game(world);
    match world.get_resource_mut::<Clocks>() {
        Some(mut old) => {
            // If an observer does this, the loop that triggered it goes on with the other game.
            clocks.is_delivering = old.is_delivering;
            if clocks.is_delivering {
                clocks.time.replace_deltas(|_, _| Micros::ZERO);
            }
            *old = clocks;
        }
        None => world.insert_resource(clocks),
    }
    #[cfg(feature = "state")]
    crate::states::follow_states(world);
    if let Some(mut fixed) = world.get_resource_mut::<Time<Fixed>>() {
        fixed.discard_overstep(Duration::MAX);
        fixed.accumulate_overstep(overstep);
    }
}

/// Takes from the entities all that stands for something on the running game's clocks.
pub(crate) fn remove_components_of_the_game(world: &mut World) {
    let growers: Vec<Entity> = growths(world).iter().map(|&(entity, _)| entity).collect();
    for entity in growers {
        if let Ok(mut grower) = world.get_entity_mut(entity) {
            grower.remove::<Growth>();
        }
    }
}
