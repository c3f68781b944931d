//! What calendars hold. The counting allocator needs a binary of its own.

#![allow(missing_docs, clippy::unwrap_used)]

use allocation_counter::measure;
use clock_host::*;
use serde_json::{Value, json};

/// The most bytes that are held at once while `make` runs.
fn peak<T>(make: impl FnOnce() -> T) -> u64 {
    measure(|| drop(make())).bytes_max
}

fn one_month(name: &str, days: u32, every: u32) -> Value {
    json!({
        "months": [{ "name": name, "days": days }],
        "leap_rules": [{ "month": 1, "days": 1, "years": [{ "every": every }] }],
    })
}

#[test]
fn default_clocks_hold_no_tables_of_their_own() {
    let _compiled = (GameCalendar::gregorian(), GameCalendar::four_seasons());
    let counts = measure(|| drop((GameClock::default(), GameCalendar::four_seasons())));
    assert_eq!(counts.count_total, 0);
}

#[test]
fn loaded_schedulers_take_what_they_took_before_saving() {
    let calendar = GameCalendar::gregorian()
        .to_builder()
        .name("Shared")
        .build()
        .unwrap();
    let mut schedulers = Vec::new();
    let before = peak(|| {
        for payload in 0..1_000u32 {
            let mut scheduler = Scheduler::new(calendar.clone());
            scheduler.schedule_at(Timestamp::EPOCH, payload);
            schedulers.push(scheduler);
        }
    });
    let together = postcard::to_allocvec(&schedulers).unwrap();
    let apart: Vec<String> = schedulers
        .iter()
        .map(|one| serde_json::to_string(one).unwrap())
        .collect();
    drop((schedulers, calendar));

    let loaded_together = peak(|| postcard::from_bytes::<Vec<Scheduler<u32>>>(&together).unwrap());
    let loaded_apart = peak(|| {
        let load = |save: &String| serde_json::from_str::<Scheduler<u32>>(save).unwrap();
        apart.iter().map(load).collect::<Vec<_>>()
    });
    for after in [loaded_together, loaded_apart] {
        assert!(after < before * 3 / 2, "{before} bytes became {after}");
    }
}

#[test]
fn calendars_in_another_spelling_share_too() {
    // The standard spelling refers to the month by name.
    let load = || serde_json::from_value::<GameCalendar>(one_month("Spelt", 365, 400)).unwrap();
    let _first = load();
    let mut more = Vec::with_capacity(100);
    let held = measure(|| more.extend((0..100).map(|_| load()))).bytes_current;
    assert!(held < 2_000, "{held}");
}

#[test]
fn dropped_calendars_leave_nothing_behind() {
    let counts = measure(|| {
        for index in 0..5_000 {
            let month = Month::new(format!("Gone {index}"), 1);
            drop(GameCalendar::builder().month(month).build().unwrap());
        }
    });
    // Other tests add to the same registry, so this thread may have paid for a few of its nodes.
    assert!(counts.bytes_current < 10_000, "{counts:?}");
}

#[test]
fn a_few_words_cannot_ask_for_large_tables() {
    const COUNT: u64 = 20;
    // The longest cycle, the longest that have each table, and the longest years.
    for (days, every) in [
        (30, 100_000),
        (365, 4_000),
        (2_000, 640),
        (2_000, 512),
        (30_000, 2),
        (99_999, 100_000),
    ] {
        let calendars: Vec<Value> = (0..COUNT)
            .map(|index| one_month(&format!("M{index}"), days, every))
            .collect();
        let mut save = serde_json::to_value(TimeHost::new()).unwrap();
        save["v2"]["calendars"] = calendars.into();
        let save = save.to_string();
        let bytes = peak(|| serde_json::from_str::<TimeHost>(&save).unwrap());
        // Compiling borrows about ten bytes for each year, one calendar at a time.
        let allowed = COUNT * 64_000 + u64::from(every) * 12;
        assert!(bytes < allowed, "{days} days, every {every}: {bytes}");
    }
}

#[test]
fn settings_with_the_most_calendars_on_the_longest_cycle_are_small() {
    let calendar = |index| {
        format!(
            "[calendars.c{index}]\nmonths = [{{ name = 'S{index}', days = 30 }}]\n\
             leap_rules = [{{ month = 1, days = 1, years = [{{ every = 100000 }}] }}]\n"
        )
    };
    let text: String = (0..64).map(calendar).collect();
    let bytes = peak(|| HostSettings::from_toml(&text).unwrap());
    assert!(bytes < 5_000_000, "{bytes}");
}
