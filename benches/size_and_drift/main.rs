//! What is counted rather than timed: memory, the size of saves, and drift.

mod drift;
mod size;
#[path = "../states.rs"]
mod states;

fn main() -> anyhow::Result<()> {
    size::print()?;
    drift::print()
}
