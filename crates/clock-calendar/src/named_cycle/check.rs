//! Checks a definition's cycles.

use crate::calendar::definition::{Definition, NamedCycleDef};
use crate::error::{Error, Locate, check_count};
use crate::limits;
use crate::names::{check_name, check_names};

#[inline]
pub(crate) fn check_cycles(definition: &Definition) -> Result<(), Error> {
    check_count(definition.cycles.len(), limits::NAMED_CYCLES).at("cycles")?;
    for (index, cycle) in definition.cycles.iter().enumerate() {
        check_cycle(cycle).at_entry("cycles", index)?;
    }
    Ok(())
}

#[inline]
fn check_cycle(cycle: &NamedCycleDef) -> Result<(), Error> {
    let most = limits::NAMED_CYCLE_COUNT;
    check_name(&cycle.name).at("name")?;
    check_names(&cycle.names, true)?;
    cycle.length.within(1..=most).at("length")?;
    cycle.offset.within(-most..=most).at("offset")?;
    Ok(())
}
