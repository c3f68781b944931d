//! Months in parts, in patches and in settings.

use clock_host::*;

use crate::support::*;

/// A month of 20 days comes first. The second has `parts`, each a name, days and whether numbered.
fn with_parts(parts: &[(&str, u32, bool)]) -> GameCalendar {
    let mut builder = GameCalendar::builder().month(Month::new("Sun", 20));
    for (index, &(name, days, is_numbered)) in parts.iter().enumerate() {
        let mut part = Month::new(name, days);
        if index > 0 {
            part = part.continues();
        }
        builder = builder.month(if is_numbered { part } else { part.unnumbered() });
    }
    builder.month(Month::new("Dust", 20)).build().unwrap()
}

fn kept(old: &GameCalendar, (month, day): (u32, u32), new: &GameCalendar) -> Option<(u32, u32)> {
    let now = old.timestamp(Date::new(1, month, day), HoursTime::MIDNIGHT);
    let mut clock = clock_at(old.clone(), now.unwrap());
    _ = clock.set_calendar(new.clone(), Keep::Date).ok()?;
    Some((clock.date_time().month(), clock.date_time().day()))
}

#[test]
fn a_kept_date_is_the_same_day_of_the_whole_month() {
    let whole = with_parts(&[("Ice", 20, true)]);
    let split = with_parts(&[("Ice", 8, true), ("Eve", 2, false), ("Ice", 12, true)]);
    let renamed = with_parts(&[("Snow", 3, true), ("Feast", 2, false), ("Hail", 9, true)]);
    assert_eq!(kept(&whole, (2, 15), &split), Some((4, 7)));
    assert_eq!(kept(&split, (4, 7), &whole), Some((2, 15)));
    assert_eq!(kept(&split, (4, 1), &renamed), Some((4, 6)));
    assert_eq!(kept(&split, (4, 7), &renamed), None);

    // With no name to go by, the third whole month is still the third.
    let three_months = ["A", "B", "C"].map(|name| Month::new(name, 20));
    let plain = three_months
        .into_iter()
        .fold(GameCalendar::builder(), CalendarBuilder::month);
    assert_eq!(kept(&split, (5, 4), &plain.build().unwrap()), Some((3, 4)));
}

#[test]
fn an_unnumbered_day_is_kept_by_its_name_or_else_its_place() {
    let old = with_parts(&[("Ice", 8, true), ("Eve", 2, false), ("Ice", 12, true)]);
    let moved = with_parts(&[("Feast", 2, false), ("Ice", 20, true), ("Eve", 2, false)]);
    let nameless = with_parts(&[("Ice", 2, false), ("Ice", 20, true), ("Ice", 2, false)]);
    assert_eq!(kept(&old, (3, 2), &moved), Some((4, 2)));
    assert_eq!(kept(&old, (3, 2), &nameless), Some((2, 2)));
    assert_eq!(kept(&nameless, (4, 1), &moved), Some((4, 1)));
    assert_eq!(kept(&old, (3, 2), &with_parts(&[("Ice", 20, true)])), None);
}

#[cfg(feature = "toml")]
#[test]
fn a_start_counts_on_under_a_shared_name_and_is_written_back() {
    for (start, month, day) in [
        ("month = 'Ice', day = 3", 1, 3),
        ("month = 'Ice', day = 15", 3, 7),
        ("month = 3, day = 7", 3, 7),
        ("month = 'Eve', day = 2", 2, 2),
    ] {
        let settings = HostSettings::from_toml(&format!(
            "[calendars.split]
             months = [
                 {{ name = 'Ice', days = 8 }},
                 {{ name = 'Eve', days = 2, continues = true, numbered = false }},
                 {{ name = 'Ice', days = 12, continues = true }},
             ]
             [[clocks]]
             name = 'world'
             calendar = 'split'
             start = {{ {start} }}"
        ))
        .unwrap();
        let host = settings.build().unwrap();
        let (_, _, clock) = host.clocks().next().unwrap();
        assert_eq!(clock.date_time().date(), Date::new(1, month, day));
        let written = settings.to_toml().unwrap();
        assert_eq!(HostSettings::from_toml(&written).unwrap(), settings);
    }
}
