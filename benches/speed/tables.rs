//! The results, as Markdown. A row whose sides were not both timed is left out.

use crate::mode::is_measuring;
use crate::runner::Runner;
use crate::states::{CLOCK_COUNTS, EVENT_COUNTS};

/// The work, our benchmark, the peer, its benchmark, and the most that our time over theirs should
/// be.
type Row = (
    &'static str,
    &'static str,
    &'static str,
    &'static str,
    Option<f64>,
);

const ROWS: &[Row] = &[
    (
        "`TimeData::update` at 0.7×",
        "frame_time_data",
        "bevy_time's frame update",
        "frame_bevy",
        Some(0.15),
    ),
    (
        "Host tick, one clock, 600/7 × 7/10",
        "frame_host",
        "the same",
        "frame_bevy",
        Some(0.2),
    ),
    (
        "Timestamp to date and time",
        "date_ours",
        "jiff",
        "date_jiff",
        Some(0.9),
    ),
    (
        "Date and time to timestamp, validated",
        "timestamp_ours",
        "jiff",
        "timestamp_jiff",
        Some(1.25),
    ),
    (
        "Format `%Y-%m-%d %H:%M:%S`",
        "format_ours",
        "jiff's `strftime`",
        "format_jiff",
        Some(1.0),
    ),
    (
        "Next Friday 9:00",
        "friday_ours",
        "croner",
        "friday_croner",
        Some(0.1),
    ),
    (
        "Idle frame, a million events pending",
        "idle_1000000",
        "100,000 Bevy timers",
        "idle_bevy_timers",
        Some(0.001),
    ),
    (
        "The same frame, run with `next_event`",
        "idle_from_event_to_event_1000000",
        "our tick and poll",
        "idle_1000000",
        Some(2.0),
    ),
    (
        "Pop one and schedule one, a million pending",
        "churn_1000000",
        "`BinaryHeap`",
        "churn_binary_heap",
        Some(1.0),
    ),
    (
        "Date in a fantasy calendar",
        "date_fantasy",
        "our Gregorian",
        "date_ours",
        Some(1.2),
    ),
    (
        "Date near year 200,000",
        "date_far",
        "ours near 1970",
        "date_ours",
        Some(1.2),
    ),
    (
        "Each of 10,000 clocks",
        "frame_clocks_10000",
        "our tick with one clock",
        "frame_host",
        Some(1.0),
    ),
    (
        "Timestamp to date and time",
        "date_ours",
        "time",
        "date_time_crate",
        None,
    ),
    (
        "Timestamp to date and time",
        "date_ours",
        "chrono",
        "date_chrono",
        None,
    ),
    (
        "Format",
        "format_ours",
        "jiff's `BrokenDownTime::format`",
        "format_jiff_direct",
        None,
    ),
    (
        "A timetable's `is_open`, within its hours",
        "is_open_ours",
        "the same shop, coded by hand on jiff",
        "is_open_jiff",
        None,
    ),
    (
        "Pop one and schedule one",
        "churn_1000000",
        "`BinaryHeap`, ties unordered",
        "churn_binary_heap_unordered",
        None,
    ),
    (
        "Host tick, `Duration`",
        "frame_host",
        "`now += dt * a * b` in `f64`",
        "frame_float_formula",
        None,
    ),
    (
        "Host tick, `f64`",
        "frame_host_f64",
        "the same",
        "frame_float_formula",
        None,
    ),
    (
        "Host tick, `f32`",
        "frame_host_f32",
        "the same",
        "frame_float_formula",
        None,
    ),
    (
        "Host tick, `f64`",
        "frame_host_f64",
        "bevy_time's frame update",
        "frame_bevy",
        None,
    ),
    (
        "Host tick, `f32`",
        "frame_host_f32",
        "the same",
        "frame_bevy",
        None,
    ),
    (
        "`TimeData::update`, a new `Rate` each frame",
        "frame_new_rate",
        "the same",
        "frame_bevy",
        None,
    ),
    (
        "The same, with `Rate::from_f32` each frame",
        "frame_new_float_rate",
        "the same",
        "frame_bevy",
        None,
    ),
];

const GROWTH: [(&str, &str, [usize; 3]); 7] = [
    ("Idle frame, by events", "idle", EVENT_COUNTS),
    ("Pop one and schedule one, by events", "churn", EVENT_COUNTS),
    ("Save events", "save_events", EVENT_COUNTS),
    ("Load events", "load_events", EVENT_COUNTS),
    ("Host tick, by clocks", "frame_clocks", CLOCK_COUNTS),
    ("Save clocks", "save_clocks", CLOCK_COUNTS),
    ("Load clocks", "load_clocks", CLOCK_COUNTS),
];

pub(crate) fn print(runner: &Runner) {
    if !is_measuring() {
        return;
    }
    println!(
        "\n| Work | Ours | Peer | Theirs | Ratio | Target |\n| --- | --: | --- | --: | --: | --- |"
    );
    for (work, our_name, peer, their_name, target) in ROWS.iter().copied() {
        let (Some(ours), Some(theirs)) = (runner.nanos(our_name), runner.nanos(their_name)) else {
            continue;
        };
        let ours = if our_name == "frame_clocks_10000" {
            ours / 10_000.0
        } else {
            ours
        };
        let ratio = ours / theirs;
        let verdict = target.map(|target| verdict(ratio, target));
        let (ours, theirs, ratio) = (time_text(ours), time_text(theirs), rounded(ratio));
        println!(
            "| {work} | {ours} | {peer} | {theirs} | {ratio} | {} |",
            verdict.unwrap_or_default()
        );
    }

    println!("\n| Work | 1× is | 1× | 10× | 100× |\n| --- | --: | --: | --: | --: |");
    for (work, name, counts) in GROWTH {
        let times = counts
            .iter()
            .map(|count| runner.nanos(&format!("{name}_{count}")).map(time_text));
        if let Some(times) = times.collect::<Option<Vec<String>>>() {
            println!("| {work} | {} | {} |", counts[0], times.join(" | "));
        }
    }
}

fn verdict(ratio: f64, target: f64) -> String {
    let word = if ratio <= target { "met" } else { "**missed**" };
    format!("{target}, {word}")
}

fn time_text(nanos: f64) -> String {
    match nanos {
        ..1e3 => format!("{} ns", rounded(nanos)),
        ..1e6 => format!("{} µs", rounded(nanos / 1e3)),
        _ => format!("{} ms", rounded(nanos / 1e6)),
    }
}

/// To three significant digits.
fn rounded(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).max(0.0) as usize;
    format!("{value:.decimals$}")
}
