//! Live memory, spare capacity included, and the size of saves.

use std::alloc::System;

use anyhow::{Context, Result};
use clock_host::{CatchUp, Micros, Timestamp, ToSpan};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use crate::mode::sizes;
use crate::states::{
    CLOCK_COUNTS, EVENT_COUNTS, HORIZON, dailies, farm_with, host_with, scheduler_with,
};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

pub(crate) fn print() -> Result<()> {
    println!(
        "\n| Bytes for each | Memory | Memory after turnover | postcard | JSON |\n| --- | --: | --: | --: | --: |"
    );
    for count in sizes(EVENT_COUNTS) {
        let each = |bytes: usize| bytes as f64 / count as f64;
        let region = Region::new(ALLOCATOR);
        let mut agenda = scheduler_with(count, 0);
        let fresh = each(live_bytes(&region));
        for _ in 0..2 * count {
            let due = agenda
                .pop_due(Timestamp::MAX)
                .context("an event is pending")?;
            agenda.schedule_at(due.at() + Micros::from_micros(HORIZON), due.into_payload());
        }
        let used = each(live_bytes(&region));
        let (binary, json) = (
            each(postcard::to_allocvec(&agenda)?.len()),
            each(serde_json::to_vec(&agenda)?.len()),
        );
        println!(
            "| One-shot with a `u64`, of {count} | {fresh:.1} | {used:.1} | {binary:.1} | {json:.1} |"
        );
    }
    for (catch_up, times) in [
        (CatchUp::Each, 1),
        (CatchUp::Each, 1_440),
        (CatchUp::Latest, 1_440),
        (CatchUp::Each, 86_400),
    ] {
        const COUNT: usize = 100_000;
        let each = |bytes: usize| bytes as f64 / COUNT as f64;
        let region = Region::new(ALLOCATOR);
        let mut agenda = dailies(COUNT, catch_up, times)?;
        let fresh = each(live_bytes(&region));
        for day in 1..=2 {
            while agenda
                .pop_due(Timestamp::from_micros(day * HORIZON / 365))
                .is_some()
            {}
        }
        let used = each(live_bytes(&region));
        let (binary, json) = (
            each(postcard::to_allocvec(&agenda)?.len()),
            each(serde_json::to_vec(&agenda)?.len()),
        );
        println!(
            "| Daily, `{catch_up:?}`, of {COUNT} on {times} times of day | {fresh:.1} | {used:.1} | {binary:.1} | {json:.1} |"
        );
    }
    for count in sizes(EVENT_COUNTS) {
        let each = |bytes: usize| bytes as f64 / count as f64;
        let region = Region::new(ALLOCATOR);
        let mut time = farm_with(count, "wheat")?;
        let fresh = each(live_bytes(&region));
        time.run_for(7.days())?;
        while time.next_event()?.is_some() {}
        let used = each(live_bytes(&region));
        let (binary, json) = (
            each(postcard::to_allocvec(&time)?.len()),
            each(serde_json::to_vec(&time)?.len()),
        );
        println!(
            "| Growth with a `u64`, of {count} | {fresh:.1} | {used:.1} | {binary:.1} | {json:.1} |"
        );
    }
    for count in sizes(CLOCK_COUNTS) {
        let each = |bytes: usize| bytes as f64 / count as f64;
        let region = Region::new(ALLOCATOR);
        let host = host_with(count)?;
        let fresh = each(live_bytes(&region));
        let (binary, json) = (
            each(postcard::to_allocvec(&host)?.len()),
            each(serde_json::to_vec(&host)?.len()),
        );
        println!("| Clock, of {count} on one calendar | {fresh:.1} | | {binary:.1} | {json:.1} |");
    }
    Ok(())
}

fn live_bytes(region: &Region<'_, System>) -> usize {
    let change = region.change();
    change.bytes_allocated - change.bytes_deallocated
}
