//! The naive model of a festival's first day, and which weekdays a random world may give it.

use crate::walker::Walker;
use crate::world::{World, matches};

impl World {
    /// Puts each festival whose nth weekday never comes back on its fixed day.
    pub fn make_festival_weekdays_valid(&mut self) {
        for festival in &mut self.festivals {
            festival.on_weekday = festival
                .on_weekday
                .and_then(|(weekday, nth)| Some((weekday.checked_rem(self.week)?, nth)));
        }
        let world = self.clone();
        let mut unseen: Vec<usize> = (0..world.festivals.len())
            .filter(|&which| world.festivals[which].on_weekday.is_some())
            .collect();
        // Most come soon, and spare the walk over a whole repeat.
        for reach in [0, i64::from(world.cycle * world.week) / 2] {
            if !unseen.is_empty() {
                let walker = Walker::new(&world, reach);
                unseen.retain(|&which| {
                    !(0..walker.days.len()).any(|index| walker.festival_starts(index, which))
                });
            }
        }
        for which in unseen {
            self.festivals[which].on_weekday = None;
        }
    }
}

impl Walker<'_> {
    pub fn festival_starts(&self, index: usize, festival: usize) -> bool {
        let (day, festival) = (&self.days[index], &self.world.festivals[festival]);
        let is_the_day = match festival.on_weekday {
            None => festival.starts == (day.month, day.day),
            Some((weekday, nth)) => {
                let is_one = |&index: &usize| self.days[index].weekday == Some(weekday);
                is_one(&index) && day.first_part == self.world.first_part(festival.starts.0) && {
                    let month = self.whole_month(index);
                    let so_far = (month.start..=index).filter(is_one).count() as i32;
                    let from_here = (index..month.end).filter(is_one).count() as i32;
                    nth == so_far || nth == -from_here
                }
            }
        };
        is_the_day
            && festival
                .years
                .as_ref()
                .is_none_or(|years| matches(years, day.year))
    }
}
