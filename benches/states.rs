//! The games that the benchmarks measure.

use anyhow::Result;
use clock_host::{
    CatchUp, ClockPacing, GameCalendar, GameClock, HostSettings, HoursTime, Micros, Rate,
    Recurrence, Scheduler, TimeHost, Timekeeper, Timestamp,
};

/// A year in microseconds: how far ahead events are spread.
pub(crate) const HORIZON: i64 = 365 * 86_400_000_000;
pub(crate) const EVENT_COUNTS: [usize; 3] = [10_000, 100_000, 1_000_000];
pub(crate) const CLOCK_COUNTS: [usize; 3] = [100, 1_000, 10_000];

/// A host at 600/7, with `count` clocks at 7/10.
pub(crate) fn host_with(count: usize) -> Result<TimeHost> {
    let mut host = TimeHost::new();
    host.set_pacing(ClockPacing::new(Rate::new(600, 7)?));
    let mut clock = GameClock::new(GameCalendar::gregorian());
    clock.set_speed_multiplier(Rate::new(7, 10)?);
    for index in 0..count {
        host.add_clock(&format!("clock {index}"), clock.clone())?;
    }
    Ok(host)
}

/// Random times within the horizon after `start`. They are the same in every call.
pub(crate) fn due_times(start: i64) -> impl Iterator<Item = i64> {
    let mut random = fastrand::Rng::with_seed(1);
    std::iter::repeat_with(move || start + random.i64(0..HORIZON))
}

/// `count` one-shots, due within the horizon after `start`.
pub(crate) fn scheduler_with(count: usize, start: i64) -> Scheduler<u64> {
    let mut agenda = Scheduler::new(GameCalendar::gregorian());
    for (payload, at) in (0..).zip(due_times(start).take(count)) {
        agenda.schedule_at(Timestamp::from_micros(at), payload);
    }
    agenda
}

/// `count` daily events, each at one of so many evenly spaced `times` of day.
pub(crate) fn dailies(count: usize, catch_up: CatchUp, times: u32) -> Result<Scheduler<u64>> {
    let mut agenda = Scheduler::new(GameCalendar::gregorian());
    let mut random = fastrand::Rng::with_seed(1);
    for payload in 0..count as u64 {
        let second = random.u32(..times) * (86_400 / times);
        let time = HoursTime::new(second / 3_600, second / 60 % 60, second % 60);
        agenda.schedule_every(Timestamp::EPOCH, Recurrence::daily(time), catch_up, payload)?;
    }
    Ok(agenda)
}

/// The pacing and speed of [`host_with`], four months of so many `days`, and two lists of stages.
pub(crate) fn farm_settings(days: u32) -> Result<HostSettings> {
    let months =
        ["Thaw", "Sun", "Leaf", "Snow"].map(|name| format!("{{ name = '{name}', days = {days} }}"));
    Ok(HostSettings::from_toml(&format!(
        "pacing = '600/7'
        calendars.valley.months = [{}]
        clocks = [{{ name = 'world', calendar = 'valley', speed_multiplier = '7/10' }}]
        stages.oak = [{{ name = 'acorn', lasts = '3650000d' }}, {{ name = 'tree' }}]
        stages.wheat = [{{ name = 'bare', lasts = '3d' }}, {{ name = 'ripe', lasts = '1d', then = 'bare' }}]",
        months.join(", ")
    ))?)
}

/// A game with `count` growths of the stages called `kind`, each planted a moment after the last.
pub(crate) fn farm_with(count: usize, kind: &str) -> Result<Timekeeper<u64>> {
    let mut time = Timekeeper::new(&farm_settings(28)?)?;
    for payload in 0..count as u64 {
        time.grow(time.main_id(), kind, payload)?;
        time.run_for(Micros::from_millis(10))?;
        while time.next_event()?.is_some() {}
    }
    Ok(time)
}
