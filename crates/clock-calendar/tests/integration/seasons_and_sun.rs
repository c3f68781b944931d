//! Seasons by length or with an end, the sun list, and what follows the sun.

use std::f64::consts::{PI, TAU};

use clock_calendar::{
    Date, DayFilter, ErrorKind, GameCalendar, HoursTime, Micros, Recurrence, SpanParts, SunTimes,
    TimeOfDay, Timestamp, Timetable,
};
use proptest::prelude::*;

use crate::random_world::world;
use crate::support::{SECOND, at, hm, seeded};
use crate::walker::Walker;
use crate::world::Entry;

const DAY: i64 = 86_400 * SECOND;
const MONTHS: &str = "months = [{ name = 'Spring', days = 28 }, { name = 'Summer', days = 28 }, \
                      { name = 'Fall', days = 28 }, { name = 'Winter', days = 28 }]\n";
const NORTH: &str = r#"
    times_of_day = [
        { name = "Day", starts = "Sunrise" },
        { name = "Dusk", starts = "sunset-0:30", transition = "1:00" },
        { name = "Night", starts = "sunset + 1:00" },
    ]
    [[sun]]
    on = { month = "Spring", day = 1 }
    rise = "8 AM"
    set = "4 pm"
    [[sun]]
    on = { month = "Summer", day = 16 }
    rise = "4:00"
    set = "0:30"
    [[sun]]
    on = { month = "Winter", day = 1 }
    always = "down"
"#;

fn read(keys: &str) -> GameCalendar {
    GameCalendar::from_toml(&format!("{MONTHS}{keys}")).unwrap()
}

fn on(calendar: &GameCalendar, month: u32, day: u32, time: HoursTime) -> Timestamp {
    calendar.timestamp(Date::new(1, month, day), time).unwrap()
}

fn names(calendar: &GameCalendar, moment: Timestamp) -> [&str; 3] {
    let part = calendar.date_time(moment).time_of_day().unwrap();
    [part.previous_name(), part.name(), part.next_name()]
}

fn count(calendar: &GameCalendar, rule: &Recurrence, days: i64) -> u64 {
    let found = calendar.occurrences(rule, at(-days * DAY), at(days * DAY));
    found.unwrap().remaining()
}

#[test]
fn times_hold_before_polar_night_which_has_no_sunrise() {
    let calendar = read(NORTH);
    let sun = |month, day| {
        let now = calendar.date_time(on(&calendar, month, day, hm(12, 0)));
        now.sunrise().zip(now.sunset())
    };
    assert_eq!(sun(1, 1), Some((hm(8, 0), hm(16, 0))));
    assert_eq!([sun(2, 16), sun(3, 28)], [Some((hm(4, 0), hm(0, 30))); 2]);
    assert_eq!([sun(4, 1), sun(4, 28)], [None; 2]);

    // The last day's sunset comes after midnight, when polar night has begun.
    let (eve, spring) = (on(&calendar, 3, 28, hm(12, 0)), at(113 * DAY));
    let sunsets = calendar
        .occurrences(&Recurrence::sunset(), eve, spring)
        .unwrap();
    let expected = [
        on(&calendar, 4, 1, hm(0, 30)),
        at(112 * DAY + 16 * DAY / 24),
    ];
    assert_eq!(sunsets.collect::<Vec<_>>(), expected);
    // 84 days of each year, for a million years.
    assert_eq!(
        count(&calendar, &Recurrence::sunrise(), 112 * 500_000),
        84_000_000
    );
    assert_eq!(
        count(&calendar, &Recurrence::any_time_of_day(), 112 * 500_000),
        252_000_000
    );

    let dusk = calendar
        .date_time(on(&calendar, 1, 1, hm(16, 0)))
        .time_of_day()
        .unwrap();
    assert_eq!((dusk.name(), dusk.transition_progress()), ("Dusk", 0.5));
    let midwinter = on(&calendar, 4, 14, hm(12, 0));
    assert_eq!(names(&calendar, midwinter), ["Dusk", "Night", "Day"]);
    let night = calendar.date_time(midwinter).time_of_day().unwrap();
    assert_eq!(night.next_start(), Some(at(112 * DAY + DAY / 3)));
}

