//! Rules whose days take very long to repeat, in a scheduler and in a timekeeper. A search that is
//! not bounded fails these by not finishing.

use std::iter;

use clock_host::*;
use serde_json::{Value, json};

use crate::valley::*;

const DAY: i64 = 86_400_000_000;

fn day(number: i64) -> Timestamp {
    Timestamp::from_micros(number * DAY)
}

fn hour(hour: u32) -> HoursTime {
    HoursTime::new(hour, 0, 0)
}

fn reloaded(agenda: &Scheduler<u8>) -> Scheduler<u8> {
    let loaded = postcard::from_bytes(&postcard::to_allocvec(agenda).unwrap()).unwrap();
    assert_eq!(&loaded, agenda);
    loaded
}

fn with_moon() -> HostSettings {
    with_calendar("moons = [{ name = 'Pale', period_days = 29.530588853 }]")
}

fn calendar_of(settings: &HostSettings) -> GameCalendar {
    Game::new(settings).unwrap().main().calendar().clone()
}

/// Each full moon opens once, at the start of its first date.
fn full_moons() -> Recurrence {
    let full = DayFilter::new().moon_phases("Pale", ["Full Moon"]);
    Recurrence::opens(Timetable::new().days(full))
}

/// The first date of the full moon with this ordinal: half a period after so many whole ones.
fn full_moon(ordinal: i64) -> Timestamp {
    let billionths = (2 * ordinal as u64 + 1) * 29_530_588_853;
    day(billionths.div_ceil(2_000_000_000) as i64)
}

#[test]
fn every_second_full_moon_goes_on_in_any_year_and_after_a_load() {
    // The second passes day 4,000,000, and the last is in Earth's year 40,000.
    for first in [25_000, 135_440, 494_740] {
        let expected: Vec<Timestamp> = (0..300).map(|nth| full_moon(first + 2 * nth)).collect();
        let (start, end) = (full_moon(first - 1), expected[299]);
        let mut agenda = Scheduler::new(calendar_of(&with_moon()));
        (agenda.schedule_every(start, full_moons().every_nth(2), CatchUp::Each, 0)).unwrap();
        let mut found = vec![agenda.pop_due(end).unwrap().at()];
        agenda = reloaded(&agenda);
        found.extend(iter::from_fn(|| Some(agenda.pop_due(end)?.at())));
        assert_eq!(found, expected);

        let mut time = Game::new(&with_moon()).unwrap();
        add(&mut time, When::each(full_moons().every_nth(2)), "howl");
        let _ = time.jump(time.main_id(), start).unwrap();
        let mut time = loaded(&time, &with_moon()).0;
        time.run_for(end - start).unwrap();
        let found: Vec<Timestamp> =
            iter::from_fn(|| Some(time.next_event().unwrap()?.at())).collect();
        assert_eq!(found, expected);
    }
}

#[test]
fn a_backlog_of_twenty_thousand_years_has_one_total_however_it_is_polled() {
    let nights = Timetable::new()
        .hours(hour(20), hour(4))
        .days(DayFilter::new().moon_phases("Pale", ["Full Moon"]));
    let end = day(7_304_850);
    // An eighth of the period is 3.69 days. This counts those that start within it.
    let first_from = |eighths: u64| {
        (eighths * 29_530_588_853)
            .div_ceil(8_000_000_000)
            .min(7_304_850)
    };
    let total: u64 = (0..250_000)
        .map(|nth| first_from(8 * nth + 5) - first_from(8 * nth + 4))
        .sum();
    for polls in [vec![end], vec![day(3_652_425), end]] {
        let mut agenda = Scheduler::new(calendar_of(&with_moon()));
        (agenda.schedule_every(
            day(0),
            Recurrence::opens(nights.clone()),
            CatchUp::Latest,
            0,
        ))
        .unwrap();
        let counts = polls
            .iter()
            .map(|&until| 1 + agenda.pop_due(until).unwrap().missed());
        assert_eq!(counts.sum::<u64>(), total);
    }
}

