//! Times each kind of work beside its peers, on the same inputs, and prints the ratios.

mod arithmetic;
mod churn;
mod dates;
mod events;
mod features;
#[path = "../figures.rs"]
mod figures;
mod frames;
#[path = "../mode.rs"]
mod mode;
mod rows;
mod runner;
#[path = "../states.rs"]
mod states;
mod tables;
mod text;
mod timekeeper;

const ROUNDS: usize = 12;
const ROUNDS_PER_LONG_ONE: usize = 4;

fn main() -> anyhow::Result<()> {
    let mut runner = runner::Runner::new()?;
    // Sides that are compared run at different moments. Many short rounds give each a chance at a
    // quiet one.
    for round in 0..if mode::is_measuring() { ROUNDS } else { 1 } {
        frames::run(&mut runner)?;
        events::idle(&mut runner)?;
        timekeeper::idle(&mut runner, 0)?;
        timekeeper::events(&mut runner)?;
        churn::small(&mut runner)?;
        dates::run(&mut runner)?;
        arithmetic::run(&mut runner)?;
        text::run(&mut runner)?;
        if round % ROUNDS_PER_LONG_ONE == 0 {
            churn::large(&mut runner)?;
            events::run(&mut runner)?;
            features::run(&mut runner)?;
            timekeeper::idle(
                &mut runner,
                if mode::is_measuring() { 1_000_000 } else { 100 },
            )?;
            timekeeper::upkeep(&mut runner)?;
        }
    }
    tables::print(&runner);
    Ok(())
}
