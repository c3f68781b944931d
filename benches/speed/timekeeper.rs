//! The timekeeper's frames, events, saves and patches, beside the bare parts.

use std::time::Duration;

use anyhow::{Result, ensure};
use clock_host::{
    CatchUp, ClockId, Frame, GameCalendar, HostSettings, Micros, Recurrence, Scheduler, TimeHost,
    Timekeeper, Timestamp, When,
};

use crate::frames::deltas;
use crate::mode::sizes;
use crate::runner::{Runner, inputs};
use crate::states::{EVENT_COUNTS, due_times, farm_settings, farm_with, host_with};

/// More real time than any round spends.
const AGES: Duration = Duration::from_secs(1 << 32);

/// Frames in which nothing is due, with `count` growths.
pub(crate) fn idle(runner: &mut Runner, count: usize) -> Result<()> {
    let mut time = farm_with(count, "oak")?;
    let name = format!("timekeeper_idle_{count}");
    runner.time(&name, &mut time, &deltas(), |time, delta| {
        time.process(delta).is_ok() && matches!(time.next_event(), Ok(None))
    })?;
    ensure!(
        time.growths(time.main_id())?
            .all(|oak| oak.stage().index() == 0),
        "an oak has grown"
    );
    Ok(())
}

/// The loop that a game of bare parts runs.
struct Parts {
    host: TimeHost,
    clock: ClockId,
    agenda: Scheduler<u64>,
    frame: Frame,
}

impl Parts {
    fn new() -> Result<Self> {
        let mut host = host_with(1)?;
        Ok(Self {
            clock: Timekeeper::<()>::from(host.clone()).main_id(),
            agenda: Scheduler::new(GameCalendar::gregorian()),
            frame: host.begin_engine_delta(AGES)?,
            host,
        })
    }
}

fn running(clocks: usize) -> Result<Timekeeper<u64>> {
    let mut time = Timekeeper::from(host_with(clocks)?);
    time.run_engine_delta(AGES)?;
    Ok(time)
}

pub(crate) fn events(runner: &mut Runner) -> Result<()> {
    let waits = inputs(|random| Micros::from_micros(random.i64(1..3_600_000_000)));
    for count in [30, 1_000] {
        let (mut parts, mut time) = (Parts::new()?, running(1)?);
        for (payload, &wait) in (0..count).zip(&waits) {
            parts.agenda.schedule_at(Timestamp::EPOCH + wait, payload);
            time.schedule(When::after(wait), payload)?;
        }
        runner.time(
            &format!("event_parts_{count}"),
            &mut parts,
            &waits,
            |it, wait| {
                let due = it
                    .host
                    .next_event(&mut it.frame, it.clock, &mut it.agenda)
                    .ok()??;
                Some(it.agenda.schedule_at(due.at() + wait, due.into_payload()))
            },
        )?;
        runner.time(
            &format!("event_timekeeper_{count}"),
            &mut time,
            &waits,
            deliver_and_schedule,
        )?;
        ensure!(
            time.is_time_owed() && !parts.frame.left().is_zero(),
            "a benchmark ran out of time"
        );
    }

    let (mut parts, mut time) = (Parts::new()?, running(1)?);
    for (payload, &wait) in (0..30).zip(&waits) {
        let rule = || Recurrence::every(wait + Micros::from_secs(600));
        (parts.agenda).schedule_every(Timestamp::EPOCH, rule(), CatchUp::Each, payload)?;
        time.schedule(When::each(rule()), payload)?;
    }
    runner.time("rule_parts", &mut parts, &waits, |it, _| {
        (it.host.next_event(&mut it.frame, it.clock, &mut it.agenda)).is_ok()
    })?;
    runner.time("rule_timekeeper", &mut time, &waits, |time, _| {
        time.next_event().is_ok()
    })?;
    ensure!(
        time.is_time_owed() && !parts.frame.left().is_zero(),
        "a benchmark ran out of time"
    );

    let mut time = running(1_000)?;
    let clocks: Vec<ClockId> = time.clocks().map(|(id, ..)| id).collect();
    for (clock, &wait) in clocks.into_iter().zip(&waits) {
        time.schedule(When::after(wait).on(clock), 0)?;
    }
    runner.time(
        "event_among_clocks",
        &mut time,
        &waits[..64],
        deliver_and_schedule,
    )
}

#[inline(always)]
fn deliver_and_schedule(time: &mut Timekeeper<u64>, wait: Micros) -> bool {
    let Ok(Some(fired)) = time.next_event() else {
        return false;
    };
    let when = When::after(wait).on(fired.clock());
    time.schedule(when, fired.into_payload()).is_ok()
}

/// A game of as many growths as events, saved, loaded and patched.
pub(crate) fn upkeep(runner: &mut Runner) -> Result<()> {
    let patch: HostSettings = farm_settings(27)?;
    for count in sizes(EVENT_COUNTS) {
        let mut time = farm_with(count / 2, "wheat")?;
        for (payload, at) in (0..).zip(due_times(1).take(count / 2)) {
            time.schedule(When::at(Timestamp::from_micros(at)), payload)?;
        }
        let mut bytes = postcard::to_allocvec(&time)?;
        runner.time(
            &format!("save_game_{count}"),
            &mut time,
            &[()],
            |time, ()| postcard::to_allocvec(time).is_ok(),
        )?;
        runner.time(
            &format!("load_game_{count}"),
            &mut bytes,
            &[()],
            |bytes, ()| postcard::from_bytes::<Timekeeper<u64>>(bytes).is_ok(),
        )?;
        runner.time_on_copies(&format!("patch_game_{count}"), &time, 1, |time| {
            time.patch(&patch)
        })?;
        ensure!(
            time.patch(&patch)?.jumps().len() == 1,
            "the patch changed nothing"
        );
    }
    Ok(())
}
