use alloc::boxed::Box;
use alloc::vec::Vec;
use core::iter;

use crate::definition::MonthDef;

/// How much has gone by before some year or month.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally<T> {
    pub(crate) days: T,
    /// Days that have a weekday.
    pub(crate) week_days: T,
    /// Months that have a number.
    pub(crate) months: T,
}

/// One kind of year: where each month starts.
#[derive(Debug)]
pub(crate) struct Layout {
    /// The bits of the year patterns that such a year matches.
    pub(crate) patterns: u64,
    /// Before each month, and last before the next year.
    pub(crate) before: Box<[Tally<u32>]>,
    /// The month of each day. Empty where that would take too much memory.
    month_by_day: Box<[u16]>,
}

impl Layout {
    pub(crate) fn new(patterns: u64, months: &[MonthDef], lengths: &[u32], has_day_table: bool) -> Self {
        let mut tally: Tally<u32> = Tally::default();
        let mut before = Vec::with_capacity(months.len() + 1);
        let mut month_by_day = Vec::new();
        for (index, (month, &days)) in months.iter().zip(lengths).enumerate() {
            before.push(tally);
            tally.days += days;
            tally.week_days += if month.in_week.0 { days } else { 0 };
            tally.months += u32::from(days > 0 && !month.intercalary);
            if has_day_table {
                month_by_day.extend(iter::repeat_n(index as u16, days as usize));
            }
        }
        before.push(tally);
        Self { patterns, before: before.into(), month_by_day: month_by_day.into() }
    }

    #[inline]
    pub(crate) fn month_count(&self) -> usize {
        self.before.len() - 1
    }

    #[inline]
    pub(crate) fn total(&self) -> Tally<u32> {
        self.before[self.month_count()]
    }

    /// The day of the year, from 0, on which `month` starts.
    #[inline]
    pub(crate) fn month_start(&self, month: usize) -> u32 {
        self.before[month].days
    }

    #[inline]
    pub(crate) fn month_days(&self, month: usize) -> u32 {
        self.before[month + 1].days - self.before[month].days
    }

    /// Whether `month` has days, and they have weekdays.
    #[inline]
    pub(crate) fn is_in_week(&self, month: usize) -> bool {
        self.before[month + 1].week_days > self.before[month].week_days
    }

    /// The number that players see, unless `month` is intercalary or absent.
    #[inline]
    pub(crate) fn month_number(&self, month: usize) -> Option<u32> {
        let number = self.before[month + 1].months;
        (number > self.before[month].months).then_some(number)
    }

    #[inline]
    pub(crate) fn month_of(&self, day_of_year: u32) -> usize {
        match self.month_by_day.get(day_of_year as usize) {
            Some(&month) => month.into(),
            None => self.search_month(day_of_year),
        }
    }

    #[cold]
    fn search_month(&self, day_of_year: u32) -> usize {
        self.before.partition_point(|tally| tally.days <= day_of_year) - 1
    }

    /// The day of the year, from 0, of a month and day, if this kind of year has it.
    #[inline]
    pub(crate) fn day_of_year(&self, anchor: Anchor) -> Option<u32> {
        (anchor.day < self.month_days(anchor.month)).then(|| self.month_start(anchor.month) + anchor.day)
    }
}

/// A month and a day of it, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Anchor {
    pub(crate) month: usize,
    pub(crate) day: u32,
}
