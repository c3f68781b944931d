//! Systems that run on game time, and what the plugin adds to any frame.

use std::time::Duration;

use bevy_app::{App, FixedUpdate, Update};
use bevy_ecs::prelude::*;
use bevy_time::common_conditions::on_timer;
use bevy_time::{Fixed, Time, TimeUpdateStrategy, Timer, TimerMode};
use clock_bevy::prelude::*;

use crate::apps::{FRAMES_IN_AN_HOUR, HOUR, PACING, bare, play, playing, with_clocks};
use crate::growth::{FOR_EVER, fields};
use crate::routines::hour_of;
use crate::table::{Side, Table, Tally, counted};

const DAY: u32 = 24 * FRAMES_IN_AN_HOUR;

fn count_a_run(mut tally: ResMut<Tally>) {
    tally.0 += 1;
}

pub(crate) fn compare_ticks(table: &Table, count: usize) -> Result {
    let work = format!("A `GameTick`, of {} in a frame", counted(count));
    table.row((&work, "`FixedUpdate`"), count, || {
        let frame = Duration::from_millis(10);
        let step = frame / u32::try_from(count)?;
        let (mut ours, mut theirs) = (with_clocks(), bare());
        let period = Micros::try_from(step * PACING)?;
        ours.add_systems(GameTick::every(period), count_a_run);
        theirs
            .insert_resource(Time::<Fixed>::from_duration(step))
            .add_systems(FixedUpdate, count_a_run);
        Ok([ours, theirs].map(|mut app| {
            app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
            playing(app, 1)
        }))
    })
}

pub(crate) fn compare_conditions(table: &Table, count: usize) -> Result {
    let of = counted(count);
    let work = format!("A frame with {of} systems under `rule_occurred`");
    table.row((&work, "`on_timer`"), FRAMES_IN_AN_HOUR as usize, || {
        let (mut ours, mut theirs) = (with_clocks(), bare());
        for _ in 0..count {
            let hourly = rule_occurred(Recurrence::each_hour());
            ours.add_systems(Update, count_a_run.run_if(hourly));
            theirs.add_systems(Update, count_a_run.run_if(on_timer(HOUR)));
        }
        Ok([ours, theirs].map(|app| playing(app, FRAMES_IN_AN_HOUR)))
    })?;

    let work = format!("A frame with {of} systems under `timetable_open`");
    table.row((&work, "a condition on the hour"), DAY as usize, || {
        let shop = Timetable::new().hours(HoursTime::new(9, 0, 0), HoursTime::new(17, 0, 0));
        let is_open = |time: Res<Time>| (9..17).contains(&hour_of(&time));
        let (mut ours, mut theirs) = (with_clocks(), bare());
        for _ in 0..count {
            ours.add_systems(Update, count_a_run.run_if(timetable_open(shop.clone())));
            theirs.add_systems(Update, count_a_run.run_if(is_open));
        }
        Ok([ours, theirs].map(|app| playing(app, DAY)))
    })
}

pub(crate) fn compare_frames(table: &Table) -> Result {
    let frames = FRAMES_IN_AN_HOUR;
    let counting = |mut app: App| {
        app.add_systems(Update, count_a_run);
        app
    };
    let names = ("A frame with nothing to do", "no plugin");
    table.row(names, frames as usize, || {
        Ok([with_clocks(), bare()].map(|app| playing(counting(app), frames)))
    })?;

    let names = ("A frame with an hourly `GameTick`", "a system's `Timer`");
    table.row(names, frames as usize, || {
        let mut timer = Timer::new(HOUR, TimerMode::Repeating);
        let tick = move |time: Res<Time>, mut tally: ResMut<Tally>| {
            tally.0 += u64::from(timer.tick(time.delta()).times_finished_this_tick());
        };
        let (mut ours, mut theirs) = (with_clocks(), bare());
        ours.add_systems(GameTick::every(1.hours()), count_a_run);
        theirs.add_systems(Update, tick);
        Ok([ours, theirs].map(|app| playing(app, frames)))
    })?;

    let count = crate::mode::sizes([10, 100_000]).last().unwrap_or_default();
    let work = format!("An idle frame with {} growths, on threads", counted(count));
    table.row((&work, "as many timers"), frames as usize, || {
        let side = |app| Side::new(counting(app), move |app| play(app, frames));
        Ok(fields(count, FOR_EVER)?.map(side))
    })
}
