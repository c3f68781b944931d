//! Works out which part of a month a text means, and its own day there.

use alloc::vec::Vec;

use clock_core::__private::sorting::sort_by;

use super::code::Number;
use super::parsed_fields::ParsedFields;
use crate::date::Date;
use crate::error::{Error, Locate, check_range};
use crate::year::cycle::Year;

impl ParsedFields<'_> {
    /// The date that the text gives within the month of `part`, which is in several parts. `day` is
    /// the displayed one, or `None` for a lone day.
    #[inline]
    pub(super) fn date_among_parts(
        &self,
        year: &Year<'_>,
        part: usize,
        day: Option<i64>,
    ) -> Result<Date, Error> {
        let (months, shape) = (&self.calendar.model.definition.months, year.shape);
        let date = |part: usize, day: u32| Date::new(year.number, part as u32 + 1, day);
        let first_shown =
            |part: usize| 1 + months[part].day_offset.0 + i64::from(shape.shown_before(part));
        let showing_the_day = |part: usize| {
            let own_day = day.map_or(0, |day| day.saturating_sub(first_shown(part)));
            let has_it = (0..shape.month_days(part).into()).contains(&own_day);
            has_it.then(|| date(part, own_day as u32 + 1))
        };

        // One numbered part and any unnumbered ones may show the day. The rest of the text chooses
        // among them, and where it cannot, the numbered one is meant.
        let mut parts: Vec<usize> = shape.parts_of(part).collect();
        let rank = |part: usize| (!shape.is_numbered(part), part);
        sort_by(&mut parts, |&one, &other| rank(one) < rank(other));
        let time = self.time()?;
        let agrees = |date: &Date| {
            let moment = self.calendar.timestamp(*date, time);
            moment.is_ok_and(|at| self.check_against(&self.calendar.date_time(at)).is_ok())
        };
        if let Some(date) = parts.into_iter().filter_map(showing_the_day).find(agrees) {
            return Ok(date);
        }

        // The text is wrong, so this is the date that will best show how.
        let (offset, days) = (months[part].day_offset.0, shape.shown_days(part));
        let Some(day) = day.filter(|_| days > 0) else {
            return Ok(date(part, 1));
        };
        if self.number(Number::Month).is_some() && shape.month_days(part) > 0 {
            let last_shown = first_shown(part) + i64::from(shape.month_days(part)) - 1;
            check_range(day, first_shown(part)..=last_shown).at("day")?;
        }
        let day = check_range(day, 1 + offset..=i64::from(days) + offset).at("day")?;
        let found = shape.shown_anchor(part, (day - offset - 1) as u32);
        Ok(found.map_or(date(part, 1), |found| date(found.month, found.day + 1)))
    }
}
