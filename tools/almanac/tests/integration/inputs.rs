//! Settings files, and what clock-migrate reads.

use std::io::Write;
use std::process::{Output, Stdio};

use insta::assert_snapshot;

use crate::{almanac, error, page, page_of, run_among, run_on};

const TWO_CLOCKS: &str = "
    pacing = 60
    clocks = [
        { name = 'world', calendar = 'short', start = { year = 7 } },
        { name = 'dream', calendar = 'short', speed_multiplier = '1/3' },
    ]
    calendars.short = { name = 'Brief', months = [{ name = 'Only', days = 5 }] }
    calendars.spare = { months = [{ name = 'Other', days = 2 }] }";

const SIMPLE_CALENDAR: &str = r#"{ "calendar": {
    "name": "Isles",
    "currentDate": { "year": 31, "month": 0, "day": 0, "seconds": 0 },
    "months": [{ "name": "Ebb", "numberOfDays": 4 }, { "name": "Flood", "numberOfDays": 3 }],
    "noteCategories": [{ "name": "Holiday" }]
} }"#;

/// The first lines of a run that may also have warnings.
fn heading(output: Output) -> Vec<String> {
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    let lines = text.lines().take_while(|line| !line.is_empty());
    lines.map(String::from).collect()
}

#[test]
fn the_shipped_settings_print() {
    assert_snapshot!(page_of(&["calendars/north.toml"]));
}

#[test]
fn settings_show_their_first_clock_in_the_year_that_it_starts() {
    let output = run_on(TWO_CLOCKS, &[]);
    assert_eq!(
        str::from_utf8(&output.stderr).unwrap(),
        "note: showing clock world, the first of 3; see the others with --list and --pick\n"
    );
    let lines = heading(output);
    assert_eq!(lines[0], "Brief - Year 7");
    // 86,400 seconds at 60 a second, and five such days.
    assert_eq!(
        lines[2],
        "In real time a day takes 24 min, and the year 2 h"
    );
    assert_eq!(heading(run_on(TWO_CLOCKS, &["-3"]))[0], "Brief - Year -3");
}

#[test]
fn the_others_are_listed_and_picked_by_number_or_name() {
    assert_eq!(
        page(run_on(TWO_CLOCKS, &["--list"])),
        "  1  clock world\n  2  clock dream\n  3  calendar spare\n"
    );
    let pick = |which| run_on(TWO_CLOCKS, &["--pick", which]);
    for which in ["2", "dream", "DREAM", "clock dream"] {
        assert!(page(pick(which)).contains("a day takes 1 h 12 min"));
    }
    assert!(page(pick("spare")).contains("Other"));
    assert!(error(pick("short")).contains("matches 2 clocks"));
    for which in ["0", "4", "nowhere"] {
        assert!(error(pick(which)).contains("matches no clock"));
    }
}

#[test]
fn settings_with_no_clock_or_no_speed_still_show() {
    let lines = heading(run_on("pacing = 86400", &[]));
    assert_eq!(
        lines[2],
        "In real time a day takes 1 s, and the year 6 min 5 s"
    );
    assert!(heading(run_on("pacing = 0", &[]))[2].contains("stands still"));
}

#[test]
fn settings_can_be_given_a_calendar_that_has_its_own_file() {
    let run = |mars: &str, args: &[&str]| {
        let settings = "clocks = [{ name = 'colony', calendar = 'mars' }]";
        run_among(
            &[("s.toml", settings.as_bytes()), ("m.toml", mars.as_bytes())],
            args,
        )
    };
    let (mars, args) = (
        "months = [{ name = 'Dust', days = 9 }]",
        ["s.toml", "--with", "mars=m.toml"],
    );
    assert!(page(run(mars, &args)).contains("Dust"));
    assert!(error(run(mars, &["s.toml"])).contains("clocks[0].calendar is \"mars\""));
    assert!(error(run("months = 3", &args)).starts_with("error: m.toml: line 1: months is 3"));
}

