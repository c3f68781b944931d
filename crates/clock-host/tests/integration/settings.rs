//! Building a host from settings, and patching a loaded one.

use std::time::Duration;

use clock_host::*;

use crate::support::*;

fn settings(text: &str) -> HostSettings {
    HostSettings::from_toml(text).unwrap()
}

fn valley(days: u32) -> HostSettings {
    let mut settings = HostSettings::new();
    settings.set_pacing(ClockPacing::new(rate(days.into(), 1)));
    settings.add_calendar("valley", months_of(days)).unwrap();
    settings
        .add_clock(
            ClockSettings::new("world")
                .with_calendar("valley")
                .with_start(at(15 * 86_400)),
        )
        .unwrap();
    settings
}

#[test]
fn settings_that_say_nothing_change_nothing() {
    assert_eq!(settings("").build(), Ok(TimeHost::new()));
    let mut host = crate::save_fixtures::host();
    assert_eq!(
        settings("[[clocks]]\nname = 'dream'").apply(&mut host, Keep::Date),
        Ok(Unread::default())
    );
    assert_eq!(host, crate::save_fixtures::host());
}

#[test]
fn applying_the_same_settings_again_is_invisible() {
    let mut host = valley(10).build().unwrap();
    host.process(1.0 / 60.0).unwrap();
    let before = host.clone();
    assert_eq!(
        (valley(10).apply(&mut host, Keep::Date), &host),
        (Ok(Unread::default()), &before)
    );
}

#[test]
fn a_patch_changes_what_it_states_and_keeps_the_players_time() {
    let mut host = crate::save_fixtures::host();
    let dream = host.clock_id("dream").unwrap();
    let mut expected = host.clone();
    expected.set_pacing(ClockPacing::new(rate(1, 2)));
    expected.set_drive_mode(DriveMode::Manual);
    expected.set_max_delta(None);
    expected[dream].set_speed_multiplier(rate(9, 1));
    expected
        .add_clock("new", clock_at(GameCalendar::gregorian(), at(86_400)))
        .unwrap();

    let patch = settings(
        "pacing = 0.5\ndrive_mode = 'manual'\nmax_delta_ms = 'off'
        clocks = [{ name = 'new', start = { day = 2 } }, { name = 'dream', speed_multiplier = 9, start = { day = 2 } }]",
    );
    assert_eq!(
        (patch.apply(&mut host, Keep::Date), host),
        (Ok(Unread::default()), expected)
    );
}

#[test]
fn a_patched_calendar_gives_a_jump() {
    for (keep, day) in [(Keep::Date, 25), (Keep::Timestamp, 15)] {
        let mut host = valley(10).build().unwrap();
        let world = host.clock_id("world").unwrap();
        let [(id, jump)] = &valley(20).apply(&mut host, keep).unwrap()[..] else {
            panic!("one clock changed")
        };
        assert_eq!(
            (*id, jump.before(), jump.after()),
            (world, at(15 * 86_400), at(day * 86_400))
        );
        assert_eq!(
            (host[world].now(), host[world].calendar()),
            (jump.after(), &months_of(20))
        );
    }
}

#[test]
fn a_patch_that_fails_changes_nothing() {
    let mut host = valley(20).build().unwrap();
    let error = valley(10).apply(&mut host, Keep::Date).unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("clock \"world\": the new calendar cannot keep the date"),
        "{error}"
    );
    assert_eq!(Ok(host), valley(20).build());
}

#[test]
fn a_refused_setting_changes_nothing() {
    let mut settings = valley(10);
    assert_eq!(
        kind(settings.add_clock(ClockSettings::new("world"))),
        ErrorKind::DuplicateName
    );
    assert_eq!(
        kind(settings.add_clock(ClockSettings::new(" "))),
        ErrorKind::OutOfRange
    );
    assert_eq!(
        kind(settings.add_clock(ClockSettings::new("a").with_calendar("hill"))),
        ErrorKind::UnknownName
    );
    assert_eq!(
        kind(settings.add_calendar(" VALLEY", harbour())),
        ErrorKind::DuplicateName
    );
    assert_eq!(
        kind(settings.add_calendar("", harbour())),
        ErrorKind::OutOfRange
    );
    for cap in [Duration::ZERO, Duration::new(86_400, 1)] {
        assert_eq!(
            kind(settings.set_max_delta(Some(cap))),
            ErrorKind::OutOfRange
        );
    }
    assert_eq!(settings, valley(10));

    (1..64).for_each(|index| {
        settings
            .add_calendar(&index.to_string(), months_of(1))
            .unwrap()
    });
    assert_eq!(
        kind(settings.add_calendar("one more", harbour())),
        ErrorKind::LimitExceeded
    );
}

#[test]
fn a_calendar_takes_a_presets_place_only_before_a_clock_uses_it() {
    for clock in [
        ClockSettings::new("world"),
        ClockSettings::new("world").with_calendar("gregorian"),
    ] {
        let mut early = HostSettings::new();
        early.add_calendar("Gregorian", harbour()).unwrap();
        early.add_clock(clock.clone()).unwrap();
        assert!(
            early
                .build()
                .unwrap()
                .clocks()
                .map(|(.., clock)| clock.calendar())
                .eq([&harbour()])
        );

        let mut late = HostSettings::new();
        late.add_clock(clock).unwrap();
        assert_eq!(
            kind(late.add_calendar("Gregorian", harbour())),
            ErrorKind::DuplicateName
        );
    }
}
