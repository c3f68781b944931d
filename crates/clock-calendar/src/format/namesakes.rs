//! Works out which month, era or weekday a text means, where several have the name that it gives.

use alloc::vec::Vec;

use clock_core::Timestamp;

use super::code::Name;
use super::parsed_fields::{NameIndices, ParsedFields};
use crate::error::{Error, Locate};
use crate::names::{ambiguous, matching_names};
use crate::year::part_names::NamedMonth;

const MONTH: [Name; 2] = [Name::Month, Name::MonthShort];
const ERA: [Name; 2] = [Name::Era, Name::EraShort];
const WEEKDAY: [Name; 2] = [Name::Weekday, Name::WeekdayShort];

/// A text that could be read in more ways than this is ambiguous, without a try of each.
const MOST_READINGS: usize = 4_096;

impl ParsedFields<'_> {
    /// The one moment that agrees with everything that was said.
    #[inline]
    pub(super) fn moment(&mut self) -> Result<Timestamp, Error> {
        if self.names.is_empty() {
            return self.meant_moment();
        }
        let [months, eras, weekdays] = [MONTH, ERA, WEEKDAY].map(|codes| self.meanings(codes));
        let counts = [&months, &eras, &weekdays].map(|meanings| meanings.len().max(1));
        let reading = |number: usize| NameIndices {
            month: months.get(number % counts[0]).copied(),
            era: eras.get(number / counts[0] % counts[1]).copied(),
            weekday: weekdays.get(number / counts[0] / counts[1]).copied(),
        };
        let readings: usize = counts.iter().product();
        if readings > MOST_READINGS {
            return Err(self.ambiguity(reading(0), reading(readings - 1)));
        }

        self.meant = reading(0);
        let (mut best, mut has_month) = (self.meant_moment(), false);
        let mut best_reading = self.meant;
        for number in 1..readings {
            has_month = has_month || self.year_has_month();
            self.meant = reading(number);
            match (&best, self.meant_moment()) {
                (Ok(one), Ok(other)) if *one != other => {
                    return Err(self.ambiguity(best_reading, self.meant));
                }
                (Ok(_), _) => {}
                // If none fits, a month that the year has shows best what is wrong.
                (Err(_), Err(_)) if has_month => {}
                (Err(_), found) => (best, best_reading) = (found, self.meant),
            }
        }
        best
    }

    /// The indices of all that the text may mean by the first of `codes` that it has.
    #[inline]
    fn meanings(&self, codes: [Name; 2]) -> Vec<usize> {
        let Some((code, text)) = self.given(codes) else {
            return Vec::new();
        };
        let choices = self.choices(code);
        let named = matching_names(text, choices.iter().copied());
        if codes != MONTH {
            return named.collect();
        }
        let months = NamedMonth::all(&self.calendar.model.definition.months, named);
        months.iter().map(|month| month.part).collect()
    }

    #[inline]
    fn year_has_month(&self) -> bool {
        let year = self
            .year()
            .and_then(|it| self.calendar.model.check_year(it));
        let both = year.ok().zip(self.meant.month);
        both.is_some_and(|(year, part)| year.shape.shown_days(part) > 0)
    }

    /// The error for a text that fits two readings.
    #[inline]
    fn ambiguity(&self, one: NameIndices, other: NameIndices) -> Error {
        let (codes, indices) = match () {
            () if one.month != other.month => (MONTH, [one.month, other.month]),
            () if one.era != other.era => (ERA, [one.era, other.era]),
            () => (WEEKDAY, [one.weekday, other.weekday]),
        };
        let (code, text) = self.given(codes).unwrap_or((codes[0], ""));
        let indices = indices.map(Option::unwrap_or_default);
        ambiguous(text.trim(), indices, &mut self.choices(code).into_iter()).at(code.label())
    }
}
