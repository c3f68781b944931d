//! `--html`, read back as a browser would parse it.

use std::fs;

use scraper::{ElementRef, Html, Selector};

use crate::{error, page, run_on};

const NORTH: &str = include_str!("../../calendars/north.toml");
const TEN_DAYS: &str = "months = [{ name = 'Only', days = 10 }]\n";

/// Checks that the page is well formed, runs nothing and fetches nothing.
pub fn parse(text: &str) -> Html {
    let page = Html::parse_document(text);
    assert_eq!(page.errors, [""; 0]);
    assert_eq!(
        all(&page, "script, link, img, iframe, object, embed").len(),
        0
    );
    for element in all(&page, "*") {
        for (key, value) in element.value().attrs() {
            assert!(!key.starts_with("on") && key != "src", "{key}");
            if key == "href" {
                assert!(value.starts_with('#'), "{value}");
            }
            if matches!(key, "d" | "style") {
                assert!(!value.contains("NaN") && !value.contains("inf"), "{value}");
            }
        }
    }
    let style = texts(&page, "style").concat();
    assert!(!style.contains("url(") && !style.contains("@import"));
    page
}

pub fn web_page(file: &str, args: &[&str]) -> Html {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    let args = [args, &["--html", path.to_str().unwrap()]].concat();
    assert_eq!(page(run_on(file, &args)), "");
    parse(&fs::read_to_string(path).unwrap())
}

pub fn all<'a>(page: &'a Html, selector: &str) -> Vec<ElementRef<'a>> {
    page.select(&Selector::parse(selector).unwrap()).collect()
}

fn text(element: ElementRef<'_>) -> String {
    String::from_iter(element.text()).replace('\u{a0}', " ")
}

pub fn texts(page: &Html, selector: &str) -> Vec<String> {
    all(page, selector).into_iter().map(text).collect()
}

pub fn attributes<'a>(page: &'a Html, selector: &str, key: &str) -> Vec<&'a str> {
    let elements = all(page, selector).into_iter();
    elements.map(|element| element.attr(key).unwrap()).collect()
}

#[test]
fn every_gregorian_day_stands_under_the_weekday_that_jiff_gives() {
    for year in [1900, 2024] {
        let page = web_page("clocks = [{ name = 'world' }]", &[&year.to_string()]);
        let mut expected = jiff::civil::date(year, 1, 1);
        for table in all(&page, ".month table") {
            let within =
                |selector| Vec::from_iter(table.select(&Selector::parse(selector).unwrap()));
            let weekdays = within("th").into_iter().cycle();
            for (cell, weekday) in within("td").into_iter().zip(weekdays) {
                if cell.has_children() {
                    let month = table.attr("aria-label").unwrap();
                    let shown = format!("{} {month} {}", text(weekday), text(cell));
                    assert_eq!(shown, expected.strftime("%a %B %-d").to_string());
                    expected = expected.tomorrow().unwrap();
                }
            }
        }
        assert_eq!(expected, jiff::civil::date(year + 1, 1, 1));
    }
}

#[test]
fn seasons_and_festivals_mark_their_own_days() {
    let file = format!(
        "{TEN_DAYS}seasons = [{{ name = 'Wet', starts = {{ month = 1, day = 3 }}, ends = {{ month = 1, day = 5 }} }}]
        festivals = [{{ name = 'Wake', starts = {{ month = 1, day = 9 }}, days = 3 }}]"
    );
    let page = web_page(&file, &[]);
    assert_eq!(texts(&page, "td.season"), ["3", "4", "5"]);
    assert_eq!(texts(&page, "td.festival"), ["1", "9", "10"]);
    assert_eq!(texts(&page, ".seasons li"), ["Wet Only 3–5"]);
    assert_eq!(
        texts(&page, ".notes li"),
        ["1 Wake day 3 of 3", "3 Wet begins", "9 Wake 3 days"]
    );
}

#[test]
fn a_day_within_a_month_and_a_new_era_are_named() {
    let file = "months = [
            { name = 'Chaos', days = 2 },
            { name = 'Tib', days = 1, continues = true, numbered = false },
            { name = 'Chaos', days = 2, continues = true },
        ]
        eras = [{ name = 'Old' }, { name = 'New', start_year = 1, starts = { month = 3, day = 2 } }]";
    let page = web_page(file, &[]);
    assert_eq!(texts(&page, "td.day"), ["1", "2", "✶", "3", "4"]);
    assert_eq!(texts(&page, ".notes li"), ["✶ Tib", "4 New begins"]);
}

#[test]
fn a_moon_is_drawn_through_its_phases_and_its_full_days_are_listed() {
    let file = format!(
        "{TEN_DAYS}moons = [{{ name = 'Named', period_days = 8 }}, {{ name = 'Bare', period_days = 4, phases = [] }}]"
    );
    let page = web_page(&file, &[]);
    // There are 32 shapes, so a moon of 8 days moves on by 4 a day.
    let expected = [0, 4, 8, 12, 16, 20, 24, 28, 0, 4].map(|shape| format!("#moon{shape}"));
    assert_eq!(
        attributes(&page, "td .moon:first-child use", "href"),
        expected
    );
    assert_eq!(
        texts(&page, ".dates"),
        [
            "Full Moon Only 5",
            "Exactly full Only 5",
            "Exactly full Only 3 Only 7"
        ]
    );
}

