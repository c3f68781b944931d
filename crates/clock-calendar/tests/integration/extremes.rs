//! Every call, at both ends of time, in the oddest valid calendars.

use clock_calendar::{
    CalendarBuilder, CalendarUnits, Date, Days, Era, ErrorKind, Festival, GameCalendar, HoursTime,
    LeapRule, MissingDay, Month, Moon, Recurrence, Season, TimeOfDay, Timestamp, WeekRestart,
    YearPattern,
};
use proptest::prelude::*;

use crate::random_world::world;
use crate::support::{
    a_rule_of_each_kind, at, harbour, midnight, numbered, one_month, one_second_days, seeded,
    window,
};

const FAR: i64 = 1_000_000_000;
const MOMENTS: [i64; 6] = [i64::MIN, i64::MIN + 1, -1, 0, i64::MAX - 1, i64::MAX];
const STEPS: [i64; 9] = [
    i64::MIN,
    -(1 << 52),
    -(1 << 40),
    -1,
    0,
    1,
    1 << 40,
    1 << 52,
    i64::MAX,
];

fn check_readings(calendar: &GameCalendar, moment: Timestamp) {
    let now = calendar.date_time(moment);
    assert_eq!(calendar.timestamp(now.date(), now.time()), Ok(moment));
    let pattern = "%F %T.%f %j %y %s %r %A %a %u %w %B %b %Ey %EC %{era_abbreviation} %{year_name} %{month_number} \
                   %{ordinal_day} %{season} %{season_day} %{time_of_day}";
    assert_eq!(
        calendar.parse(pattern, &now.format(pattern).unwrap().to_string()),
        Ok(moment)
    );

    let shares = [now.day_fraction()]
        .into_iter()
        .chain(now.moons().map(|moon| moon.fraction()));
    shares.for_each(|share| assert!((0.0..1.0).contains(&share), "{share} at {now:?}"));
    let progress = [
        now.season().map(|season| season.progress()),
        Some(now.year_fraction()),
    ];
    progress
        .into_iter()
        .flatten()
        .for_each(|share| assert!((0.0..1.0).contains(&share), "{share} at {now:?}"));
    if let Some(part) = now.time_of_day() {
        assert!((0.0..=1.0).contains(&part.transition_progress()));
        assert!(part.next_start().is_none_or(|next| next > moment));
    }
    assert!(
        now.festivals()
            .all(|festival| (1..=festival.days()).contains(&festival.day()))
    );
    for sun in [now.sunrise(), now.sunset()].into_iter().flatten() {
        assert!(calendar.date_time(Timestamp::EPOCH).next_time(sun).is_ok());
    }
    assert!(now.day_of_year() <= calendar.days_in_year(now.year()).unwrap());
    let grid = calendar.month_grid(now.year(), now.month()).unwrap();
    assert!(grid.cells().flatten().any(|day| day.date() == now.date()));
}

fn check_arithmetic(calendar: &GameCalendar, moment: Timestamp) {
    let now = calendar.date_time(moment);
    for step in STEPS {
        let by_choice = [MissingDay::Clamp, MissingDay::Skip]
            .map(|missing| [now.add_months(step, missing), now.add_years(step, missing)]);
        for moved in by_choice
            .into_iter()
            .flatten()
            .chain([now.add_days(step), now.add_weeks(step)])
        {
            match moved {
                Ok(moved) => assert_eq!(
                    (moved.timestamp().cmp(&moment), moved.time()),
                    (step.cmp(&0), now.time())
                ),
                Err(error) => assert!(
                    matches!(error.kind(), ErrorKind::Overflow | ErrorKind::NeverOccurs),
                    "{error}"
                ),
            }
        }
    }
    assert!(
        now.next_time(now.time())
            .iter()
            .all(|&next| Ok(next) == now.add_days(1).map(|day| day.timestamp()))
    );
}

fn check_rule(calendar: &GameCalendar, rule: &Recurrence) {
    let Ok(all) = calendar.occurrences(rule, Timestamp::MIN, Timestamp::MAX) else {
        return;
    };
    let between =
        |after: Timestamp, until: Timestamp| calendar.occurrences(rule, after, until).unwrap();
    let (total, first, last) = (all.remaining(), all.clone().next(), all.last());
    assert_eq!(
        (first.is_some(), last.is_some()),
        (total > 0, total > 0),
        "{rule:?}"
    );
    if let (Some(first), Some(last)) = (first, last) {
        assert_eq!(between(Timestamp::MIN, first).remaining(), 1, "{rule:?}");
        assert_eq!(between(first, last).remaining(), total - 1, "{rule:?}");
        assert_eq!(between(last, Timestamp::MAX).next(), None, "{rule:?}");
    }
    for (after, until) in [
        (i64::MAX, i64::MAX),
        (i64::MIN, i64::MIN),
        (i64::MAX, i64::MIN),
    ] {
        let mut none = between(at(after), at(until));
        assert_eq!(
            (none.remaining(), none.next(), none.last()),
            (0, None, None),
            "{rule:?}"
        );
    }
}

