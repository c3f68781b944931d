//! Builds the Godot add-on, and puts it into a project. It needs only cargo.

mod build;
mod project;
mod universal;

use std::path::{Path, PathBuf};

use clap::Parser;

use crate::build::Platform;
use crate::project::Project;

/// Builds the add-on and puts it into a Godot project, as addons/clock. Run it again to update.
#[derive(Parser)]
#[command(name = "clock-godot-install", version)]
struct Arguments {
    /// The folder that holds project.godot, or that file
    project: PathBuf,
    /// Build for another platform, such as x86_64-pc-windows-gnu. The libraries of other platforms
    /// stay in the project
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// Build without optimisation, which is quicker to build and slower to run
    #[arg(long)]
    debug: bool,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let extension = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../engines/godot");
    let target = arguments.target.as_deref();

    // Both are checked before the build, which takes minutes.
    let project = Project::open(&arguments.project)?;
    let platform = target.map_or_else(Platform::this_one, Platform::of_triple)?;

    let library = build::library(&extension, &platform, target, arguments.debug)?;
    let folder = project.install(&extension.join("addon"), &library, &platform)?;
    println!(
        "Installed the add-on for {platform} in {}. If the project is open in Godot, reload it.",
        folder.display()
    );
    Ok(())
}
