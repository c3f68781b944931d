//! Saving to a file in the current folder, and loading from it.

use std::fs;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use clock_bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::farm::{Farmer, Turnip};
use crate::terminal::{Screen, say, tell};

#[derive(Serialize, Deserialize)]
struct Save {
    time: ClockSave,
    farmer: Farmer,
}

pub(crate) fn save(In(path): In<String>, world: &mut World) {
    if let Err(error) = write(&path, world) {
        say(&format!("{path} is not saved: {error}"));
    }
}

pub(crate) fn load(In(path): In<String>, world: &mut World) {
    if let Err(error) = read(&path, world) {
        say(&format!("{path} is not loaded: {error}"));
    }
}

fn write(path: &str, world: &World) -> Result {
    let save = Save {
        time: ClockSave::capture(world)?,
        farmer: *world.resource(),
    };
    fs::write(path, serde_json::to_string(&save)?)?;
    tell(world.resource(), "Saved.")
}

fn read(path: &str, world: &mut World) -> Result {
    let save: Save = serde_json::from_str(&fs::read_to_string(path)?)?;
    // Here a turnip is only its growth. A larger game would pass the map from loading its scene.
    let stand_in = |saved: Entity| (saved, world.spawn(Turnip).id());
    let entities: EntityHashMap<Entity> = save.time.entities().map(stand_in).collect();
    let restored = save.time.restore(world, &entities);

    // These are the old game's turnips, or the stand-ins if the load failed.
    let mut bare = world.query_filtered::<Entity, (With<Turnip>, Without<Growth>)>();
    for turnip in bare.iter(world).collect::<Vec<Entity>>() {
        world.despawn(turnip);
    }
    restored?;
    world.insert_resource(save.farmer);
    world.resource_mut::<NextState<Screen>>().set(Screen::Farm);
    tell(world.resource(), "Loaded.")
}
