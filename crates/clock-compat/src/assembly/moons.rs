//! Moons whose phases are cut where a program changes their names.
//!
//! Each program rounds in its own way. So an importer says which phase goes with an age, and the
//! lengths follow from that. The moon's age itself stays the true one.

use clock_calendar::__private::names::quote;
use clock_calendar::limits::MOON_PHASES;
use clock_host::Moon;

use super::draft::Draft;
use super::layout::Layout;
use super::shape::Day;
use super::ticks::{DAY, days, gcd, round_up};
use crate::error::Error;

/// Ages and lengths are in ticks.
pub(crate) struct Orbit<'a> {
    pub(crate) key: &'a str,
    pub(crate) name: &'a str,
    /// Above 0.
    pub(crate) period: i128,
    /// The age on the reference day.
    pub(crate) offset: i128,
    /// A year, and a day that may run on past its month. With none, it is timestamp 0.
    pub(crate) reference: Option<(i64, Day)>,
}

/// The age at which a phase starts, and its name.
type Change<'a> = (i128, &'a str);

impl Orbit<'_> {
    /// The ages that the moon has as days start are this far apart.
    pub(crate) fn step(&self) -> i128 {
        gcd(self.period, DAY)
    }

    /// The least of those ages that is not below `age`.
    pub(crate) fn first_age_from(&self, age: i128) -> i128 {
        round_up(age - self.offset, self.step()) + self.offset
    }

    /// Adds the moon. `phase_at` gives the index in `phases` for an age, and changes only at
    /// `cuts`.
    pub(crate) fn add(
        &self,
        draft: &mut Draft,
        layout: &Layout,
        phases: &[String],
        cuts: impl IntoIterator<Item = i128>,
        phase_at: impl Fn(i128) -> usize,
    ) -> Result<(), Error> {
        let mut changes = match phases {
            [] => Vec::new(),
            _ => self.changes(cuts, |age| &phases[phase_at(age)]),
        };
        for name in phases {
            if changes.iter().all(|change| change.1 != name) {
                let message = format!(
                    "{} was left out, since no day is in that phase",
                    quote(name)
                );
                draft.warn(self.key, message);
            }
        }
        let period = fold_repeats(&mut changes, self.period);
        let mut message = format!("{}, every {} days", quote(self.name), days(period)?);
        if period != self.period {
            message += &format!(
                ", since its phases come round {} times",
                self.period / period
            );
        }
        draft.change(self.key, "moons", message);
        if changes.len() > MOON_PHASES {
            let message =
                format!("its phases were left out, since they change over {MOON_PHASES} times");
            draft.warn(self.key, message);
            changes.clear();
        }

        let (names, lengths) = lay_end_to_end(&changes, period);
        let lengths = lengths
            .into_iter()
            .map(days)
            .collect::<Result<Vec<_>, _>>()?;
        let phases = draft.distinct(&names, self.key).into_iter().zip(lengths);
        let (mut moon, mut offset) = (
            Moon::new(self.name, days(period)?).phases(phases),
            self.offset,
        );
        if let Some((year, day)) = self.reference {
            let shape = layout.shape_of(year);
            let stated = i64::from(shape.days_before(day.month)) + day.day;
            let kept = stated.clamp(0, i64::from(shape.days()) - 1);
            if let Some(anchor) = shape.anchor(kept as u32) {
                moon = moon.new_on(year, anchor.month(), anchor.day());
            }
            offset -= i128::from(stated - kept) * DAY;
        }
        let moon = moon.offset(days(offset % period)?);
        draft.edit(|builder| builder.moon(moon));
        Ok(())
    }

    /// In order, and only where the name changes, even across age 0. A moon that has one phase has
    /// one, at 0.
    fn changes<'n>(
        &self,
        cuts: impl IntoIterator<Item = i128>,
        name_at: impl Fn(i128) -> &'n str,
    ) -> Vec<Change<'n>> {
        let inner = cuts
            .into_iter()
            .filter(|cut| (0..self.period).contains(cut));
        let mut cuts: Vec<i128> = inner.chain([0, self.period]).collect();
        cuts.sort_unstable();
        let mut changes: Vec<Change<'n>> = Vec::new();
        for stretch in cuts.windows(2) {
            let age = self.first_age_from(stretch[0]);
            if age < stretch[1] {
                let start = if changes.is_empty() { 0 } else { stretch[0] };
                changes.push((start, name_at(age)));
            }
        }
        changes.dedup_by_key(|change| change.1);
        if let [first, .., last] = changes[..]
            && first.1 == last.1
        {
            changes.remove(0);
        }
        changes
    }
}

/// If the same phases come round several times in `period`, keeps one round, so that each name
/// still means one phase. Returns the period that is left.
fn fold_repeats(changes: &mut Vec<Change<'_>>, period: i128) -> i128 {
    let count = changes.len();
    for size in (2..=count / 2).filter(|&size| count.is_multiple_of(size)) {
        let round = changes[size].0 - changes[0].0;
        let mut pairs = changes.iter().zip(&changes[size..]);
        if round * (count / size) as i128 == period
            && pairs.all(|(one, next)| (one.0 + round, one.1) == *next)
        {
            changes.truncate(size);
            changes.iter_mut().for_each(|change| change.0 %= round);
            changes.sort_unstable();
            return round;
        }
    }
    period
}

/// The names and lengths from age 0.
fn lay_end_to_end(changes: &[Change<'_>], period: i128) -> (Vec<String>, Vec<i128>) {
    let bounds: Vec<Change<'_>> = match changes {
        // The last phase spans age 0. It goes first, since a calendar gives the first phase the
        // ages that are past its list.
        [(1.., _), .., (_, last)] => [&[(0, *last)], changes].concat(),
        _ => [changes, &[(period, "")]].concat(),
    };
    let phase = |pair: &[Change<'_>]| (pair[0].1.to_owned(), pair[1].0 - pair[0].0);
    bounds.windows(2).map(phase).unzip()
}
