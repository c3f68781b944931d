//! The hours of a timetable, cut at the boundaries of dates.
//!
//! A window belongs to the date on which it opens, and may run into the next. So a date's open time
//! is made of its own windows, if it passes the filter, and of what spills over from the date
//! before, if that one passes. Each is a sorted list of *pieces*: ranges of offsets that do not
//! touch.

use alloc::vec::Vec;
use core::ops::Range;

use clock_core::__private::sorting::sort_by;

use super::compiled_filter::CompiledFilter;
use crate::calendar::GameCalendar;
use crate::day::hours_time::HoursTime;
use crate::error::{Error, Locate, check_count};
use crate::limits;
use crate::search::rhythm::Rhythm;

/// A change between closed and open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Edge {
    Opening,
    Closing,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Windows {
    days: CompiledFilter,
    /// Of its pieces and edges.
    pub(super) rhythm: Rhythm,
    day_length: u64,
    own: Vec<Range<u64>>,
    spilt: Vec<Range<u64>>,
    both: Vec<Range<u64>>,
}

impl Windows {
    /// With no `hours`, a date that passes is open throughout.
    #[inline]
    pub(super) fn new(
        hours: &[(HoursTime, HoursTime)],
        days: CompiledFilter,
        calendar: &GameCalendar,
    ) -> Result<Self, Error> {
        check_count(hours.len(), limits::WINDOWS).at("hours")?;
        let day_length = calendar.units().micros_per_day();
        let (mut own, mut spilt) = (Vec::new(), Vec::new());
        for (index, &(opens, closes)) in hours.iter().enumerate() {
            let window = calendar
                .model
                .dial
                .window(opens, closes)
                .at_entry("hours", index)?;
            own.push(window.start..window.end.min(day_length));
            spilt.push(0..window.end.saturating_sub(day_length));
        }
        if hours.is_empty() {
            own.push(0..day_length);
        }
        let both = merged([&own[..], &spilt[..]].concat());
        // An edge at the start of a date depends on what spilt into the date before.
        let days_back = if spilt.iter().all(Range::is_empty) {
            1
        } else {
            2
        };
        Ok(Self {
            rhythm: days.rhythm.clone().looking_back(0..=days_back),
            days,
            day_length,
            own: merged(own),
            spilt: merged(spilt),
            both,
        })
    }

    /// What working out a date's pieces or edges costs, in days looked at.
    pub(super) const fn effort(&self) -> u64 {
        self.days.effort() + self.both.len() as u64 / 16
    }

    /// Whether it is open at `offset` on a date that passes, after one that does too.
    pub(crate) fn may_be_open(&self, offset: u64) -> bool {
        self.both.iter().any(|piece| piece.contains(&offset))
    }

    /// Every offset at which `edge` could occur, whichever dates pass.
    pub(crate) fn possible_edges(&self, edge: Edge) -> impl Iterator<Item = u64> {
        let pieces = self.own.iter().chain(&self.spilt);
        pieces.map(move |piece| match edge {
            Edge::Opening => piece.start,
            Edge::Closing => piece.end % self.day_length,
        })
    }

    /// It asks the filter only about a date whose hours hold `offset`.
    #[inline]
    pub(super) fn is_open(&self, calendar: &GameCalendar, day: i64, offset: u64) -> bool {
        let holds = |pieces: &[Range<u64>]| pieces.iter().any(|piece| piece.contains(&offset));
        (holds(&self.own) && self.days.passes_day(calendar, day))
            || (holds(&self.spilt) && self.days.passes_day(calendar, day - 1))
    }

    /// The open time of the date with the number `day`.
    pub(super) fn pieces(&self, calendar: &GameCalendar, day: i64) -> &[Range<u64>] {
        let has_spilt = !self.spilt.is_empty() && self.days.passes_day(calendar, day - 1);
        match (self.days.passes_day(calendar, day), has_spilt) {
            (true, true) => &self.both,
            (true, false) => &self.own,
            (false, true) => &self.spilt,
            (false, false) => &[],
        }
    }

    /// The offsets, in order, at which `edge` occurs on `day`. Where windows touch across the start
    /// of the date, there is none.
    #[inline]
    pub(super) fn edges(
        &self,
        calendar: &GameCalendar,
        day: i64,
        edge: Edge,
    ) -> impl DoubleEndedIterator<Item = u64> + use<'_> {
        let pieces = self.pieces(calendar, day);
        let was_open = self.is_open(calendar, day - 1, self.day_length - 1);
        let is_open = pieces.first().is_some_and(|piece| piece.start == 0);
        let at_start = was_open != is_open && is_open == (edge == Edge::Opening);
        let within = pieces.iter().map(move |piece| match edge {
            Edge::Opening => piece.start,
            Edge::Closing => piece.end,
        });
        let within = within.filter(|offset| (1..self.day_length).contains(offset));
        at_start.then_some(0).into_iter().chain(within)
    }
}

/// `pieces` in order, without the empty ones, and with those that touch or overlap joined.
#[inline]
fn merged(mut pieces: Vec<Range<u64>>) -> Vec<Range<u64>> {
    pieces.retain(|piece| !piece.is_empty());
    sort_by(&mut pieces, |one, other| one.start < other.start);
    let mut joined: Vec<Range<u64>> = Vec::new();
    for piece in pieces {
        match joined.last_mut() {
            Some(last) if piece.start <= last.end => last.end = last.end.max(piece.end),
            _ => joined.push(piece),
        }
    }
    joined
}
