//! The clauses of a list of years that come too late to matter.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use clock_core::__private::arithmetic::gcd;

use crate::calendar::definition::{ClauseDef, Int};
use crate::limits;

/// A set of clauses, with one bit for each.
type Clauses = u16;
const _: () = assert!(limits::PATTERN_CLAUSES <= Clauses::BITS as usize);

/// The index of each clause that earlier ones make idle, and what to say of it.
#[inline]
pub(super) fn idle_clauses(clauses: &[ClauseDef]) -> Vec<(usize, String)> {
    let combinations = combinations(clauses);
    let takes_its_year = |matching: Clauses| matching != 0 && clauses[first(matching)].leap.0;
    let mut faults = Vec::new();
    for (index, clause) in clauses.iter().enumerate() {
        let own: Clauses = 1 << index;
        let (decided, lost): (Vec<Clauses>, Vec<Clauses>) = combinations
            .iter()
            .filter(|&&matching| matching & own != 0)
            .partition(|&&matching| first(matching) == index);
        let Some(earliest_rival) = lost.iter().map(|&matching| first(matching)).min() else {
            continue;
        };
        // A last `{ every = 1, leap = false }` only spells out the default.
        let is_idle_exception = !clause.leap.0
            && clause.every.0 > 1
            && lost.iter().any(|&matching| takes_its_year(matching))
            && !decided
                .iter()
                .any(|&matching| takes_its_year(matching & !own));
        let fault = if decided.is_empty() {
            "is hidden, since earlier clauses match all its years"
        } else if is_idle_exception {
            "leaves no year out, since the clauses that it could overrule come before it"
        } else {
            continue;
        };
        let predicate = format!(
            "{fault}, and the first that matches decides; move it before \
             years[{earliest_rival}], or remove it"
        );
        faults.push((index, predicate));
    }
    faults
}

fn first(clauses: Clauses) -> usize {
    clauses.trailing_zeros() as usize
}

/// Each different set of clauses that some year matches.
#[inline]
fn combinations(clauses: &[ClauseDef]) -> Vec<Clauses> {
    // This divides the calendar's cycle of years, so it is within that limit.
    let cycle = clauses.iter().fold(1, |cycle, clause| {
        let every = clause.every.0 as u64;
        cycle / gcd(cycle, every) * every
    });
    let mut years: Vec<Clauses> = vec![0; cycle as usize];
    for (index, clause) in clauses.iter().enumerate() {
        for remainder in clause.at.as_deref().unwrap_or(&[Int(0)]) {
            let from_first_match = years[remainder.0 as usize..].iter_mut();
            for matching in from_first_match.step_by(clause.every.0 as usize) {
                *matching |= 1 << index;
            }
        }
    }
    years.sort_unstable();
    years.dedup();
    years
}
