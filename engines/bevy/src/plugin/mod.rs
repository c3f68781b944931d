//! The plugin and its options.

#[cfg(feature = "asset")]
pub(crate) mod assets;

use bevy_app::{
    App, First, FixedFirst, FixedMainScheduleOrder, MainScheduleOrder, Plugin, RunFixedMainLoop,
    RunFixedMainLoopSystems,
};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy_time::{TimePlugin, run_fixed_main_schedule};
use clock_host::{ClockPacing, ClockSettings, DriveMode, GameClock, HostSettings};

use crate::clocks::phase_deltas::Phase;
use crate::condition_gates::{Gates, watch_schedules};
use crate::current_settings::Today;
use crate::driving::{TimeSource, begin_phase, run_drawn_frame, run_fixed_step};
use crate::error::ClockError;
use crate::growth::stage_changed::StageChanged;
use crate::online::{ClockLink, SendClockMessage, exchange};
use crate::routine::followers::Followers;
use crate::routine::step_changed::StepChanged;
use crate::schedules::{ClockSystems, FixedRunClocks, MoveClocks, RunClocks};
use crate::starting::Starter;

/// Adds the [`Clocks`](crate::Clocks) resource, and runs it from event to event.
///
/// By default there is one Gregorian clock named `"world"`, at 1000 game seconds a second. The
/// clocks run between `First` and `PreUpdate`, and in [`DriveMode::PhysicsProcess`] between
/// `FixedFirst` and `FixedPreUpdate`. So the game's systems need no ordering to see this frame's
/// time.
///
/// Add it after `DefaultPlugins` or `MinimalPlugins`, since it adds Bevy's `TimePlugin` if that is
/// missing. Like any plugin that is set up wrongly, it panics as it is added if two clocks have one
/// name, or if a name is empty.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
/// let plugin = ClockPlugin::default()
///     .with_clock("valley", GameClock::new(GameCalendar::four_seasons()))
///     .with_clock("dream", GameClock::default())
///     .with_pacing(ClockPacing::new(Rate::from(60)))
///     .with_source(TimeSource::Real);
/// let mut app = App::new();
/// app.add_plugins(plugin);
///
/// let clocks = app.world().resource::<Clocks>();
/// assert_eq!(clocks.clock_id("valley"), Some(clocks.main_id()));
/// ```
#[doc(alias = "TimePlugin")]
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ClockPlugin {
    settings: HostSettings,
    clocks: Vec<(String, GameClock)>,
    pacing: Option<ClockPacing>,
    drive_mode: Option<DriveMode>,
    source: TimeSource,
    #[cfg(feature = "state")]
    states: crate::states::RunningStates,
    #[cfg(feature = "asset")]
    settings_path: Option<bevy_asset::AssetPath<'static>>,
    #[cfg(feature = "asset")]
    calendar_paths: Vec<(String, bevy_asset::AssetPath<'static>)>,
}

impl ClockPlugin {
    /// Starts the game from `settings`. The other options add to them, or override them. Together
    /// they also patch each save as it is restored.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// let mut settings = clock_bevy::HostSettings::new();
    /// settings.set_pacing(ClockPacing::new(Rate::from(72)));
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default().with_settings(settings));
    /// assert_eq!(app.world().resource::<Clocks>().pacing().delta_multiplier(), Rate::from(72));
    /// ```
    pub fn with_settings(mut self, settings: HostSettings) -> Self {
        self.settings = settings;
        self
    }

    /// Adds a clock, after those of the settings. The first of all is the main one.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// let farm = GameClock::new(GameCalendar::four_seasons());
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default().with_clock("farm", farm));
    /// assert_eq!(app.world().resource::<Clocks>().main().date_time().month_name(), "Spring");
    /// ```
    pub fn with_clock(mut self, name: impl Into<String>, clock: GameClock) -> Self {
        self.clocks.push((name.into(), clock));
        self
    }

    /// Sets how much game time passes in a real second.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*, std::time::Duration};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default().with_pacing(ClockPacing::new(Rate::from(60))));
    /// app.world_mut().resource_mut::<Clocks>().run_engine_delta(Duration::from_secs(5));
    /// app.update();
    /// assert_eq!(app.world().resource::<Clocks>().main().date_time().minute(), 5);
    /// ```
    pub const fn with_pacing(mut self, pacing: ClockPacing) -> Self {
        self.pacing = Some(pacing);
        self
    }

    /// Sets what moves the clocks: drawn frames, fixed steps, or only the game's own calls.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default().with_drive_mode(DriveMode::Manual));
    /// app.update();
    /// app.update();
    /// assert_eq!(app.world().resource::<Clocks>().main().now(), Timestamp::EPOCH);
    /// ```
    pub const fn with_drive_mode(mut self, mode: DriveMode) -> Self {
        self.drive_mode = Some(mode);
        self
    }

    /// Sets which of Bevy's clocks measures a drawn frame.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default().with_source(TimeSource::Real));
    /// assert_eq!(*app.world().resource::<TimeSource>(), TimeSource::Real);
    /// ```
    pub const fn with_source(mut self, source: TimeSource) -> Self {
        self.source = source;
        self
    }

    /// Lets time pass only while the game is in `state`, which may be a sub-state or a computed
    /// one, and need not exist yet. This is no part of a save, so a load cannot freeze the game.
    ///
    /// Outside the state, frames are discarded and no event comes. Time that the game asks for,
    /// such as a sleep or time away, waits until the state is back.
    ///
    /// If an observer of the clocks or a [`GameTick`](crate::GameTick) sets the `NextState` of this
    /// state, or of one that it depends on, Bevy's `StateTransition` is run at that moment. So the
    /// clocks stop there, also in the middle of a sleep.
    ///
    /// Call it again with another value of the same type to run in either. With states of several
    /// types, the game must be in one of each.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, bevy_state::{app::StatesPlugin, prelude::*}, clock_bevy::prelude::*};
    /// #[derive(States, Clone, Debug, PartialEq, Eq, Hash)]
    /// enum Mode {
    ///     Title,
    ///     Playing,
    /// }
    ///
    /// let mut app = App::new();
    /// app.add_plugins((StatesPlugin, ClockPlugin::default().run_in_state(Mode::Playing)));
    /// app.insert_state(Mode::Title);
    /// app.update();
    /// app.update();
    /// assert_eq!(app.world().resource::<Clocks>().main().now(), Timestamp::EPOCH);
    /// ```
    #[cfg(feature = "state")]
    #[doc(alias = "in_state")]
    pub fn run_in_state<S: bevy_state::state::States>(mut self, state: S) -> Self {
        self.states.add(state);
        self
    }

    /// Adds the plugin's options to `settings`.
    fn today(&self, mut settings: HostSettings, is_asset: bool) -> Result<Today, ClockError> {
        if let Some(pacing) = settings.pacing().and(self.pacing) {
            settings.set_pacing(pacing);
        }
        if let Some(mode) = settings.drive_mode().and(self.drive_mode) {
            settings.set_drive_mode(mode);
        }
        let mut whole = settings.clone();
        if let Some(pacing) = self.pacing {
            whole.set_pacing(pacing);
        }
        if let Some(mode) = self.drive_mode {
            whole.set_drive_mode(mode);
        }
        // A host says what is wrong with a clock in the terms in which it was given.
        let mut host = settings.build()?;
        for (name, clock) in &self.clocks {
            host.add_clock(name, clock.clone())?;
            let described = ClockSettings::new(name)
                .with_speed_multiplier(clock.speed_multiplier())
                .with_day_shares(clock.day_shares().cloned())
                .with_start(clock.now());
            // One that the settings have no room for is added as the game starts.
            _ = whole.add_clock_with_calendar(described, clock.calendar());
        }
        let listed = settings.clocks().len() + self.clocks.len();
        Ok(Today {
            implies_world: host.clocks().len() > listed,
            ..Today::new(settings, whole, is_asset)?
        })
    }
}

