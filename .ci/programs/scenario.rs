//! A fixed game that uses every kind of state. Its saves must be the same bytes on every platform.

use std::error::Error;
use std::sync::LazyLock;
use std::time::Duration;

use clock_host::{
    Age, CatchUp, ClockMessage, ClockPacing, DayShares, Effect, FixedStep, Follow, GameCalendar,
    GameClock, HostSettings, HoursTime, Micros, Ramp, Rate, Recurrence, Scheduler, ServerFollower,
    SpeedEffects, TimeData, TimeHost, Timekeeper, Timer, ToSpan, VsyncSnap, When,
};

const CALENDAR: &str = r#"
weekdays = ["Ash", "Birch", "Cedar", "Dogwood", "Elm"]
units = { seconds_per_minute = 40, minutes_per_hour = 50, hours_per_day = 19 }
months = [{ name = "Thaw", days = 30 }, { name = "Lamp", days = 1, in_week = false }, { name = "Frost", days = 29 }]
leap_rules = [{ month = "Frost", days = 1, years = [{ every = 8, at = [3, 6, 0] }] }]
moons = [{ name = "Pale", period_days = 10.53059, reset_every = 3 }]
seasons = [
    { name = "Warm", starts = { month = "Thaw", day = 5 }, sunrise = "3:10" },
    { name = "Cold", starts = { month = "Frost", day = 9 }, sunrise = "6:45" },
]
"#;

const SETTINGS: &str = r#"
pacing = 7001
clocks = [
    { name = "world", calendar = "vale", start = { month = "Frost", day = 19 } },
    { name = "dream", speed_multiplier = "7/3" },
]
calendars.vale.months = [{ name = "Thaw", days = 30 }, { name = "Frost", days = 29 }]
stages.bush = [{ name = "bare", lasts = "17h" }, { name = "berries", lasts = "5h", then = "bare" }]
routines.baker = [{ steps = [["5:00", "bakery"], ["21:00", "home"]] }]
"#;

fn play() -> Result<Vec<u8>, Box<dyn Error>> {
    let calendar = GameCalendar::from_toml(CALENDAR)?;
    let (mut time, mut fixed, mut host) =
        (TimeData::new(), FixedStep::from_hz(60)?, TimeHost::new());
    let mut timer = Timer::repeating(Micros::from_millis(333))?;
    let world = host.add_clock("world", GameClock::new(calendar.clone()))?;
    let mut agenda: Scheduler<u64> = Scheduler::new(calendar.clone());
    for (payload, (rule, catch_up)) in (0..).zip([
        (Recurrence::each_minute(), CatchUp::Latest),
        (Recurrence::every(Micros::from_micros(7)), CatchUp::Latest),
        (Recurrence::sunrise(), CatchUp::Each),
        (Recurrence::moon_phase("Pale", "Full Moon"), CatchUp::Each),
        (
            Recurrence::last_weekday("Elm", HoursTime::new(9, 0, 0)),
            CatchUp::Each,
        ),
    ]) {
        agenda.schedule_every(host[world].now(), rule, catch_up, payload)?;
    }

    let mut log: Vec<(i64, u64, u64)> = Vec::new();
    for frame in 1..=5_000_u32 {
        let wobble = frame * frame % 1_009;
        time.set_time_scale(Rate::from_f32(wobble as f32 / 700.0)?);
        time.update(f64::from(wobble + 16_000) / 1e6)?;
        host.set_pacing(ClockPacing::new(Rate::from_f64(f64::from(wobble) * 61.7)?));
        host[world].set_speed_multiplier(Rate::new(600, u64::from(frame % 97 + 7))?);
        host.process(wobble as f32 / 30_000.0)?;
        for step in fixed.advance(time.delta())? {
            if timer.tick(step.delta())? > 0 {
                agenda.schedule_at(
                    host[world].now() + calendar.units().days(wobble.into())?,
                    step.index(),
                );
            }
        }
        while let Some(due) = agenda.pop_due(host[world].now()) {
            log.push((due.at().as_micros(), due.missed(), due.into_payload()));
        }
        if frame % 2_000 == 0 {
            let far_back = host[world].now() - calendar.units().days(70_000_001)?;
            _ = agenda.follow(&host[world].set_now(far_back), Follow::KeepRemaining)?;
        }
    }

    let game = (
        time,
        fixed,
        timer,
        &host,
        agenda,
        log,
        host[world].date_time().to_string(),
    );
    Ok([postcard::to_allocvec(&game)?, serde_json::to_vec(&game)?].concat())
}

