//! Months in parts: which entries of the list of months are one month, and how its days count on.
//!
//! Each entry is a *part*, and most are a whole month by themselves. A day of a numbered part has a
//! *counted* day, which is its place among the numbered days of its whole month.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::shape::{Anchor, YearShape};
use crate::calendar::definition::MonthDef;

/// Where a part lies in its month, in one shape of year.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    /// The month's first part, and the one after its last.
    first: u16,
    end: u16,
    /// The month's index among whole months.
    whole_index: u16,
    is_numbered: bool,
    /// The days of the month's numbered parts: those before this one, and all of them.
    counted_before: u32,
    counted_days: u32,
}

/// The parts of each whole month.
pub(crate) fn whole_months(months: &[MonthDef]) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut end = 0;
    months.chunk_by(|_, next| next.continues).map(move |parts| {
        end += parts.len();
        end - parts.len()..end
    })
}

/// An entry for each part, or none at all if every month is in one piece.
pub(super) fn lay_out_parts(months: &[MonthDef], lengths: &[u32]) -> Box<[Part]> {
    if !months.iter().any(|month| month.continues) {
        return Box::default();
    }
    let counted = |part: usize| u32::from(months[part].numbered.0) * lengths[part];
    let mut parts: Vec<Part> = Vec::with_capacity(months.len());
    for (whole_index, month) in whole_months(months).enumerate() {
        let counted_days = month.clone().map(counted).sum();
        let mut counted_before = 0;
        for part in month.clone() {
            parts.push(Part {
                first: month.start as u16,
                end: month.end as u16,
                whole_index: whole_index as u16,
                is_numbered: months[part].numbered.0,
                counted_before,
                counted_days,
            });
            counted_before += counted(part);
        }
    }
    parts.into()
}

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
