//! Starting a new game from today's settings.

use std::time::Duration;

use bevy_ecs::prelude::*;
use clock_host::{ClockSettings, GameClock, HostSettings, Timekeeper};

use crate::clocks::Clocks;
use crate::current_settings::Today;
use crate::error::ClockError;
use crate::events::trigger_and_flush;
use crate::replacing::{remove_components_of_the_game, replace_game};
use crate::routine::joining::adopt_followers;

/// An event that says that a new game's [`Clocks`] have been made. Observe it to schedule that
/// game's events and plant its crops.
///
/// It comes after each [`restart_clocks`](crate::ClockCommandsExt::restart_clocks), and when a
/// settings asset has first loaded, unless a save was restored before that. Without an asset, the
/// first clocks are there as soon as the plugin is added, and no event tells of them.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// fn begin_at_double_speed(_: On<ClocksStarted>, mut clocks: ResMut<Clocks>) {
///     clocks.set_fast_forward(Rate::from(2));
/// }
///
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default()).add_observer(begin_at_double_speed);
/// app.add_systems(Startup, |mut commands: Commands| commands.restart_clocks());
/// app.update();
/// assert_eq!(app.world().resource::<Clocks>().fast_forward(), Rate::from(2));
/// ```
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClocksStarted;

/// What a new game needs beside today's settings.
#[derive(Resource, Debug)]
pub(crate) struct Starter {
    /// The plugin's own clocks.
    clocks: Vec<(String, GameClock)>,
    pub(crate) has_asset: bool,
    /// Settings that were read well, but could not be applied to the running game.
    pub(crate) unapplied: Option<Today>,
    /// Whether the game has asked for a start that the settings asset has yet to answer.
    pub(crate) is_awaited: bool,
}

impl Starter {
    pub(crate) const fn new(clocks: Vec<(String, GameClock)>) -> Self {
        Self {
            clocks,
            has_asset: false,
            unapplied: None,
            is_awaited: false,
        }
    }

    /// Makes a new game's clocks.
    pub(crate) fn start(&self, today: &Today) -> Result<Clocks, ClockError> {
        let mut base = HostSettings::new();
        if today.implies_world {
            base.add_clock(ClockSettings::new("world"))?;
        }
        let settings = today.whole.over(&base)?;
        if self.clocks.is_empty() {
            return Ok(Clocks::of(Timekeeper::new(&settings)?));
        }
        // Settings cannot describe all of a clock, such as its pauses.
        let mut host = settings.build()?;
        for (name, own) in &self.clocks {
            let is_patched = today.stated.clocks().any(|clock| clock.name() == name);
            match host.clock_id(name) {
                Some(id) if is_patched => own.pauses().for_each(|pause| host[id].pause(pause)),
                Some(id) => host[id] = own.clone(),
                None => _ = host.add_clock(name, own.clone())?,
            }
        }
        let mut time = Timekeeper::from(host);
        time.adopt_settings(&settings)?;
        Ok(Clocks::of(time))
    }
}

pub(crate) fn restart(world: &mut World) -> Result<(), ClockError> {
    let starter = world.get_resource::<Starter>();
    let starter = starter.ok_or(ClockError::NoClocks)?;
    let today = starter.unapplied.as_ref().or(world.get_resource());
    let Some(today) = today
        .filter(|it| it.is_asset || !starter.has_asset)
        .cloned()
    else {
        // The asset starts a game when it comes, if it finds none that was restored.
        remove_components_of_the_game(world);
        world.remove_resource::<Clocks>();
        world.resource_mut::<Starter>().is_awaited = true;
        return Ok(());
    };
    let mut clocks = starter.start(&today)?;
    // As in a load, these belong to the running program: the menu that is open will release its own.
    for name in world.get_resource().into_iter().flat_map(Clocks::pauses) {
        clocks.pause(name);
    }
    clocks.is_new = false;
    world.resource_mut::<Starter>().unapplied = None;
    world.insert_resource(today);
    replace_game(world, clocks, Duration::ZERO);
    adopt_followers(world);
    trigger_and_flush(world, ClocksStarted);
    Ok(())
}
