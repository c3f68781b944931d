//! Patching the running game, and the event that holds a patch's report.

use bevy_ecs::prelude::*;
use clock_host::{ClockId, HostSettings, Jump, MovedDate, Report};

use crate::current_settings::Today;
use crate::entry::Entry;
use crate::error::ClockError;
use crate::events::{CalledOff, Loss, trigger_and_flush};
use crate::jumps::travel;
use crate::new_clocks::welcome_new_clocks;

/// An event that says that today's settings have been applied to the game, and what could not stay
/// as it was. It comes once for each reload of the settings asset, each
/// [`apply_clock_settings`](crate::ClockCommandsExt::apply_clock_settings) and each restored save,
/// after that patch's [`CalledOff`] and [`ClockJumped`](crate::ClockJumped) events.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// #[derive(Resource)]
/// struct Losses(usize);
///
/// fn count_losses(patch: On<ClocksPatched>, mut commands: Commands) {
///     commands.insert_resource(Losses(patch.called_off().len()));
/// }
///
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default()).add_observer(count_losses);
/// app.world_mut().commands().apply_clock_settings(HostSettings::new());
/// app.world_mut().flush();
/// assert_eq!(app.world().resource::<Losses>().0, 0);
/// ```
#[derive(Event, Clone, Debug, PartialEq, Eq)]
pub struct ClocksPatched {
    called_off: Vec<CalledOff<&'static str>>,
    moved_dates: Vec<MovedDate>,
    jumps: Vec<(ClockId, Jump)>,
    is_load: bool,
}

impl ClocksPatched {
    /// Returns all that has ended because it names something that is gone. Each payload is only the
    /// name of its type: observe [`CalledOff<E>`] for the value.
    pub fn called_off(&self) -> &[CalledOff<&'static str>] {
        &self.called_off
    }

    /// Returns the dates that a new calendar lacks, with the nearest that each became.
    pub fn moved_dates(&self) -> &[MovedDate] {
        &self.moved_dates
    }

    /// Returns each clock whose calendar has changed, with its readings before and after.
    pub fn jumps(&self) -> &[(ClockId, Jump)] {
        &self.jumps
    }

    /// Returns whether the patch was of a save that has just been restored.
    pub const fn is_load(&self) -> bool {
        self.is_load
    }

    pub(crate) fn announce(world: &mut World, report: &Report<Entry>, is_load: bool) {
        let called_off = report.called_off().iter().map(|lost| {
            let (entity, payload) = lost.payload().description();
            let (id, reason) = (lost.id(), lost.reason().clone());
            let loss = Loss { id, entity, reason };
            CalledOff { loss, payload }
        });
        let patched = Self {
            called_off: called_off.collect(),
            moved_dates: report.moved_dates().to_vec(),
            jumps: report.jumps().to_vec(),
            is_load,
        };
        trigger_and_flush(world, patched);
    }
}

/// Patches the game with what `changes` state, and keeps them for later loads.
pub(crate) fn apply_settings(world: &mut World, changes: &HostSettings) -> Result<(), ClockError> {
    let before = world.get_resource::<Today>().cloned().unwrap_or_default();
    patch(world, before.under(changes)?, changes)
}

/// Patches the game with `today`, or only with `stated` if it remembers no settings.
pub(crate) fn patch(
    world: &mut World,
    today: Today,
    stated: &HostSettings,
) -> Result<(), ClockError> {
    welcome_new_clocks(world)?;
    let whole = today.whole.clone();
    // Observers of the patch may load a save, which must find these settings.
    let before = world.remove_resource::<Today>();
    world.insert_resource(today);
    let patched = travel(world, |clocks| {
        if clocks.time.remembers_settings() && !clocks.awaits_settings {
            return Ok(clocks.time.patch(&whole)?);
        }
        let mut time = clocks.time.clone();
        time.forget_settings();
        let report = time.patch(stated)?;
        time.adopt_settings(&whole)?;
        (clocks.time, clocks.awaits_settings) = (time, false);
        Ok(report)
    });
    if patched.is_err() {
        world.remove_resource::<Today>();
        before.into_iter().for_each(|it| world.insert_resource(it));
    }
    ClocksPatched::announce(world, &patched?, false);
    Ok(())
}
