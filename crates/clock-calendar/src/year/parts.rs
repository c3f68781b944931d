//! Months in parts: which entries of the list of months are one month, and how its days count on.
//!
//! Each entry is a *part*, and most are a whole month by themselves. A day of a numbered part has a
//! *counted* day, which is its place among the numbered days of its whole month.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use crate::calendar::definition::MonthDef;

/// Where a part lies in its month, in one shape of year.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    /// The month's first part, and the one after its last.
    pub(super) first: u16,
    pub(super) end: u16,
    /// The month's index among whole months.
    pub(super) whole_index: u16,
    pub(super) is_numbered: bool,
    /// The days of the month's numbered parts: those before this one, and all of them.
    pub(super) counted_before: u32,
    pub(super) counted_days: u32,
}

/// The parts of each whole month.
pub(crate) fn whole_months(months: &[MonthDef]) -> impl Iterator<Item = Range<usize>> + Clone {
    let starts = (0..months.len()).filter(|&index| index == 0 || !months[index].continues);
    let ends = starts.clone().skip(1).chain([months.len()]);
    starts.zip(ends).map(|(start, end)| start..end)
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
