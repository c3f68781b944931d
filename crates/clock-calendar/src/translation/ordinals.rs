//! A language's endings for ordinal numbers.

use alloc::string::String;

use crate::calendar::definition::Int;
use crate::calendar::table::table;
use crate::error::{Error, ErrorKind, Locate, check_count, quote};
use crate::limits;
use crate::names::check_name;
use crate::timetable::day_filter::AnyOf;

table! {
    pub(crate) struct OrdinalDef as "an ordinal, such as { number = 1, ending = \"er\" }" {
        ending: String; number: AnyOf<Int>, last_digits: AnyOf<Int>
    }
}

/// The ending of the first of `ordinals` that fits `number`, or nothing.
pub(super) fn ending_of(ordinals: &[OrdinalDef], number: u32) -> &str {
    let fitting = ordinals.iter().find(|ordinal| ordinal.fits(number.into()));
    fitting.map_or("", |ordinal| &ordinal.ending)
}

#[inline]
pub(super) fn check_ordinals(ordinals: &[OrdinalDef]) -> Result<(), Error> {
    check_count(ordinals.len(), limits::ORDINALS).at("ordinals")?;
    for (index, ordinal) in ordinals.iter().enumerate() {
        ordinal.check().at_entry("ordinals", index)?;
    }
    Ok(())
}

impl OrdinalDef {
    fn fits(&self, number: i64) -> bool {
        let ends_in = |&Int(digits): &Int| {
            let places = digits.checked_ilog10().unwrap_or(0) + 1;
            number % 10i64.pow(places) == digits
        };
        match (&self.number.0, &self.last_digits.0) {
            (Some(numbers), _) => numbers.contains(&Int(number)),
            (None, Some(last_digits)) => last_digits.iter().any(ends_in),
            (None, None) => true,
        }
    }

    #[inline]
    fn check(&self) -> Result<(), Error> {
        if !self.ending.is_empty() {
            check_name(&self.ending).at("ending")?;
        }
        if self
            .ending
            .starts_with(|first: char| first.is_ascii_digit())
        {
            let rule = "must not start with a digit, which would be read as part of the number";
            return Err(Error::out_of_range(quote(&self.ending), rule).at("ending"));
        }
        if self.number.0.is_some() && self.last_digits.0.is_some() {
            let predicate = "is set, but so is number; choose one";
            return Err(Error::about(ErrorKind::Inconsistent, predicate).at("last_digits"));
        }
        for (key, numbers) in [("number", &self.number), ("last_digits", &self.last_digits)] {
            check_count(numbers.entries().len(), limits::ORDINALS).at(key)?;
            for (index, number) in numbers.entries().iter().enumerate() {
                number.within(0..=u32::MAX.into()).at_entry(key, index)?;
            }
        }
        Ok(())
    }
}
