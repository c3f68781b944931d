//! Polling, delivering, saving and loading events.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use anyhow::Result;
use bevy_time::{Timer, TimerMode};
use clock_host::{Micros, Scheduler, TimeHost, Timestamp};

use crate::frames::deltas;
use crate::mode::is_measuring;
use crate::runner::Runner;
use crate::states::{CLOCK_COUNTS, EVENT_COUNTS, HORIZON, due_times, host_with, scheduler_with};

pub(crate) fn run(runner: &mut Runner) -> Result<()> {
    churn(runner)?;
    saves(runner)
}

pub(crate) fn idle(runner: &mut Runner) -> Result<()> {
    let deltas = deltas();
    let mut timers =
        vec![Timer::new(Duration::from_secs(u32::MAX.into()), TimerMode::Once); 100_000];
    runner.time(
        "idle_bevy_timers",
        &mut timers,
        &deltas[..1],
        |timers, delta| {
            timers
                .iter_mut()
                .map(|timer| u32::from(timer.tick(delta).just_finished()))
                .sum::<u32>()
        },
    )?;
    for count in EVENT_COUNTS {
        let host = host_with(1)?;
        let clock = host.clocks().map(|(id, _, _)| id).collect::<Vec<_>>()[0];
        let mut game = (host, scheduler_with(count, i64::MAX - HORIZON));
        runner.time(
            &format!("idle_{count}"),
            &mut game,
            &deltas,
            |(host, agenda), delta| {
                host.process(delta).is_ok() && agenda.pop_due(host[clock].now()).is_none()
            },
        )?;
        runner.time(
            &format!("idle_from_event_to_event_{count}"),
            &mut game,
            &deltas,
            |(host, agenda), delta| {
                host.begin_process(delta).is_ok_and(|mut frame| {
                    matches!(host.next_event(&mut frame, clock, agenda), Ok(None))
                })
            },
        )?;
    }
    Ok(())
}

fn churn(runner: &mut Runner) -> Result<()> {
    let count = EVENT_COUNTS[2];
    // A pass replaces as many events as are pending, so that every sample pays its share of the
    // scheduler's sweeps.
    let mut random = fastrand::Rng::with_seed(7);
    let waits: Vec<i64> = (0..if is_measuring() { count } else { 100 })
        .map(|_| random.i64(0..HORIZON))
        .collect();

    // The least that gives the same order: the time, a number to settle ties, and the payload.
    let entries = due_times(0)
        .zip(0..count as u64)
        .map(|(at, number)| Reverse((at, number, number)));
    let mut state = (entries.collect::<BinaryHeap<_>>(), count as u64);
    runner.time(
        "churn_binary_heap",
        &mut state,
        &waits,
        |(heap, next_number), wait| {
            let Reverse((at, _, payload)) = heap.pop()?;
            *next_number += 1;
            heap.push(Reverse((at + wait, *next_number, payload)));
            Some(payload)
        },
    )?;
    let mut heap: BinaryHeap<_> = due_times(0).zip(0..count as u64).map(Reverse).collect();
    runner.time(
        "churn_binary_heap_unordered",
        &mut heap,
        &waits,
        |heap, wait| {
            let Reverse((at, payload)) = heap.pop()?;
            heap.push(Reverse((at + wait, payload)));
            Some(payload)
        },
    )?;

    for count in EVENT_COUNTS {
        runner.time(
            &format!("churn_{count}"),
            &mut scheduler_with(count, 0),
            &waits[..count.min(waits.len())],
            |agenda, wait| {
                let due = agenda.pop_due(Timestamp::MAX)?;
                agenda.schedule_at(due.at() + Micros::from_micros(wait), *due.payload());
                Some(due.into_payload())
            },
        )?;
    }
    Ok(())
}

fn saves(runner: &mut Runner) -> Result<()> {
    for count in EVENT_COUNTS {
        let mut agenda = scheduler_with(count, 0);
        let mut bytes = postcard::to_allocvec(&agenda)?;
        postcard::from_bytes::<Scheduler<u64>>(&bytes)?;
        runner.time(
            &format!("save_events_{count}"),
            &mut agenda,
            &[()],
            |agenda, ()| postcard::to_allocvec(agenda),
        )?;
        runner.time(
            &format!("load_events_{count}"),
            &mut bytes,
            &[()],
            |bytes, ()| postcard::from_bytes::<Scheduler<u64>>(bytes),
        )?;
    }
    for count in CLOCK_COUNTS {
        let mut host = host_with(count)?;
        let mut bytes = postcard::to_allocvec(&host)?;
        postcard::from_bytes::<TimeHost>(&bytes)?;
        runner.time(
            &format!("save_clocks_{count}"),
            &mut host,
            &[()],
            |host, ()| postcard::to_allocvec(host),
        )?;
        runner.time(
            &format!("load_clocks_{count}"),
            &mut bytes,
            &[()],
            |bytes, ()| postcard::from_bytes::<TimeHost>(bytes),
        )?;
    }
    Ok(())
}
