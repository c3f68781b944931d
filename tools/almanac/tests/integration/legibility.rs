//! That a reader can find each thing, with no pointer, on a phone or on paper.

use scraper::{Html, Selector};

use crate::web_page::{all, attributes, texts, web_page};
use crate::{page, run_on};

const NORTH: &str = include_str!("../../calendars/north.toml");
const WEEK: &str =
    "weekdays = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday']\n";

fn lines_with(text: &str, word: &str) -> Vec<String> {
    let lines = text.lines().filter(|line| line.contains(word));
    lines.map(|line| line.trim().into()).collect()
}

#[test]
fn the_full_moons_are_the_phase_that_holds_fullness_and_the_very_day() {
    let file =
        "months = [{ name = 'M', days = 112 }]\nmoons = [{ name = 'Luna', period_days = 29.5 }]";
    for year in 1..=6 {
        // In sixteenths of a day, the period is 472, and its fifth eighth runs from 236 to 295.
        let age = |day: i64| ((year - 1) * 112 + day - 1) * 16 % 472;
        let days = |ages: std::ops::Range<i64>| {
            Vec::from_iter((1..=112).filter(|day| ages.contains(&age(*day))))
        };
        let (named, exact) = (days(236..295), days(221..237));
        let runs = named
            .chunk_by(|day, next| day + 1 == *next)
            .map(|run| match run {
                [first, .., last] => format!("M {first}–{last}"),
                _ => format!("M {}", run[0]),
            });

        let web = web_page(file, &[&year.to_string()]);
        assert_eq!(texts(&web, ".full b"), ["Full Moon"]);
        assert_eq!(texts(&web, ".full span"), Vec::from_iter(runs));
        let each = |form: &str| {
            Vec::from_iter(exact.iter().map(|day| form.replace('@', &day.to_string())))
        };
        assert_eq!(texts(&web, ".exact span"), each("M @"));
        assert_eq!(texts(&web, "td:has(.ringed)"), each("@"));
        let text = page(run_on(file, &[&year.to_string()]));
        assert_eq!(lines_with(&text, "is full"), each("@o Luna is full"));
    }
}

#[test]
fn the_pictures_in_a_moons_key_fit_their_names() {
    let key = |moon: &str| {
        let file =
            format!("months = [{{ name = 'M', days = 40 }}]\nmoons = [{{ name = 'L', {moon} }}]");
        let web = web_page(&file, &["6"]);
        let shapes = attributes(&web, ".phases use", "href").join(" ");
        (shapes.replace("#moon", ""), texts(&web, ".full b").concat())
    };
    // Of 32 shapes, 0 is new and 16 is full.
    let usual = ("0 4 8 12 16 20 24 28".into(), "Full Moon".into());
    assert_eq!(key("period_days = 29.5"), usual);
    assert_eq!(key("period_days = 29.5, centred_phases = true"), usual);
    assert_eq!(key("period_days = 400"), usual);
    for (phases, shapes, full) in [
        (
            "Shut 4, Opening 8, Staring 12, Closing 8",
            "0 8 16 28",
            "Staring",
        ),
        ("New 1, Growing 16, Full 1, Fading 14", "0 9 16 25", "Full"),
        ("Dark 30, Burning 2", "0 31", ""),
        ("Waxing 16, Waning 16", "8 24", ""),
    ] {
        let phases = phases.split(", ").filter_map(|phase| phase.split_once(' '));
        let phases = String::from_iter(
            phases.map(|(name, days)| format!("{{ name = '{name}', days = {days} }},")),
        );
        assert_eq!(
            key(&format!("period_days = 32, phases = [{phases}]")),
            (shapes.into(), full.into())
        );
    }
}

#[test]
fn a_moon_of_under_two_days_is_marked_each_time() {
    // It is new at 0, 1.25 and 2.5 days, and full at 0.625 and 1.875.
    let file = "months = [{ name = 'M', days = 3 }]\nmoons = [{ name = 'L', period_days = 1.25 }]";
    let expected = [
        "1@ L is new",
        "1o L is full",
        "2@ L is new",
        "2o L is full",
        "3@ L is new",
    ];
    assert_eq!(lines_with(&page(run_on(file, &[])), "L is"), expected);
}