#[test]
fn the_chart_has_the_sun_and_the_times_of_day_at_their_heights() {
    // The chart follows the clock face, whenever the date turns.
    for day_starts in ["0:00", "7:00"] {
        let file = format!(
            "{TEN_DAYS}day_starts = '{day_starts}'
            units.hours_per_day = 20
            sun = [{{ on = {{ month = 1, day = 1 }}, rise = '5:00', set = '1:00' }}]
            times_of_day = [{{ name = 'Dawn', starts = 'sunrise-1:00' }}, {{ name = 'Dead', starts = '0:00' }}]"
        );
        let page = web_page(&file, &[]);
        let heights = |selector| {
            let path = attributes(&page, selector, "d").join(" ");
            let points = path
                .split(['M', 'z', ' '])
                .filter_map(|point| point.split_once(','));
            let mut heights = Vec::from_iter(points.map(|(_, y)| y.parse::<f64>().unwrap()));
            heights.dedup();
            heights
        };
        // An hour is 50 of the chart's 1,000. Yesterday's light reaches an hour into today.
        assert_eq!(heights("#light"), [-750.0, 50.0, 250.0, 1050.0]);
        assert_eq!(heights(".starts"), [0.0, 200.0]);
        assert_eq!(
            texts(&page, "#daylight dd"),
            ["5:00 to 1:00", "from 0:00", "from 4:00"]
        );
    }
}

#[test]
fn polar_days_are_the_longest_and_the_shortest() {
    assert_eq!(
        texts(&web_page(NORTH, &[]), "#daylight dd")[..4],
        [
            "Herring 21",
            "The sun never sets",
            "Rime 1",
            "The sun never rises"
        ]
    );
}

#[test]
fn real_time_follows_the_pacing_the_speed_and_the_day_shares() {
    let page = web_page(
        &NORTH.replace("name = \"world\"", "name = 'world'\nspeed_multiplier = 2"),
        &[],
    );
    // A day is 600 seconds, a week has 7 days and the year 165.
    assert_eq!(
        texts(&page, "#real-time dd"),
        ["25 s", "10 min", "1 h 10 min", "1 d 4 h"]
    );
    let cells = texts(&page, ".spans th, .spans td:not(.bar)");
    let rows: Vec<_> = cells.chunks(3).map(|row| row.join(", ")).collect();
    assert_eq!(
        rows,
        [
            "6:00 to 22:00, 30 s an hour, 8 min",
            "22:00 to 6:00, 15 s an hour, 2 min",
            "Spring, 36 days, 6 h",
            "Summer, 40 days, 6 h 40 min",
            "Autumn, 39 days, 6 h 30 min",
            "Winter, 50 days, 8 h 20 min",
        ]
    );
}

#[test]
fn a_part_with_nothing_to_show_is_left_out() {
    assert_eq!(texts(&web_page(TEN_DAYS, &[]), "h2"), ["The months"]);
}

#[test]
fn every_name_stays_text() {
    let file = "name = @
        weekdays = [{ name = @, abbreviation = @ }]
        months = [{ name = @, abbreviation = @, days = 9 }]
        seasons = [{ name = @, days = 9, sunrise = '6:00', sunset = '18:00' }]
        moons = [{ name = @, period_days = 3, phases = [{ name = @, days = 3 }] }]
        times_of_day = [{ name = @, starts = '1:00' }]
        festivals = [{ name = @, starts = { month = 1, day = 2 } }]
        eras = [{ name = @ }]
        year_names.names = [@]
        cycles = [{ name = @, names = [@] }, { name = @, names = [@, 'B'], counts = 'days' }]";
    let named = |name: &str| {
        let calendar = file.replace('@', &format!("'''{name}'''"));
        web_page(&format!("[calendars.only]\n{calendar}"), &[])
    };
    let markup = "</title>\" onclick='x'><script>&lt;<!--";
    let plain = "x".repeat(markup.len());
    let contents = |page: &Html| {
        let contents = all(page, "*").into_iter().map(|element| {
            let mut attributes = Vec::from_iter(
                element
                    .value()
                    .attrs()
                    .map(|(key, value)| format!("{key}={value}")),
            );
            attributes.sort();
            format!(
                "{} {} {}",
                element.value().name(),
                attributes.join(" "),
                text(element)
            )
        });
        String::from_iter(contents)
    };
    assert_eq!(
        contents(&named(markup)),
        contents(&named(&plain)).replace(&plain, markup)
    );

    let with_controls = web_page(
        &format!("name = \"a\\u0000\\u009b\\u202eb\"\n{TEN_DAYS}"),
        &[],
    );
    assert_eq!(texts(&with_controls, "h1"), ["a\u{fffd}\u{fffd}\u{fffd}b"]);
}

#[test]
fn the_first_and_last_years_that_timestamps_reach_have_pages() {
    let farm = include_str!("../../calendars/farm.toml");
    // 2^63 microseconds are 970,472.6 years of 110 days, counted from the start of year 1.
    for year in ["970473", "-970472"] {
        let days = all(&web_page(farm, &[year]), "td.day").len();
        assert!((1..110).contains(&days), "{days}");
    }
}

#[test]
fn a_year_too_long_for_a_page_is_refused() {
    let output = run_on(
        "months = [{ name = 'Long', days = 10001 }]",
        &["--html", "page.html"],
    );
    assert!(error(output).contains("the limit for --html is 10000"));
}
