use core::iter::FusedIterator;

use clock_core::Timestamp;

use super::bound::{BoundRule, Next};
use super::simple::Simple;
use super::{Recurrence, Rule};
use crate::calendar::GameCalendar;
use crate::error::Error;
use crate::search::budget::Budget;

/// The moments at which a [`Recurrence`] occurs, in order. From [`GameCalendar::occurrences`].
///
/// Each is worked out when it is asked for. [`remaining`](Self::remaining), `count` and `last` do
/// not walk them. They are exact over any span, so for a rule whose days hardly repeat, such as one
/// of several moons, they take longer over a longer one.
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, HoursTime, Occurrences, Recurrence, Timestamp};
///
/// let calendar = GameCalendar::four_seasons();
/// let rule = Recurrence::weekly("Friday", HoursTime::new(9, 0, 0));
/// let mut markets: Occurrences =
///     calendar.occurrences(&rule, Timestamp::EPOCH, calendar.parse("%F", "2-1-1")?)?;
/// assert_eq!(markets.next(), Some(calendar.parse("%F %R", "1-1-5 9:00")?));
/// assert_eq!(markets.remaining(), 15);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Occurrences<'a> {
    calendar: &'a GameCalendar,
    rule: BoundRule,
    after: Timestamp,
    until: Timestamp,
}

impl GameCalendar {
    /// Returns the moments at which `rule` occurs after `after`, up to and including `until`.
    ///
    /// Since the start is left out and the end is not, ranges laid end to end give each occurrence
    /// once.
    ///
    /// # Errors
    /// Returns an error if the rule names something that this calendar lacks or can never occur in
    /// it, or if the search for the first occurrence passes
    /// [`limits::SEARCH_DAYS`](crate::limits::SEARCH_DAYS).
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Recurrence, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let until = Timestamp::EPOCH + calendar.units().days(1_000_000)?;
    /// let minutes = calendar.occurrences(&Recurrence::each_minute(), Timestamp::EPOCH, until)?;
    /// assert_eq!(minutes.remaining(), 1_440_000_000);
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn occurrences(
        &self,
        rule: &Recurrence,
        after: Timestamp,
        until: Timestamp,
    ) -> Result<Occurrences<'_>, Error> {
        let budget = Budget::default();
        let rule = BoundRule::new(self, rule, &budget)?;
        if rule.is_compound() {
            match rule.first(self, after, &budget)? {
                Next::NotBy(reached) if reached >= until => {}
                first => _ = first.known()?,
            }
        }
        Ok(Occurrences {
            calendar: self,
            rule,
            after,
            until,
        })
    }

    /// Returns the first moment after `after` at which `rule` occurs, or `None` if that is past
    /// [`Timestamp::MAX`].
    ///
    /// # Errors
    /// Returns an error if the rule names something that this calendar lacks or can never occur in
    /// it, or if the search for the first occurrence passes
    /// [`limits::SEARCH_DAYS`](crate::limits::SEARCH_DAYS).
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Recurrence};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let tomorrow = calendar
    ///     .next_occurrence(&Recurrence::each_day(), calendar.parse("%F %R", "1-1-1 15:00")?)?;
    /// assert_eq!(tomorrow, Some(calendar.parse("%F", "1-1-2")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn next_occurrence(
        &self,
        rule: &Recurrence,
        after: Timestamp,
    ) -> Result<Option<Timestamp>, Error> {
        match &rule.0 {
            // This needs no `BoundRule`, which takes longer to move and drop than to use.
            Rule::Simple(rule) => Ok(Simple::new(self, rule)?.next(&self.model, after)),
            _ => BoundRule::next_once(self, rule, after),
        }
    }
}

impl Occurrences<'_> {
    /// Returns how many occurrences are left. Unlike `count`, it is 64 bits wide on every platform.
    pub fn remaining(&self) -> u64 {
        self.rule.count(self.calendar, self.after, self.until)
    }
}

impl Iterator for Occurrences<'_> {
    type Item = Timestamp;

    fn next(&mut self) -> Option<Timestamp> {
        self.after = (self.rule).first_until(self.calendar, self.after, self.until)?;
        Some(self.after)
    }

    fn count(self) -> usize {
        self.remaining().try_into().unwrap_or(usize::MAX)
    }

    fn last(self) -> Option<Timestamp> {
        self.rule.last(self.calendar, self.after, self.until)
    }
}

impl FusedIterator for Occurrences<'_> {}
