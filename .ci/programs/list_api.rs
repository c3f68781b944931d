//! Prints the public items in a rustdoc JSON file, one a line.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let json = std::env::args().nth(1).ok_or("name a rustdoc JSON file")?;
    let api = public_api::Builder::from_rustdoc_json(json)
        .omit_blanket_impls(true)
        .build()?;
    let mut lines: Vec<String> = api.items().map(ToString::to_string).collect();
    // These marker traits are unstable, so no program can rely on them.
    lines.retain(|line| {
        !["::Freeze ", "::UnsafeUnpin ", "::StructuralPartialEq "]
            .iter()
            .any(|name| line.contains(name))
    });
    lines.iter().for_each(|line| println!("{line}"));
    Ok(())
}