#[test]
fn an_import_shows_as_the_settings_that_it_converts_to() {
    let import = &clock_compat::simple_calendar::import(SIMPLE_CALENDAR).unwrap()[0];
    let converted = page(run_on(import.settings().to_toml().unwrap(), &[]));
    assert!(
        converted.starts_with("Isles - Year 31\n7 days in 2 months"),
        "{converted}"
    );
    let grids = |page: &str| page.split_once("\n\n").unwrap().1.to_owned();

    for (file, given) in [
        ("a.json", "a.json"),
        ("A.TXT", "A.TXT"),
        ("in/a.json", "in"),
    ] {
        let output = run_among(&[(file, SIMPLE_CALENDAR.as_bytes())], &[given]);
        let warnings = str::from_utf8(&output.stderr).unwrap();
        assert!(
            warnings.starts_with("warning: ") && warnings.contains("noteCategories"),
            "{output:?}"
        );
        assert_eq!(
            grids(str::from_utf8(&output.stdout).unwrap()),
            grids(&converted)
        );
    }
}

#[test]
fn old_settings_are_read_from_toml() {
    let lines = heading(run_on(
        "drive_mode = 1\n[time_scale]\ndelta_multiplier = 1440.0",
        &[],
    ));
    assert!(
        lines[2].starts_with("In real time a day takes 1 min,"),
        "{lines:?}"
    );
}

#[test]
fn a_script_alone_has_nothing_to_show() {
    let script = b"extends Node\nvar scale: TimeScale\n";
    let shown = error(run_among(&[("a.gd", script)], &["a.gd"]));
    assert!(shown.contains("no calendar to show"), "{shown}");
}

#[test]
fn a_calendar_file_may_have_any_name() {
    let farm = include_bytes!("../../calendars/farm.toml");
    for name in ["farm", "farm.json", "farm.tres"] {
        assert_eq!(
            page(run_among(&[(name, farm)], &[name])),
            page_of(&["calendars/farm.toml"])
        );
    }
}

#[test]
#[cfg(unix)]
fn settings_may_come_through_a_pipe() {
    let mut command = almanac(&["/dev/stdin", "--pick", "1"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(TWO_CLOCKS.as_bytes())
        .unwrap();
    assert_eq!(
        heading(child.wait_with_output().unwrap())[0],
        "Brief - Year 7"
    );
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn every_real_file_that_migrates_has_a_page_for_each_import() {
    let data = std::path::PathBuf::from(std::env::var_os("CLOCK_TEST_DATA").unwrap());
    let folder = tempfile::tempdir().unwrap();
    let html = folder.path().join("page.html");
    let mut paths = vec![
        data.join("godot/v1"),
        data.join("godot/v1/save.json"),
        data.join("godot/v2"),
    ];
    for format in [
        "simple-calendar",
        "fantasy-calendar",
        "calendaria",
        "seasons-and-stars",
    ] {
        let files = std::fs::read_dir(data.join(format).join("calendars")).unwrap();
        paths.extend(files.map(|file| file.unwrap().path()));
    }
    let mut pages = 0;
    for path in paths {
        let run = |args: &[&str]| almanac(args).arg(&path).output().unwrap();
        let Ok(migration) = clock_compat::migrate(&path) else {
            error(run(&[]));
            continue;
        };
        let listed = heading(run(&["--list"])).len();
        assert!(listed >= migration.imports().len(), "{path:?}");
        for number in 1..=listed {
            let output = run(&[
                "--pick",
                &number.to_string(),
                "--html",
                html.to_str().unwrap(),
            ]);
            assert!(output.status.success(), "{path:?}: {output:?}");
            crate::web_page::parse(&std::fs::read_to_string(&html).unwrap());
            pages += 1;
        }
    }
    assert!(pages >= 20, "{pages}");
}
