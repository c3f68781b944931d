//! Displayed years, eras and cycles in random calendars, against the walker's days.

use clock_calendar::CycleCount;
use proptest::prelude::*;

use crate::random_world::world;
use crate::support::seeded;
use crate::walker::{Day, Walker};
use crate::world::{Count, WorldCycle, name};

fn displayed_year(walker: &Walker<'_>, year: i64) -> i64 {
    if walker.world.reckoning.year_zero || year >= 1 {
        year
    } else {
        -(1 - year)
    }
}

/// The era of each walked day.
fn eras_by_day(walker: &Walker<'_>) -> Vec<Option<usize>> {
    let eras = &walker.world.reckoning.eras;
    let mut current = eras.iter().position(|era| era.start_year.is_none());
    let step = |day: &Day| {
        let starting = eras.iter().position(|era| {
            let is_the_day = era.starts.map_or(day.day_of_year == 1, |starts| {
                starts == (day.month, day.day)
            });
            era.start_year == Some(day.year) && is_the_day
        });
        current = starting.or(current);
        current
    };
    walker.days.iter().map(step).collect()
}

/// The number of the year of day `index` in its era, by counting the era's New Years.
fn year_of_era(walker: &Walker<'_>, eras: &[Option<usize>], index: usize) -> Option<i64> {
    let era = eras[index]?;
    let is_new_year = |&day: &usize| {
        walker.days[day].day_of_year == 1 && eras[day - 1] == Some(era) && eras[day] == Some(era)
    };
    let passed = (1..=index).filter(is_new_year).count() as i64;
    let to_come = (index + 1..eras.len()).filter(is_new_year).count() as i64;
    Some(match walker.world.reckoning.eras[era].count {
        Count::Plain => displayed_year(walker, walker.days[index].year),
        Count::Restarts => 1 + passed,
        Count::From(first) => first + passed,
        Count::Down => 1 + to_come,
    })
}

fn count(walker: &Walker<'_>, counts: CycleCount, index: usize) -> Option<i64> {
    let today = walker.days[index];
    let months_begun_before = |end: usize| {
        let starts_a_month = |day: &&Day| day.opens_month && day.is_in_numbered_month;
        walker.days[..end].iter().filter(starts_a_month).count() as i64
    };
    Some(match counts {
        CycleCount::Years => today.year,
        CycleCount::Days => index as i64 - walker.epoch as i64,
        CycleCount::Months => {
            months_begun_before(index + 1) - months_begun_before(walker.epoch) - 1
        }
        CycleCount::MonthOfYear => {
            let later_entries = &walker.world.months[1..=today.month];
            later_entries.iter().filter(|part| !part.continues).count() as i64
        }
        CycleCount::DayOfMonth if walker.world.months[today.month].intercalary => return None,
        CycleCount::DayOfMonth => i64::from(today.counted?) - 1,
        CycleCount::DayOfYear => i64::from(today.day_of_year) - 1,
        _ => unreachable!(),
    })
}

/// Writes out one round of the cycle, with an entry for each count, and looks `count` up in it.
fn stage(cycle: &WorldCycle, count: i64) -> usize {
    let round: Vec<usize> = (0..cycle.stages)
        .flat_map(|stage| vec![stage; cycle.length as usize])
        .collect();
    match count + cycle.offset {
        ..0 if cycle.holds_last => 0,
        place if cycle.holds_last && place >= round.len() as i64 => cycle.stages - 1,
        place => round[place.rem_euclid(round.len() as i64) as usize],
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn displayed_years_and_eras_are_the_walkers(world in world()) {
        let (calendar, walker) = (world.calendar(), Walker::new(&world, 4));
        let eras = eras_by_day(&walker);
        for index in walker.inner.clone() {
            let now = calendar.date_time(walker.moment(index, 0));
            let year = displayed_year(&walker, walker.days[index].year);
            assert_eq!(now.displayed_year(), year);
            let expected = eras[index].map(|era| name('E', era)).zip(year_of_era(&walker, &eras, index));
            assert_eq!(now.era().map(|era| (era.name().to_string(), era.year())), expected);

            let (era, number) = expected.unwrap_or((String::new(), year));
            let day = walker.days[index].day_of_year;
            for (pattern, text) in [("%-j %-Y", format!("{day} {year}")), ("%-j %Ey %EC", format!("{day} {number} {era}"))] {
                assert_eq!(now.format(pattern).unwrap().to_string(), text);
                assert_eq!(calendar.parse(pattern, &text), Ok(now.timestamp()));
            }
        }
    }

    #[test]
    fn cycles_are_the_walkers(world in world()) {
        let (calendar, walker) = (world.calendar(), Walker::new(&world, 2));
        for index in walker.inner.clone() {
            let now = calendar.date_time(walker.moment(index, world.day_micros() - 1));
            let seen = now.cycles().map(|cycle| {
                (cycle.name().to_string(), cycle.position(), cycle.stage_name().to_string(), cycle.stage_position())
            });
            let expected = world.reckoning.cycles.iter().enumerate().filter_map(|(which, cycle)| {
                let stage = stage(cycle, count(&walker, cycle.counts, index)?);
                Some((name('C', which), which as u32 + 1, name('Z', stage), stage as u32 + 1))
            });
            assert_eq!(seen.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{now:?}");
        }
    }
}
