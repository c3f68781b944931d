//! Moons whose phases lie evenly around the moments that they are named after.

use clock_calendar::{DayFilter, Days, GameCalendar, Moon, Recurrence, Timestamp};

use crate::support::{SECOND, at, hm, one_month, one_second_days};

const DAY: i64 = 86_400 * SECOND;

fn with_moon(moon: Moon) -> GameCalendar {
    one_month(365).moon(moon).build().unwrap()
}

fn luna() -> Moon {
    Moon::new("Luna", Days::new(2_953, 100).unwrap())
}

fn phase(calendar: &GameCalendar, moment: Timestamp) -> &str {
    let moon = calendar.date_time(moment).moons().next().unwrap();
    moon.phase_name().unwrap()
}

#[test]
fn every_day_on_which_the_moon_is_exactly_full_is_called_full_moon() {
    let (plain, centred) = (with_moon(luna()), with_moon(luna().centred_phases()));
    let filter = DayFilter::new().moon_phases("Luna", ["Full Moon"]);
    let full_days = filter.bind(&centred).unwrap();
    let period = DAY / 100 * 2_953;
    // The moon's place in the day repeats after 100 periods.
    for lunation in -200..200 {
        let (new, full) = (at(lunation * period), at(lunation * period + period / 2));
        assert_eq!(phase(&centred, new), "New Moon");
        assert_eq!(phase(&centred, full), "Full Moon");
        assert!(full_days.matches(full));
        assert_eq!(phase(&plain, full), "Waxing Gibbous");
    }
}

#[test]
fn the_rule_fires_as_the_name_changes_and_the_fraction_stays_true() {
    let build = |moon: Moon| {
        let builder = one_month(365).day_starts(hm(6, 0));
        builder.moon(moon.reset_every(2)).build().unwrap()
    };
    let (plain, centred) = (build(luna()), build(luna().centred_phases()));
    let days = (-1_500..1_500).map(|day| at(day * DAY));
    let is_full = |moment: Timestamp| phase(&centred, moment) == "Full Moon";
    let changes: Vec<Timestamp> = days
        .clone()
        .filter(|&day| is_full(day) && !is_full(at(day.as_micros() - 1)))
        .collect();
    assert!(changes.len() > 100);
    let rule = Recurrence::moon_phase("Luna", "Full Moon");
    for pair in changes.windows(2) {
        assert_eq!(centred.next_occurrence(&rule, pair[0]), Ok(Some(pair[1])));
    }
    for day in days {
        let fraction =
            |calendar: &GameCalendar| calendar.date_time(day).moons().next().unwrap().fraction();
        assert_eq!(fraction(&centred), fraction(&plain));
    }
}

#[test]
fn the_finest_moon_has_a_phase_at_both_ends_of_time() {
    // Its day has 8 * 2^63 * 255 ticks, just within the limit, before they are halved.
    let moon = Moon::new("Fine", Days::new(i64::MAX, 1 << 63).unwrap())
        .offset(Days::new(1, 255).unwrap())
        .new_on(1_000_000_000, 1, 1)
        .centred_phases();
    let builder = one_month(100_000).units(one_second_days());
    let calendar = builder.moon(moon).build().unwrap();
    // The period is a hair under a day, so the middle of each day finds it full.
    for moment in [Timestamp::MIN, Timestamp::MAX] {
        assert_eq!(phase(&calendar, moment), "Full Moon");
    }
}

#[cfg(feature = "toml")]
#[test]
fn a_moon_with_no_phases_cannot_centre_them() {
    let file = "months = [{ name = 'Only', days = 9 }]\n[[moons]]\nname = 'Luna'\n\
                period_days = 9\ncentred_phases = true\nphases = []";
    assert_eq!(
        GameCalendar::from_toml(file).unwrap_err().to_string(),
        "line 5: moons[0].centred_phases is set, but phases is empty"
    );
}