#[test]
fn compound_rules_repeat_with_the_sun_and_the_seasons() {
    // These seasons repeat after 3 days and the sun after 112, so they meet in every way in 336.
    let calendar = read(&format!(
        "seasons = [{{ name = 'Wet', days = 1 }}, {{ name = 'Dry', days = 2 }}]{NORTH}"
    ));
    let wet = Timetable::new().days(DayFilter::new().seasons(["Wet"]));
    let wet_sunrises = Recurrence::sunrise().during(wet.clone());
    assert_eq!(count(&calendar, &wet_sunrises, 336 * 1_000), 84 * 2_000);
    let wet_seasons = Recurrence::any_season().during(wet);
    assert_eq!(count(&calendar, &wet_seasons, 336 * 1_000), 112 * 2_000);
    let each_dawn = Recurrence::any_time_of_day().every_nth(3);
    assert_eq!(count(&calendar, &each_dawn, 336), 84 * 6);
}

#[test]
fn days_are_counted_on_through_parts_that_share_a_name() {
    let calendar = GameCalendar::from_toml(
        "months = [{ name = 'M', days = 5 }, { name = 'M', days = 5, continues = true }]
         seasons = [{ name = 'S', starts = { month = 'M', day = 2 }, ends = { month = 'M', day = 7 } }]
         sun = [
             { on = { month = 'M', day = 1 }, rise = '6:00', set = '18:00' },
             { on = { month = 'M', day = 8 }, always = 'down' },
         ]",
    )
    .unwrap();
    let [seventh, eighth] = [6, 7].map(|day| calendar.date_time(at(day * DAY)));
    assert_eq!(seventh.season().map(|season| season.days()), Some(6));
    assert_eq!(
        (seventh.sunrise(), eighth.sunrise()),
        (Some(hm(6, 0)), None)
    );
    assert_eq!(eighth.season(), None);
}

#[test]
fn the_builder_gives_what_the_file_does() {
    let built = read("")
        .to_builder()
        .time_of_day(TimeOfDay::from_sunrise("Day", Micros::ZERO))
        .time_of_day(
            TimeOfDay::from_sunset("Dusk", -SpanParts::new(0, 0, 30, 0)).transition(hm(1, 0)),
        )
        .time_of_day(TimeOfDay::from_sunset("Night", Micros::from_secs(3_600)))
        .sun(SunTimes::new("Spring", 1, hm(8, 0), hm(16, 0)))
        .sun(SunTimes::new("Summer", 16, hm(4, 0), hm(0, 30)))
        .sun(SunTimes::always_down("Winter", 1));
    assert_eq!(built.build().unwrap(), read(NORTH));
}

#[test]
fn a_sunrise_may_come_before_its_date_begins() {
    let calendar = read(&format!("day_starts = '6:00'{NORTH}"));
    let begins = on(&calendar, 2, 16, hm(6, 0));
    let rises = calendar
        .occurrences(&Recurrence::sunrise(), at(0), begins)
        .unwrap();
    assert_eq!(rises.last(), Some(begins - Micros::from_secs(7_200)));
}

#[test]
fn it_is_day_all_through_the_midnight_sun() {
    let calendar = read(&NORTH.replace("\"down\"", "\"UP\""));
    for moment in [
        on(&calendar, 4, 1, hm(2, 0)),
        on(&calendar, 4, 20, hm(0, 0)),
        at(112 * DAY),
    ] {
        assert_eq!(names(&calendar, moment), ["Night", "Day", "Dusk"]);
        assert!(calendar.date_time(moment).sun_position().elevation() > 0.0);
    }
    assert_eq!(count(&calendar, &Recurrence::sunset(), 112), 2 * 84);
    assert_eq!(
        count(&calendar, &Recurrence::time_of_day("Night"), 112),
        2 * 83
    );
}

#[test]
fn of_two_that_start_together_the_later_in_the_list_is_in_force() {
    let calendar = read(
        "sun = [{ on = { month = 1, day = 1 }, rise = '6:00', set = '18:00' }]
         times_of_day = [
             { name = 'Dawn', starts = 'sunrise' }, { name = 'Work', starts = '6:00' },
             { name = 'Rest', starts = '18:00' }, { name = 'Dusk', starts = 'sunset' },
         ]",
    );
    assert_eq!(
        names(&calendar, on(&calendar, 1, 1, hm(6, 0))),
        ["Dusk", "Work", "Dusk"]
    );
    assert_eq!(count(&calendar, &Recurrence::any_time_of_day(), 500), 2_000);
    assert_eq!(
        count(&calendar, &Recurrence::time_of_day("Dawn"), 500),
        1_000
    );
}

