//! What is valid but surely a mistake.

use std::collections::BTreeSet;

use clock_calendar::{
    CalendarBuilder, Days, ErrorKind, Festival, GameCalendar, LeapRule, Month, Moon, Recurrence,
    Timestamp, YearPattern, limits,
};
use insta::assert_snapshot;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::random_world::world;
use crate::support::{at, harbour, midnight, numbered, one_month, seeded};
use crate::world::TICKS_PER_DAY;

fn keys(calendar: &GameCalendar) -> Vec<String> {
    let warnings = calendar.warnings();
    warnings.iter().map(|each| each.key_path().into()).collect()
}

fn with_leap_years(years: YearPattern) -> CalendarBuilder {
    one_month(365).leap_rule(LeapRule::new(1, 1, years))
}

#[test]
fn each_mistake_names_its_key_and_its_cure() {
    let backwards = YearPattern::new().every(4).except_every(100).every(400);
    let late_exception = YearPattern::new().every(4).except_every(10);
    let half_day = Days::new(1, 2).unwrap();
    let calendar = with_leap_years(backwards)
        .month(Month::new("Never", 0))
        .leap_rule(LeapRule::new(1, 0, YearPattern::new().every(2)))
        .festival(Festival::new("Games", 1, 1).years(late_exception))
        .moon(Moon::new("Crowded", 10).phases([("A", 8), ("B", 8), ("C", 8)]))
        .moon(Moon::new("Slow", 480).reset_every(1))
        .moon(Moon::new("Brief", 3).phases([("A", half_day), ("B", half_day), ("C", 2.into())]))
        .build()
        .unwrap();
    assert_eq!(calendar.days_in_year(1900), Ok(366));
    let lines: Vec<String> = calendar
        .warnings()
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_snapshot!("messages", lines.join("\n"));
}

#[test]
fn sound_calendars_have_none() {
    let spelt_out = with_leap_years(YearPattern::new().every(4).except_every(1));
    let overlapping = with_leap_years(YearPattern::new().every(4).every(6));
    let leap_month = one_month(9)
        .month(Month::new("Extra", 0))
        .leap_rule(LeapRule::new("Extra", 5, YearPattern::new().every(3)));
    let in_parts = one_month(0).month(Month::new("Rest", 9).continues());
    let moons = one_month(365)
        .moon(Moon::new("Fast", 2))
        .moon(Moon::new("Bare", 9).phases::<&str, u32>([]))
        .moon(Moon::new("Yearly", 365).reset_every(1))
        .moon(Moon::new("Rounded", 10).phases([("A", 4), ("B", 4), ("C", 4)]));
    let built =
        [spelt_out, overlapping, leap_month, in_parts, moons].map(|each| each.build().unwrap());
    let presets = [
        GameCalendar::gregorian(),
        GameCalendar::four_seasons(),
        harbour(),
    ];
    for calendar in built.iter().chain(&presets) {
        assert_eq!(calendar.warnings(), []);
    }
}

#[test]
fn a_calendar_at_the_limits_gets_all_its_warnings() {
    let years = (1..limits::PATTERN_CLAUSES).fold(YearPattern::new(), |years, _| years.every(1));
    let years = years.every(limits::CYCLE_YEARS as u32);
    let mut builder = one_month(1);
    for festival in numbered("F", limits::FESTIVALS as u32) {
        builder = builder.festival(Festival::new(festival, 1, 1).years(years.clone()));
    }
    for moon in numbered("L", limits::MOONS as u32) {
        let phases = numbered("P", limits::MOON_PHASES as u32).map(|phase| (phase, 10));
        builder = builder.moon(Moon::new(moon, 1_000).phases(phases).reset_every(1));
    }
    let clauses = limits::FESTIVALS * (limits::PATTERN_CLAUSES - 1);
    let phases = limits::MOONS * (limits::MOON_PHASES - 1);
    assert_eq!(builder.build().unwrap().warnings().len(), clauses + phases);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_hidden_clause_is_reported_and_a_needed_one_is_not(
        clauses in vec((select(vec![1u32, 2, 3, 4, 6, 12]), 0..12u32, any::<bool>()), 1..6),
    ) {
        let years = clauses.iter().fold(YearPattern::new(), |years, &(every, at, leap)| match leap {
            true => years.every_at(every, [at % every]),
            false => years.except_every_at(every, [at % every]),
        });
        let Ok(calendar) = with_leap_years(years).build() else { return Ok(()) };
        let deciding = |year: u32, without: Option<usize>| {
            let fits = |index: usize| year % clauses[index].0 == clauses[index].1 % clauses[index].0;
            (0..clauses.len()).find(|&index| Some(index) != without && fits(index))
        };
        let is_leap = |clause: Option<usize>| clause.is_some_and(|index| clauses[index].2);
        for index in 0..clauses.len() {
            let is_reported = keys(&calendar).contains(&format!("leap_rules[0].years[{index}]"));
            let is_hidden = (0..12).all(|year| deciding(year, None) != Some(index));
            let is_needed = (0..12).any(|year| is_leap(deciding(year, None)) != is_leap(deciding(year, Some(index))));
            assert!(is_reported || !is_hidden);
            assert!(!(is_reported && is_needed));
        }
    }

    #[test]
    fn a_phase_is_reported_only_if_no_day_has_it(world in world()) {
        let calendar = world.calendar();
        let warnings = calendar.warnings();
        for (index, (moon, given)) in calendar.moons().zip(&world.moons).enumerate() {
            // Every age comes round within as many days as the period has ticks.
            let days = (0..given.period.max(TICKS_PER_DAY)).map(|day| at(day * world.day_micros()));
            let new_years = (0..8).filter_map(|years| {
                let year = world.epoch_year + years;
                let month = (1..).find(|&month| calendar.days_in_month(year, month) != Ok(0))?;
                Some(midnight(&calendar, year, month, 1))
            });
            let phase_on = |day: Timestamp| calendar.date_time(day).moons().nth(index)?.phase_position();
            let seen: BTreeSet<u32> = days.chain(new_years).filter_map(phase_on).collect();
            for (phase, name) in (1..).zip(moon.phase_names()) {
                let warning = warnings.iter().find(|warning| {
                    warning.key_path().starts_with(&format!("moons[{index}]."))
                        && warning.to_string().contains(&format!("{name:?}"))
                });
                assert!(warning.is_none() || !seen.contains(&phase), "{warning:?}");
                if given.reset_every.is_none() && given.phases.is_some() {
                    assert_eq!(warning.is_none(), seen.contains(&phase));
                }
                if warning.is_some_and(|warning| warning.key_path().ends_with("reset_every")) {
                    let rule = Recurrence::moon_phase(index as u32 + 1, phase);
                    let refusal = calendar.next_occurrence(&rule, Timestamp::EPOCH).unwrap_err();
                    assert_eq!(refusal.kind(), ErrorKind::NeverOccurs);
                }
            }
        }
    }
}
