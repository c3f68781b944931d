//! A moon's direction, against a sphere that is worked out here with vectors.

use std::f64::consts::{PI, TAU};

use clock_calendar::{
    CalendarBuilder, CalendarUnits, Days, GameCalendar, Month, Moon, MoonPosition, SunTimes,
    Timestamp,
};

use crate::support::{SECOND, at, hm, one_month};

const MINUTE: i64 = 60 * SECOND;
const DAY: i64 = 1_440 * MINUTE;

/// East, north and up.
type Vector = [f64; 3];

fn towards(elevation: f64, azimuth: f64) -> Vector {
    let level = elevation.cos();
    [
        level * azimuth.sin(),
        level * azimuth.cos(),
        elevation.sin(),
    ]
}

fn degrees_between(one: Vector, other: Vector) -> f64 {
    let chord: f64 = (0..3).map(|axis| (one[axis] - other[axis]).powi(2)).sum();
    (2.0 * (chord.sqrt() / 2.0).min(1.0).asin()).to_degrees()
}

fn moon_at(calendar: &GameCalendar, micros: i64) -> MoonPosition {
    calendar.date_time(at(micros)).moon_position(1).unwrap()
}

fn direction(moon: MoonPosition) -> Vector {
    towards(moon.elevation(), moon.azimuth())
}

fn with_sun(rise: u32, set: u32) -> CalendarBuilder {
    one_month(30).sun(SunTimes::new("Only", 1, hm(rise, 0), hm(set, 0)))
}

/// Plain, long, late and polar days, and a short day whose date turns at dawn.
fn worlds() -> Vec<CalendarBuilder> {
    let polar = one_month(12)
        .month(Month::new("Other", 9))
        .sun(SunTimes::new("Only", 1, hm(9, 0), hm(14, 0)))
        .sun(SunTimes::new("Only", 6, hm(2, 0), hm(23, 0)))
        .sun(SunTimes::always_up("Only", 8))
        .sun(SunTimes::new("Other", 1, hm(4, 0), hm(20, 0)))
        .sun(SunTimes::always_down("Other", 5));
    let short = one_month(7)
        .units(CalendarUnits::new(60, 60, 10).unwrap())
        .day_starts(hm(3, 0));
    vec![
        one_month(10),
        with_sun(4, 22),
        with_sun(13, 2),
        polar,
        short,
    ]
}

#[test]
fn a_new_moon_is_beside_the_sun_and_a_full_one_is_opposite() {
    for world in worlds() {
        // The half period is no whole number of days, so these come at all hours.
        let moon = Moon::new("Pale", Days::new(29, 4).unwrap());
        let calendar = world.moon(moon).build().unwrap();
        let day = calendar.units().days(1).unwrap().as_micros();
        for half in -20_i64..20 {
            let micros = half * 29 * day / 8;
            let sun = calendar.date_time(at(micros)).sun_position();
            let moon = moon_at(&calendar, micros);
            let apart = degrees_between(towards(sun.elevation(), sun.azimuth()), direction(moon));
            let is_full = half % 2 != 0;
            assert!((apart - if is_full { 180.0 } else { 0.0 }).abs() < 1e-4);
            if is_full {
                let plain = MoonPosition::opposite(sun);
                assert!(degrees_between(direction(plain), direction(moon)) < 1e-4);
                assert!((plain.brightness() - moon.brightness()).abs() < 1e-6);
            }
        }
    }
}

#[test]
fn a_first_quarter_is_highest_at_sunset_and_a_last_quarter_at_sunrise() {
    // The quarters fall at 18:00 of day 6, and at 6:00 of day 20.
    let calendar = one_month(30).moon(Moon::new("Pale", 27)).build().unwrap();
    for (day, hour) in [(6, 18), (20, 6)] {
        let height = |minute: &i64| moon_at(&calendar, day * DAY + minute * MINUTE).elevation();
        let highest = (0..1_440).max_by(|one, other| height(one).total_cmp(&height(other)));
        assert!((highest.unwrap() - hour * 60).abs() <= 2, "{highest:?}");
    }
}

