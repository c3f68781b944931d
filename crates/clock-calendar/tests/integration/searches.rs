//! Rules and routines whose days take very long to repeat. A search that is not bounded fails these
//! by not finishing.

use clock_calendar::*;
use proptest::prelude::*;

use crate::support::{at, hm, one_month, seeded};

const DAY: i64 = 86_400_000_000;

fn full(moon: &str) -> DayFilter {
    DayFilter::new().moon_phases(moon, ["Full Moon"])
}

fn fine_moon() -> Moon {
    Moon::new("Pale", Days::new(29_530_588_853, 1_000_000_000).unwrap())
}

fn earth() -> GameCalendar {
    let builder = GameCalendar::gregorian().to_builder().moon(fine_moon());
    let fair = Festival::new("Fair", "May", 1);
    builder.festival(fair).build().unwrap()
}

fn working_days() -> DayFilter {
    DayFilter::new().except(DayFilter::new().festivals(["Fair"]))
}

fn on(days: DayFilter) -> Timetable {
    Timetable::new().days(days)
}

#[test]
fn a_rule_that_can_never_occur_is_known_for_one_however_it_nests() {
    let shop = |days| on(days).hours(hm(9, 0), hm(17, 0));
    let closing = || Recurrence::closes(shop(working_days()));
    let thinned = (0..7).fold(closing(), |rule, _| rule.every_nth(3));
    let lunar = || on(working_days().except(full("Pale")));
    let fair = || on(DayFilter::new().any_festival());
    for rule in [
        closing().every_nth(2).during(shop(working_days())),
        thinned.during(shop(DayFilter::new())),
        closing().offset(1.hours()).during(shop(full("Pale"))),
        Recurrence::closes(lunar()).every_nth(2).during(lunar()),
        (Recurrence::each_hour()
            .during(shop(working_days()))
            .every_nth(2))
        .during(on(full("Pale")).hours(hm(20, 0), hm(4, 0))),
        closing().every_nth(1_000).during(fair()),
        (Recurrence::opens(shop(full("Pale"))).every_nth(2))
            .during(on(DayFilter::new().except(full("Pale")))),
        Recurrence::opens(on(full("Pale").except(full("Pale")))),
    ] {
        let error = earth().next_occurrence(&rule, at(0)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NeverOccurs, "{rule:?}");
    }
}

/// Moons that are all new on day 0, and on the same day again only after the product of `periods`.
fn conjunction(periods: &[u32]) -> (GameCalendar, DayFilter) {
    let (mut builder, mut filter) = (one_month(30), DayFilter::new());
    for &period in periods {
        let name = format!("Moon {period}");
        builder = builder.moon(Moon::new(&name, period).phases([("New", 1), ("Old", period - 1)]));
        filter = filter.except(DayFilter::new().moon_phases(&name, ["Old"]));
    }
    (builder.build().unwrap(), filter)
}

#[test]
fn a_day_in_sixty_thousand_years_is_found() {
    let (calendar, filter) = conjunction(&[4_999, 5_003]);
    let again = at(4_999 * 5_003 * DAY);
    let timetable = on(filter.clone());
    let rule = Recurrence::opens(timetable.clone());
    assert_eq!(calendar.next_occurrence(&rule, at(0)), Ok(Some(again)));
    let timetable = timetable.bind(&calendar).unwrap();
    assert_eq!(timetable.next_opening(at(0)), Some(again));
    let routine = Routine::new().on(filter, [(hm(0, 0), ())]);
    let routine = routine.bind(&calendar).unwrap();
    assert_eq!(routine.next_step(at(0)).unwrap().starts(), again);
    let step = routine.current_step(again - Micros::from_micros(1));
    assert_eq!(step.unwrap().starts(), at(0));
}

#[test]
fn days_that_are_hardly_ever_alike_are_walked_for_two_thousand_years() {
    let calendar = (GameCalendar::gregorian().to_builder())
        .moon(Moon::new("Slow", 730_499).phases([("New", 1), ("Old", 730_498)]))
        .moon(fine_moon())
        .build()
        .unwrap();
    let days =
        (DayFilter::new().moon_phases("Slow", ["New"])).except(full("Pale").months(["June"]));
    let next = calendar.next_occurrence(&Recurrence::opens(on(days)), at(0));
    assert_eq!(next, Ok(Some(at(730_499 * DAY))));
}

