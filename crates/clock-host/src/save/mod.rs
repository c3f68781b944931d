//! Saves. `v1` and `v2` hold the stored formats; the other modules convert to them, and check what
//! is loaded.

mod agenda;
mod day_shares;
mod distinct;
mod frame;
mod host;
mod marks;
mod owed;
mod scheduler;
mod scope;
mod server;
mod stages;
mod sync;
mod timekeeper;
mod v1;
mod v2;
mod values;

use serde::de;

/// Refuses a counter that no run could have reached. Ids drawn from it then cannot run out.
fn check_counter<E: de::Error>(key: &str, next_id: u64) -> Result<(), E> {
    match i64::try_from(next_id) {
        Ok(_) => Ok(()),
        Err(_) => Err(E::custom(format_args!(
            "{key} is {next_id}, but must be below 2^63"
        ))),
    }
}

/// Refuses ids that repeat, or that the counter has not given out. They must be sorted.
fn check_ids<E: de::Error>(
    thing: &str,
    ids: impl Iterator<Item = u64>,
    next_id: u64,
) -> Result<(), E> {
    let mut previous: Option<u64> = None;
    for id in ids {
        if previous.replace(id) == Some(id) {
            return Err(E::custom(format_args!("two {thing}s have the id {id}")));
        }
        if id >= next_id {
            return Err(E::custom(format_args!(
                "{thing} id is {id}, but must be below next_id, {next_id}"
            )));
        }
    }
    Ok(())
}
