//! Times each kind of work beside its peers, on the same inputs, and prints the ratios.

mod dates;
mod events;
mod frames;
mod runner;
#[path = "../states.rs"]
mod states;
mod tables;

fn main() -> anyhow::Result<()> {
    let mut runner = runner::Runner::new()?;
    // Sides that are compared run at different moments. Several rounds keep a slow spell from falling on one side.
    for _ in 0..runner.rounds() {
        frames::run(&mut runner)?;
        dates::run(&mut runner)?;
        events::run(&mut runner)?;
    }
    tables::print(&runner);
    Ok(())
}
