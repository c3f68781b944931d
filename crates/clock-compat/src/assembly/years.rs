//! Sets of years that repeat. Unlike a `YearPattern`, one can be asked which years it holds.

use clock_calendar::limits::{CYCLE_YEARS, PATTERN_CLAUSES};
use clock_host::YearPattern;

use super::ticks::gcd;
use crate::error::{Error, ErrorKind};
use crate::input::json::Json;

/// Clauses, of which the first that matches a year decides. The default holds no year.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Years(Vec<Clause>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Clause {
    every: usize,
    /// Remainders, sorted. There is at least one.
    at: Vec<usize>,
    is_taken: bool,
}

impl Years {
    pub(crate) fn all() -> Self {
        Self::from_flags(&[true])
    }

    pub(crate) fn every(years: i64, start: i64) -> Result<Self, Error> {
        Self::default().with(years, [start], true)
    }

    pub(crate) fn gregorian(start: i64) -> Result<Self, Error> {
        Self::every(400, start)?
            .with(100, [start], false)?
            .with(4, [start], true)
    }

    /// The years whose flag is set, from year 0 and over again. There are at most `CYCLE_YEARS`.
    pub(crate) fn from_flags(flags: &[bool]) -> Self {
        let at: Vec<usize> = (0..flags.len()).filter(|&year| flags[year]).collect();
        if at.is_empty() {
            return Self::default();
        }
        Self(vec![Clause {
            every: flags.len(),
            at,
            is_taken: true,
        }])
    }

    /// Adds a clause for the years that are a multiple of `every`, which is above 0, from any of
    /// `starts`.
    pub(crate) fn with(
        mut self,
        every: i64,
        starts: impl IntoIterator<Item = i64>,
        is_taken: bool,
    ) -> Result<Self, Error> {
        common_period(self.period(), usize::try_from(every).unwrap_or(usize::MAX))?;
        if self.0.len() == PATTERN_CLAUSES {
            let message = format!("the rule is past the limit of {PATTERN_CLAUSES} terms");
            return Err(Error::new(ErrorKind::LimitExceeded, message));
        }
        let remainder = |start: i64| start.rem_euclid(every) as usize;
        let mut at: Vec<usize> = starts.into_iter().map(remainder).collect();
        at.sort_unstable();
        at.dedup();
        if !at.is_empty() {
            self.0.push(Clause {
                every: every as usize,
                at,
                is_taken,
            });
        }
        Ok(self)
    }

    /// The years that it does not hold.
    pub(crate) fn others(&self) -> Self {
        let mut others = self.clone();
        others
            .0
            .iter_mut()
            .for_each(|clause| clause.is_taken ^= true);
        others.0.extend(Self::all().0);
        others
    }

    /// The year after each that it holds.
    pub(crate) fn following(mut self) -> Self {
        for clause in &mut self.0 {
            let every = clause.every;
            clause.at.iter_mut().for_each(|at| *at = (*at + 1) % every);
            clause.at.sort_unstable();
        }
        self
    }

    /// Without the years that are a multiple of `every` from any of `starts`. `every` is a multiple
    /// of its period.
    pub(crate) fn without(&self, every: usize, starts: &[i64]) -> Result<Self, Error> {
        let mut rest = Self::default().with(every as i64, starts.iter().copied(), false)?;
        rest.0.extend_from_slice(&self.0);
        Ok(rest)
    }

    pub(crate) fn holds(&self, year: i64) -> bool {
        let matches = |clause: &&Clause| {
            let remainder = year.rem_euclid(clause.every as i64) as usize;
            clause.at.binary_search(&remainder).is_ok()
        };
        let decisive = self.0.iter().find(matches);
        decisive.is_some_and(|clause| clause.is_taken)
    }

    /// The years that both hold.
    pub(crate) fn and(&self, other: &Self) -> Result<Self, Error> {
        if self == other || *other == Self::all() {
            return Ok(self.clone());
        }
        if *self == Self::all() {
            return Ok(other.clone());
        }
        let period = common_period(self.period(), other.period())?;
        let pairs = self.flags(period).into_iter().zip(other.flags(period));
        let both: Vec<bool> = pairs.map(|(one, other)| one && other).collect();
        Ok(Self::from_flags(&both))
    }

    /// After how many years it repeats.
    pub(crate) fn period(&self) -> usize {
        let multiple = |period: usize, clause: &Clause| lcm(period, clause.every) as usize;
        self.0.iter().fold(1, multiple)
    }

    /// Whether it holds each of the `count` years from year 0.
    pub(crate) fn flags(&self, count: usize) -> Vec<bool> {
        let mut flags = vec![false; count];
        // Last clause first, so that earlier ones overwrite it.
        for clause in self.0.iter().rev() {
            for &first in &clause.at {
                for year in (first..count).step_by(clause.every) {
                    flags[year] = clause.is_taken;
                }
            }
        }
        flags
    }

    /// `Some(true)` if it holds every year, and `Some(false)` if it holds none.
    pub(crate) fn constant(&self) -> Option<bool> {
        let flags = self.flags(self.period());
        (!flags.contains(&!flags[0])).then_some(flags[0])
    }

    /// How many years it holds from year 0 up to `year`. The count is negative before year 0.
    pub(crate) fn count_before(&self, year: i64) -> i64 {
        let flags = self.flags(self.period());
        let count = |flags: &[bool]| flags.iter().filter(|&&flag| flag).count() as i64;
        let period = flags.len() as i64;
        year.div_euclid(period) * count(&flags) + count(&flags[..year.rem_euclid(period) as usize])
    }

    pub(crate) fn pattern(&self) -> YearPattern {
        self.0.iter().fold(YearPattern::new(), |pattern, clause| {
            let at = clause.at.iter().map(|&remainder| remainder as u32);
            if clause.is_taken {
                pattern.every_at(clause.every as u32, at)
            } else {
                pattern.except_every_at(clause.every as u32, at)
            }
        })
    }
}

/// After how many years two periods repeat together.
pub(crate) fn common_period(one: usize, other: usize) -> Result<usize, Error> {
    let period = lcm(one, other);
    if period > CYCLE_YEARS.into() {
        let message = format!(
            "the calendar would repeat only after {period} years, but the limit is {CYCLE_YEARS}"
        );
        return Err(Error::new(ErrorKind::LimitExceeded, message));
    }
    Ok(period as usize)
}

fn lcm(one: usize, other: usize) -> i128 {
    let (one, other) = (one as i128, other as i128);
    one / gcd(one, other) * other
}

/// One term of a leap rule such as `400,!100,+4`, which two formats write alike.
pub(crate) struct Term {
    pub(crate) every: i64,
    /// It has a `!`.
    pub(crate) is_exception: bool,
    /// It has a `+`.
    pub(crate) ignores_offset: bool,
}

impl Term {
    pub(crate) fn read_all(rule: &Json<'_>) -> Result<Vec<Self>, Error> {
        let text = rule.wording()?;
        let terms = text.split(',').filter(|term| !term.trim().is_empty());
        rule.check_count(terms.clone().count(), PATTERN_CLAUSES)?;
        let read = |term: &str| {
            let digits = term.trim_start_matches(['!', '+', ' ']).trim();
            let every = digits.parse::<i32>().ok().filter(|&every| every > 0);
            let expected = "numbers above 0 between commas, such as \"400,!100,4\"";
            Ok(Self {
                every: every.ok_or_else(|| rule.must_be(expected))?.into(),
                is_exception: term.contains('!'),
                ignores_offset: term.contains('+'),
            })
        };
        terms.map(read).collect()
    }
}