#[test]
fn seasons_by_length_take_no_notice_of_the_year() {
    let calendar = read(
        "season_offset_days = 10
         seasons = [{ name = 'Long Summer', days = '730.5' }, { name = 'Blink', days = '1/4' }]",
    );
    let season = |day: i64| {
        let season = calendar.date_time(at(day * DAY)).season().unwrap();
        (season.name(), season.day(), season.days())
    };
    // Blink runs from 9.75 to 10, then from 740.5, from 1471.25, from 2202 and from 2932.75.
    assert_eq!(season(10), ("Long Summer", 1, 731));
    assert_eq!(season(741), ("Long Summer", 1, 731));
    assert_eq!(season(2_201), ("Long Summer", 730, 730));
    assert_eq!(season(2_202), ("Blink", 1, 1));
    let blinks = calendar.occurrences(&Recurrence::season("Blink"), at(0), at(3_000 * DAY));
    let expected = [10, 741, 1_472, 2_202, 2_933].map(|day| at(day * DAY));
    assert_eq!(blinks.unwrap().collect::<Vec<_>>(), expected);
    // Four rounds take 2,923 days, in which only one Blink has a day to itself.
    assert_eq!(
        count(&calendar, &Recurrence::any_season(), 2_923 * 10_000),
        5 * 20_000
    );
}

#[test]
fn a_day_between_seasons_prints_and_parses_with_none() {
    let calendar = read(
        "seasons = [{ name = 'Weeping', starts = { month = 4, day = 21 }, ends = { month = 1, day = 10 } }]",
    );
    let pattern = "%F%[ %{season} %{season_day}%]";
    for (day, text) in [(9, "0001-01-10 Weeping 18"), (10, "0001-01-11")] {
        let now = calendar.date_time(at(day * DAY));
        assert_eq!(now.format(pattern).unwrap().to_string(), text);
        assert_eq!(calendar.parse(pattern, text), Ok(now.timestamp()));
    }
    for text in ["0001-01-10", "0001-01-11 Weeping 19"] {
        assert_eq!(
            calendar.parse(pattern, text).unwrap_err().kind(),
            ErrorKind::Parse
        );
    }
}

#[test]
fn the_first_and_last_timestamps_have_seasons_and_a_sun() {
    let finest = "units = { seconds_per_minute = 1, minutes_per_hour = 1, hours_per_day = 1 }
        season_offset_days = -1000000
        times_of_day = [{ name = 'Day', starts = 'sunrise-0:00:00.5' }]
        seasons = [{ name = 'A', days = 1000000, sunrise = '0:00' }, { name = 'B', days = '1/18446744073709551557' }]";
    for calendar in [read(NORTH), read(finest)] {
        for moment in [Timestamp::MIN, Timestamp::MAX] {
            let now = calendar.date_time(moment);
            assert!(now.time_of_day().is_some() && now.sun_position().elevation().abs() < 1.1);
        }
    }
    // Each round is a million days and a sliver, and no day but one starts within a sliver.
    let (calendar, days) = (read(finest), 9_000_000_000_000);
    let all = calendar.occurrences(
        &Recurrence::any_season(),
        at(SECOND * 9),
        at(days * SECOND + SECOND * 9),
    );
    assert_eq!(all.unwrap().remaining(), 9_000_000);
}

