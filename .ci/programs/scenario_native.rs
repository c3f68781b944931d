//! Prints the scenario's saves.

use std::io::{self, Write};

fn main() -> io::Result<()> {
    io::stdout().write_all(&scenario::SAVE)
}
