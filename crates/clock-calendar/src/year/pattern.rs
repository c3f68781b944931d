use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use clock_core::__private::arithmetic::gcd;
use clock_core::__private::sorting::sort;

use crate::calendar::definition::{ClauseDef, Int, LeapRuleDef, TrueByDefault};
use crate::error::{Error, ErrorKind, Locate, check_count, check_positive};
use crate::limits;
use crate::names::NameRef;

/// Which years a leap rule or a festival applies to: a list of clauses, of which the first that
/// matches decides.
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, LeapRule, YearPattern};
///
/// let gregorian = YearPattern::new().every(400).except_every(100).every(4);
/// let calendar = GameCalendar::four_seasons()
///     .to_builder()
///     .leap_rule(LeapRule::new("Winter", 1, gregorian))
///     .build()?;
/// assert_eq!((calendar.days_in_year(1900)?, calendar.days_in_year(2000)?), (112, 113));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct YearPattern(pub(crate) Vec<ClauseDef>);

impl YearPattern {
    /// Returns a pattern that no year matches yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a clause that takes in the years that are multiples of `years`, unless an earlier
    /// clause decides them.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Festival, GameCalendar, Recurrence, Timestamp, YearPattern};
    ///
    /// let comet = Festival::new("Comet", "Fall", 1).years(YearPattern::new().every(76));
    /// let calendar = GameCalendar::four_seasons().to_builder().festival(comet).build()?;
    /// let rule = Recurrence::festival("Comet");
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "76-3-1 0:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn every(self, years: u32) -> Self {
        self.every_at(years, [0])
    }

    /// Adds a clause that takes in the years that leave one of `remainders` when divided by
    /// `years`.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, LeapRule, YearPattern};
    ///
    /// let years = YearPattern::new().every_at(8, [3, 6, 0]);
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .leap_rule(LeapRule::new("Winter", 1, years))
    ///     .build()?;
    /// assert_eq!((calendar.days_in_year(11)?, calendar.days_in_year(12)?), (113, 112));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn every_at(self, years: u32, remainders: impl IntoIterator<Item = u32>) -> Self {
        self.clause(years, remainders, true)
    }

    /// Adds a clause that leaves out the years that are multiples of `years`. Put it before the
    /// clause that it overrules.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, LeapRule, YearPattern};
    ///
    /// let years = YearPattern::new().except_every(128).every(4);
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .leap_rule(LeapRule::new("Winter", 1, years))
    ///     .build()?;
    /// assert_eq!((calendar.days_in_year(124)?, calendar.days_in_year(128)?), (113, 112));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn except_every(self, years: u32) -> Self {
        self.except_every_at(years, [0])
    }

    /// Adds a clause that leaves out the years that leave one of `remainders` when divided by
    /// `years`. Put it before the clause that it overrules.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, LeapRule, YearPattern};
    ///
    /// let years = YearPattern::new().except_every_at(100, [96]).every(4);
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .leap_rule(LeapRule::new("Winter", 1, years))
    ///     .build()?;
    /// assert_eq!((calendar.days_in_year(196)?, calendar.days_in_year(200)?), (112, 113));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn except_every_at(self, years: u32, remainders: impl IntoIterator<Item = u32>) -> Self {
        self.clause(years, remainders, false)
    }

    fn clause(
        mut self,
        years: u32,
        remainders: impl IntoIterator<Item = u32>,
        is_taken: bool,
    ) -> Self {
        let at = Some(
            remainders
                .into_iter()
                .map(|remainder| Int(remainder.into()))
                .collect(),
        );
        self.0.push(ClauseDef {
            every: Int(years.into()),
            at,
            leap: TrueByDefault(is_taken),
        });
        self
    }
}

/// Days that a month gains or loses in some years, for
/// [`CalendarBuilder::leap_rule`](crate::CalendarBuilder::leap_rule). Rules are independent, and
/// add up.
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, LeapRule, YearPattern};
///
/// let calendar = GameCalendar::four_seasons()
///     .to_builder()
///     .leap_rule(LeapRule::new("Summer", 1, YearPattern::new().every(2)))
///     .leap_rule(LeapRule::new("Summer", 1, YearPattern::new().every(3)))
///     .build()?;
/// assert_eq!(calendar.days_in_month(6, 2)?, 30);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct LeapRule(pub(crate) LeapRuleDef);