#[test]
fn keys_that_do_not_fit_together_are_refused() {
    const DAY_1: &str = "{ month = 1, day = 1 }";
    const DAY_2: &str = "{ month = 1, day = 2 }";
    let timed = format!("{{ on = {DAY_1}, rise = '6:00', set = '18:00' }}");
    let following =
        |starts: &str| format!("times_of_day = [{{ name = 'T', starts = '{starts}' }}]");
    let crowd: String = (0..33)
        .map(|n| format!("{{ name = 'T', starts = 'sunset+0:{n}' }},"))
        .collect();
    let files = [
        "seasons = [{ name = 'A' }]".into(),
        format!("seasons = [{{ name = 'A', days = 1, starts = {DAY_1} }}]"),
        format!("seasons = [{{ name = 'A', days = 1, ends = {DAY_1} }}]"),
        format!("seasons = [{{ name = 'A', days = 1 }},\n{{ name = 'B', starts = {DAY_1} }}]"),
        format!("seasons = [{{ name = 'A', starts = {DAY_1} }},\n{{ name = 'B', days = 1 }}]"),
        "seasons = [{ name = 'A', days = 0 }]".into(),
        "seasons = [{ name = 'A', days = 1000001 }]".into(),
        "seasons = [{ name = 'A', days = '1/9999999967' }, { name = 'B', days = '1/9999999943' }]".into(),
        "season_offset_days = 3".into(),
        "season_offset_days = -1000001\nseasons = [{ name = 'A', days = 1 }]".into(),
        format!("seasons = [{{ name = 'A', starts = {DAY_1}, ends = {DAY_2} }}, {{ name = 'B', starts = {DAY_2} }}]"),
        format!("seasons = [{{ name = 'A', starts = {DAY_1}, ends = {{ month = 1, day = 29 }} }}]"),
        format!("sun = [{timed}]\nseasons = [{{ name = 'A', days = 1, sunset = '18:00' }}]"),
        format!("sun = [{timed},\n{timed}]"),
        format!("sun = [{}]", format!("{timed},").repeat(1_001)),
        format!("sun = [{{ on = {DAY_1}, rise = '6:00' }}]"),
        format!("sun = [{{ on = {DAY_1}, set = '6:00', always = 'up' }}]"),
        format!("sun = [{{ on = {DAY_1}, always = 'high' }}]"),
        format!("sun = [{{ on = {DAY_1}, rise = '6:00:00.5', set = '18:00' }}]"),
        following("sunrise"),
        following("sunset 0:30"),
        following("sunset-24:00"),
        format!("sun = [{timed}, {{ on = {DAY_2}, always = 'up' }}]\n{}", following("sunset")),
        "times_of_day = [{ name = 'A', starts = 'sunset+1:00' }, { name = 'B', starts = 'sunset+0:60' }]".into(),
        format!("times_of_day = [{crowd}]"),
    ];
    let refusal = |keys: String| GameCalendar::from_toml(&format!("{MONTHS}{keys}")).unwrap_err();
    let dark = read(&format!("sun = [{{ on = {DAY_1}, always = 'down' }}]"));
    let never = dark
        .occurrences(&Recurrence::sunrise(), at(0), at(1))
        .unwrap_err();
    let errors = files.into_iter().map(refusal).chain([never]);
    let lines: Vec<_> = errors
        .map(|error| format!("{:?}: {error}", error.kind()))
        .collect();
    insta::assert_snapshot!("refusals", lines.join("\n"));
}

#[test]
fn a_light_shines_away_from_the_sun() {
    let calendar = GameCalendar::four_seasons();
    // Where -z points after a turn about x and then about y.
    let shines = |hour| {
        let now = calendar.date_time(on(&calendar, 1, 1, hm(hour, 0)));
        let [x, y, _] = now.sun_position().light_rotation();
        [-x.cos() * y.sin(), x.sin(), -x.cos() * y.cos()].map(|part| (part * 100.0).round() as i32)
    };
    let (west, down_and_north, east) = ([-100, 0, 0], [0, -71, -71], [100, 0, 0]);
    assert_eq!([6, 12, 18].map(shines), [west, down_and_north, east]);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_sun_never_jumps_and_is_up_just_when_the_walker_says(world in world()) {
        let (calendar, walker, day) = (world.calendar(), Walker::new(&world, 1), world.day_micros());
        let position = |moment: Timestamp| calendar.date_time(moment).sun_position();
        for index in walker.inner.clone().take(60) {
            let moment = |micros: i64| walker.moment(index, micros - world.day_starts);
            let times = [0, 1].map(|which| walker.sun(index, which));
            let eighths = (0..8).map(|eighth| eighth * day / 8);
            for micros in eighths.clone().chain(times.into_iter().flatten()) {
                // A step of a millionth of a day may move it by a few millionths of a turn.
                let step = day / 1_000_000;
                let [one, other] = [micros - step, micros + step].map(|micros| position(moment(micros)));
                let turned = (other.azimuth() - one.azimuth() + PI).rem_euclid(TAU) - PI;
                prop_assert!((other.elevation() - one.elevation()).abs() < 1e-4 && turned.abs() < 1e-4);
                prop_assert!((0.0..TAU).contains(&one.azimuth()) && one.elevation().abs() <= PI / 3.0 + 1e-9);
            }
            if walker.sun_entry(index).is_none() {
                continue;
            }
            // Yesterday's light may last into today.
            let is_lit = |index: usize, micros: i64| {
                let stays_up = |index: usize| walker.sun_entry(index) == Some(Entry::Up);
                let (Some(rise), Some(set)) = (walker.sun(index, 0), walker.sun(index, 1)) else {
                    return stays_up(index) && micros < day;
                };
                (rise <= micros || stays_up(index - 1)) && (micros < set || (stays_up(index + 1) && micros < day))
            };
            for micros in eighths.map(|micros| micros + day / 17 + 1) {
                let elevation = position(moment(micros)).elevation();
                prop_assert_eq!(elevation > 0.0, is_lit(index, micros) || is_lit(index - 1, micros + day));
            }
        }
    }
}
