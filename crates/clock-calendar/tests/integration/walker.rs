//! The naive model: writes out every day of some years, one after another.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use clock_calendar::{Date, Timestamp, WeekRestart};

use crate::support::at;
use crate::world::{TICKS_PER_DAY, World, WorldMoon};

/// Years walked at each end only so that those between have a past and a future.
const MARGIN: i64 = 6;

#[derive(Clone, Copy, Debug)]
pub struct Day {
    pub year: i64,
    /// From 0, like `weekday`.
    pub month: usize,
    pub day: u32,
    pub month_days: u32,
    pub day_of_year: u32,
    pub month_number: Option<u32>,
    pub weekday: Option<u32>,
    /// The part that opens its whole month.
    pub first_part: usize,
    /// Whether it is the first day of its whole month, and whether that has a number.
    pub opens_month: bool,
    pub is_in_numbered_month: bool,
    /// Its place among the numbered days of its whole month, and how many they are.
    pub counted: Option<u32>,
    pub counted_days: u32,
}

impl Day {
    pub fn date(&self) -> Date {
        Date::new(self.year, self.month as u32 + 1, self.day)
    }
}

/// Days are known by their index in `days`.
pub struct Walker<'a> {
    pub world: &'a World,
    pub days: Vec<Day>,
    pub epoch: usize,
    /// The days within the margins.
    pub inner: Range<usize>,
    month_starts: HashMap<(i64, usize), usize>,
}

impl<'a> Walker<'a> {
    /// Walks `reach` years to each side of the epoch's.
    pub fn new(world: &'a World, reach: i64) -> Self {
        let (mut days, mut month_starts) = (Vec::new(), HashMap::new());
        let years = |reach: i64| -> RangeInclusive<i64> {
            world.epoch_year - reach..=world.epoch_year + reach
        };
        for year in years(reach + MARGIN) {
            let (mut day_of_year, mut number, mut counted, mut opens_month) = (0, 0, 0, true);
            for month in 0..world.months.len() {
                month_starts.insert((year, month), days.len());
                let month_days = world.month_days(year, month) as u32;
                let (part, first_part) = (&world.months[month], world.first_part(month));
                let counted_days = world.counted_days(year, month);
                let has_number = counted_days > 0 && !part.intercalary;
                if !part.continues {
                    number += u32::from(has_number);
                    (counted, opens_month) = (0, true);
                }
                for day in 1..=month_days {
                    day_of_year += 1;
                    counted += u32::from(part.numbered);
                    let month_number = (has_number && part.numbered).then_some(number);
                    days.push(Day {
                        year,
                        month,
                        day,
                        month_days,
                        day_of_year,
                        month_number,
                        weekday: None,
                        first_part,
                        opens_month: std::mem::take(&mut opens_month),
                        is_in_numbered_month: has_number,
                        counted: part.numbered.then_some(counted),
                        counted_days,
                    });
                }
            }
        }
        let epoch = month_starts[&(world.epoch_year, 0)];
        let inner =
            month_starts[&(*years(reach).start(), 0)]..month_starts[&(years(reach).end() + 1, 0)];
        let mut walker = Self {
            world,
            days,
            epoch,
            inner,
            month_starts,
        };
        if world.week > 0 {
            walker.name_the_weekdays();
        }
        walker
    }

    /// Walks far enough for the leap years, the weekdays and each moon's resets to come round
    /// twice.
    pub fn past_the_repeat(world: &'a World) -> Self {
        let resets = world.moons.iter().filter_map(|moon| moon.reset_every);
        Self::new(
            world,
            i64::from(world.cycle * resets.fold(world.week.max(1), u32::max)) + 2,
        )
    }

    fn name_the_weekdays(&mut self) {
        let world = self.world;
        let mut running = world.first_weekday;
        for _ in self.days[..self.epoch]
            .iter()
            .filter(|day| world.months[day.month].in_week)
        {
            running = (running + world.week - 1) % world.week;
        }
        let mut fixed: Option<u32> = None;
        for day in &mut self.days {
            if day.opens_month {
                let mut parts = world.parts_of(day.month).into_iter();
                fixed = parts.find_map(|part| world.months[part].starts_on);
            }
            match world.restart {
                WeekRestart::Month if day.opens_month => running = world.first_weekday,
                WeekRestart::Year if day.day_of_year == 1 => running = world.first_weekday,
                _ => {}
            }
            let month = &world.months[day.month];
            if month.in_week {
                day.weekday = Some(fixed.unwrap_or(running));
                fixed = fixed.map(|weekday| (weekday + 1) % world.week);
                running = (running + 1) % world.week;
            }
        }
    }

    pub fn moment(&self, index: usize, micros: i64) -> Timestamp {
        at((index as i64 - self.epoch as i64) * self.world.day_micros() + micros)
    }

    pub fn month_start(&self, year: i64, month: usize) -> usize {
        self.month_starts[&(year, month)]
    }

    /// The day of `festival`, from 1, if it is on.
    pub fn festival_day(&self, index: usize, festival: usize) -> Option<u32> {
        (1..=self.world.festivals[festival].days)
            .find(|&day| self.festival_starts(index + 1 - day as usize, festival))
    }

    /// In ticks, at the start of the day.
    pub fn moon_age(&self, index: usize, moon: &WorldMoon) -> i64 {
        let (mut year, month, day) = moon.new_on.unwrap_or((self.world.epoch_year, 0, 1));
        if let Some(every) = moon.reset_every {
            year = (i64::MIN..=self.days[index].year)
                .rfind(|year| year % i64::from(every) == 0)
                .unwrap();
        }
        let new = self.month_start(year, month) as i64 + i64::from(day) - 1;
        ((index as i64 - new) * TICKS_PER_DAY + moon.offset).rem_euclid(moon.period)
    }

    /// The age that a day is named for, rounded down to a tick. Phases start on whole ticks.
    pub fn named_age(&self, index: usize, moon: &WorldMoon) -> i64 {
        let at_start = self.moon_age(index, moon);
        if !moon.is_centred {
            return at_start;
        }
        let at_middle = at_start + TICKS_PER_DAY / 2;
        let first_phase = moon.phases.as_ref().map_or(moon.period / 8, |all| all[0]);
        (at_middle + first_phase / 2) % moon.period
    }
}

/// The phase at each tick of a moon's period. Empty if it has no phases.
pub fn phase_by_age(moon: &WorldMoon) -> Vec<usize> {
    let lengths = moon.phases.clone().unwrap_or(vec![moon.period / 8; 8]);
    let mut phases: Vec<usize> = lengths
        .iter()
        .enumerate()
        .flat_map(|(phase, &ticks)| vec![phase; ticks as usize])
        .collect();
    if !phases.is_empty() {
        phases.resize(moon.period as usize, 0);
    }
    phases
}