impl LeapRule {
    /// Creates a rule that adds `days`, which may be negative, to `month` in `years`.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, LeapRule, YearPattern};
    ///
    /// let short_winter = LeapRule::new("Winter", -7, YearPattern::new().every(10));
    /// let calendar = GameCalendar::four_seasons().to_builder().leap_rule(short_winter).build()?;
    /// assert_eq!(calendar.days_in_month(10, 4)?, 21);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(month: impl Into<NameRef>, days: i32, years: YearPattern) -> Self {
        Self(LeapRuleDef::new(month.into(), Int(days.into()), years.0))
    }
}

/// The different year patterns of one calendar. Each is known by one bit.
pub(crate) struct PatternSet {
    patterns: Vec<Vec<ClauseDef>>,
    cycle_years: u64,
    remainders: usize,
}

impl PatternSet {
    pub(crate) const fn new() -> Self {
        Self {
            patterns: Vec::new(),
            cycle_years: 1,
            remainders: 0,
        }
    }

    /// Checks the list under a `years` key, puts it in its standard form, and returns its bit.
    #[inline]
    pub(crate) fn add(&mut self, clauses: &mut Vec<ClauseDef>) -> Result<u64, Error> {
        check_count(clauses.len(), limits::PATTERN_CLAUSES).at("years")?;
        for (index, clause) in clauses.iter_mut().enumerate() {
            self.add_clause(clause).at_entry("years", index)?;
        }
        let index = self
            .patterns
            .iter()
            .position(|known| known == clauses)
            .unwrap_or(self.patterns.len());
        if index == limits::YEAR_PATTERNS {
            let predicate = format!("is past the limit of {index} different lists of years");
            return Err(Error::about(ErrorKind::LimitExceeded, predicate).at("years"));
        }
        if index == self.patterns.len() {
            self.patterns.push(clauses.clone());
        }
        Ok(1 << index)
    }

    #[inline]
    fn add_clause(&mut self, clause: &mut ClauseDef) -> Result<(), Error> {
        let every = check_positive(clause.every.0).at("every")?;
        let cycle =
            u128::from(self.cycle_years / gcd(self.cycle_years, every as u64)) * every as u128;
        if cycle > limits::CYCLE_YEARS as u128 {
            let predicate = format!(
                "is {every}, so the calendar would repeat only after {cycle} years, but the limit is {}",
                limits::CYCLE_YEARS
            );
            return Err(Error::about(ErrorKind::LimitExceeded, predicate).at("every"));
        }
        self.cycle_years = cycle as u64;

        let Some(remainders) = &mut clause.at else {
            return Ok(());
        };
        if remainders.is_empty() {
            return Err(Error::about(
                ErrorKind::NeverOccurs,
                "is empty, so the clause matches no year",
            )
            .at("at"));
        }
        for (index, remainder) in remainders.iter().enumerate() {
            remainder.within(0..=every - 1).at_entry("at", index)?;
        }
        sort(remainders);
        remainders.dedup();
        if *remainders == [Int(0)] {
            clause.at = None;
            return Ok(());
        }
        self.remainders += remainders.len();
        if self.remainders > limits::PATTERN_REMAINDERS {
            let predicate = format!(
                "takes the calendar past the limit of {} remainders",
                limits::PATTERN_REMAINDERS
            );
            return Err(Error::about(ErrorKind::LimitExceeded, predicate).at("at"));
        }
        Ok(())
    }

    /// For each year of one cycle from `first_year`, the bits of the patterns that it matches.
    #[inline]
    pub(crate) fn matches_from(&self, first_year: i64) -> Vec<u64> {
        let mut years: Vec<u64> = vec![0; self.cycle_years as usize];
        for (index, clauses) in self.patterns.iter().enumerate() {
            // Last clause first, so that earlier ones overwrite it.
            for clause in clauses.iter().rev() {
                let decision = u64::from(clause.leap.0) << index;
                for remainder in clause.at.as_deref().unwrap_or(&[Int(0)]) {
                    let first_match =
                        (remainder.0 - first_year).rem_euclid(clause.every.0) as usize;
                    for bits in years[first_match..]
                        .iter_mut()
                        .step_by(clause.every.0 as usize)
                    {
                        *bits = *bits & !(1 << index) | decision;
                    }
                }
            }
        }
        years
    }
}
