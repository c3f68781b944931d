//! Changes to the clocks that need the whole world.

use bevy_ecs::prelude::*;
use clock_host::{ClockId, Follow, GameCalendar, HostSettings, Keep, Timestamp};

use crate::driving::run_owed_time;
use crate::error::ClockError;
use crate::jumps::travel;
use crate::patches::apply_settings;
use crate::sealed::Sealed;
use crate::starting::restart;

/// Commands that start a new game, move a clock with no time passing, or run it at once.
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
pub trait ClockCommandsExt: Sealed {
    /// Delivers what is due, and runs the time from [`Clocks::run_for`](crate::Clocks::run_for) and
    /// its siblings now, in place of at the start of the next frame. It fails if a clock would
    /// overflow or an observer runs away, and then stops at the last event that it reached.
    /// Outside the plugin's `run_in_state`, it does nothing.
    fn run_clocks(&mut self);

    /// Starts a new game from today's settings: the plugin's options, the settings asset as it is
    /// now, and what [`apply_clock_settings`](Self::apply_clock_settings) has laid over them. Then
    /// it triggers [`ClocksStarted`](crate::ClocksStarted), in which to set that game up.
    ///
    /// The old game's events, sleeps and owed time are gone, and each [`Growth`](crate::Growth) is
    /// removed from its entity. Nothing is despawned. Each
    /// [`RoutineFollower`](crate::RoutineFollower) stays, and so do the host's
    /// [pauses](crate::Clocks::pause) and the [speed effects](crate::SpeedCommandsExt). Ask for ids
    /// again afterwards.
    ///
    /// If the settings asset has not loaded, the new game starts once it has. If it has failed to,
    /// its files are read again.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// app.world_mut().resource_mut::<Clocks>().run_for(3.days())?;
    /// app.update();
    ///
    /// app.world_mut().commands().restart_clocks();
    /// app.world_mut().flush();
    /// assert_eq!(app.world().resource::<Clocks>().main().now(), Timestamp::EPOCH);
    /// # Ok::<(), BevyError>(())
    /// ```
    #[doc(alias("new_game", "reset"))]
    fn restart_clocks(&mut self);

    /// Sets `clock` to `time`, forwards or back, with no time passing. That ends its sleeps. It
    /// fails if the clock was removed, or an event would pass the range of a timestamp.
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
    /// app.world_mut().resource_mut::<Clocks>().run_for(10.minutes())?;
    /// app.update();
    /// app.world_mut().run_system_cached(restart_the_loop)?;
    /// assert_eq!(app.world().resource::<Clocks>().main().now(), Timestamp::EPOCH);
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    fn jump_clock(&mut self, clock: ClockId, time: Timestamp, follow: Follow);

    /// Gives `clock` another calendar. A date that is to be kept, and that the calendar lacks,
    /// becomes the nearest that its month has. It fails if the clock was removed, or if the
    /// calendar lacks the time of a day share.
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

    /// Lays `settings` over those that the game has, and [patches](clock_host::Timekeeper::patch)
    /// it with the result. A key that they state anew wins, and any other leaves what the game has
    /// made of it. Later loads go by these settings too. It fails if the patch does.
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
        queue(self, run_owed_time);
    }

    fn restart_clocks(&mut self) {
        queue(self, restart);
    }

    fn jump_clock(&mut self, clock: ClockId, time: Timestamp, follow: Follow) {
        queue(self, move |world| {
            travel(world, |clocks| {
                let before = clocks.clock(clock)?.now();
                let passed = before.saturating_since(clocks.time.origin(clock)?);
                let report = clocks.time.jump_keeping(clock, time, follow)?;
                if time != before {
                    clocks.tracks.set_last_jump(clock, passed);
                }
                Ok(report)
            })
            .map(drop)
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
            travel(world, |clocks| {
                clocks.clock(clock)?;
                Ok(clocks
                    .time
                    .set_calendar_keeping(clock, calendar, keep, follow)?)
            })
            .map(drop)
        });
    }

    fn apply_clock_settings(&mut self, settings: HostSettings) {
        queue(self, move |world| apply_settings(world, &settings));
    }
}

/// Queues a command whose error is logged, where Bevy's default would panic.
pub(crate) fn queue(
    commands: &mut Commands<'_, '_>,
    command: impl FnOnce(&mut World) -> Result<(), ClockError> + Send + 'static,
) {
    commands.queue(move |world: &mut World| command(world).with_severity(Severity::Error));
}