/// A game whose events change its time, and a client that follows it.
fn play_with_changing_time() -> Result<Vec<u8>, Box<dyn Error>> {
    let calendar = GameCalendar::from_toml(CALENDAR)?;
    let mut server = TimeHost::new();
    let world = server.add_clock("world", GameClock::new(calendar.clone()))?;
    let (mut client, mut follower) = (server.clone(), ServerFollower::new(world));
    let mut agenda: Scheduler<u32> = Scheduler::new(calendar);
    agenda.schedule_every(
        server[world].now(),
        Recurrence::each_hour(),
        CatchUp::Each,
        0,
    )?;
    let mut effects: SpeedEffects = SpeedEffects::new();
    let (mut vsync, mut crop) = (
        VsyncSnap::new(Rate::new(60_000, 1_001)?)?,
        Age::new(server[world].now()),
    );

    let mut log: Vec<(i64, i64, i64)> = Vec::new();
    for frame in 1..=3_000_u32 {
        let wobble = frame * frame % 1_009;
        let delta = vsync.snap(f64::from(wobble + 16_200) / 1e6)?;
        let mut running = server.begin_process(delta)?;
        while let Some(due) = server.next_event(&mut running, world, &mut agenda)? {
            let shares = [
                (HoursTime::new(3, 0, 0), wobble + 900),
                (HoursTime::new(17, 7, 0), 411),
            ];
            server[world].set_day_shares(Some(DayShares::new(shares)?))?;
            server[world].set_speed_multiplier(Rate::new(u64::from(wobble) + 2_000, 2_503)?);
            crop.set_rate(due.at(), Rate::new(wobble.into(), 997)?)?;
            let slow = Effect::new(Rate::new(wobble.into(), 613)?).ramp(Ramp::Smooth);
            let ease = Micros::from_micros(1_234_567);
            effects.add(slow.ease_in(ease).hold(ease).ease_out(ease))?;
        }
        client.process(delta)?;
        if frame % 61 == 0 {
            let message = ClockMessage::new(&server, world, frame.into())?;
            let _ = follower.receive(
                &mut client,
                &message,
                Duration::from_micros((wobble * 97).into()),
            )?;
        }
        let action = effects.scale(delta.try_into()?)?;
        log.push((
            action.as_micros(),
            crop.at(server[world].now())?.as_micros(),
            client[world].now().as_micros(),
        ));
    }

    let owed = server.begin_process(0.123)?;
    let game = (
        server, owed, agenda, client, follower, effects, vsync, crop, log,
    );
    Ok([postcard::to_allocvec(&game)?, serde_json::to_vec(&game)?].concat())
}

/// A timekeeper that is saved in a sleep, and loaded under a patch that takes away its date.
fn play_with_timekeeper() -> Result<Vec<u8>, Box<dyn Error>> {
    let patched = SETTINGS
        .replace("days = 29", "days = 19")
        .replace("17h", "11h")
        .replace("5:00", "4:30");
    let mut time = Timekeeper::new(&HostSettings::from_toml(SETTINGS)?)?;
    let (world, dream) = (time.main_id(), time.clock_id("dream").ok_or("no dream")?);
    let bush = time.grow(world, "bush", 'g')?;
    time.follow_routine(world, "baker", 'r')?;
    time.schedule(When::every(191.minutes()).on(dream), 'e')?;

    let mut log: Vec<(i64, char, Option<String>)> = Vec::new();
    let mut asleep: Option<Vec<u8>> = None;
    for frame in 1..=3_000_u32 {
        let wobble = frame * frame % 1_009;
        time.set_fast_forward(Rate::from_f32(wobble as f32 / 450.0)?);
        time.process(f64::from(wobble + 16_000) / 1e6)?;
        if frame == 1_500 {
            let saved = postcard::from_bytes(asleep.as_ref().ok_or("nobody slept")?)?;
            let report = time.load(saved, &HostSettings::from_toml(&patched)?)?;
            assert!(!report.moved_dates().is_empty());
        }
        while let Some(fired) = time.next_event()? {
            if *fired.payload() == 'e' {
                let rate = Rate::new(u64::from(wobble) + 500, 997)?;
                time.growth_mut(bush)?.set_rate(rate);
            } else if fired.name() == Some("home") {
                let morning = time[world].date_time().next_time(HoursTime::new(6, 0, 0))?;
                time.sleep_until(world, morning, 'w')?;
                asleep = Some(postcard::to_allocvec(&time)?);
            }
            let name = fired.name().map(str::to_owned);
            log.push((fired.at().as_micros(), fired.into_payload(), name));
        }
    }
    assert!(
        ['g', 'r', 'e', 'w']
            .into_iter()
            .all(|kind| log.iter().any(|it| it.1 == kind))
    );

    time.process(0.123)?;
    let game = (time, asleep, log);
    Ok([postcard::to_allocvec(&game)?, serde_json::to_vec(&game)?].concat())
}

/// The saves, in postcard and then in JSON.
pub static SAVE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    [play(), play_with_changing_time(), play_with_timekeeper()]
        .map(|save| save.expect("the scenario is valid"))
        .concat()
});

#[unsafe(no_mangle)]
extern "C" fn save_address() -> *const u8 {
    SAVE.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn save_length() -> usize {
    SAVE.len()
}