/// The real sky at 45° north, with the sun at a solstice or an equinox and the moon on the ecliptic.
#[test]
fn it_rises_and_sets_within_half_an_hour_of_a_moon_on_a_sphere() {
    let latitude = PI / 4.0;
    for (rise, set) in [(6, 18), (4, 20), (8, 16)] {
        // The declination that gives a day of this length.
        let tilt = (-(f64::from(set - rise) / 24.0 * PI).cos() / latitude.tan()).atan();
        let moon = Moon::new("Pale", Days::new(59, 2).unwrap());
        let calendar = with_sun(rise, set).moon(moon).build().unwrap();
        let on_sphere = |minute: i64| {
            let days = minute as f64 / 1_440.0;
            let elongation = TAU * days / 29.5;
            // Towards the sun's meridian, to the east of that, and towards the pole.
            let [near, east, north] = [
                elongation.cos() * tilt.cos(),
                elongation.sin(),
                elongation.cos() * tilt.sin(),
            ];
            let hour_angle = TAU * (days - 0.5);
            let on_meridian = near * hour_angle.cos() + east * hour_angle.sin();
            on_meridian * latitude.cos() + north * latitude.sin()
        };
        let crossings = |is_up: &dyn Fn(i64) -> bool| -> Vec<(i64, bool)> {
            let minutes = (0..29 * 1_440).step_by(4);
            let changes = minutes.filter(|&minute| is_up(minute) != is_up(minute + 4));
            changes.map(|minute| (minute, is_up(minute))).collect()
        };
        let expected = crossings(&|minute| on_sphere(minute) > 0.0);
        let found = crossings(&|minute| moon_at(&calendar, minute * MINUTE).elevation() > 0.0);
        assert_eq!((expected.len(), found.len()), (56, 56));
        for (expected, found) in expected.into_iter().zip(found) {
            let is_near = (expected.0 - found.0).abs() <= 30 && expected.1 == found.1;
            assert!(is_near, "from {rise}:00, {expected:?} and {found:?}");
        }
    }
}

#[test]
fn it_never_jumps_even_when_it_resets() {
    let pale = || Moon::new("Pale", Days::new(32, 3).unwrap());
    for world in worlds() {
        for moon in [pale(), pale().offset(4).centred_phases().reset_every(1)] {
            let calendar = world.clone().moon(moon).build().unwrap();
            let step = calendar.units().days(1).unwrap().as_micros() / 240;
            let mut last = moon_at(&calendar, -2 * 240 * step);
            for count in -2 * 240 + 1..32 * 240 {
                let next = moon_at(&calendar, count * step);
                // The sky turns by 1.5° in a step.
                let moved = degrees_between(direction(last), direction(next));
                assert!(moved < 3.0, "{moved}° at {count}");
                assert!((next.brightness() - last.brightness()).abs() < 0.25);
                assert!((0.0..TAU).contains(&next.azimuth()));
                last = next;
            }
            for end in [Timestamp::MIN, Timestamp::MAX] {
                assert!(moon_at(&calendar, end.as_micros()).elevation().abs() < 1.05);
            }
        }
    }
}

#[test]
fn its_light_is_that_of_its_lit_disc_while_it_is_high_at_night() {
    let calendar = one_month(30).moon(Moon::new("Pale", 28)).build().unwrap();
    for hour in 0..28 * 24 {
        let moon = moon_at(&calendar, hour * 60 * MINUTE);
        let lit = (1.0 - (TAU * hour as f64 / (28.0 * 24.0)).cos()) / 2.0;
        assert!((moon.illumination() - lit).abs() < 1e-8);
        let is_night = !(6..=18).contains(&(hour % 24));
        if moon.elevation() <= 0.0 || hour % 24 == 12 {
            assert_eq!(moon.brightness(), 0.0);
        } else if is_night && moon.elevation().to_degrees() >= 15.0 {
            assert_eq!(moon.brightness(), moon.illumination());
        } else {
            assert!((0.0..=moon.illumination()).contains(&moon.brightness()));
        }
    }
}

#[test]
fn a_moon_that_the_calendar_lacks_is_an_error() {
    let calendar = one_month(30).moon(Moon::new("Pale", 28)).build().unwrap();
    let now = calendar.date_time(at(DAY));
    assert_eq!(now.moon_position("pale"), now.moon_position(1));
    let message = now.moon_position("Blood").unwrap_err().to_string();
    assert!(message.contains("Blood") && message.contains("Pale"));
    assert!(now.moon_position(0).is_err() && now.moon_position(2).is_err());
}
