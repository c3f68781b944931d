//! Calendars whose counts are at their limits.

use std::fs;
use std::process::Output;

use crate::{error, run_after};

/// Each name has `length` bytes, and the year 1,000 months of `days`.
fn crowded(length: usize, days: usize) -> String {
    let list = |key: &str, count: usize, rest: &dyn Fn(usize, &str) -> String| {
        let entry = |index: usize| {
            let name = format!("'{index:&<length$}'");
            format!("{{ name = {name}, {} }},\n", rest(index, &name))
        };
        format!("{key} = [{}]\n", String::from_iter((1..=count).map(entry)))
    };
    [
        list("weekdays", 400, &|_, name| format!("abbreviation = {name}")),
        list("months", 1_000, &|_, _| format!("days = {days}")),
        list("festivals", 2_000, &|index, _| {
            format!(
                "starts = {{ month = {}, day = 1 }}, days = 900",
                index % 1_000 + 1
            )
        }),
        list("moons", 64, &|_, _| "period_days = 1".into()),
        list("cycles", 64, &|_, name| format!("names = [{name}]")),
        list("times_of_day", 1_000, &|index, _| {
            format!("starts = '{}:{:02}'", index / 60, index % 60)
        }),
    ]
    .concat()
}

/// The output, and the size of the page if one was written.
fn run_in_300_mb(file: &str, args: &[&str]) -> (Output, Option<u64>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.toml"), file).unwrap();
    let output = run_after("ulimit -v 300000", &folder, &[&["a.toml"], args].concat());
    let page = fs::metadata(folder.path().join("a.html"));
    (output, page.ok().map(|page| page.len()))
}

#[test]
fn a_calendar_with_short_names_gets_its_page() {
    let (output, size) = run_in_300_mb(&crowded(4, 3), &["--html", "a.html"]);
    assert!(output.status.success() && size.is_some(), "{output:?}");
}

#[test]
fn a_year_that_would_take_too_much_room_is_refused() {
    for args in [&["--html", "a.html"][..], &[]] {
        let (output, size) = run_in_300_mb(&crowded(256, 10), args);
        assert!(error(output).contains("over the limit of 32 MiB") && size.is_none());
    }
}