#[test]
fn a_search_that_gives_up_names_its_limit() {
    // The moons meet on day 0, and next after 111,546,435 days.
    let (calendar, filter) = conjunction(&[3, 5, 7, 11, 13, 17, 19, 23]);
    let costly = (0..55).fold(filter, |filter, _| {
        filter.except(DayFilter::new().days([2]))
    });
    let rule = Recurrence::each_day().every_nth(2).during(on(costly));
    let error = calendar.next_occurrence(&rule, at(0)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
    assert!(
        error.to_string().contains("limit of 4000000 days"),
        "{error}"
    );
    assert_eq!(calendar.next_occurrence(&rule, at(-1)), Ok(Some(at(0))));
}

#[test]
fn nested_steps_are_multiplied_and_not_walked() {
    let rule = (0..8).fold(Recurrence::each_minute(), |rule, _| rule.every_nth(8));
    let step = 8i64.pow(8) * 60_000_000;
    let (calendar, end) = (GameCalendar::gregorian(), at(10 * step - 1));
    let found = calendar.occurrences(&rule, at(0), end).unwrap();
    assert_eq!(found.clone().next(), Some(at(step)));
    assert_eq!((found.remaining(), found.last()), (9, Some(at(9 * step))));
}

#[test]
fn a_plan_that_earlier_ones_hide_is_refused() {
    let all = DayFilter::new;
    let weekend = || all().weekdays(["Saturday", "Sunday"]);
    let bind = |filters: Vec<DayFilter>| {
        let plans = filters.into_iter();
        let routine = plans.fold(Routine::new(), |routine, days| {
            routine.on(days, [(hm(6, 0), ())])
        });
        let error = routine.bind(&earth()).err()?;
        assert_eq!(error.kind(), ErrorKind::NeverOccurs);
        error.key_path()
    };
    let bright = || all().moon_phases("Pale", ["Waxing Gibbous", "Full Moon"]);
    for filters in [
        vec![all(), all().weekdays(["Sunday"])],
        vec![weekend(), all().weekdays(["Sunday"])],
        vec![all().weekdays([6]), all().weekdays([7]), weekend()],
        vec![all().months(["May"]), all().any_festival()],
        vec![weekend(), all().except(weekend()), all()],
        vec![bright(), full("Pale").weekdays([1])],
        vec![all().any_festival(), full("Pale"), full("Pale").days([13])],
    ] {
        let last = format!("routine[{}]", filters.len() - 1);
        assert_eq!(bind(filters), Some(last));
    }
    assert_eq!(
        bind(vec![weekend(), all().months([2]).days([30]), all()]),
        None
    );
    let rare = full("Pale").months([2]).days([29]).weekdays([7]);
    assert_eq!(bind(vec![all().except(rare.clone()), rare]), None);
    assert_eq!(bind(vec![all().weekdays([7]), weekend(), all()]), None);
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Far more days than are simply walked, against a look at each of them.
    #[test]
    fn days_that_are_alike_are_counted_and_found_as_if_one_by_one(
        periods in [2_000_000..90_000_000i64, 2_000_000..90_000_000, 9_000_000..200_000_000],
        (has_week, has_second_moon, has_season) in any::<(bool, bool, bool)>(),
        (first_day, closes, hours_later) in (-40_000_000..40_000_000i64, 1..24u32, -60..60i64),
    ) {
        let [pale, red, wet] = periods.map(|period| Days::new(period, 1_000_003).unwrap());
        let calendar = one_month(30).weekdays(["A", "B", "C"])
            .moon(Moon::new("Pale", pale).centred_phases())
            .moon(Moon::new("Red", red))
            .season(Season::lasting("Wet", wet))
            .season(Season::lasting("Dry", 20))
            .build()?;
        let mut days = DayFilter::new().moon_phases("Pale", ["New Moon", "Full Moon", "Waning Gibbous"]);
        if has_week { days = days.weekdays(["A", "B"]); }
        if has_second_moon { days = days.except(full("Red")); }
        if has_season { days = days.seasons(["Wet"]); }
        let timetable = on(days).hours(hm(12, 0), hm(closes, 0)).hours(hm(0, 0), hm(12, 0));
        let bound = timetable.bind(&calendar)?;

        const HOUR: i64 = DAY / 24;
        let (after, until) = (first_day * DAY, (first_day + 6_000) * DAY);
        let turns = (first_day..first_day + 6_000).flat_map(|day| [closes.into(), 24].map(|hour: i64| day * DAY + hour * HOUR));
        let closings: Vec<Timestamp> = turns.filter(|&turn| bound.is_open(at(turn - 1)) && !bound.is_open(at(turn))).map(at).collect();
        let rises = Recurrence::moon_phase("Red", "New Moon").offset(hours_later.hours());
        let open_rises = calendar.occurrences(&rises, at(after), at(until))?.filter(|&rise| bound.is_open(rise)).collect();
        for (rule, expected) in [(Recurrence::closes(timetable.clone()), closings), (rises.during(timetable), open_rises)] {
            let Ok(found) = calendar.occurrences(&rule, at(after), at(until)) else {
                prop_assert_eq!(expected, []);
                continue;
            };
            prop_assert_eq!((found.remaining(), found.clone().last()), (expected.len() as u64, expected.last().copied()));
            prop_assert_eq!(found.collect::<Vec<_>>(), &expected[..]);
            let thinned = calendar.occurrences(&rule.every_nth_from(37, at(after + 1)), at(after), at(until))?;
            let expected: Vec<Timestamp> = expected.into_iter().step_by(37).collect();
            prop_assert_eq!(thinned.clone().last(), expected.last().copied());
            prop_assert_eq!(thinned.collect::<Vec<_>>(), expected);
        }
    }
}
