//! Changes to the clocks that need the whole world.

use bevy_ecs::prelude::*;
use clock_host::{ClockId, Follow, GameCalendar, HostSettings, Keep, Timestamp};

use crate::clocks::frames::Reach;
use crate::driving::deliver_unless_delivering;
use crate::error::ClockError;
use crate::jumps::{apply_settings, jump_clock};

pub(crate) mod sealed {
    use bevy_ecs::prelude::{Commands, EntityCommands};

    pub trait Sealed {}

    impl Sealed for Commands<'_, '_> {}
    impl Sealed for EntityCommands<'_> {}
    impl Sealed for bevy_app::App {}
}

/// Commands that move a clock with no time passing, or run it at once.
///
/// In a jump, every [`Growth`](crate::Growth) keeps its age, and pending events move as [`Follow`]
/// says. Events that are jumped over fire when the clocks next run, and those that cannot follow
/// trigger [`CalledOff`](crate::CalledOff). Then [`ClockJumped`](crate::ClockJumped) is triggered.
///
/// A command that fails changes nothing, and its error goes to Bevy's error handler, which by
/// default logs it.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default());
/// let world = app.world_mut();
/// let mut clocks = world.resource_mut::<Clocks>();
/// let fuse = clocks.schedule(When::after(Micros::from_secs(5)), "bang")?;
///
/// let long_ago = Timestamp::EPOCH - Micros::from_secs(1_000_000);
/// world.commands().jump_clock(fuse.clock(), long_ago, Follow::KeepRemaining);
/// world.flush();
/// assert_eq!(world.resource::<Clocks>().due_at(fuse), Some(long_ago + Micros::from_secs(5)));
/// # Ok::<(), BevyError>(())
/// ```
pub trait ClockCommandsExt: sealed::Sealed {
    /// Delivers what is due, and runs the time from [`Clocks::run_for`](crate::Clocks::run_for) and
    /// its siblings now, in place of at the start of the next frame. It fails if a clock would
    /// overflow, and then stops at the last event that it reached.
    fn run_clocks(&mut self);

    /// Sets `clock` to `time`, forwards or back, with no time passing. It fails if the clock was
    /// removed.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
    /// fn restart_the_loop(clocks: Res<Clocks>, mut commands: Commands) {
    ///     commands.jump_clock(clocks.main_id(), Timestamp::EPOCH, Follow::KeepRemaining);
    /// }
    ///
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// app.world_mut().resource_mut::<Clocks>().main_mut().advance(Micros::from_secs(600))?;
    /// app.world_mut().run_system_cached(restart_the_loop)?;
    /// assert_eq!(app.world().resource::<Clocks>().main().now(), Timestamp::EPOCH);
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    fn jump_clock(&mut self, clock: ClockId, time: Timestamp, follow: Follow);

    /// Gives `clock` another calendar. It fails if the clock was removed, or if the calendar lacks
    /// a date that is to be kept or the time of a day share.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
    /// use clock_bevy::Keep;
    ///
    /// fn move_to_the_valley(clocks: Res<Clocks>, mut commands: Commands) {
    ///     let valley = GameCalendar::four_seasons();
    ///     commands.set_clock_calendar(
    ///         clocks.main_id(),
    ///         valley,
    ///         Keep::Timestamp,
    ///         Follow::KeepRemaining,
    ///     );
    /// }
    ///
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// app.world_mut().run_system_cached(move_to_the_valley)?;
    /// assert_eq!(app.world().resource::<Clocks>().main().date_time().month_name(), "Spring");
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    fn set_clock_calendar(
        &mut self,
        clock: ClockId,
        calendar: GameCalendar,
        keep: Keep,
        follow: Follow,
    );

    /// Changes what `settings` state, as a patch does to a loaded game. A clock with a new calendar
    /// keeps its date if it can, and its events keep the time that they have left. It fails if
    /// [`HostSettings::apply_on_load`] does.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// let mut patch = clock_bevy::HostSettings::new();
    /// patch.set_drive_mode(DriveMode::Manual);
    ///
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// app.world_mut().commands().apply_clock_settings(patch);
    /// app.world_mut().flush();
    /// assert_eq!(app.world().resource::<Clocks>().drive_mode(), DriveMode::Manual);
    /// ```
    fn apply_clock_settings(&mut self, settings: HostSettings);
}

impl ClockCommandsExt for Commands<'_, '_> {
    fn run_clocks(&mut self) {
        queue(self, |world| {
            deliver_unless_delivering(world, Reach::AllFrames)
        });
    }

    fn jump_clock(&mut self, clock: ClockId, time: Timestamp, follow: Follow) {
        queue(self, move |world| {
            jump_clock(world, clock, follow, |clock| Ok(clock.set_now(time)))
        });
    }

    fn set_clock_calendar(
        &mut self,
        clock: ClockId,
        calendar: GameCalendar,
        keep: Keep,
        follow: Follow,
    ) {
        queue(self, move |world| {
            jump_clock(world, clock, follow, |clock| {
                clock.set_calendar(calendar, keep)
            })
        });
    }

    fn apply_clock_settings(&mut self, settings: HostSettings) {
        queue(self, move |world| apply_settings(world, &settings));
    }
}

fn queue(
    commands: &mut Commands<'_, '_>,
    command: impl FnOnce(&mut World) -> Result<(), ClockError> + Send + 'static,
) {
    commands.queue(move |world: &mut World| command(world).with_severity(Severity::Error));
}
