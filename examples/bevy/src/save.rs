//! Saving to a file in the current folder, and loading from it.

use std::fs;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use clock_bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::farm::{Purse, tell};

const PATH: &str = "turnips.json";

#[derive(Serialize, Deserialize)]
struct Save {
    time: ClockSave,
    purse: Purse,
}

pub(crate) fn save(world: &mut World) -> Result {
    let outcome = write(world);
    report(world, outcome, "Saved.")
}

pub(crate) fn load(world: &mut World) -> Result {
    let outcome = read(world);
    report(world, outcome, "Loaded.")
}

fn write(world: &World) -> Result {
    let save = Save {
        time: ClockSave::capture(world)?,
        purse: *world.resource(),
    };
    Ok(fs::write(PATH, serde_json::to_string(&save)?)?)
}

fn read(world: &mut World) -> Result {
    let save: Save = serde_json::from_str(&fs::read_to_string(PATH)?)?;
    let mut crops = world.query_filtered::<Entity, With<Growth>>();
    let old_crops: Vec<Entity> = crops.iter(world).collect();

    // Here a turnip is only its growth. A larger game would pass the map from loading its scene.
    let stand_in = |saved: Entity| (saved, world.spawn_empty().id());
    let entities: EntityHashMap<Entity> = save.time.entities().map(stand_in).collect();
    save.time.restore(world, &entities)?;
    world.insert_resource(save.purse);
    for crop in old_crops {
        world.despawn(crop);
    }
    Ok(())
}

fn report(world: &World, outcome: Result, success: &str) -> Result {
    match outcome {
        Ok(()) => tell(world.resource(), success),
        Err(error) => tell(world.resource(), &format!("{PATH}: {error}")),
    }
}
