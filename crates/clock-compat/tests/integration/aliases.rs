#![allow(deprecated)]

use clock_compat::{
    CalendarUnits, DriveMode, ErrorKind, GameCalendar, GameCalendarCompat, GameClock, Rate,
    TimeHost, TimeHostCompat, TimeScale,
};

const FANTASY: TimeScale = TimeScale {
    delta_multiplier: 0.5,
    seconds_per_minute: 60,
    seconds_per_hour: 5_400,
    seconds_per_day: 108_000,
};

#[test]
fn the_default_is_a_thousand_times_on_earth() {
    let expected = TimeScale {
        delta_multiplier: 1e3,
        seconds_per_minute: 60,
        seconds_per_hour: 3_600,
        seconds_per_day: 86_400,
    };
    assert_eq!(TimeScale::default(), expected);
    assert_eq!(TimeHost::new().time_scale(), expected);
    assert_eq!(GameCalendar::gregorian().time_scale(), expected);
}

#[test]
fn auto_increment_time_maps_onto_drive_modes() {
    for (mode, is_automatic) in [
        (DriveMode::Process, true),
        (DriveMode::PhysicsProcess, true),
        (DriveMode::Manual, false),
    ] {
        for (value, expected) in [(true, DriveMode::Process), (false, DriveMode::Manual)] {
            let mut host = TimeHost::new();
            host.set_drive_mode(mode);
            assert_eq!(host.auto_increment_time(), is_automatic);
            host.set_auto_increment_time(value);
            assert_eq!(host.drive_mode(), expected);
        }
    }
}

#[test]
fn a_host_reads_only_the_speed() {
    let mut host = TimeHost::new();
    let world = host.add_clock("world", GameClock::default()).unwrap();
    host.set_time_scale(&TimeScale {
        seconds_per_day: 0,
        ..FANTASY
    })
    .unwrap();
    host.process(7_200.0).unwrap();
    assert_eq!(host[world].date_time().to_string(), "1970-01-01 01:00:00");
    assert_eq!(
        host.time_scale(),
        TimeScale {
            delta_multiplier: 0.5,
            ..TimeScale::default()
        }
    );
}

#[test]
fn a_calendar_reads_only_the_units() {
    let old = TimeScale {
        delta_multiplier: f64::NAN,
        ..FANTASY
    };
    let calendar = GameCalendar::four_seasons().with_time_scale(&old).unwrap();
    assert_eq!(calendar.units(), CalendarUnits::new(60, 90, 20).unwrap());
    assert_eq!(calendar.days_in_year(1), Ok(112));
    assert_eq!(
        calendar.time_scale(),
        TimeScale {
            delta_multiplier: 1e3,
            ..FANTASY
        }
    );
}

#[test]
fn a_float_speed_becomes_the_fraction_that_was_meant() {
    let pacing = TimeScale {
        delta_multiplier: 1.0 / 3.0,
        ..FANTASY
    }
    .to_clock_pacing()
    .unwrap();
    assert_eq!(pacing.delta_multiplier(), Rate::constant(1, 3));
}

#[test]
fn a_bad_value_is_named_and_changes_nothing() {
    let mut host = TimeHost::new();
    for delta_multiplier in [f64::NAN, f64::INFINITY, -1.0, 1e30] {
        let error = host
            .set_time_scale(&TimeScale {
                delta_multiplier,
                ..FANTASY
            })
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidValue);
        assert!(error.to_string().starts_with("delta_multiplier"), "{error}");
        assert_eq!(host, TimeHost::new());
    }
    let error = TimeScale {
        seconds_per_day: 100_000,
        ..FANTASY
    }
    .to_calendar_units()
    .unwrap_err();
    assert_eq!(
        error.to_string(),
        "seconds_per_day is 100000, but must be a multiple of seconds_per_hour, 5400"
    );
}