#[test]
fn each_month_has_its_sun_and_the_chart_its_hour_lines() {
    let web = web_page(NORTH, &[]);
    assert_eq!(all(&web, ".month .sun").len(), 6);
    // From day 8 to day 16, sunrise moves from 11:45 to 9:15, so by 18:45 minutes a day.
    assert_eq!(
        texts(&web, ".place:first-child .sun li")[..3],
        [
            "1 The sun stays down",
            "8 Sunrise 11:45, sunset 12:15",
            "15 Sunrise 9:33, sunset 14:26"
        ]
    );
    let every_three_hours =
        String::from_iter((1..8).map(|line| format!("M0 {}.0H1000", line * 125)));
    assert_eq!(attributes(&web, ".hour-lines", "d"), [every_three_hours]);

    let steady = "months = [{ name = 'M', days = 9 }]\nsun = [{ on = { month = 1, day = 1 }, rise = '6:00', set = '19:00' }]";
    assert_eq!(
        texts(&web_page(steady, &[]), ".sun li"),
        ["Sunrise 6:00, sunset 19:00"]
    );
}

#[test]
fn a_day_outside_the_week_stands_under_no_weekday() {
    let file = "weekdays = ['A', 'B', 'C']
        months = [
            { name = 'Chaos', days = 2 },
            { name = 'Tib', days = 1, continues = true, numbered = false, in_week = false },
            { name = 'Chaos', days = 2, continues = true, in_week = false },
            { name = 'Chaos', days = 2, continues = true },
        ]";
    let web = web_page(file, &[]);
    let outside = ["✶", "3", "4"].map(|day| format!("{day} outside the week"));
    assert_eq!(texts(&web, "td[colspan='3']:only-child"), outside);
    assert_eq!(
        texts(&web, "td:not(.outside)"),
        ["1", "2", "", "", "", "5", "6", "", ""]
    );
    let text = page(run_on(file, &[]));
    let expected = "A B C\n1 2\n(+ outside the week)\n(3 outside the week)\n(4 outside the week)\n    5\n6\n\n+  Tib\n";
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn a_festival_is_named_in_each_month_that_it_runs_into() {
    let file = "months = [{ name = 'A', days = 5 }, { name = 'B', days = 2 }, { name = 'C', days = 5 }, { name = 'D', days = 5 }]
        festivals = [{ name = 'Fair', starts = { month = 1, day = 4 }, days = 6 }]";
    assert_eq!(
        texts(&web_page(file, &[]), ".notes"),
        [
            "4 Fair 6 days",
            "1 Fair day 3 of 6",
            "1 Fair day 5 of 6",
            ""
        ]
    );
    assert_eq!(
        lines_with(&page(run_on(file, &["--width", "1"])), "Fair"),
        [
            "4* Fair, 6 days",
            "1* Fair, day 3 of 6",
            "1* Fair, day 5 of 6"
        ]
    );
}

/// Each day with the weekday above it, having checked that no table is too tall or wide for a phone.
fn days_under_weekdays(web: &Html) -> Vec<(String, String)> {
    let mut days = Vec::new();
    for table in all(web, ".month table") {
        let within = |selector| {
            let selector = Selector::parse(selector).unwrap();
            Vec::from_iter(
                table
                    .select(&selector)
                    .map(|it| String::from_iter(it.text())),
            )
        };
        assert!(within("tr").len() <= 11 && (1..=13).contains(&within("th").len()));
        let cells = within("td")
            .into_iter()
            .zip(within("th").into_iter().cycle());
        days.extend(cells.filter(|(day, _)| !day.is_empty()));
    }
    days
}

#[test]
fn the_weekdays_stay_in_view_in_a_long_month_and_a_long_week() {
    for week in [7, 15, 40] {
        let names = String::from_iter((0..week).map(|day| format!("'W{day}',")));
        let file = format!("weekdays = [{names}]\nmonths = [{{ name = 'Year', days = 364 }}]");
        let expected =
            (0..364).map(|day| ((day + 1).to_string(), format!("W{}", (364 + day) % week)));
        assert_eq!(
            days_under_weekdays(&web_page(&file, &["2"])),
            Vec::from_iter(expected)
        );
    }
    let text = page(run_on(
        format!("{WEEK}months = [{{ name = 'Year', days = 364 }}]"),
        &[],
    ));
    assert_eq!(lines_with(&text, "Mon Tue").len(), 3);
}

#[test]
fn lone_days_at_the_start_share_the_first_months_place() {
    let lone = |name| format!("{{ name = '{name}', days = 1, intercalary = true }}");
    let file = format!(
        "months = [{}, {}, {{ name = 'A', days = 30 }}, {}, {{ name = 'B', days = 30 }}]",
        lone("x"),
        lone("y"),
        lone("z")
    );
    let web = web_page(&file, &[]);
    assert_eq!(texts(&web, ".place:first-child h3"), ["x", "y", "A", "z"]);
    assert_eq!(all(&web, ".place").len(), 2);
}

#[test]
fn full_weekday_names_and_the_days_of_cycles_need_no_pointer() {
    let file = format!(
        "{WEEK}months = [{{ name = 'M', days = 7 }}]
        cycles = [{{ name = 'Market', counts = 'days', names = ['Fish', 'Wool'], length = 2 }}]"
    );
    let web = web_page(&file, &[]);
    assert_eq!(
        texts(&web, ".weekdays li")[..2],
        ["Mon Monday", "Tue Tuesday"]
    );
    assert_eq!(texts(&web, ".cycle"), ["Market Fish 1–2, 5–6 Wool 3–4, 7"]);
}

#[test]
fn no_label_of_the_chart_leaves_it_or_covers_another() {
    for (name, is_numbered) in [("Watch", false), ("The long watch before the dawn", true)] {
        let starts = ["0:00", "0:10", "6:00", "6:05", "12:00", "23:59"]
            .iter()
            .enumerate();
        let parts = String::from_iter(
            starts.map(|(index, at)| format!("{{ name = '{name} {index}', starts = '{at}' }},")),
        );
        let web = web_page(
            &format!("months = [{{ name = 'M', days = 90 }}]\ntimes_of_day = [{parts}]"),
            &[],
        );
        let labels = texts(&web, ".label");
        assert_eq!((labels.len(), labels[0] == "1"), (6, is_numbered));
        assert_eq!(texts(&web, "dt")[0].starts_with("1 "), is_numbered);

        // On a phone, the chart has 300 by 320 pixels, and a label's letter 8 by 22 with its frame.
        let width = (labels[0].len() * 8 + 16) as f64;
        let centres = attributes(&web, ".label", "style")
            .into_iter()
            .map(|style| {
                let numbers = Vec::from_iter(
                    style
                        .split([':', '%'])
                        .filter_map(|it| it.parse::<f64>().ok()),
                );
                (numbers[0] * 3.0, numbers[1] * 3.2)
            });
        let centres = Vec::from_iter(centres);
        for (index, (x, y)) in centres.iter().enumerate() {
            assert!((x - 150.0).abs() <= 150.0 - width / 2.0 && (y - 160.0).abs() <= 149.0);
            for other in &centres[..index] {
                assert!((x - other.0).abs() >= width || (y - other.1).abs() >= 22.0);
            }
        }
    }
}

#[test]
fn the_charts_months_are_named_in_the_room_that_there_is() {
    let months = String::from_iter(
        (1..=12).map(|it| format!("{{ name = 'Month {it}', abbreviation = 'M{it}', days = 30 }},")),
    );
    let web = web_page(
        &format!("months = [{months}]\ntimes_of_day = [{{ name = 'Day', starts = '6:00' }}]"),
        &[],
    );
    assert_eq!(texts(&web, ".narrow.upright span").len(), 12);
    assert_eq!(texts(&web, ".middling:not(.upright) span")[11], "M12");
}

#[test]
fn no_type_is_under_8_points_on_paper() {
    let style = texts(&web_page(NORTH, &[]), "style").concat();
    let sizes = |unit: &'static str| {
        let values = style.split("font-size: ").skip(1);
        values.filter_map(move |rest| rest.split_once(unit)?.0.parse::<f64>().ok())
    };
    let [root] = Vec::from_iter(sizes("pt")).try_into().unwrap();
    assert!(sizes("rem").count() > 10 && sizes("rem").all(|size| size * root >= 8.0));
}
