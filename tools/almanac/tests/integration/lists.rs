//! The stages and routines of a settings file.

use insta::assert_snapshot;

use crate::web_page::{texts, web_page};
use crate::{error, page, run_on};

/// A day has 20 hours, and takes 20 real minutes.
const FARM: &str = "pacing = 60
clocks = [{ name = 'farm', calendar = 'short' }]
calendars.short = { units.hours_per_day = 20, months = [{ name = 'Only', days = 9 }] }
stages.'<b>ush' = [{ name = '<i>', lasts = '30h' }, { name = 'ripe', lasts = '30s', then = '<i>' }]
routines.baker = [{ days = { day = 5 }, steps = [] }, { steps = [['5:00', '<script>']] }]
";

/// The lines after the year.
fn lists(file: &str, args: &[&str]) -> Vec<String> {
    let text = page(run_on(file, args));
    let is_year = |line: &&str| !line.starts_with("Stages of") && !line.starts_with("Routine of");
    text.lines().skip_while(is_year).map(String::from).collect()
}

#[test]
fn the_text_gives_lengths_in_the_units_of_the_calendar() {
    let expected = [
        "Stages of <b>ush",
        "  <i>   1d 10h         30 min in real time",
        "  ripe  30s, then <i>  0.5 s in real time",
        "",
        "Routine of baker",
        "  day 5: no steps",
        "  other days: 5:00 <script>",
    ];
    assert_eq!(lists(FARM, &[]), expected);
    assert_eq!(
        lists(&FARM.replace("= 60", "= 0"), &[])[1],
        "  <i>   1d 10h"
    );
}

#[test]
fn the_page_shows_them_with_names_as_text() {
    let page = web_page(FARM, &[]);
    assert_eq!(texts(&page, ".lists h3"), ["<b>ush", "baker"]);
    assert_eq!(
        texts(&page, "#stages tbody tr > *"),
        ["<i>", "1d 10h", "30 min", "ripe", "30s, then <i>", "0.5 s"]
    );
    assert_eq!(
        texts(&page, "#routines :is(caption, th, td)"),
        ["day 5", "No steps", "other days", "5:00", "<script>"]
    );
    assert!(texts(&web_page("pacing = 1", &[]), "#stages, #routines").is_empty());
}

#[test]
fn every_key_of_a_day_filter_is_put_in_words() {
    let lines = lists(include_str!("../fixtures/every_key.toml"), &["--pick", "1"]);
    let expected = "  weekday 1, day 2, in month 1, in Wet, during Fair, Pale at Dark, except day 3: 8:00 market";
    assert!(lines.iter().any(|line| line == expected), "{lines:#?}");
}

#[test]
fn a_routine_for_another_clock_says_why_it_is_not_shown() {
    let file = "clocks = [{ name = 'farm', calendar = 'four_seasons' }, { name = 'earth' }]
        routines.clerk = [{ days = { month = 'May' }, steps = [['9:00', 'desk']] }]";
    assert_eq!(lists(file, &["--pick", "earth"])[1], "  in May: 9:00 desk");
    let line = &lists(file, &["--pick", "farm"])[1];
    assert!(
        line.starts_with("  Not for this calendar") && line.contains("May"),
        "{line}"
    );
}

#[test]
fn a_fault_is_marked_at_its_value() {
    let faults = [
        "[stages]\nwheat = [{ name = 'seed', lasts = '1.5d' }, { name = 'ripe' }]",
        "[stages]\n'St. John' = [{ name = 'seed', lasts = '1d', then = 'sead' }]",
        "[routines]\nbaker = [{ days = { weekday = 'Fryday' }, steps = [['8:00', 'market']] }]",
        "[routines]\nbaker = [{ steps = [['8:00', 'market'], ['25:00', 'bed']] }]",
    ];
    assert_snapshot!(faults.map(|file| error(run_on(file, &[]))).concat());
}
