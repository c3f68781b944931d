//! Polling, cloning, saving and loading events and clocks.

use std::time::Duration;

use anyhow::Result;
use bevy_time::{Timer, TimerMode};
use clock_host::{
    CatchUp, ClockId, EventId, GameCalendar, GameClock, Month, Scheduler, TimeHost, Timestamp,
};

use crate::frames::deltas;
use crate::mode::sizes;
use crate::runner::Runner;
use crate::states::{CLOCK_COUNTS, EVENT_COUNTS, HORIZON, dailies, host_with, scheduler_with};

pub(crate) fn run(runner: &mut Runner) -> Result<()> {
    upkeep(runner)?;
    many_clocks(runner)?;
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

/// What should take no time, or time in proportion to the events that are live.
fn upkeep(runner: &mut Runner) -> Result<()> {
    for count in sizes(EVENT_COUNTS) {
        let mut agenda = scheduler_with(count, 0);
        runner.time(
            &format!("clone_{count}"),
            &mut agenda,
            &[()],
            |agenda, ()| agenda.clone(),
        )?;

        let mut random = fastrand::Rng::with_seed(3);
        let ids: Vec<EventId> = agenda.pending().map(|event| event.id()).collect();
        runner.time(
            &format!("reschedule_{count}"),
            &mut agenda,
            &[(); 1_000],
            |agenda, ()| {
                let at = Timestamp::from_micros(random.i64(0..HORIZON));
                agenda.reschedule(ids[random.usize(..count)], at).is_ok()
            },
        )?;

        while agenda.len() > 100 {
            _ = agenda.pop_due(Timestamp::MAX);
        }
        runner.time(
            &format!("clone_drained_{count}"),
            &mut agenda,
            &[()],
            |agenda, ()| agenda.clone(),
        )?;

        // Delivering one of these folds the backlogs of all.
        let mut folded = dailies(count, CatchUp::Latest, 1_440)?;
        _ = folded.pop_due(Timestamp::from_micros(HORIZON));
        runner.time(
            &format!("next_due_folded_{count}"),
            &mut folded,
            &[(); 1_000],
            |agenda, ()| agenda.next_due(),
        )?;
    }
    Ok(())
}

fn many_clocks(runner: &mut Runner) -> Result<()> {
    for count in sizes(CLOCK_COUNTS) {
        let host = host_with(count)?;
        let ids: Vec<ClockId> = host.clocks().map(|(id, _, _)| id).collect();
        runner.time_on_copies(&format!("remove_clocks_{count}"), &host, 1, |host| {
            ids.iter().filter_map(|&id| host.remove_clock(id)).count()
        })?;

        let mut host = TimeHost::new();
        for name in (0..count).map(|index| format!("Month {index}")) {
            let calendar = GameCalendar::builder()
                .month(Month::new(&name, 30))
                .build()?;
            host.add_clock(&name, GameClock::new(calendar))?;
        }
        runner.time(
            &format!("save_calendars_{count}"),
            &mut host,
            &[()],
            |host, ()| postcard::to_allocvec(host),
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
