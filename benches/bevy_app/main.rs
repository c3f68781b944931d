//! Each feature of the Bevy plugin, beside what a Bevy game would use in its place.
//!
//! Arguments that are no flags choose the rows whose names hold one of them.

mod apps;
mod date;
mod events;
#[path = "../figures.rs"]
mod figures;
mod growth;
#[path = "../mode.rs"]
mod mode;
mod routines;
mod saves;
mod scopes;
mod systems;
mod table;

use bevy_ecs::error::Result;

use crate::table::Table;

fn main() -> Result {
    let table = Table::new();
    for count in mode::sizes([10, 100_000]) {
        events::compare(&table, count)?;
        growth::compare(&table, count)?;
        routines::compare(&table, count)?;
        systems::compare_ticks(&table, count)?;
        scopes::compare(&table, count)?;
        date::compare(&table, count)?;
        saves::compare(&table, count)?;
    }
    // Bevy takes minutes to build a schedule of 100,000 systems.
    for count in mode::sizes([10, 1_000]) {
        systems::compare_conditions(&table, count)?;
    }
    systems::compare_frames(&table)
}
