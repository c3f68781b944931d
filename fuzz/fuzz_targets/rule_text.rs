//! Rules, timetables and routines as JSON. What is read must write back to the same, and what binds
//! must give answers that agree with each other.
#![no_main]

use std::fmt::Debug;
use std::sync::LazyLock;

use clock_host::{GameCalendar, Micros, Recurrence, Routine, Timestamp, Timetable};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Its days repeat soon, so that a search for what never occurs is short.
const FARM: &str = r#"
    day_starts = "6:00"
    weekdays = ["Sun", "Mid", "Fri"]
    months = [{ name = "Thaw", days = 7 }, { name = "Eve", days = 1, intercalary = true, in_week = false }, { name = "Frost", days = 5 }]
    leap_rules = [{ month = "Frost", days = 1, years = [{ every = 2 }] }]
    seasons = [{ name = "Wet", starts = { month = 1, day = 3 }, sunrise = "4:00", sunset = "0:30" }, { name = "Dry", starts = { month = 3, day = 1 } }]
    moons = [{ name = "Moon", period_days = 9 }]
    times_of_day = [{ name = "Day", starts = "3:00" }, { name = "Night", starts = "20:00" }]
    festivals = [{ name = "Fair", starts = { month = 3, day = 5 }, days = 2 }]
"#;

static CALENDAR: LazyLock<GameCalendar> =
    LazyLock::new(|| GameCalendar::from_toml(FARM).expect("it is a valid calendar"));

const STARTS: [Timestamp; 3] = [
    Timestamp::MIN,
    Timestamp::from_micros(-200_000_000_001),
    Timestamp::from_micros(i64::MAX - 200_000_000_000),
];
const WEEK: Micros = Micros::from_secs(7 * 86_400);

fn read<T: Serialize + DeserializeOwned + PartialEq + Debug>(text: &str) -> Option<T> {
    let value: T = serde_json::from_str(text).ok()?;
    let written = serde_json::to_string(&value).expect("what is read can be written");
    assert_eq!(serde_json::from_str(&written).ok().as_ref(), Some(&value));
    Some(value)
}

fn check_rule(rule: &Recurrence, start: Timestamp) -> Option<()> {
    let occurrences = CALENDAR
        .occurrences(rule, start, start.saturating_add(WEEK))
        .ok()?;
    let count = occurrences.remaining();
    let walked: Vec<Timestamp> = occurrences.take(200).collect();
    assert_eq!(walked.len() as u64, count.min(200));
    assert!(walked.is_sorted_by(|earlier, later| earlier < later));
    Some(())
}

fn check_timetable(timetable: &Timetable, start: Timestamp) -> Option<()> {
    let timetable = timetable.bind(&CALENDAR).ok()?;
    let opens = timetable.next_opening(start)?;
    let closes = timetable.next_closing(opens)?;
    assert!(timetable.is_open(opens) && !timetable.is_open(closes));
    assert_eq!(timetable.open_time(opens, closes), Ok(closes - opens));
    assert_eq!(timetable.add_open_time(opens, closes - opens), Ok(closes));
    Some(())
}

fn check_routine(routine: &Routine<String>, start: Timestamp) -> Option<()> {
    let routine = routine.bind(&CALENDAR).ok()?;
    let next = routine.next_step(start)?;
    let reached = routine.current_step(next.starts()).expect("it has begun");
    assert!(next.starts() > start);
    assert_eq!(
        (reached.starts(), reached.value()),
        (next.starts(), next.value())
    );
    Some(())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (rule, timetable, routine) = (read(text), read(text), read(text));
    for start in STARTS {
        rule.as_ref().and_then(|rule| check_rule(rule, start));
        timetable
            .as_ref()
            .and_then(|timetable| check_timetable(timetable, start));
        routine
            .as_ref()
            .and_then(|routine| check_routine(routine, start));
    }
});
