//! Which benchmarks are compared.

use crate::states::{CLOCK_COUNTS, EVENT_COUNTS};

pub(crate) struct Row {
    pub(crate) work: &'static str,
    pub(crate) ours: &'static str,
    /// How many of the thing that the row is about share our benchmark's time.
    pub(crate) shared_by: f64,
    pub(crate) peer: &'static str,
    /// The fastest of these benchmarks counts.
    pub(crate) theirs: &'static [&'static str],
}

const fn row(work: &'static str, ours: &'static str) -> Row {
    Row {
        work,
        ours,
        shared_by: 1.0,
        peer: "",
        theirs: &[],
    }
}

impl Row {
    const fn over(self, peer: &'static str, theirs: &'static [&'static str]) -> Self {
        Self {
            peer,
            theirs,
            ..self
        }
    }

    const fn shared_by(self, shared_by: f64) -> Self {
        Self { shared_by, ..self }
    }
}

const BEST_PRINTER: &str = "the best of time, chrono and jiff";

pub(crate) const COMPARISONS: &[Row] = &[
    row("A timekeeper's idle frame", "timekeeper_idle_0")
        .over("bevy_time's frame update", &["frame_bevy"]),
    row(
        "The same, with a million growths",
        "timekeeper_idle_1000000",
    )
    .over("the same", &["frame_bevy"]),
    row(
        "A timekeeper's event and another scheduled, 30 pending",
        "event_timekeeper_30",
    )
    .over("a host, a frame and a scheduler", &["event_parts_30"]),
    row("The same, 1,000 pending", "event_timekeeper_1000").over("the same", &["event_parts_1000"]),
    row("A timekeeper's repeating event, of 30", "rule_timekeeper")
        .over("the same", &["rule_parts"]),
    row(
        "A timekeeper's event among 1,000 clocks",
        "event_among_clocks",
    )
    .over("a host's tick of those clocks", &["frame_clocks_1000"]),
    row("`TimeData::update` at 0.7×", "frame_time_data")
        .over("bevy_time's frame update", &["frame_bevy"]),
    row("Host tick, one clock, 600/7 × 7/10", "frame_host").over("the same", &["frame_bevy"]),
    row(
        "`TimeData::update` with a new `Rate::from_f32`",
        "frame_new_float_rate",
    )
    .over("the same", &["frame_bevy"]),
    row("Each of 10,000 clocks", "frame_clocks_10000")
        .shared_by(10_000.0)
        .over("our tick with one clock", &["frame_host"]),
    row("Idle frame, a million events pending", "idle_1000000")
        .over("100,000 Bevy timers", &["idle_bevy_timers"]),
    row(
        "The same frame, run with `next_event`",
        "idle_from_event_to_event_1000000",
    )
    .over("our tick and poll", &["idle_1000000"]),
    row("Pop one and schedule one, 30 pending", "churn_ours_30")
        .over("`BinaryHeap`", &["churn_binary_heap_30"]),
    row("The same, 1,000 pending", "churn_ours_1000").over("the same", &["churn_binary_heap_1000"]),
    row("The same, 100,000 pending", "churn_ours_100000")
        .over("the same", &["churn_binary_heap_100000"]),
    row("The same, a million pending", "churn_ours_1000000")
        .over("the same", &["churn_binary_heap_1000000"]),
    row("Each of 100,000 events of one moment", "drain_ours")
        .over("the same", &["drain_binary_heap"]),
    row("Timestamp to date and time", "date_ours").over("jiff", &["date_jiff"]),
    row("Date and time to timestamp, validated", "timestamp_ours")
        .over("jiff", &["timestamp_jiff"]),
    row("Date in a fantasy calendar", "date_fantasy").over("our Gregorian", &["date_ours"]),
    row("Date near year 200,000", "date_far").over("ours near 1970", &["date_ours"]),
    row("Next Friday, 9:00", "weekly_ours").over("croner", &["weekly_croner"]),
    row("Next 15th of a month, 9:00", "monthly_ours").over("croner", &["monthly_croner"]),
    row("Next second Friday of a month, 9:00", "nth_weekday_ours")
        .over("croner", &["nth_weekday_croner"]),
    row("`Display` of a date and time", "display_ours").over("jiff", &["display_jiff"]),
    row("`format`, ISO", "iso_once_ours").over("jiff's `strftime`", &["iso_once_jiff"]),
    row("`format`, clock face", "face_once_ours").over("the same", &["face_once_jiff"]),
    row("`format`, in words", "words_once_ours").over("the same", &["words_once_jiff"]),
    row("`DatePattern`, ISO", "iso_ours")
        .over(BEST_PRINTER, &["iso_time", "iso_chrono", "iso_jiff"]),
    row("`DatePattern`, clock face", "face_ours")
        .over("the same", &["face_time", "face_chrono", "face_jiff"]),
    row("`DatePattern`, in words", "words_ours")
        .over("the same", &["words_time", "words_chrono", "words_jiff"]),
    row("Adding months to a date", "months_ours").over("jiff", &["months_jiff"]),
    row("The months between two dates", "between_ours").over("jiff", &["between_jiff"]),
    row("`parse`, ISO", "parse_ours").over("jiff's `strptime`", &["parse_jiff"]),
    row("Timestamp to date and time", "date_ours").over("time", &["date_time_crate"]),
    row("Timestamp to date and time", "date_ours").over("chrono", &["date_chrono"]),
    row("A timetable's `is_open`, within its hours", "is_open_ours")
        .over("the same shop, coded by hand on jiff", &["is_open_jiff"]),
    row("Host tick, `Duration`", "frame_host")
        .over("`now += dt * a * b` in `f64`", &["frame_float_formula"]),
    row("Host tick, `f64`", "frame_host_f64").over("the same", &["frame_float_formula"]),
    row("Host tick, `f32`", "frame_host_f32").over("the same", &["frame_float_formula"]),
    row("Host tick, `f64`", "frame_host_f64").over("bevy_time's frame update", &["frame_bevy"]),
    row("Host tick, `f32`", "frame_host_f32").over("the same", &["frame_bevy"]),
    row(
        "`TimeData::update`, a new `Rate` each frame",
        "frame_new_rate",
    )
    .over("the same", &["frame_bevy"]),
];

/// The work, the peer, and their benchmarks' name.
pub(crate) const FEATURES: &[(&str, &str, &str)] = &[
    (
        "A frame of growing crops",
        "ticking a `Vec` of floats",
        "grow",
    ),
    (
        "Digging one up and planting one",
        "a `HashMap` of floats",
        "plant",
    ),
    (
        "Cancelling an event and scheduling one",
        "a `BTreeMap`",
        "cancel",
    ),
    (
        "Sleeping through a day of daily events",
        "a `BinaryHeap`",
        "sleep",
    ),
    (
        "A frame of villagers' routines",
        "a loop over them each hour",
        "villagers",
    ),
    (
        "Saving and loading events in JSON",
        "a `BTreeMap` of them",
        "json",
    ),
];

/// The work, its benchmarks' name, and their sizes.
pub(crate) const GROWTH: &[(&str, &str, [usize; 3])] = &[
    ("Idle frame, by events", "idle", EVENT_COUNTS),
    (
        "`next_due`, by folded events",
        "next_due_folded",
        EVENT_COUNTS,
    ),
    ("Reschedule one, by events", "reschedule", EVENT_COUNTS),
    ("Clone events", "clone", EVENT_COUNTS),
    (
        "Clone the last 100, by events there were",
        "clone_drained",
        EVENT_COUNTS,
    ),
    (
        "Save a timekeeper, by growths and events",
        "save_game",
        EVENT_COUNTS,
    ),
    ("Load it", "load_game", EVENT_COUNTS),
    ("Patch its calendar", "patch_game", EVENT_COUNTS),
    ("Save events", "save_events", EVENT_COUNTS),
    ("Load events", "load_events", EVENT_COUNTS),
    ("Host tick, by clocks", "frame_clocks", CLOCK_COUNTS),
    (
        "Remove every clock, the oldest first",
        "remove_clocks",
        CLOCK_COUNTS,
    ),
    ("Save clocks", "save_clocks", CLOCK_COUNTS),
    (
        "Save clocks, each with its own calendar",
        "save_calendars",
        CLOCK_COUNTS,
    ),
    ("Load clocks", "load_clocks", CLOCK_COUNTS),
];