#[test]
fn a_backlog_that_is_counted_day_by_day_comes_in_parts() {
    // Leap years that repeat so slowly leave no days that are known to be alike.
    let calendar = GameCalendar::builder()
        .month(Month::new("Long", 99))
        .moon(Moon::new("3", 3).phases([("New", 1), ("Old", 2)]))
        .leap_rule(LeapRule::new(1, 1, YearPattern::new().every(50_000)))
        .build()
        .unwrap();
    let end = calendar.timestamp(Date::new(101, 1, 1), hour(0)).unwrap();
    let new_year = Timetable::new().days(lengthened(DayFilter::new().days([1])));
    let mut agenda = Scheduler::new(calendar);
    (agenda.schedule_every(day(0), Recurrence::opens(new_year), CatchUp::Latest, 0)).unwrap();
    let parts: Vec<u64> = iter::from_fn(|| Some(1 + agenda.pop_due(end)?.missed())).collect();
    assert_eq!((parts.len(), parts.iter().sum()), (3, 100));
}

/// Four moons that are all new on day 0, and next on [`AGAIN`].
fn four_moons(name: &str) -> HostSettings {
    let moons = PERIODS.map(|period| {
        let phases = format!(
            "{{ name = 'New', days = 1 }}, {{ name = 'Old', days = {} }}",
            period - 1
        );
        format!("{{ name = '{period}', period_days = {period}, phases = [{phases}] }}")
    });
    with_calendar(&format!("name = '{name}'\nmoons = [{}]", moons.join(", ")))
}

const PERIODS: [i64; 4] = [3, 5, 7, 1_009];
const AGAIN: i64 = 3 * 5 * 7 * 1_009;

/// Passes only the days on which the moon "3" is new, and counts as 945 looks at each.
fn lengthened(days: DayFilter) -> DayFilter {
    let old = (0..64).fold(DayFilter::new(), |days, _| days.moon_phases("3", ["Old"]));
    (0..59).fold(days, |days, _| days.except(old.clone()))
}

/// Occurs when the four moons are new. Its filter is so long that a search gives up on the way.
fn conjunction() -> Recurrence {
    let old = |moon: i64| DayFilter::new().moon_phases(moon.to_string(), ["Old"]);
    let days = (PERIODS.iter()).fold(DayFilter::new(), |days, &moon| days.except(old(moon)));
    Recurrence::opens(Timetable::new().days(lengthened(days)))
}

#[test]
fn a_search_that_gives_up_goes_on_when_the_clock_gets_there() {
    for catch_up in [CatchUp::Each, CatchUp::Latest] {
        let mut agenda = Scheduler::new(calendar_of(&four_moons("")));
        let error = (agenda.schedule_every(day(0), conjunction(), catch_up, 0)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded);
        assert!(
            error.to_string().contains("limit of 4000000 days"),
            "{error}"
        );

        (agenda.schedule_every(day(-1), conjunction(), catch_up, 0)).unwrap();
        assert_eq!(agenda.pop_due(day(0)).map(|due| due.at()), Some(day(0)));
        let reached = agenda.next_due().unwrap();
        assert!(day(0) < reached && reached < day(AGAIN));
        let mut loaded = reloaded(&agenda);
        for agenda in [&mut agenda, &mut loaded] {
            assert_eq!(agenda.pop_due(day(AGAIN - 1)), None);
            let due = agenda.pop_due(day(AGAIN)).unwrap();
            assert_eq!((due.at(), due.missed()), (day(AGAIN), 0));
        }
        assert_eq!(agenda, loaded);
    }
}

#[test]
fn an_unfinished_search_goes_on_in_a_timekeeper_through_a_patch() {
    let mut time = Game::new(&four_moons("Old")).unwrap();
    let _ = time.jump(time.main_id(), day(-1)).unwrap();
    add(&mut time, When::each(conjunction()), "each");
    add(&mut time, When::latest(conjunction()), "latest");
    let moments = |time: &mut Game, days: i64| {
        time.listen_to_rule(time.main_id(), conjunction(), "heard".into())
            .unwrap();
        time.run_for(days.days()).unwrap();
        let fired = iter::from_fn(|| time.next_event().unwrap());
        fired
            .map(|it| (it.payload().clone(), it.at()))
            .collect::<Vec<_>>()
    };
    let all_on = |number| ["heard", "each", "latest"].map(|name| (name.to_string(), day(number)));
    assert_eq!(moments(&mut time, 2), all_on(0));
    let (mut time, report) = loaded(&time, &four_moons("New"));
    assert!(report.called_off().is_empty());
    assert_eq!(moments(&mut time, AGAIN), all_on(AGAIN));
}

