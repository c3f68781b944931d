//! A game that uses every part of a save. The fixtures were written from it, so it must not change.

use std::time::Duration;

use clock_host::*;

pub const SETTINGS: &str = "
    pacing = 3600
    stages.bush = [{ name = 'bare', lasts = '2h' }, { name = 'berries', lasts = '1h', then = 'bare' }]
    routines.baker = [{ steps = [['5:00', 'bakery'], ['15:00', 'home']] }]
    calendars.valley.months = [{ name = 'Thaw', days = 28 }, { name = 'Sun', days = 28 }]

    [[clocks]]
    name = 'world'
    calendar = 'valley'

    [[clocks]]
    name = 'dream'
    calendar = 'valley'
    speed_multiplier = 7
    day_shares = [{ from = '6:00', share = 3 }, { from = '18:00', share = 1 }]
";

/// It is in the handler of "autosave", at 3:00 in a sleep until 6:00, with two seconds of frames and
/// one of time away behind that.
pub fn busy_game() -> Timekeeper<String> {
    let mut time = Timekeeper::new(&HostSettings::from_toml(SETTINGS).unwrap()).unwrap();
    let (world, dream) = (time.main_id(), time.clock_id("dream").unwrap());
    let hour = |hour: i64| Timestamp::EPOCH + Micros::from_secs(hour * 3_600);
    let mut add = |when: When, name: &str| time.schedule(when, name.to_owned()).unwrap();
    add(When::at(hour(3)), "autosave");
    add(
        When::each(Recurrence::daily(HoursTime::new(3, 0, 0))),
        "rent",
    );
    add(
        When::latest(Recurrence::every(Micros::from_secs(4 * 3_600))),
        "income",
    );
    add(When::after(400.days()).on(dream), "falling");
    time.grow(world, "bush", "bush".into()).unwrap();
    let oak = Stages::new([("acorn", 4.hours())], "oak").unwrap();
    let oak = time.grow(world, oak, "oak".into()).unwrap();
    let baker = time.follow_routine(world, "baker", "baker".into()).unwrap();
    let message = time.server_message(dream, 1).unwrap();
    assert_eq!(
        time.follow_server(dream, &message, Duration::ZERO),
        Ok(Reception::Steering)
    );

    time.see_wall_clock(Duration::from_secs(100));
    time.sleep_until(world, hour(6), "woke".into()).unwrap();
    time.run_time_away(Duration::from_secs(101), Duration::MAX)
        .unwrap();
    time.set_fast_forward(Rate::new(3, 2).unwrap());
    time.run_engine_delta(2.0).unwrap();
    while time.next_event().unwrap().unwrap().payload() != "autosave" {}

    let rain = Routine::new().on(
        DayFilter::new(),
        [(HoursTime::MIDNIGHT, "tavern".to_owned())],
    );
    time.set_routine(baker, rain).unwrap();
    time.growth_mut(oak)
        .unwrap()
        .set_rate(Rate::new(1, 3).unwrap());
    time.skip_by(dream, 1.hours()).unwrap();
    time.run_for(30.minutes()).unwrap();
    // Other months leave the rent of this moment owed.
    let patch = HostSettings::from_toml(&SETTINGS.replace("'Sun', days = 28", "'Sun', days = 30"));
    assert!(time.patch(&patch.unwrap()).unwrap().called_off().is_empty());
    time
}
