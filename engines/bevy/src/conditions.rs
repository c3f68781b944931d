//! Run conditions that keep a game's hours.

use bevy_ecs::prelude::*;
use clock_host::{
    BoundTimetable, CalendarError, ClockId, GameCalendar, GameClock, Recurrence, Timestamp,
    Timetable,
};

use crate::clocks::Clocks;
use crate::clocks::phase_deltas::Stretch;
use crate::condition_gates::Gates;

/// Returns a run condition that holds while `timetable` is open on the main clock.
///
/// It looks at the clock once in each run, so a frame that passes a whole opening does not see it.
/// If the timetable does not fit the clock's calendar, it logs the error once and does not hold.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// #[derive(Resource, Default)]
/// struct Sales(u32);
///
/// let shop = Timetable::new().hours(HoursTime::new(9, 0, 0), HoursTime::new(17, 0, 0));
/// let sell = |mut sales: ResMut<Sales>| sales.0 += 1;
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default().with_drive_mode(DriveMode::Manual))
///     .init_resource::<Sales>()
///     .add_systems(Update, sell.run_if(timetable_open(shop)));
/// for _hour in 0..24 {
///     app.world_mut().resource_mut::<Clocks>().run_for(Micros::from_secs(3_600))?;
///     app.update();
/// }
/// assert_eq!(app.world().resource::<Sales>().0, 8);
/// # Ok::<(), BevyError>(())
/// ```
pub fn timetable_open(timetable: Timetable) -> impl FnMut(Option<Res<'_, Clocks>>) -> bool + Clone {
    open_condition(ClockChoice::Main, timetable)
}

/// Returns a run condition that holds while `timetable` is open on the clock with this name, as
/// [`timetable_open`] does on the main one. While there is no such clock, it does not hold.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
/// let night = Timetable::new().hours(HoursTime::new(22, 0, 0), HoursTime::new(6, 0, 0));
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default());
/// let is_night = app.world_mut().register_system(clock_bevy::timetable_open_on("world", night));
/// assert!(app.world_mut().run_system(is_night)?);
/// # Ok::<(), bevy_ecs::error::BevyError>(())
/// ```
pub fn timetable_open_on(
    clock: &str,
    timetable: Timetable,
) -> impl FnMut(Option<Res<'_, Clocks>>) -> bool + Clone + use<> {
    open_condition(ClockChoice::Named(clock.into()), timetable)
}

/// Returns a run condition that holds if `rule` has occurred on the main clock since its system was
/// last free to run, or since the clock started, jumped or was loaded.
///
/// It holds once however many occurrences a frame passes. Where each counts, schedule an event.
/// `Recurrence::every` counts from where the clock started or last jumped to. If the rule does not
/// fit the clock's calendar, it logs the error once and does not hold.
///
/// While another `run_if` of the system or of its sets is false, such as `in_state(state)`, an
/// occurrence waits. To pass it over instead, write `rule_occurred(rule).and_then(other)`. A condition
/// that itself reads the clocks, such as [`timetable_open`], only chooses among the occurrences.
/// To learn of the others, the plugin has that system's conditions read the whole world, so they are
/// evaluated while no system that writes is running.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// #[derive(Resource, Default)]
/// struct Forecasts(u32);
///
/// let forecast = |mut forecasts: ResMut<Forecasts>| forecasts.0 += 1;
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default().with_drive_mode(DriveMode::Manual))
///     .init_resource::<Forecasts>()
///     .add_systems(Update, forecast.run_if(rule_occurred(Recurrence::each_day())));
/// for _hour in 0..72 {
///     app.world_mut().resource_mut::<Clocks>().run_for(Micros::from_secs(3_600))?;
///     app.update();
/// }
/// assert_eq!(app.world().resource::<Forecasts>().0, 3);
/// # Ok::<(), BevyError>(())
/// ```
#[doc(alias = "on_timer")]
pub fn rule_occurred(rule: Recurrence) -> impl ReadOnlySystem<In = (), Out = bool> + Clone {
    rule_condition(ClockChoice::Main, rule)
}

