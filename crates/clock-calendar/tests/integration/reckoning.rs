//! The eras, cycles and year 0 of a random world.

use clock_calendar::{CalendarBuilder, Era, NamedCycle};

use crate::world::{Count, Reckoning, World, WorldEra, name};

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
