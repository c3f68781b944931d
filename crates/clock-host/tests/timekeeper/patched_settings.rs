//! A patch changes what the designer changed, and nothing else.

use std::time::Duration;

use clock_host::*;

use crate::valley::*;

const SHARES: &str = "day_shares = [{ from = '6:00', share = 3 }, { from = '18:00', share = 1 }]";

/// A game that has changed every key.
fn customised(settings: &HostSettings) -> Game {
    let mut time = Game::new(settings).unwrap();
    time.set_pacing(ClockPacing::new(Rate::from(7)));
    time.set_fast_forward(Rate::from(6));
    time.set_max_delta(Some(seconds(7)));
    time.set_drive_mode(DriveMode::Manual);
    let _ = time
        .set_calendar(dream(&time), GameCalendar::four_seasons())
        .unwrap();
    let mut world = time.clock_mut(time.main_id()).unwrap();
    world.set_speed_multiplier(Rate::from(7));
    world
        .set_day_shares(Some(DayShares::new([(HoursTime::MIDNIGHT, 7)]).unwrap()))
        .unwrap();
    time
}

#[test]
fn a_key_that_the_designer_left_keeps_what_the_game_made_of_it() {
    let time = customised(&months_of(28));
    // Stating a default, or another start, changes no key.
    let keys = "max_delta_ms = 250\ndrive_mode = 'process'";
    let world = "speed_multiplier = 1\nday_shares = 'off'\nstart = { year = 9 }";
    assert_eq!(
        loaded(&time, &settings_with([28; 4], "", world, keys)).0,
        time
    );
}

#[test]
fn a_key_that_the_designer_changed_wins() {
    let keys = "pacing = 60\nmax_delta_ms = 'off'\ndrive_mode = 'physics_process'";
    let patch = settings_with(
        [28; 4],
        "",
        &format!("speed_multiplier = 2\n{SHARES}"),
        keys,
    );
    let (time, _) = loaded(&customised(&months_of(28)), &patch);
    let host = (
        time.pacing().delta_multiplier(),
        time.max_delta(),
        time.drive_mode(),
    );
    assert_eq!(host, (Rate::from(60), None, DriveMode::PhysicsProcess));
    assert_eq!(
        (time.main().speed_multiplier(), time.fast_forward()),
        (Rate::from(2), Rate::from(6))
    );
    assert_eq!(time.main().day_shares().unwrap().parts().len(), 2);

    // Taking a key out changes it back to its default.
    let (time, _) = loaded(&customised(&patch), &months_of(28));
    assert_eq!(time.max_delta(), Some(Duration::from_millis(250)));
    assert_eq!(
        (time.main().speed_multiplier(), time.main().day_shares()),
        (Rate::ONE, None)
    );
}

#[test]
fn clocks_match_by_name_and_the_main_one_stays() {
    let mut time = game();
    time.remove_clock(dream(&time)).unwrap();
    let patch = "clocks = [{ name = 'moon', start = { year = 2000 } }, { name = 'dream' }]";
    let (time, _) = loaded(&time, &HostSettings::from_toml(patch).unwrap());
    let clocks = time
        .clocks()
        .map(|(_, name, clock)| (name, clock.date_time().year()));
    assert_eq!(clocks.collect::<Vec<_>>(), [("world", 1), ("moon", 2_000)]);
    assert_eq!(time.main_id(), time.clock_id("world").unwrap());
}

#[test]
fn a_patch_that_stops_the_sleeper_wakes_them() {
    let mut time = game();
    sleep(&mut time, "1-1-1 6:00");
    let (mut time, _) = loaded(
        &time,
        &settings_with([28; 4], "", "speed_multiplier = 0", ""),
    );
    assert_eq!(play(&mut time), ["woke 1 Thaw 1 0:00"]);
}

/// Each stage but the last as `name=days`.
fn wheat(stages: &str) -> HostSettings {
    let entries = stages.split(' ').map(|stage| match stage.split_once('=') {
        Some((name, days)) => format!("{{ name = '{name}', lasts = '{days}d' }}"),
        None => format!("{{ name = '{stage}' }}"),
    });
    with_keys(&format!(
        "stages.wheat = [{}]",
        entries.collect::<Vec<_>>().join(", ")
    ))
}

#[test]
fn named_stages_reach_a_crop_which_never_goes_back() {
    let mut time = Game::new(&wheat("seed=1 sprout=4 ear=2 ripe")).unwrap();
    let crop = time.grow(time.main_id(), "Wheat", String::new()).unwrap();
    play_for(&mut time, 3.days());
    for (patch, stage, expected) in [
        (
            wheat("seed=1 sprout=1 ear=1 ripe"),
            "ripe",
            &["ear 4", "ripe 4"][..],
        ),
        (
            wheat("seed=5 sprout=1 ear=1 ripe"),
            "sprout",
            &["ear 7", "ripe 8"],
        ),
        (
            wheat("seed=1 shoot=3 ripe"),
            "shoot",
            &["shoot 4", "ripe 5"],
        ),
        (wheat("sown=1 seed=1 sprout=2 ripe"), "sprout", &["ripe 5"]),
        (months_of(28), "sprout", &["ear 6", "ripe 8"]),
    ] {
        let (mut time, _) = loaded(&time, &patch);
        let growth = time.growth(crop).unwrap();
        assert_eq!((growth.age(), growth.stage().name()), (hours(72), stage));
        let expected: Vec<String> = expected
            .iter()
            .map(|it| format!("{it} Thaw 1 0:00"))
            .collect();
        assert_eq!(play_for(&mut time, 9.days()), expected);
    }
}

#[test]
fn an_old_bush_whose_round_grows_longer_waits_less_than_one_round() {
    let bush = |days: u32| {
        let berries = "{ name = 'berries', lasts = '1d', then = 'bare' }";
        with_keys(&format!(
            "stages.bush = [{{ name = 'bare', lasts = '{days}d' }}, {berries}]"
        ))
    };
    let mut time = Game::new(&bush(1)).unwrap();
    time.grow(time.main_id(), "bush", String::new()).unwrap();
    play_for(&mut time, 20.days());
    let (mut time, _) = loaded(&time, &bush(4));
    assert_eq!(play_for(&mut time, 4.days()), ["berries 25 Thaw 1 0:00"]);
}

#[test]
fn a_named_routine_is_patched_or_called_off() {
    let baker = |hour: u32| {
        with_keys(&format!(
            "routines.baker = [{{ steps = [['{hour}:00', 'bakery'], ['15:00', 'home']] }}]"
        ))
    };
    let mut time = game_at(&baker(5), "1-1-2 4:00");
    time.follow_routine(time.main_id(), "baker", "Bo".into())
        .unwrap();
    assert_eq!(
        play_for(&mut loaded(&time, &baker(7)).0, 4.hours()),
        ["bakery 2 Thaw 1 7:00"]
    );
    assert_eq!(
        play_for(&mut loaded(&time, &baker(3)).0, 4.hours()),
        ["bakery 2 Thaw 1 4:00"]
    );
    assert_eq!(
        loaded(&time, &months_of(28)).1.called_off()[0].payload(),
        "Bo"
    );
}
