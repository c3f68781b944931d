//! Saving and loading everything that the plugin holds.

mod capture;
mod migrate;
pub(crate) mod registry;
mod restore;
mod v1;
mod v2;
mod v3;

use std::collections::BTreeSet;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use v1::ClocksV1;
use v2::ClocksV2;
use v3::ExtrasV3;

use crate::error::ClockError;

/// The clocks, their events, every [`Growth`](crate::Growth) and
/// [`RoutineFollower`](crate::RoutineFollower), and the time still to be run. Put it in your own
/// save, in any serde format.
///
/// A restored game goes on exactly as the saved one would have, even if it was saved by an observer
/// in the middle of a frame. So schedule nothing anew. The save starts with its version, and later
/// releases will load it.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// use bevy_ecs::entity::{EntityHashMap, MapEntities};
///
/// #[derive(Clone, serde::Serialize, serde::Deserialize, MapEntities)]
/// struct Lays;
///
/// let new_app = || {
///     let mut app = App::new();
///     app.add_plugins(ClockPlugin::default()).register_saved_event::<Lays>("lays");
///     app
/// };
/// let mut app = new_app();
/// let hen = app.world_mut().spawn_empty().id();
/// let mut clocks = app.world_mut().resource_mut::<Clocks>();
/// let egg = clocks.schedule_for(hen, When::each(Recurrence::each_day()), Lays)?;
/// let text = serde_json::to_string(&ClockSave::capture(app.world())?)?;
///
/// let mut app = new_app();
/// let new_hen = app.world_mut().spawn_empty().id();
/// let save: ClockSave = serde_json::from_str(&text)?;
/// save.restore(app.world_mut(), &EntityHashMap::from([(hen, new_hen)]))?;
/// assert!(app.world().resource::<Clocks>().events_of(new_hen).eq([egg]));
/// # Ok::<(), BevyError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ClockSave(Save);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Save {
    V1(Box<ClocksV1>),
    V2(Box<ClocksV2>),
    V3(Box<ClocksV2>, ExtrasV3),
}

impl ClockSave {
    /// Saves the clocks of `world`.
    ///
    /// A message that is written but unread is no longer pending, so if systems read
    /// [`Fired`](crate::Fired) messages or use [`rule_occurred`](crate::rule_occurred), save in
    /// `Last`.
    ///
    /// # Errors
    /// Returns an error if the world has no clocks, or if a pending event's type is not
    /// [registered](crate::ClockAppExt::register_saved_event) or fails to serialize.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// app.world_mut()
    ///     .resource_mut::<Clocks>()
    ///     .schedule(When::after(Micros::from_secs(60)), "not registered")?;
    /// assert!(ClockSave::capture(app.world()).is_err());
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    pub fn capture(world: &World) -> Result<Self, ClockError> {
        let (save, extras) = capture::capture(world)?;
        Ok(Self(match extras == ExtrasV3::default() {
            true => Save::V2(Box::new(save)),
            false => Save::V3(Box::new(save), extras),
        }))
    }

    /// Replaces the clocks of `world`, their events, and every [`Growth`](crate::Growth) and
    /// [`RoutineFollower`](crate::RoutineFollower) with the saved ones.
    /// It spawns and despawns nothing. The game is
    /// [patched](clock_host::Timekeeper::patch) with today's settings, whether they are an asset or
    /// the plugin's. The present [pauses](crate::Clocks::pause) of the host stay, and the saved ones
    /// are dropped.
    ///
    /// `entities` gives, for each of the save's [`entities`](Self::entities), the one that now
    /// stands for it, as the map from loading a scene does. Map one to [`Entity::PLACEHOLDER`] to
    /// leave out its events, growth and routine. An entity inside an event's value becomes the placeholder
    /// if the map lacks it, since it may have died before the save.
    ///
    /// # Errors
    /// Returns an error if one of the save's entities is not mapped to one that exists, if an event
    /// is not registered or no longer fits its type, if the parts of the save do not belong
    /// together, or if today's settings cannot apply to it. Nothing changes then.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// let save = ClockSave::capture(app.world())?;
    /// app.world_mut().resource_mut::<Clocks>().run_for(10.minutes())?;
    /// app.update();
    ///
    /// // No entity has an event or a growth, so the map is empty.
    /// save.restore(app.world_mut(), &Default::default())?;
    /// assert_eq!(app.world().resource::<Clocks>().main().now(), Timestamp::EPOCH);
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    pub fn restore(
        &self,
        world: &mut World,
        entities: &EntityHashMap<Entity>,
    ) -> Result<(), ClockError> {
        let none = ExtrasV3::default();
        match &self.0 {
            Save::V1(save) => restore::restore(&migrate::migrate(save)?, &none, world, entities),
            Save::V2(save) => restore::restore(save, &none, world, entities),
            Save::V3(save, extras) => restore::restore(save, extras, world, entities),
        }
    }

    /// Returns each entity that has an event, a growth or a routine in the save, as it was named then.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = Entity> + use<> {
        let mut all: BTreeSet<Entity> = BTreeSet::new();
        match &self.0 {
            Save::V1(save) => {
                let pending = save.timelines.iter().flat_map(|line| line.events.pending());
                all.extend(pending.filter_map(|event| event.payload().entity()));
                all.extend(save.passed.iter().filter_map(|passed| passed.event.entity));
                all.extend(save.growths.iter().map(|growth| growth.entity));
            }
            Save::V2(save) | Save::V3(save, _) => {
                for (clock, ..) in save.time.clocks() {
                    let events = save.time.events(clock).into_iter().flatten();
                    all.extend(events.filter_map(|event| event.payload().entity()));
                    let growths = save.time.growths(clock).into_iter().flatten();
                    all.extend(growths.filter_map(|growth| growth.payload().entity()));
                    let routines = save.time.routines(clock).into_iter().flatten();
                    all.extend(routines.filter_map(|routine| routine.payload().entity()));
                }
            }
        }
        if let Save::V3(_, extras) = &self.0 {
            all.extend(extras.waiting.iter().map(|follower| follower.entity));
        }
        all.into_iter()
    }
}
