//! Which years are leap years.

use std::cmp::Reverse;

use crate::assembly::years::{Term, Years};
use crate::error::Error;
use crate::input::json::Json;

pub(super) fn read(file: &Json<'_>) -> Result<Years, Error> {
    let config = file.table("leapYearConfig")?;
    let start = config.get("start").integer_or(0)?;
    match config
        .get("rule")
        .choice(&["none", "simple", "gregorian", "custom"])?
    {
        "simple" => every(&config.get("interval"), start),
        "gregorian" => Years::gregorian(start),
        "custom" => by_vote(&config.get("pattern"), start),
        _ => {
            let foundrys = file.get("years").table("leapYear")?;
            every(
                &foundrys.get("leapInterval"),
                foundrys.get("leapStart").integer_or(0)?,
            )
        }
    }
}

fn every(interval: &Json<'_>, start: i64) -> Result<Years, Error> {
    match interval.integer_or(0)? {
        ..=0 => Ok(Years::default()),
        years => Years::every(years, start).map_err(|error| error.under(&interval.path)),
    }
}

/// Each term that matches a year votes for or against it, whereas in a calendar the first decides.
fn by_vote(pattern: &Json<'_>, start: i64) -> Result<Years, Error> {
    let mut terms = Term::read_all(pattern)?;
    terms.sort_by_key(|term| Reverse(term.every));
    let first_match = |term: &Term| {
        if term.ignores_offset {
            0
        } else {
            start.rem_euclid(term.every)
        }
    };
    let mut in_order = Years::default();
    for term in &terms {
        in_order = in_order
            .with(term.every, [first_match(term)], !term.is_exception)
            .map_err(|error| error.under(&pattern.path))?;
    }
    let mut votes: Vec<i32> = vec![0; in_order.period()];
    for term in &terms {
        for total in votes
            .iter_mut()
            .skip(first_match(term) as usize)
            .step_by(term.every as usize)
        {
            *total += if term.is_exception { -1 } else { 1 };
        }
    }
    let flags: Vec<bool> = votes.iter().map(|&total| total > 0).collect();
    // The two nearly always agree, and then the clauses are easier to read than a list of years.
    Ok(if in_order.flags(flags.len()) == flags {
        in_order
    } else {
        Years::from_flags(&flags)
    })
}
