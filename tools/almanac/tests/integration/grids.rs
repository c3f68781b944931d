use insta::assert_snapshot;
use unicode_width::UnicodeWidthStr;

use crate::{page, page_of, run_on};

#[test]
fn prints_the_presets_and_the_shipped_calendars() {
    assert_snapshot!(
        "gregorian",
        page_of(&["gregorian", "2024", "--width", "90"])
    );
    assert_snapshot!("four_seasons", page_of(&["Four_Seasons"]));
    assert_snapshot!("farm", page_of(&["calendars/farm.toml"]));
    assert_snapshot!(
        "fantasy_leap_month",
        page_of(&["calendars/fantasy.toml", "1203"])
    );
    assert_snapshot!(
        "fantasy_phases",
        page_of(&["calendars/fantasy.toml", "-4", "--phases"])
    );
    assert_snapshot!("colony", page_of(&["calendars/colony.toml"]));
}

#[test]
fn every_gregorian_day_stands_under_the_weekday_that_jiff_gives() {
    for year in [1, 1600, 1900, 1969, 2000, 2015, 2021, 2024, 2100] {
        let page = page_of(&["gregorian", &year.to_string(), "--width", "1"]);
        let mut expected = jiff::civil::date(year, 1, 1);
        for month in page.split("\n\n").skip(1) {
            let lines: Vec<&str> = month.lines().collect();
            assert_eq!(lines[0].trim(), expected.strftime("%B").to_string());
            for week in &lines[2..] {
                for (column, cell) in week.as_bytes().chunks(4).enumerate() {
                    let Ok(day) = str::from_utf8(cell).unwrap().trim().parse::<i8>() else {
                        continue;
                    };
                    let weekday = &lines[1][column * 4..][..3];
                    assert_eq!(
                        format!("{weekday} {day}"),
                        expected.strftime("%a %-d").to_string(),
                        "{expected}"
                    );
                    expected = expected.tomorrow().unwrap();
                }
            }
        }
        assert_eq!(expected, jiff::civil::date(year + 1, 1, 1));
    }
}

/// The terminal column at which each word ends.
fn right_edges(line: &str) -> Vec<usize> {
    let ends = line
        .match_indices(' ')
        .map(|(index, _)| index)
        .chain([line.len()]);
    ends.filter(|&end| end > 0 && !line[..end].ends_with(' '))
        .map(|end| line[..end].width())
        .collect()
}

#[test]
fn columns_line_up_for_any_week_length_and_any_script() {
    for length in [1, 2, 5, 7, 10, 13, 60] {
        let names = (0..length)
            .map(|day| format!("'{}{day}'", ["月曜日", "Пн", "e\u{301}", "한"][day % 4]));
        let (weekdays, days) = (names.collect::<Vec<_>>(), length * 2);
        let weekdays = weekdays
            .iter()
            .map(|name| format!("{{ name = {name}, abbreviation = {name} }}"));
        let file = format!(
            "weekdays = [{}]\nmonths = [{{ name = '睦月', days = {days} }}, {{ name = 'B', days = {days} }}]",
            weekdays.collect::<Vec<_>>().join(", ")
        );
        let page = page(run_on(file, &["--width", "2000"]));
        let rows: Vec<_> = page.lines().skip(4).map(right_edges).collect();
        assert_eq!(rows[0].len(), length * 2, "{page}");
        assert_eq!(rows, vec![rows[0].clone(); 3], "{page}");
    }
}

#[test]
fn a_moon_of_28_days_is_new_on_day_1_and_full_on_day_15_in_any_year() {
    let file =
        "months = [{ name = 'Only', days = 28 }]\nmoons = [{ name = 'Luna', period_days = 28 }]";
    for year in ["-5000", "1", "1000000"] {
        let page = page(run_on(file, &[year]));
        let notes: Vec<&str> = page.lines().filter(|line| line.contains("Luna")).collect();
        assert_eq!(notes, [" 1@ Luna is new", "15o Luna is full"]);
    }
}

#[test]
fn control_characters_in_names_do_not_break_the_grid() {
    let page = page(run_on(
        r#"weekdays = ["a\tb", "c\u202ed"]
        months = [{ name = "M", days = 2 }]"#,
        &[],
    ));
    assert!(
        page.ends_with("      a\\tb c\\u{202e}d\n         1          2\n"),
        "{page}"
    );
}

#[test]
fn a_windows_file_prints_like_a_clean_one() {
    let clean = include_str!("../../calendars/colony.toml");
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    assert_eq!(page(run_on(windows, &[])), page(run_on(clean, &[])));
}