#[test]
fn a_stored_search_and_a_stored_paid_month_go_on() {
    // The search for day 40 has come to day 12. Thaw had its rent before it was cut to 21 days.
    let save = include_str!("../fixtures/v1/scheduler_marks.json");
    let mut agenda: Scheduler<u8> = serde_json::from_str(save).unwrap();
    let newest: Value =
        serde_json::from_str(include_str!("../fixtures/v2/scheduler_marks.json")).unwrap();
    assert_eq!(
        newest["v2"]["marks"],
        json!([{ "id": "1", "mark": "searching" }, { "id": "2", "mark": "paid" }])
    );
    assert_eq!(serde_json::to_value(&agenda).unwrap(), newest);
    assert_eq!(
        serde_json::from_value::<Scheduler<u8>>(newest).unwrap(),
        agenda
    );
    let mut clock = GameClock::new(agenda.calendar().clone());
    let jump = clock.set_calendar(calendar_of(&months_of(28)), Keep::Date);
    let mut patched = agenda.clone();
    assert_eq!(
        patched.follow(&jump.unwrap(), Follow::KeepDate),
        Ok(Unread::default())
    );
    for (agenda, rent) in [(&mut agenda, 45), (&mut patched, 52)] {
        let found = iter::from_fn(|| Some(agenda.pop_due(day(60))?.at()));
        assert_eq!(found.collect::<Vec<_>>(), [day(40), day(rent)]);
    }
}

fn save_of(calendar: GameCalendar, rules: impl Iterator<Item = Recurrence>) -> Value {
    let mut agenda = Scheduler::new(calendar);
    let rules: Vec<Recurrence> = rules.collect();
    for _ in &rules {
        (agenda.schedule_every(day(0), Recurrence::each_day(), CatchUp::Each, 0u8)).unwrap();
    }
    let mut save = serde_json::to_value(&agenda).unwrap();
    for (index, rule) in rules.iter().enumerate() {
        save["v2"]["state"]["repeating"][index]["rule"] = json!(rule);
    }
    save
}

#[test]
fn a_rule_that_can_never_occur_is_refused_when_scheduled_and_when_loaded() {
    let fair = Festival::new("Fair", "May", 1);
    let calendar = GameCalendar::gregorian()
        .to_builder()
        .festival(fair)
        .build()
        .unwrap();
    let days = DayFilter::new().except(DayFilter::new().festivals(["Fair"]));
    let shop = Timetable::new().hours(hour(9), hour(17)).days(days);
    let rule = Recurrence::closes(shop.clone()).every_nth(2).during(shop);
    let scheduled =
        Scheduler::new(calendar.clone()).schedule_every(day(0), rule.clone(), CatchUp::Each, 0);
    let loaded = serde_json::from_value::<Scheduler<u8>>(save_of(calendar, iter::once(rule)));
    for message in [
        scheduled.unwrap_err().to_string(),
        loaded.unwrap_err().to_string(),
    ] {
        assert!(message.contains("can never occur"), "{message}");
    }
}

#[test]
fn the_rules_of_a_save_share_one_search() {
    let rules = (0..40).map(|seconds| conjunction().offset(seconds.seconds()));
    let save = save_of(calendar_of(&four_moons("")), rules);
    assert_eq!(
        serde_json::from_value::<Scheduler<u8>>(save).unwrap().len(),
        40
    );
}

#[test]
fn a_routine_with_a_hidden_plan_is_refused_but_a_save_of_one_goes_on() {
    let feast = || DayFilter::new().days([3]);
    let routine = |first: DayFilter| {
        Routine::new()
            .on(first, [(hour(6), "work".to_string())])
            .on(feast(), [(hour(9), "feast".to_string())])
    };
    let (hiding, sound) = (
        routine(DayFilter::new()),
        routine(DayFilter::new().days([1])),
    );
    let mut time = game();
    let error = (time.follow_routine(time.main_id(), hiding.clone(), "baker".into())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NeverOccurs);

    (time.follow_routine(time.main_id(), sound.clone(), "baker".into())).unwrap();
    play(&mut time);
    let [hiding, sound] = [hiding, sound].map(|it| serde_json::to_string(&it).unwrap());
    let save = serde_json::to_string(&time)
        .unwrap()
        .replace(&sound, &hiding);
    let (mut time, _) = loaded(&serde_json::from_str(&save).unwrap(), &months_of(27));
    let steps = play_for(&mut time, 3.days());
    assert_eq!(
        steps,
        [1, 2, 3].map(|day| format!("work {day} Thaw 1 6:00"))
    );
}
