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
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClockSave {
    clocks: Box<ClocksV2>,
    extras: ExtrasV3,
}

/// The parts of version 3 are borrowed while they are written.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Save<Clocks, Extras> {
    #[serde(skip_serializing)]
    V1(Box<ClocksV1>),
    #[serde(skip_serializing)]
    V2(Clocks),
    V3(Clocks, Extras),
}

impl Serialize for ClockSave {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Save::V3(&self.clocks, &self.extras).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ClockSave {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (clocks, extras) = match Save::deserialize(deserializer)? {
            Save::V1(old) => {
                let clocks = migrate::migrate(&old).map_err(de::Error::custom)?;
                (Box::new(clocks), ExtrasV3::default())
            }
            Save::V2(clocks) => (clocks, ExtrasV3::default()),
            Save::V3(clocks, extras) => (clocks, extras),
        };
        Ok(Self { clocks, extras })
    }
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
        let (clocks, extras) = capture::capture(world)?;
        let clocks = Box::new(clocks);
        Ok(Self { clocks, extras })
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
    /// The observers of a patch run before this returns, so load your own resources first.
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
        restore::restore(&self.clocks, &self.extras, world, entities)
    }

    /// Returns each entity that has an event, a growth or a routine in the save, as it was named then.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = Entity> + use<> {
        let mut all: BTreeSet<Entity> = BTreeSet::new();
        let time = &self.clocks.time;
        for (clock, ..) in time.clocks() {
            let events = time.events(clock).into_iter().flatten();
            all.extend(events.filter_map(|event| event.payload().entity()));
            let growths = time.growths(clock).into_iter().flatten();
            all.extend(growths.filter_map(|growth| growth.payload().entity()));
            let routines = time.routines(clock).into_iter().flatten();
            all.extend(routines.filter_map(|routine| routine.payload().entity()));
        }
        all.extend(self.extras.waiting.iter().map(|follower| follower.entity));
        all.into_iter()
    }
}
