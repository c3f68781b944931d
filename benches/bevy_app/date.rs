//! Reading the date in a system.

use std::hint::black_box;

use bevy_ecs::prelude::*;
use bevy_time::Time;
use clock_bevy::prelude::*;
use jiff::tz::Offset;

use crate::apps::{PACING, bare, play, running, with_clocks};
use crate::table::{Table, Tally, counted};

pub(crate) fn compare(table: &Table, count: usize) -> Result {
    let work = format!("Reading the date and time, of {}", counted(count));
    table.row((&work, "jiff, on Bevy's `Time`"), count, || {
        let read = move |time: GameTime, mut tally: ResMut<Tally>| {
            let read = |_| {
                let now = black_box(&time).date_time();
                let year = now.year().unsigned_abs() as u64;
                year + u64::from(now.month() + now.day() + now.hour() + now.minute())
            };
            tally.0 = (0..count).map(read).sum();
        };
        let read_by_jiff = move |time: Res<Time>, mut tally: ResMut<Tally>| {
            let read = |_| {
                let seconds = (black_box(&time).elapsed_secs_f64() * f64::from(PACING)) as i64;
                let now = Offset::UTC.to_datetime(jiff::Timestamp::from_second(seconds).ok()?);
                let small = now.month() + now.day() + now.hour() + now.minute();
                u64::try_from(now.year() + i16::from(small)).ok()
            };
            tally.0 = (0..count).filter_map(read).sum();
        };
        let (mut ours, mut theirs) = (with_clocks(), bare());
        play(&mut ours, 30)?;
        play(&mut theirs, 30)?;
        Ok([running(ours, read), running(theirs, read_by_jiff)])
    })
}