impl Plugin for ClockPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<TimePlugin>() {
            app.add_plugins(TimePlugin);
        }
        crate::action::build(app);
        // Observers need the whole world. In a schedule of their own, they are ambiguous with no
        // system, and an idle frame wakes no thread.
        for label in [RunClocks.intern(), FixedRunClocks.intern()] {
            let mut schedule = Schedule::new(label);
            schedule.set_executor(SingleThreadedExecutor::new());
            app.add_schedule(schedule);
        }
        let world = app.world_mut();
        let mut order = world.resource_mut::<MainScheduleOrder>();
        order.insert_after(First, RunClocks);
        let mut order = world.resource_mut::<FixedMainScheduleOrder>();
        order.insert_after(FixedFirst, FixedRunClocks);
        let step = (
            run_fixed_step.in_set(ClockSystems).in_set(MoveClocks),
            begin_phase(Phase::Step),
        );
        let around_steps = (
            begin_phase(Phase::BeforeStep).before(run_fixed_main_schedule),
            (
                exchange.run_if(resource_exists::<ClockLink>),
                begin_phase(Phase::Late),
            )
                .chain()
                .after(run_fixed_main_schedule),
        );
        app.insert_resource(self.source)
            .init_resource::<Gates>()
            .add_observer(watch_schedules)
            .add_message::<StageChanged>()
            .add_message::<SendClockMessage>()
            .add_message::<StepChanged>()
            .init_resource::<Followers>()
            .add_systems(
                RunClocks,
                run_drawn_frame.in_set(ClockSystems).in_set(MoveClocks),
            )
            .add_systems(FixedRunClocks, step.chain())
            .add_systems(
                RunFixedMainLoop,
                around_steps.in_set(RunFixedMainLoopSystems::FixedMainLoop),
            );

        #[cfg(feature = "state")]
        self.states.install(app);
        #[cfg(feature = "reflect")]
        app.register_type::<crate::growth::Growth>()
            .register_type::<crate::routine::RoutineFollower>();

        app.insert_resource(Starter::new(self.clocks.clone()));
        #[cfg(feature = "asset")]
        if self.start_loading(app) {
            return;
        }
        let today = self.today(self.settings.clone(), false);
        let starter = app.world().resource::<Starter>();
        match today.and_then(|today| Ok((starter.start(&today)?, today))) {
            Ok((clocks, today)) => app.insert_resource(clocks).insert_resource(today),
            Err(error) => panic!("ClockPlugin cannot make its clocks: {error}"),
        };
    }
}
