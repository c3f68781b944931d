//! Schedules that run on game time.

use std::any::Any;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel, SingleThreadedExecutor};
use clock_host::{CalendarUnits, Micros, Span};

use crate::clocks::Clocks;
use crate::clocks::listening::Tick;

/// A schedule that runs each time that a span of game time has passed on the main clock, as
/// `FixedUpdate` does for Bevy's time.
///
/// It runs as often in a sleep or in time away as in play. Each run has the clocks stopped at its
/// own moment, and [`GameTime`](crate::GameTime) gives the span as its `delta`. Its systems may do
/// all that an observer of an event may, and their commands are applied before time goes on.
///
/// Ticks count the time that has passed since the game began. So each keeps the time that it has
/// left through a save, a jump and a patch, and a schedule that is added late joins the same beat.
/// Of the ticks of one moment the shortest runs first, and all run before that moment's events.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// #[derive(Resource, Default)]
/// struct Hunger(u32);
///
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default()).init_resource::<Hunger>();
/// app.add_systems(GameTick::every(1.hours()), |mut hunger: ResMut<Hunger>| hunger.0 += 1);
/// app.world_mut().resource_mut::<Clocks>().run_for(8.hours())?;
/// app.update();
/// assert_eq!(app.world().resource::<Hunger>().0, 8);
/// # Ok::<(), BevyError>(())
/// ```
#[doc(alias("FixedUpdate", "on_timer"))]
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameTick(Span);

impl GameTick {
    /// Returns the label of the schedule that runs once in each `span`, such as `1.hours()` or
    /// `Micros::from_secs(90)`. Days and hours count in the units of the main clock's calendar,
    /// whose hour need not have 60 minutes. So `1.hours()` and `60.minutes()` are two labels.
    ///
    /// If the span is not above zero, the schedule never runs, and the plugin logs an error.
    pub fn every(span: impl Into<Span>) -> Self {
        Self(span.into())
    }

    fn period(self, units: CalendarUnits) -> Result<Micros, String> {
        match self.0.in_units(units) {
            Ok(period) if period > Micros::ZERO => Ok(period),
            Ok(period) => Err(format!(
                "its span must be above zero, but is {} µs",
                period.as_micros()
            )),
            Err(error) => Err(error.to_string()),
        }
    }
}

/// Tells the clocks which `GameTick` schedules the app has now.
pub(crate) fn find_ticks(world: &mut World) {
    let Some(clocks) = world.get_resource::<Clocks>() else {
        return;
    };
    let units = clocks.main().calendar().units();
    let (mut ticks, mut refused) = (Vec::new(), Vec::new());
    for (label, schedule) in world.get_resource().into_iter().flat_map(Schedules::iter) {
        let tick = (label as &dyn Any).downcast_ref::<GameTick>();
        let label = schedule.label();
        match tick.map(|tick| tick.period(units)) {
            Some(Ok(period)) => ticks.push(Tick { label, period }),
            Some(Err(reason)) => refused.push((label, reason)),
            None => {}
        }
    }
    // A save counts the ticks that its moment has had, so every run of the program needs one order.
    ticks.sort_by_cached_key(|tick| (tick.period, format!("{:?}", tick.label)));
    let mut clocks = world.resource_mut::<Clocks>();
    let listening = &mut clocks.bypass_change_detection().listening;
    listening.want(ticks);
    for (label, reason) in refused {
        listening.refuse(label, &reason);
    }
}

pub(crate) fn run_tick(world: &mut World, label: InternedScheduleLabel, period: Micros) {
    let Clocks { time, tracks, .. } = world.resource_mut::<Clocks>().into_inner();
    tracks.begin_tick(time, period);
    // The game may have removed it since this moment began.
    _ = world.try_schedule_scope(label, |world, schedule| {
        let is_first_run = schedule.systems().is_err();
        // A sleep may run it thousands of times, and one system gains nothing from threads.
        if is_first_run && schedule.graph().systems.len() == 1 {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        schedule.run(world);
    });
    world.flush();
    if let Some(clocks) = world.get_resource_mut::<Clocks>() {
        let clocks = clocks.into_inner();
        clocks.tracks.end_tick(&mut clocks.time);
    }
}
