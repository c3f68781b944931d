//! The naive model of months in parts, and the rules by which a random world gets them.

use std::ops::Range;

use crate::walker::{Day, Walker};
use crate::world::World;

impl World {
    /// The index of the part that opens the month of `part`.
    pub fn first_part(&self, part: usize) -> usize {
        (0..=part)
            .rfind(|&part| !self.months[part].continues)
            .unwrap()
    }

    pub fn parts_of(&self, part: usize) -> Vec<usize> {
        (0..self.months.len())
            .filter(|&other| self.first_part(other) == self.first_part(part))
            .collect()
    }

    /// How many numbered days the month of `part` has in `year`.
    pub fn counted_days(&self, year: i64, part: usize) -> u32 {
        let numbered = self
            .parts_of(part)
            .into_iter()
            .filter(|&part| self.months[part].numbered);
        numbered
            .map(|part| self.month_days(year, part) as u32)
            .sum()
    }

    /// Whether a rule that names `part` is about `day`, and if so its number and the greatest one.
    pub fn day_under(&self, part: usize, day: &Day) -> Option<(u32, u32)> {
        if self.months[part].numbered {
            let counted = day
                .counted
                .filter(|_| day.first_part == self.first_part(part));
            Some((counted?, day.counted_days))
        } else {
            (day.month == part).then_some((day.day, day.month_days))
        }
    }

    /// Drops the keys that a part may not have, and gives it those of its month.
    pub fn make_parts_valid(&mut self) {
        self.months[0].continues = false;
        for part in 0..self.months.len() {
            let parts = self.parts_of(part);
            if parts.iter().all(|&part| !self.months[part].numbered) {
                self.months[part].numbered = true;
            }
            let earlier = self.months[parts[0]..part].to_vec();
            let month = &mut self.months[part];
            if let Some(first) = earlier.first() {
                month.intercalary = first.intercalary;
            }
            if let Some(first) = earlier.iter().find(|part| part.numbered) {
                month.day_offset = first.day_offset;
            }
            if !month.numbered {
                month.day_offset = 0;
            }
            if earlier.iter().any(|part| part.in_week) {
                month.starts_on = None;
            }
        }
    }
}

impl Walker<'_> {
    /// All the days of the whole month that a day is in.
    pub fn whole_month(&self, index: usize) -> Range<usize> {
        let key = |index: usize| (self.days[index].year, self.days[index].first_part);
        let same = |other: &usize| key(*other) == key(index);
        let start = (0..=index).rev().take_while(same).last().unwrap();
        start..(index..self.days.len()).take_while(same).last().unwrap() + 1
    }

    /// The cells of a month's grid. Where days go into or out of the week, a new row starts.
    pub fn grid(&self, year: i64, part: usize, columns: usize) -> Vec<Option<usize>> {
        let mut cells: Vec<Option<usize>> = Vec::new();
        for index in self.month_start(year, 0)..self.month_start(year + 1, 0) {
            let day = self.days[index];
            if day.first_part != self.world.first_part(part) {
                continue;
            }
            if day.weekday.is_some() != self.days[index - 1].weekday.is_some() {
                cells.resize(cells.len().next_multiple_of(columns), None);
            }
            while day
                .weekday
                .is_some_and(|weekday| cells.len() % columns != weekday as usize)
            {
                cells.push(None);
            }
            cells.push(Some(index));
        }
        cells.resize(cells.len().next_multiple_of(columns), None);
        cells
    }
}