fn check_opening_hours(calendar: &GameCalendar, moment: Timestamp) {
    let (early, late) = (HoursTime::MIDNIGHT, calendar.date_time(at(-1)).time());
    for (opens, closes) in [(early, early), (early, late), (late, early), (late, late)] {
        let daily = window(opens, closes, None).bind(calendar).unwrap();
        let weekly = window(opens, closes, Some(vec![1])).bind(calendar);
        for hours in weekly.into_iter().chain([daily]) {
            let (opening, closing) = (hours.next_opening(moment), hours.next_closing(moment));
            assert!(opening.is_none_or(|opening| opening > moment && hours.is_open(opening)));
            assert!(closing.is_none_or(|closing| closing > moment && !hours.is_open(closing)));
            if let (Some(opening), Some(closing)) = (opening, closing) {
                assert_eq!(hours.is_open(moment), closing < opening);
            }
        }
    }
}

fn check_everything(calendar: &GameCalendar) {
    for moment in MOMENTS.map(at) {
        check_readings(calendar, moment);
        check_arithmetic(calendar, moment);
        check_opening_hours(calendar, moment);
    }
    a_rule_of_each_kind()
        .iter()
        .for_each(|rule| check_rule(calendar, rule));

    let [first, last] = [Timestamp::MIN, Timestamp::MAX].map(|end| calendar.date_time(end));
    assert_eq!(
        calendar.days_between(first.date(), last.date()),
        Ok(last.day_number() - first.day_number())
    );
    for year in [i64::MIN, first.year() - 1, last.year() + 1, i64::MAX] {
        assert_eq!(
            calendar
                .timestamp(Date::new(year, 1, 1), first.time())
                .unwrap_err()
                .kind(),
            ErrorKind::Overflow
        );
        assert!(calendar.days_in_month(year, 1).is_err() && calendar.month_grid(year, 1).is_err());
    }
    for (month, day) in [(0, 1), (u32::MAX, 1), (1, 0), (1, u32::MAX)] {
        assert!(
            calendar
                .timestamp(Date::new(last.year(), month, day), HoursTime::MIDNIGHT)
                .is_err()
        );
    }
}

/// Adds one of everything, each at an edge of what is allowed.
fn furnished(builder: CalendarBuilder) -> GameCalendar {
    let bare = builder.clone().build().unwrap();
    let late = bare.date_time(at(-1)).time();
    let fraction = |numerator: i64, denominator: u64| Days::new(numerator, denominator).unwrap();
    // With the eighths, these denominators come to just under 2^74 parts of a day.
    let finest = Moon::new("Finest", 1_000_000)
        .offset(fraction(-1, u64::MAX))
        .phases([("A", fraction(1, 127)), ("B", 1.into())]);
    builder
        .season(
            Season::new("Always", 1, 1)
                .sunrise(HoursTime::MIDNIGHT)
                .sunset(late.with_microsecond(0)),
        )
        .moon(finest.new_on(-FAR, 1, 1).reset_every(FAR as u32 - 1))
        .moon(
            Moon::new("Fastest", fraction(1, u64::MAX))
                .offset(-Days::from(1_000_000))
                .new_on(FAR, 1, 1),
        )
        .moon(Moon::new("Yearly", 1_000_000).reset_every(1))
        .time_of_day(TimeOfDay::new("Late", late).transition(late))
        .festival(Festival::new("Feast", 1, 1))
        .era(Era::first("Before").counts_down())
        .era(Era::new("Early", -FAR).restarts_count())
        .era(Era::new("Late", FAR).restarts_count())
        .year_names(-FAR, ["Ox", "Hare", "Eel"])
        .build()
        .unwrap()
}

#[test]
fn the_presets_and_harbour_work_at_both_ends_of_time() {
    [
        GameCalendar::gregorian(),
        GameCalendar::four_seasons(),
        harbour(),
    ]
    .iter()
    .for_each(check_everything);
}

#[test]
fn the_shortest_and_longest_days_and_years_work_at_both_ends_of_time() {
    let longest = [[u32::MAX, 1, 1], [1, u32::MAX, 1], [1, 1, u32::MAX]];
    let longest = longest
        .map(|[seconds, minutes, hours]| CalendarUnits::new(seconds, minutes, hours).unwrap());
    for units in [one_second_days()].into_iter().chain(longest) {
        for (days, epoch_year, weekdays) in [
            (1, FAR, 400),
            (1, -FAR, 1),
            (100_000, FAR, 0),
            (100_000, -FAR, 7),
        ] {
            let builder = one_month(days)
                .units(units)
                .epoch_year(epoch_year)
                .weekdays(numbered("W", weekdays));
            check_everything(&furnished(builder));
        }
    }
}

#[test]
fn years_of_wildly_different_lengths_work_at_both_ends_of_time() {
    let builder = (one_month(1)
        .units(one_second_days())
        .weekdays(["A", "B", "C"]))
    .month(Month::new("Vast", 0).day_offset(100_000))
    .leap_rule(LeapRule::new(
        "Vast",
        99_999,
        YearPattern::new().every_at(1_000, [7]),
    ));
    check_everything(&furnished(builder.clone()));
    check_everything(&furnished(builder.week_restarts(WeekRestart::Year)));
}

