//! When an event is to happen.

use clock_host::{CatchUp, ClockId, Micros, Recurrence, Timestamp};

/// When an event is to happen, for [`Clocks::schedule`](crate::Clocks::schedule).
///
/// Spans and rules count from the clock's [`moment`](crate::Clocks::moment), which in an observer
/// is the time of its own event. So a chain of events never drifts. The clock is the main one,
/// unless [`on`](Self::on) names another.
///
/// # Examples
/// ```
/// use clock_bevy::prelude::*;
///
/// let mut clocks = Clocks::default();
/// let dream = clocks.add_clock("dream", GameClock::default())?;
/// let bell = clocks.schedule(When::next(Recurrence::each_hour()).on(dream), "bell")?;
/// assert_eq!(bell.clock(), dream);
/// assert_eq!(clocks.due_at(bell), Some(Timestamp::EPOCH + Micros::from_secs(3_600)));
/// # Ok::<(), clock_bevy::ClockError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct When {
    pub(crate) timing: Timing,
    pub(crate) clock: Option<ClockId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Timing {
    At(Timestamp),
    After(Micros),
    Next(Recurrence),
    Every(Recurrence, CatchUp),
}

impl When {
    /// Has the event happen once, at `time`. If that has passed, the event is the next to be
    /// delivered.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// let mut clocks = Clocks::new(clock_bevy::TimeHost::new())?;
    /// let eclipse = clocks.main().calendar().parse("%F %R", "1970-03-07 17:38")?;
    /// let id = clocks.schedule(When::at(eclipse), "eclipse")?;
    /// assert_eq!(clocks.due_at(id), Some(eclipse));
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    pub const fn at(time: Timestamp) -> Self {
        Self::new(Timing::At(time))
    }

    /// Has the event happen once, after `span` of game time.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// let mut clocks = Clocks::new(clock_bevy::TimeHost::new())?;
    /// let two_hours = clocks.main().calendar().units().hours(2)?;
    /// let id = clocks.schedule(When::after(two_hours), "stew is ready")?;
    /// assert_eq!(clocks.due_at(id), Some(clocks.main().now() + two_hours));
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    #[doc(alias("Once", "once_after_delay"))]
    pub const fn after(span: Micros) -> Self {
        Self::new(Timing::After(span))
    }

    /// Has the event happen once, at the next occurrence of `rule`.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// let mut clocks = Clocks::new(clock_bevy::TimeHost::new())?;
    /// let id =
    ///     clocks.schedule(When::next(Recurrence::daily(HoursTime::new(6, 0, 0))), "wake up")?;
    /// assert_eq!(clocks.due_at(id), Some(Timestamp::EPOCH + Micros::from_secs(6 * 3_600)));
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    pub const fn next(rule: Recurrence) -> Self {
        Self::new(Timing::Next(rule))
    }

    /// Has the event happen at each occurrence of `rule`, however many fall in one frame.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
    /// #[derive(Resource, Default)]
    /// struct Gold(u32);
    ///
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// app.init_resource::<Gold>();
    /// app.add_observer(|_: On<Fired<&'static str>>, mut gold: ResMut<Gold>| gold.0 += 10);
    /// app.world_mut()
    ///     .resource_mut::<Clocks>()
    ///     .schedule(When::each(Recurrence::each_day()), "wages")?;
    /// app.world_mut().resource_mut::<Clocks>().run_for(Micros::from_secs(3 * 86_400))?;
    /// app.update();
    /// assert_eq!(app.world().resource::<Gold>().0, 30);
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    #[doc(alias = "Repeating")]
    pub const fn each(rule: Recurrence) -> Self {
        Self::new(Timing::Every(rule, CatchUp::Each))
    }

    /// Has the event happen at each occurrence of `rule`, but a backlog comes as its last
    /// occurrence, with [`Fired::missed`](crate::Fired::missed) counting the rest. Such an event
    /// does not stop a frame, so its observers should not change a clock.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
    /// #[derive(Resource, Default)]
    /// struct Gold(u64);
    ///
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// app.init_resource::<Gold>();
    /// app.add_observer(|mine: On<Fired<&'static str>>, mut gold: ResMut<Gold>| {
    ///     gold.0 += 1 + mine.missed()
    /// });
    /// app.world_mut()
    ///     .resource_mut::<Clocks>()
    ///     .schedule(When::latest(Recurrence::each_minute()), "income")?;
    /// app.world_mut().resource_mut::<Clocks>().run_for(Micros::from_secs(86_400))?;
    /// app.update();
    /// assert_eq!(app.world().resource::<Gold>().0, 1_440);
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    pub const fn latest(rule: Recurrence) -> Self {
        Self::new(Timing::Every(rule, CatchUp::Latest))
    }

    /// Puts the event on `clock`, in place of the main one.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// let mut clocks = Clocks::new(clock_bevy::TimeHost::new())?;
    /// let dream = clocks.add_clock("dream", GameClock::default())?;
    /// let id = clocks.schedule(When::after(Micros::from_secs(60)).on(dream), "falling")?;
    /// assert_eq!(id.clock(), dream);
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    pub const fn on(mut self, clock: ClockId) -> Self {
        self.clock = Some(clock);
        self
    }

    const fn new(timing: Timing) -> Self {
        Self {
            timing,
            clock: None,
        }
    }
}
