//! Saving a game with postcard, and loading it onto new entities.

use bevy_app::App;
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use bevy_time::{Timer, TimerMode};
use clock_bevy::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::apps::{HOUR, bare, started, with_clocks};
use crate::growth::{Crop, FOR_EVER, count_all, fields};
use crate::table::{Side, Table, Tally, counted};

const PEER: &str = "serde of `Timer` components";

#[derive(Clone, Serialize, Deserialize, MapEntities)]
struct Rent {
    gold: u32,
}

#[derive(Component, Clone, Serialize, Deserialize)]
struct Pending(Timer, Rent);

pub(crate) fn compare(table: &Table, count: usize) -> Result {
    let of = counted(count);
    let work = format!("Saving and loading a growth, of {of}");
    table.row((&work, PEER), count, || {
        let [ours, theirs] = fields(count, FOR_EVER)?.map(started);
        Ok([
            Side::new(ours, reload).tallied_by(count_all::<Growth>),
            Side::new(theirs, reload_all::<Crop>).tallied_by(count_all::<Crop>),
        ])
    })?;

    let work = format!("Saving and loading an event, of {of}");
    table.row((&work, PEER), count, || {
        let (mut ours, mut theirs, mut ids) = (with_clocks(), bare(), Vec::new());
        ours.register_saved_event::<Rent>("rent");
        for gold in 1..=u32::try_from(count)? {
            let mut clocks = ours.world_mut().resource_mut::<Clocks>();
            ids.push(clocks.schedule(When::after(gold.hours()), Rent { gold })?);
            let timer = Timer::new(HOUR * gold, TimerMode::Once);
            theirs.world_mut().spawn(Pending(timer, Rent { gold }));
        }
        let ours = Side::new(started(ours), reload).tallied_by(move |app| {
            let clocks = app.world().resource::<Clocks>();
            let rents = ids.iter().filter_map(|&id| clocks.event::<Rent>(id));
            let gold = rents.map(|rent| u64::from(rent.gold)).sum();
            app.insert_resource(Tally(gold));
            Ok(())
        });
        let theirs = Side::new(started(theirs), reload_all::<Pending>).tallied_by(|app| {
            let sum = |all: Query<&Pending>, mut tally: ResMut<Tally>| {
                tally.0 = all.iter().map(|it| u64::from(it.1.gold)).sum();
            };
            Ok(app.world_mut().run_system_cached(sum)?)
        });
        Ok([ours, theirs])
    })
}

fn reload(app: &mut App) -> Result {
    let world = app.world_mut();
    let bytes = postcard::to_allocvec(&ClockSave::capture(world)?)?;
    let save: ClockSave = postcard::from_bytes(&bytes)?;
    let replace = |old| {
        world.despawn(old);
        (old, world.spawn_empty().id())
    };
    let entities: EntityHashMap<Entity> = save.entities().map(replace).collect();
    Ok(save.restore(world, &entities)?)
}

fn reload_all<C: Component + Serialize + DeserializeOwned>(app: &mut App) -> Result {
    let world = app.world_mut();
    let all: Vec<(Entity, &C)> = world.query::<(Entity, &C)>().iter(world).collect();
    let bytes = postcard::to_allocvec(&all)?;
    for (old, component) in postcard::from_bytes::<Vec<(Entity, C)>>(&bytes)? {
        world.despawn(old);
        world.spawn(component);
    }
    Ok(())
}
