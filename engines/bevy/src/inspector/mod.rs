//! A reflected view of the clocks.

pub(crate) mod growths;
pub(crate) mod routines;
pub(crate) mod scopes;
mod views;

use std::fmt::Write;

use bevy_app::{App, Last, Plugin};
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use clock_host::{ClockPacing, Rate};
use growths::InspectedGrowth;
use routines::InspectedRoutine;
use scopes::InspectedScope;
use views::update_views;

use crate::clocks::Clocks;

/// The pause that the inspector holds.
const PAUSE: &str = "inspector";

/// Keeps the [`ClockInspector`] resource in step with the clocks, in `Last`, and an
/// [`InspectedGrowth`], an [`InspectedRoutine`] or an [`InspectedScope`] beside each `Growth`,
/// `RoutineFollower` and `TimeScope`.
/// It is a plugin of its own because it writes every date in every frame.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
/// use clock_bevy::{ClockInspector, ClockInspectorPlugin};
///
/// let mut app = App::new();
/// app.add_plugins((ClockPlugin::default(), ClockInspectorPlugin::default()));
/// app.update();
/// app.world_mut().resource_mut::<ClockInspector>().clocks[0].speed = 0.5;
/// app.update();
/// assert_eq!(app.world().resource::<Clocks>().main().speed_multiplier(), Rate::new(1, 2)?);
/// # Ok::<(), clock_bevy::ClockError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ClockInspectorPlugin;

impl Plugin for ClockInspectorPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<ClockInspector>()
            .register_type::<InspectedGrowth>()
            .register_type::<InspectedRoutine>()
            .register_type::<InspectedScope>()
            .init_resource::<ClockInspector>()
            .add_systems(
                Last,
                (
                    update,
                    update_views::<InspectedGrowth>,
                    update_views::<InspectedRoutine>,
                    update_views::<InspectedScope>,
                )
                    .chain()
                    .run_if(resource_exists::<Clocks>),
            );
    }
}

/// The clocks in plain fields, for an inspector. [`Clocks`] itself is not reflected, since an edit
/// to one of its exact parts could leave it invalid.
///
/// An edit to a field that says so is checked and carried over to the clocks. Any other is undone.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
/// use clock_bevy::{ClockInspector, ClockInspectorPlugin};
///
/// let mut app = App::new();
/// app.add_plugins((ClockPlugin::default(), ClockInspectorPlugin::default()));
/// app.update();
/// app.world_mut().resource_mut::<ClockInspector>().hold = true;
/// app.update();
/// assert!(app.world().resource::<Clocks>().pauses().eq(["inspector"]));
/// ```
#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Resource)]
#[non_exhaustive]
pub struct ClockInspector {
    /// Game seconds in a real second. It can be edited.
    pub pacing: f64,
    /// Whether the host has the pause named `"inspector"`. It can be edited.
    pub hold: bool,
    /// The names of the host's pauses.
    pub pauses: Vec<String>,
    /// The name of the drive mode.
    pub drive_mode: String,
    /// Each clock, with the main one first.
    pub clocks: Vec<InspectedClock>,
}

/// One clock in the [`ClockInspector`].
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
/// use clock_bevy::{ClockInspector, ClockInspectorPlugin, InspectedClock};
///
/// let mut app = App::new();
/// app.add_plugins((ClockPlugin::default(), ClockInspectorPlugin::default()));
/// app.update();
/// let main: &InspectedClock = &app.world().resource::<ClockInspector>().clocks[0];
/// assert_eq!((main.name.as_str(), main.speed), ("world", 1.0));
/// ```
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct InspectedClock {
    /// The clock's name.
    pub name: String,
    /// Its date and time.
    pub date: String,
    /// Its timestamp, in microseconds.
    pub micros: i64,
    /// Its speed multiplier. It can be edited.
    pub speed: f64,
    /// Whether it has the pause named `"inspector"`. It can be edited.
    pub hold: bool,
    /// The names of its pauses.
    pub pauses: Vec<String>,
    /// How many things are on it: pending events, growths, routines and sleeps.
    pub pending: usize,
}

fn update(
    mut clocks: ResMut<'_, Clocks>,
    mut view: ResMut<'_, ClockInspector>,
    mut shown: Local<'_, ClockInspector>,
) {
    // Only what differs from the last view is an edit. So a rate that a float cannot hold is kept.
    if !shown.clocks.is_empty() && *view != *shown {
        apply_edits(&mut clocks, &shown, &view);
    }
    show(&clocks, &mut shown);
    show(&clocks, &mut view);
}

fn apply_edits(clocks: &mut Clocks, shown: &ClockInspector, edited: &ClockInspector) {
    if let Some(rate) = edited_rate(shown.pacing, edited.pacing) {
        clocks.set_pacing(ClockPacing::new(rate));
    }
    match (shown.hold, edited.hold) {
        (false, true) => clocks.pause(PAUSE),
        (true, false) => clocks.resume(PAUSE),
        _ => {}
    }
    let pairs = shown.clocks.iter().zip(&edited.clocks);
    for (shown, edited) in pairs.filter(|(shown, edited)| shown.name == edited.name) {
        let Some(mut clock) = clocks
            .clock_id(&shown.name)
            .and_then(|id| clocks.clock_mut(id).ok())
        else {
            continue;
        };
        if let Some(rate) = edited_rate(shown.speed, edited.speed) {
            clock.set_speed_multiplier(rate);
        }
        match (shown.hold, edited.hold) {
            (false, true) => clock.pause(PAUSE),
            (true, false) => clock.resume(PAUSE),
            _ => {}
        }
    }
}

fn edited_rate(shown: f64, edited: f64) -> Option<Rate> {
    if shown == edited {
        return None;
    }
    let rate = Rate::from_f64(edited);
    rate.inspect_err(|error| log::warn!("the inspector's edit is undone: {error}"))
        .ok()
}

/// Writes over `view`, reusing its strings.
fn show(clocks: &Clocks, view: &mut ClockInspector) {
    view.pacing = clocks.pacing().delta_multiplier().as_f64();
    view.hold = clocks.pauses().any(|name| name == PAUSE);
    show_names(clocks.pauses(), &mut view.pauses);
    show_text(
        format_args!("{:?}", clocks.drive_mode()),
        &mut view.drive_mode,
    );
    view.clocks
        .resize_with(clocks.clocks().len(), Default::default);
    for ((id, name, clock), view) in clocks.clocks().zip(&mut view.clocks) {
        name.clone_into(&mut view.name);
        show_text(format_args!("{}", clock.date_time()), &mut view.date);
        view.micros = clock.now().as_micros();
        view.speed = clock.speed_multiplier().as_f64();
        view.hold = clock.pauses().any(|name| name == PAUSE);
        show_names(clock.pauses(), &mut view.pauses);
        view.pending = clocks.time.count(id).unwrap_or(0);
    }
}

fn show_names<'a>(names: impl ExactSizeIterator<Item = &'a str>, view: &mut Vec<String>) {
    view.resize_with(names.len(), String::new);
    for (name, view) in names.zip(view) {
        name.clone_into(view);
    }
}

fn show_text(text: std::fmt::Arguments<'_>, view: &mut String) {
    view.clear();
    // Writing to a string cannot fail.
    let _ = view.write_fmt(text);
}
