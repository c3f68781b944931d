//! Makes random worlds.

use clock_calendar::{CycleCount, WeekRestart};
use proptest::collection::{btree_set, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::SECOND;
use crate::world::*;

fn clauses(cycle: u32) -> impl Strategy<Value = Vec<Clause>> {
    let divisors: Vec<u32> = (1..=cycle)
        .filter(|&every| cycle.is_multiple_of(every))
        .collect();
    let clause = (
        select(divisors),
        btree_set(0..cycle, 1..3),
        prop::bool::weighted(0.8),
    );
    let clause = clause.prop_map(|(every, at, leap)| Clause {
        every,
        at: at.iter().map(|at| at % every).collect(),
        leap,
    });
    vec(clause, 1..4)
}

fn month() -> impl Strategy<Value = WorldMonth> {
    let days = prop_oneof![2 => Just(0u32), 2 => Just(1), 7 => 2..12u32, 1 => 27..32u32];
    let day_offset = prop_oneof![6 => Just(0), 1 => -1..3, 1 => Just(95)];
    (
        days,
        prop::bool::weighted(0.25),
        prop::bool::weighted(0.8),
        option::weighted(0.12, 0..9u32),
        day_offset,
        prop::bool::weighted(0.3),
        prop::bool::weighted(0.7),
    )
        .prop_map(
            |(days, intercalary, in_week, starts_on, day_offset, continues, numbered)| WorldMonth {
                days,
                intercalary,
                in_week,
                starts_on,
                day_offset,
                continues,
                numbered,
            },
        )
}

fn moon() -> impl Strategy<Value = WorldMoon> {
    let length = |most_days: i64| {
        prop_oneof![
            1..30i64,
            1..most_days * 12,
            (1..most_days).prop_map(|days| days * 12)
        ]
        .prop_map(|n| n * 8)
    };
    let offset = prop_oneof![Just(0), -2_000..2_000i64];
    let new_on = option::of((-3..4i64, 0..60usize, 0..40u32));
    (
        length(40),
        offset,
        new_on,
        option::of(1..5u32),
        option::of(vec(length(8), 0..5)),
        any::<bool>(),
    )
        .prop_map(
            |(period, offset, new_on, reset_every, phases, is_centred)| WorldMoon {
                is_centred: is_centred && phases != Some(vec![]),
                period,
                offset,
                new_on,
                reset_every,
                phases,
            },
        )
}

pub fn world() -> impl Strategy<Value = World> {
    select(vec![1u32, 4, 6, 12, 20, 72]).prop_flat_map(|cycle| {
        let units = prop_oneof![1 => Just([60, 60, 24]), 1 => Just([1, 1, 1]), 4 => [1..130u32, 1..130u32, 1..30u32]];
        let epoch_year = prop_oneof![4 => -9..9i64, 1 => -999_999_000..999_999_000i64];
        let restart =
            prop_oneof![4 => Just(WeekRestart::Never), 1 => Just(WeekRestart::Month), 1 => Just(WeekRestart::Year)];
        let leaps = vec((0..60usize, -3..9, clauses(cycle)), 0..4);
        let structure = (units, epoch_year, 0..9u32, 0..9u32, restart, vec(month(), 1..7), leaps);

        let sun = || option::of(0..500_000i64);
        let season = ((0..60usize, 0..40u32), [sun(), sun()]).prop_map(|(starts, sun)| WorldSeason { starts, sun });
        let micros = || prop_oneof![Just(0), 0..500_000 * SECOND];
        let festival = ((0..60usize, prop_oneof![0..2u32, 0..40u32]), 1..12u32, option::of(clauses(cycle)), on_weekday())
            .prop_map(|(starts, days, years, on_weekday)| WorldFestival { starts, on_weekday, days, years });
        let year_names = option::of((-9..9i64, 1..6usize));
        let labels = (
            (vec(season, 0..5), sky()),
            vec(moon(), 0..3),
            vec((micros(), micros()), 0..4),
            vec(festival, 0..5),
            reckoning(),
            year_names,
        );

        (structure, labels, micros()).prop_map(move |(structure, labels, day_starts)| {
            let (units, epoch_year, week, first_weekday, restart, months, leaps) = structure;
            let ((seasons, sky), moons, times, festivals, reckoning, year_names) = labels;
            World {
                units,
                day_starts,
                epoch_year,
                cycle,
                week,
                first_weekday,
                restart,
                months,
                leaps,
                seasons,
                sky,
                moons,
                times,
                festivals,
                reckoning,
                year_names,
            }
            .made_valid()
        })
    })
}

fn sky() -> impl Strategy<Value = Sky> {
    let day = || (0..60usize, 0..40u32);
    let lengths = vec(prop_oneof![1..6i64, 1..50i64], 4);
    // Quarters of a day, so that starts often meet.
    let entry = prop_oneof![
        2 => [0..4i64, 0..4i64].prop_map(|quarters| Entry::Times(quarters.map(|n| -n))),
        2 => [0..500_000i64, 0..500_000i64].prop_map(Entry::Times),
        1 => Just(Entry::Up),
        1 => Just(Entry::Down),
    ];
    (
        prop_oneof![2 => Just(Vec::new()), 1 => lengths],
        -200..200i64,
        vec(option::of(day()), 4),
        prop_oneof![Just(Vec::new()), vec((day(), entry), 1..6)],
        vec((0..2usize, -3..4i64, 0..500_000 * SECOND), 0..5),
    )
        .prop_map(|(lengths, offset, ends, entries, followers)| Sky {
            lengths,
            offset,
            ends,
            entries,
            followers,
        })
}

fn reckoning() -> impl Strategy<Value = Reckoning> {
    let count = prop_oneof![
        3 => select(vec![Count::Plain, Count::Restarts, Count::Down]),
        1 => (-2..4i64).prop_map(Count::From),
    ];
    let era = (-4..5i64, option::of((0..60usize, 0..40u32)), count);
    let era = era.prop_map(|(year, starts, count)| WorldEra {
        start_year: Some(year),
        starts,
        count,
    });
    let counts = select(vec![
        CycleCount::Years,
        CycleCount::Days,
        CycleCount::Months,
        CycleCount::MonthOfYear,
        CycleCount::DayOfMonth,
        CycleCount::DayOfYear,
    ]);
    let cycle = (
        counts,
        1..8usize,
        1..4u32,
        -5..6i64,
        prop::bool::weighted(0.3),
    );
    let cycle = cycle.prop_map(|(counts, stages, length, offset, holds_last)| WorldCycle {
        counts,
        stages,
        length,
        offset,
        holds_last,
    });
    // Some worlds must use none of the keys that version 1 lacks.
    let cycles = prop_oneof![Just(Vec::new()), vec(cycle, 1..6)];
    (prop::bool::weighted(0.6), vec(era, 0..5), cycles).prop_map(|(year_zero, eras, cycles)| {
        Reckoning {
            year_zero,
            eras,
            cycles,
        }
    })
}

fn on_weekday() -> impl Strategy<Value = Option<(u32, i32)>> {
    option::of((0..9u32, select(vec![1, 1, 2, 3, 5, -1, -1, -2, -4])))
}
