//! Binding the rules of many events at once, as a load or a jump does.

use alloc::collections::BTreeMap;
use core::cell::RefCell;

use clock_calendar::__private::rules::{BoundRule, Budget, fingerprint};
use clock_calendar::{Error, GameCalendar, Recurrence};
use clock_core::Timestamp;

/// Binds each different rule once, and checks all of them on one budget.
///
/// These rules are under way, so one is refused only if it is sure never to occur.
pub(crate) struct Binder<'a> {
    calendar: &'a GameCalendar,
    pub(super) budget: &'a Budget,
    /// Those that took a search, by fingerprint.
    known: RefCell<BTreeMap<u64, Known>>,
}

type Known = (Recurrence, Result<BoundRule, Error>);

impl<'a> Binder<'a> {
    pub(crate) const fn new(calendar: &'a GameCalendar, budget: &'a Budget) -> Self {
        Self {
            calendar,
            budget,
            known: RefCell::new(BTreeMap::new()),
        }
    }

    /// Binds a stored rule that goes on after `after`.
    #[cfg(feature = "serde")]
    pub(crate) fn load(&self, rule: &Recurrence, after: Timestamp) -> Result<BoundRule, Error> {
        self.bind(rule, after, |_| Ok(()))
    }

    /// Binds a rule that starts again at `now`, unless it takes too long to count up to there.
    #[inline]
    pub(crate) fn restart(&self, rule: &Recurrence, now: Timestamp) -> Result<BoundRule, Error> {
        self.bind(rule, now, |bound| bound.prepare(self.calendar, now))
    }

    fn bind(
        &self,
        rule: &Recurrence,
        after: Timestamp,
        check: impl FnOnce(&BoundRule) -> Result<(), Error>,
    ) -> Result<BoundRule, Error> {
        let mut known = self.known.borrow_mut();
        if !known.is_empty()
            && let Some((_, bound)) = known.get(&fingerprint(rule)).filter(|it| it.0 == *rule)
        {
            return bound.clone();
        }
        let bound = match BoundRule::new(self.calendar, rule, self.budget.top_up()) {
            Ok(bound) if !bound.is_compound() => return Ok(bound),
            bound => bound.and_then(|bound| {
                bound.first(self.calendar, after, self.budget.top_up())?;
                check(&bound).map(|()| bound)
            }),
        };
        known.insert(fingerprint(rule), (rule.clone(), bound.clone()));
        bound
    }
}