/// Returns a run condition that holds if `rule` has occurred on the clock with this name, as
/// [`rule_occurred`] does on the main one. While there is no such clock, it does not hold.
pub fn rule_occurred_on(
    clock: &str,
    rule: Recurrence,
) -> impl ReadOnlySystem<In = (), Out = bool> + Clone + use<> {
    rule_condition(ClockChoice::Named(clock.into()), rule)
}

#[derive(Clone)]
enum ClockChoice {
    Main,
    Named(String),
}

impl ClockChoice {
    fn clock<'a>(&self, clocks: &'a Clocks) -> Option<&'a GameClock> {
        match self {
            Self::Main => Some(clocks.main()),
            Self::Named(name) => clocks.clock(clocks.clock_id(name)?).ok(),
        }
    }

    fn find(&self, clocks: &Clocks) -> Option<ClockId> {
        match self {
            Self::Main => Some(clocks.main_id()),
            Self::Named(name) => clocks.clock_id(name),
        }
    }
}

fn open_condition(
    choice: ClockChoice,
    timetable: Timetable,
) -> impl FnMut(Option<Res<'_, Clocks>>) -> bool + Clone {
    let mut binding: Option<(GameCalendar, Option<BoundTimetable>)> = None;
    move |clocks| {
        let clocks = clocks.as_deref();
        let Some(clock) = clocks.and_then(|clocks| choice.clock(clocks)) else {
            return false;
        };
        binding.take_if(|(calendar, _)| calendar != clock.calendar());
        let (_, bound) = binding.get_or_insert_with(|| {
            let bound = log_refusal("timetable", timetable.bind(clock.calendar()));
            (clock.calendar().clone(), bound)
        });
        bound
            .as_ref()
            .is_some_and(|bound| bound.is_open(clock.now()))
    }
}

/// What a rule's condition knew when it last ran.
#[derive(Clone)]
struct Watch {
    stretch: Stretch,
    next: Option<Timestamp>,
    /// If it held, how often its system had found its gates open by then.
    held_at: Option<u64>,
}

fn rule_condition(
    choice: ClockChoice,
    rule: Recurrence,
) -> impl ReadOnlySystem<In = (), Out = bool> + Clone {
    let mut watch: Option<Watch> = None;
    IntoSystem::into_system(
        move |clocks: Option<Res<Clocks>>, gates: Option<Res<Gates>>| {
            let found = clocks.as_deref().and_then(|clocks| {
                let id = choice.find(clocks)?;
                Some((
                    clocks,
                    id,
                    clocks.clock(id).ok()?,
                    clocks.tracks.stretch(id)?,
                ))
            });
            let Some((clocks, id, clock, stretch)) = found else {
                return false;
            };
            let (calendar, now) = (clock.calendar(), clock.now());
            let next_after = |time: Timestamp| {
                let origin = clocks.tracks.landing(&clocks.time, id)?;
                log_refusal("rule", next_occurrence(calendar, &rule, origin, time)).flatten()
            };
            watch.take_if(|watch| watch.stretch != stretch);
            let watch = watch.get_or_insert_with(|| Watch {
                stretch,
                next: next_after(stretch.start),
                held_at: None,
            });
            let has_occurred = watch.next.is_some_and(|next| next <= now);
            if has_occurred {
                watch.next = next_after(now);
            }
            let passes = gates.and_then(|gates| gates.passes());
            let holds = has_occurred || (passes.is_some() && watch.held_at == passes);
            watch.held_at = passes.filter(|_| holds);
            holds
        },
    )
}

/// Returns the first occurrence after `time` of a rule that began at `origin`. Going on from its
/// last occurrence keeps an interval's beat, wherever frames and saves fall.
fn next_occurrence(
    calendar: &GameCalendar,
    rule: &Recurrence,
    origin: Timestamp,
    time: Timestamp,
) -> Result<Option<Timestamp>, CalendarError> {
    let origin = origin.min(time);
    let last = calendar.occurrences(rule, origin, time)?.last();
    calendar.next_occurrence(rule, last.unwrap_or(origin))
}

fn log_refusal<T>(subject: &str, result: Result<T, CalendarError>) -> Option<T> {
    let log =
        |error: &CalendarError| log::error!("a run condition's {subject} is refused: {error}");
    result.inspect_err(log).ok()
}
