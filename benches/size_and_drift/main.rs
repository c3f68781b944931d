//! What is counted rather than timed: memory, the size of saves, and drift.

mod drift;
#[path = "../mode.rs"]
mod mode;
mod size;
#[path = "../states.rs"]
mod states;

fn main() -> anyhow::Result<()> {
    size::print()?;
    drift::print()
}
