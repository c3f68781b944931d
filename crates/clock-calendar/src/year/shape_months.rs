//! What a shape of year says of whole months, whatever parts they are in.

use core::ops::Range;

use super::shape::{Anchor, YearShape};

/// Each of these takes any part of the month that it is asked about.
impl YearShape {
    /// Whether any month of the calendar is in parts.
    #[inline]
    pub(crate) fn has_parts(&self) -> bool {
        !self.parts.is_empty()
    }

    /// All the parts of the month.
    #[inline]
    pub(crate) fn parts_of(&self, part: usize) -> Range<usize> {
        match self.parts.get(part) {
            Some(part) => part.first.into()..part.end.into(),
            None => part..part + 1,
        }
    }

    /// The month's index among whole months, intercalary and absent ones too.
    pub(crate) fn whole_index(&self, part: usize) -> usize {
        let found = self.parts.get(part);
        found.map_or(part, |part| part.whole_index.into())
    }

    /// Whether the days of this very part are counted on.
    #[inline]
    pub(crate) fn is_numbered(&self, part: usize) -> bool {
        self.parts.get(part).is_none_or(|part| part.is_numbered)
    }

    /// The month's numbered days before this very part.
    #[inline]
    pub(crate) fn counted_before(&self, part: usize) -> u32 {
        self.parts.get(part).map_or(0, |part| part.counted_before)
    }

    /// What is added to a day of this very part to show it, besides the day offset.
    #[inline]
    pub(crate) fn shown_before(&self, part: usize) -> u32 {
        let numbered = self.parts.get(part).filter(|part| part.is_numbered);
        numbered.map_or(0, |part| part.counted_before)
    }

    /// How many numbered days the month has.
    #[inline]
    pub(crate) fn counted_days(&self, part: usize) -> u32 {
        match self.parts.get(part) {
            Some(part) => part.counted_days,
            None => self.month_days(part),
        }
    }

    /// The days of the year, from 0, that the month takes up.
    pub(crate) fn whole_month_days(&self, part: usize) -> Range<u32> {
        let parts = self.parts_of(part);
        self.month_start(parts.start)..self.month_start(parts.end)
    }

    /// The month's number, unless it is intercalary or has no numbered day.
    #[inline]
    pub(crate) fn whole_month_number(&self, part: usize) -> Option<u32> {
        let parts = self.parts_of(part);
        let number = self.before[parts.end].months;
        (number > self.before[parts.start].months).then_some(number)
    }

    /// The part and its own day for the month's counted `day`, all from 0.
    #[inline]
    pub(crate) fn counted_anchor(&self, part: usize, day: u32) -> Option<Anchor> {
        if day >= self.counted_days(part) {
            return None;
        }
        let parts = self.parts_of(part);
        // A part that counts nothing shares its total with the next, so the last part that has
        // begun is the one that holds the day.
        let further = self.parts.get(parts.start + 1..parts.end).unwrap_or(&[]);
        let month = parts.start + further.partition_point(|part| part.counted_before <= day);
        let day = day - self.counted_before(month);
        Some(Anchor { month, day })
    }

    /// How many days a name for this very part covers: its own if it is unnumbered, or else the
    /// month's numbered ones.
    #[inline]
    pub(crate) fn shown_days(&self, part: usize) -> u32 {
        if self.is_numbered(part) {
            self.counted_days(part)
        } else {
            self.month_days(part)
        }
    }

    /// The part and its own day for one of those days, all from 0.
    #[inline]
    pub(crate) fn shown_anchor(&self, part: usize, day: u32) -> Option<Anchor> {
        if self.is_numbered(part) {
            self.counted_anchor(part, day)
        } else {
            (day < self.month_days(part)).then_some(Anchor { month: part, day })
        }
    }

    /// The day of the year of the month's day with a weekday that has `ordinal` such days before
    /// it, both from 0. The month must have that day.
    pub(crate) fn week_day_in_month(&self, part: usize, ordinal: u32) -> u32 {
        let before = &self.before[self.parts_of(part)];
        let in_year = before[0].week_days + ordinal;
        let holder = before[before.partition_point(|tally| tally.week_days <= in_year) - 1];
        holder.days + in_year - holder.week_days
    }
}
