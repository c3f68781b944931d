//! What is valid in a calendar, but surely a mistake.

mod clauses;
mod phases;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use self::clauses::idle_clauses;
use self::phases::missing_phases;
use crate::calendar::GameCalendar;
use crate::calendar::compiled::Model;
use crate::error::quote;
use crate::on_demand::on_demand;

/// Something that a calendar may say, but that is surely a mistake. From
/// [`GameCalendar::warnings`].
///
/// It prints as its key, what is wrong there, and how to mend it. The wording may change.
///
/// # Examples
/// ```
/// use clock_calendar::{CalendarWarning, GameCalendar, Month};
///
/// // No leap rule ever gives this month a day.
/// let calendar =
///     GameCalendar::four_seasons().to_builder().month(Month::new("Leap", 0)).build()?;
/// let warnings: Vec<CalendarWarning> = calendar.warnings();
/// assert_eq!(warnings[0].key_path(), "months[4].days");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CalendarWarning {
    key_path: String,
    /// The rest of a sentence whose subject is the key.
    predicate: String,
}

impl CalendarWarning {
    /// Returns the way to the value at fault, such as `leap_rules[0].years[1]`. Lists count from 0,
    /// as in [`Error::key_path`](crate::Error::key_path).
    pub fn key_path(&self) -> &str {
        &self.key_path
    }
}

impl fmt::Display for CalendarWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.key_path, self.predicate)
    }
}

impl GameCalendar {
    /// Returns what is valid in this calendar but surely a mistake, such as a leap clause that
    /// earlier ones hide, or a moon phase that can never occur.
    ///
    /// These are not errors, because stored calendars must keep opening. They are worked out anew
    /// on each call, so ask in an editor or a test rather than in each frame.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, LeapRule, YearPattern};
    ///
    /// // The first clause that matches decides, so the exception comes too late.
    /// let years = YearPattern::new().every(4).except_every(100);
    /// let builder = GameCalendar::four_seasons().to_builder();
    /// let warnings = builder.leap_rule(LeapRule::new("Fall", 1, years)).build()?.warnings();
    /// assert_eq!(warnings[0].key_path(), "leap_rules[0].years[1]");
    /// assert!(GameCalendar::gregorian().warnings().is_empty());
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[inline]
    pub fn warnings(&self) -> Vec<CalendarWarning> {
        on_demand(|| {
            let mut warnings = Vec::new();
            let mut warn = |key_path: String, predicate: String| {
                warnings.push(CalendarWarning {
                    key_path,
                    predicate,
                });
            };
            find_empty_parts(&self.model, &mut warn);
            find_idle_clauses(&self.model, &mut warn);
            for moon in 0..self.model.orbits.len() {
                for (key, predicate) in missing_phases(&self.model, moon) {
                    warn(format!("moons[{moon}].{key}"), predicate);
                }
            }
            warnings
        })
    }
}

fn find_empty_parts(model: &Model, warn: &mut impl FnMut(String, String)) {
    let months = &model.definition.months;
    for (index, month) in months.iter().enumerate() {
        let (_, most_days) = model.cycle.month_days_range(index);
        // The first part of a month may be there only to name it.
        let heads_parts =
            !month.continues && months.get(index + 1).is_some_and(|next| next.continues);
        if most_days == 0 && !heads_parts {
            let predicate = format!(
                "leaves {} with no days in any year; give it days or a leap rule that adds some, \
                 or remove it",
                quote(&month.name)
            );
            warn(format!("months[{index}].days"), predicate);
        }
    }
    for (index, rule) in model.definition.leap_rules.iter().enumerate() {
        if rule.days.0 == 0 {
            let predicate = "is 0, so the rule changes nothing; give the days to add, or remove it";
            warn(format!("leap_rules[{index}].days"), predicate.into());
        }
    }
}

fn find_idle_clauses(model: &Model, warn: &mut impl FnMut(String, String)) {
    let leap_rules = model.definition.leap_rules.iter().enumerate();
    let leap_lists = leap_rules.map(|(index, rule)| ("leap_rules", index, &rule.years));
    let festivals = model.definition.festivals.iter().enumerate();
    let festival_lists = festivals
        .filter_map(|(index, festival)| Some(("festivals", index, festival.years.as_ref()?)));

    // Thousands of entries may share the few different lists, and each list costs a whole cycle.
    let mut judged = BTreeMap::new();
    for (key, index, clauses) in leap_lists.chain(festival_lists) {
        let spelling: Vec<_> = clauses
            .iter()
            .map(|clause| (clause.every, &clause.at, clause.leap.0))
            .collect();
        let faults = judged
            .entry(spelling)
            .or_insert_with(|| idle_clauses(clauses));
        for (clause, predicate) in faults {
            warn(format!("{key}[{index}].years[{clause}]"), predicate.clone());
        }
    }
}
