//! The eras, cycles and year 0 of a random world.

use clock_calendar::{CalendarBuilder, CycleCount, Era, NamedCycle};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::world::{World, name};

#[derive(Clone, Debug)]
pub struct Reckoning {
    pub year_zero: bool,
    pub eras: Vec<WorldEra>,
    pub cycles: Vec<WorldCycle>,
}

#[derive(Clone, Copy, Debug)]
pub struct WorldEra {
    pub start_year: Option<i64>,
    pub starts: Option<(usize, u32)>,
    pub count: Count,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    Plain,
    Restarts,
    From(i64),
    Down,
}

#[derive(Clone, Debug)]
pub struct WorldCycle {
    pub counts: CycleCount,
    pub stages: usize,
    pub length: u32,
    pub offset: i64,
    pub holds_last: bool,
}

impl Reckoning {
    pub fn add_to(&self, mut builder: CalendarBuilder) -> CalendarBuilder {
        for (index, era) in self.eras.iter().enumerate() {
            let mut built = match era.start_year {
                Some(year) => Era::new(name('E', index), year),
                None => Era::first(name('E', index)),
            };
            if let Some((month, day)) = era.starts {
                built = built.starts(month as u32 + 1, day);
            }
            builder = builder.era(match era.count {
                Count::Plain => built,
                Count::Restarts => built.restarts_count().abbreviation(format!("e{index}.")),
                Count::From(number) => built.first_number(number),
                Count::Down => built.counts_down(),
            });
        }
        for (index, cycle) in self.cycles.iter().enumerate() {
            let stages = (0..cycle.stages).map(|stage| name('Z', stage));
            let built = NamedCycle::new(name('C', index), cycle.counts, stages);
            let built = built.length(cycle.length).offset(cycle.offset);
            builder = builder.cycle(if cycle.holds_last {
                built.holds_last()
            } else {
                built
            });
        }
        builder.year_zero(self.year_zero)
    }

    /// Moves the eras near to `world`'s epoch, onto days that it has, and into order.
    pub fn made_valid(&self, world: &World) -> Self {
        let mut eras = self.eras.clone();
        for era in &mut eras {
            let year = world.epoch_year + era.start_year.unwrap();
            era.start_year = Some(year);
            era.starts = era.starts.and_then(|(month, day)| {
                let month = month % world.months.len();
                Some((
                    month,
                    day.checked_rem(world.month_days(year, month) as u32)? + 1,
                ))
            });
        }
        let date = |era: &WorldEra| {
            let year = era.start_year.unwrap();
            let first_month = (0..).find(|&month| world.month_days(year, month) > 0);
            (year, era.starts.unwrap_or((first_month.unwrap(), 1)))
        };
        eras.sort_by_key(date);
        eras.dedup_by_key(|era| date(era));
        if let Some(first) = eras.first_mut().filter(|era| date(era).0 % 2 != 0) {
            (first.start_year, first.starts) = (None, None);
            if first.count != Count::Down {
                first.count = Count::Plain;
            }
        }
        if let Some(last) = eras.last_mut().filter(|era| era.count == Count::Down) {
            last.count = Count::Plain;
        }
        Self {
            eras,
            ..self.clone()
        }
    }
}

pub fn reckoning() -> impl Strategy<Value = Reckoning> {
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