#[test]
fn a_calendar_with_no_numbered_month_and_no_day_in_the_week_works() {
    let limbo = Month::new("Limbo", 3).intercalary().outside_week();
    check_everything(&furnished(
        GameCalendar::builder().weekdays(["Never"]).month(limbo),
    ));
}

#[test]
fn the_longest_lists_work_at_both_ends_of_time() {
    let mut builder = GameCalendar::builder().units(CalendarUnits::new(1, 1, 1_000).unwrap());
    for (position, name) in (1..).zip(numbered("M", 1_000)) {
        builder = builder
            .month(Month::new(&name, 99))
            .leap_rule(LeapRule::new(position, 1, YearPattern::new().every(2)))
            .season(Season::new(&name, position, 99).sunrise(HoursTime::new(position - 1, 0, 0)))
            .time_of_day(TimeOfDay::new(&name, HoursTime::new(position - 1, 0, 0)))
            .festival(Festival::new(&name, position, 100).days(99_000))
            .festival(Festival::new(&name, position, 1))
            .era(Era::new(&name, position.into()));
    }
    let moon =
        |name: String| Moon::new(name, 100).phases(numbered("P", 100).map(|phase| (phase, 1)));
    builder = numbered("L", 64)
        .map(moon)
        .fold(builder, CalendarBuilder::moon);
    check_everything(
        &builder
            .weekdays(numbered("W", 400))
            .year_names(0, numbered("Y", 1_000))
            .build()
            .unwrap(),
    );
}

/// Years of one day that is always the first weekday, and once in the longest cycle a second day,
/// whose weekday moves on by one each time.
fn a_weekday_in_forty_million_years() -> GameCalendar {
    (GameCalendar::builder()
        .units(one_second_days())
        .epoch_year(0)
        .weekdays(numbered("W", 400)))
    .month(Month::new("Pinned", 1).starts_on(1))
    .month(Month::new("Rare", 0))
    .leap_rule(LeapRule::new("Rare", 1, YearPattern::new().every(100_000)))
    .build()
    .unwrap()
}

#[test]
fn the_rarest_weekday_is_found_and_counted() {
    let calendar = a_weekday_in_forty_million_years();
    // The leap day of year 100,000 × n is day 100,001 × n + 1, so it is weekday n + 2, counted from
    // 1.
    let leap_day = |cycles: i64| midnight(&calendar, cycles * 100_000, 2, 1);
    let rule = Recurrence::weekly(399, HoursTime::MIDNIGHT);
    let found = calendar
        .occurrences(&rule, Timestamp::EPOCH, leap_day(400_000))
        .unwrap();
    assert_eq!(found.clone().next(), Some(leap_day(397)));
    assert_eq!(
        (found.remaining(), found.last()),
        (1_000, Some(leap_day(399_997)))
    );

    // A timetable searches day by day, within its limit, so it is asked for a nearer one.
    let all_day = window(
        HoursTime::MIDNIGHT,
        HoursTime::MIDNIGHT,
        Some((3..400).collect()),
    );
    assert_eq!(
        all_day
            .bind(&calendar)
            .unwrap()
            .next_opening(Timestamp::EPOCH),
        Some(leap_day(1))
    );
    let never = calendar.next_occurrence(
        &Recurrence::nth_weekday(2, 399, HoursTime::MIDNIGHT),
        Timestamp::EPOCH,
    );
    assert_eq!(never.unwrap_err().kind(), ErrorKind::NeverOccurs);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn random_calendars_work_at_both_ends_of_time(world in world(), micros in any::<i64>()) {
        let calendar = world.calendar();
        check_everything(&calendar);
        check_readings(&calendar, at(micros));
        check_arithmetic(&calendar, at(micros));
    }
}

/// The quick way from a date to a timestamp covers whole cycles only, and 2^30 years at most.
#[test]
fn dates_give_back_their_timestamps_far_from_the_epoch() {
    let brief = one_month(2).units(one_second_days()).build().unwrap();
    let edges = [1, -1].map(|sign| sign * (1i64 << 30) * 2_000_000);
    let around = |edge: i64| (-9..9).map(move |days| edge + days * 1_000_000);
    let last_centuries = (0..1_000).map(|years| i64::MAX - years * 30_000_000_000_000);
    let cases: [(GameCalendar, Vec<i64>); 2] = [
        (brief, edges.into_iter().flat_map(around).collect()),
        (
            GameCalendar::gregorian(),
            last_centuries
                .flat_map(|micros| [micros, !micros])
                .collect(),
        ),
    ];
    for (calendar, moments) in cases {
        for moment in moments.into_iter().map(Timestamp::from_micros) {
            let now = calendar.date_time(moment);
            assert_eq!(calendar.timestamp(now.date(), now.time()), Ok(moment));
        }
    }
}
