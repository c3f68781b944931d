//! `GameCalendar::parse`. The input's first line is the pattern, and the rest the text.
#![no_main]

use std::sync::LazyLock;

use clock_compat::GameCalendar;

/// With days outside the week, eras, a day offset, and names that are alike or not ASCII.
const ODD: &str = r#"
    units = { seconds_per_minute = 100, minutes_per_hour = 7, hours_per_day = 13 }
    weekdays = ["Été", "Straße", "1st"]
    months = [
        { name = "Thaw", days = 120, day_offset = -1 },
        { name = "Thaw Eve", days = 0, intercalary = true, in_week = false },
        { name = "霜", days = 29, day_offset = 5 },
    ]
    leap_rules = [{ month = 2, days = 1, years = [{ every = 4 }] }]
    seasons = [{ name = "Wet", starts = { month = 1, day = 9 } }]
    times_of_day = [{ name = "Day", starts = "3:00" }]
    eras = [{ name = "Before", counts_down = true }, { name = "After", start_year = 6, starts = { month = 3, day = 2 }, first_number = 0 }]
    year_zero = false
    day_starts = "2:00"
    cycles = [{ name = "Week", counts = "day_of_month", names = ["1", "Thaw"], length = 9, past_end = "last" }]
    year_names = { names = ["Ox", "Hare"] }
"#;

static CALENDARS: LazyLock<[GameCalendar; 2]> = LazyLock::new(|| {
    [
        GameCalendar::gregorian(),
        GameCalendar::from_toml(ODD).expect("it is a valid calendar"),
    ]
});

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (pattern, text) = input
        .split_once('\n')
        .unwrap_or(("%Y-%m-%d %H:%M:%S", input));
    for calendar in CALENDARS.iter() {
        if let Ok(timestamp) = calendar.parse(pattern, text) {
            calendar
                .date_time(timestamp)
                .format(pattern)
                .expect("a pattern that reads also writes")
                .to_string();
        }
    }
});
