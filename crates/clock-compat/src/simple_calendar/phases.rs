//! A moon's phases, laid out so that each day keeps its phase and each phase comes once a cycle.

use std::collections::HashSet;

use clock_calendar::__private::names::quote;
use clock_calendar::limits;

use super::source;
use crate::error::Error;
use crate::input::json::Json;
use crate::input::lengths::{DAY, length};
use crate::input::names::DistinctNames;
use crate::place::Place;
use crate::report::Report;

/// A name and a length.
type Phase = (String, i128);

pub(super) struct Phases {
    pub(super) list: Vec<Phase>,
    /// The age at which the first of the list starts. The moon's offset must take this off.
    pub(super) first_start: i128,
}

/// The phases as the file states them.
struct Stated {
    list: Vec<Phase>,
    /// The age at which each starts, and then that at which the last ends.
    bounds: Vec<i128>,
    period: i128,
    adjustment: i128,
}

impl Phases {
    /// The module adjusts the age after wrapping it, and a calendar before. Where that, an empty
    /// phase or a repeated name would show, the phases are cut anew.
    pub(super) fn read(
        moon: &Json<'_>,
        period: i128,
        adjustment: i128,
        report: &mut Report,
    ) -> Result<Self, Error> {
        let list = moon.get("phases");
        let stated = Stated::read(&list, period, adjustment, report)?;
        if stated.is_misread_in_floats() {
            let message = "the module rounds, so it starts some of these a day late; here each starts on its exact day";
            report.warn(&Place::NONE, &list.path, message);
        }
        let mut phases = if stated.can_be_kept() {
            Self {
                list: stated.list,
                first_start: 0,
            }
        } else {
            let recut = stated.recut();
            let message = "cut anew, so that each day keeps its phase";
            report.change(&Place::NONE, &list.path, "moons.phases", message);
            for (name, _) in &stated.list {
                if recut.list.iter().all(|kept| kept.0 != *name) {
                    let message = format!("{} never came, and was left out", quote(name));
                    report.warn(&Place::NONE, &list.path, message);
                }
            }
            recut
        };
        let mut names = DistinctNames::default();
        for (name, _) in &mut phases.list {
            *name = names.claim(name, &Place::NONE, &list.path, report);
        }
        Ok(phases)
    }
}

impl Stated {
    fn read(
        tables: &Json<'_>,
        period: i128,
        adjustment: i128,
        report: &mut Report,
    ) -> Result<Self, Error> {
        let mut list: Vec<Phase> = Vec::new();
        let mut bounds: Vec<i128> = vec![0];
        for (index, table) in tables.tables(limits::MOON_PHASES)?.iter().enumerate() {
            let length = length(&table.get("length"))?;
            let name = source::name(table, &format!("Phase {}", index + 1), report)?;
            list.push((name, length));
            bounds.push(bounds[index] + length);
        }
        Ok(Self {
            list,
            bounds,
            period,
            adjustment,
        })
    }

    /// An age that no phase holds is in the first.
    fn phase_at(&self, age: i128) -> usize {
        let mut spans = self.bounds.windows(2);
        spans
            .position(|span| (span[0]..span[1]).contains(&age))
            .unwrap_or(0)
    }

    /// The module's phase on a day when a calendar's moon has this age.
    fn module_phase_at(&self, age: i128) -> usize {
        self.phase_at((age - self.adjustment).rem_euclid(self.period) + self.adjustment)
    }

    /// Either reading changes phase only at a bound or where the module's age wraps, so two
    /// readings that agree at these ages agree at all.
    fn cuts(&self) -> impl Iterator<Item = i128> {
        let ages = self.bounds.iter().chain([&self.adjustment]);
        ages.map(|age| age.rem_euclid(self.period))
    }

    fn can_be_kept(&self) -> bool {
        let mut names: HashSet<&str> = HashSet::new();
        let mut phases = self.list.iter().zip(&self.bounds);
        phases.all(|((name, length), &start)| {
            *length > 0 && start < self.period && names.insert(name)
        }) && self
            .cuts()
            .all(|age| self.phase_at(age) == self.module_phase_at(age))
    }

    fn recut(&self) -> Phases {
        let mut cuts: Vec<i128> = self.cuts().chain([self.period]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        let mut list: Vec<Phase> = Vec::new();
        for stretch in cuts.windows(2) {
            let name = &self.list[self.module_phase_at(stretch[0])].0;
            let length = stretch[1] - stretch[0];
            match list.last_mut() {
                Some(last) if last.0 == *name => last.1 += length,
                _ => list.push((name.clone(), length)),
            }
        }

        // A phase that spans age 0 is now in two pieces, one at each end of the list.
        let mut first_start: i128 = 0;
        if let [first, .., last] = list.as_mut_slice()
            && first.0 == last.0
        {
            if first.0 == self.list[0].0 {
                // A calendar gives the ages past its last phase to the first.
                list.pop();
            } else {
                first_start = first.1;
                last.1 += first.1;
                list.remove(0);
            }
        }
        Phases { list, first_start }
    }

    /// Whether the module's floats put an age that is exactly on a bound just below it. It is
    /// enough to try the first few cycles: where that happens at all often, it happens early.
    fn is_misread_in_floats(&self) -> bool {
        const DAYS_TRIED: i32 = 400;
        let as_float = |length: i128| length as f64 / DAY as f64;
        let cycle = as_float(self.period);
        (0..DAYS_TRIED).any(|day| {
            let age = i128::from(day) * DAY % self.period + self.adjustment;
            self.bounds[1..].contains(&age)
                && (f64::from(day) / cycle).fract() * cycle + as_float(self.adjustment)
                    < as_float(age)
        })
    }
}
