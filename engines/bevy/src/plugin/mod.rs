//! The plugin and its options.

use bevy_app::{App, First, FixedFirst, FixedMainScheduleOrder, MainScheduleOrder, Plugin};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy_time::TimePlugin;
use clock_host::{ClockPacing, DriveMode, GameClock, HostSettings};

use crate::clocks::Clocks;
use crate::driving::{TimeSource, run_drawn_frame, run_fixed_step};
use crate::error::ClockError;
use crate::growth::StageChanged;

/// Adds the [`Clocks`] resource, and runs it from event to event.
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
    #[cfg(feature = "asset")]
    pub(crate) files: crate::assets::Paths,
}

impl ClockPlugin {
    /// Starts the game from `settings`. The other options add to them, or override them.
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

    /// Puts the plugin's own options in place of those that a file states.
    #[cfg(feature = "asset")]
    pub(crate) fn override_stated(&self, settings: &mut HostSettings) {
        if let Some(pacing) = settings.pacing().and(self.pacing) {
            settings.set_pacing(pacing);
        }
        if let Some(mode) = settings.drive_mode().and(self.drive_mode) {
            settings.set_drive_mode(mode);
        }
    }

    /// Makes a new game's clocks from `settings` and the other options.
    pub(crate) fn start(&self, settings: &HostSettings) -> Result<Clocks, ClockError> {
        let mut host = settings.build()?;
        for (name, clock) in &self.clocks {
            host.add_clock(name, clock.clone())?;
        }
        if let Some(pacing) = self.pacing {
            host.set_pacing(pacing);
        }
        if let Some(mode) = self.drive_mode {
            host.set_drive_mode(mode);
        }
        Clocks::new(host)
    }
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RunClocks;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct FixedRunClocks;

impl Plugin for ClockPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<TimePlugin>() {
            app.add_plugins(TimePlugin);
        }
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
        app.insert_resource(self.source)
            .add_message::<StageChanged>()
            .add_systems(RunClocks, run_drawn_frame)
            .add_systems(FixedRunClocks, run_fixed_step);

        #[cfg(feature = "asset")]
        if crate::assets::start_loading(app, self) {
            return;
        }
        match self.start(&self.settings) {
            Ok(clocks) => app.insert_resource(clocks),
            Err(error) => panic!("ClockPlugin cannot make its clocks: {error}"),
        };
    }
}
