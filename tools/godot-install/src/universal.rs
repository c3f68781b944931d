//! A macOS export takes one library, so it must hold the code of both processors.

use std::path::Path;

use anyhow::Context;
use fat_macho::FatWriter;

/// Returns the `installed` library with `code` as its half for `processor`.
pub(crate) fn join(installed: &Path, code: Vec<u8>, processor: &str) -> anyhow::Result<Vec<u8>> {
    let mut library = FatWriter::new();
    if installed.exists() {
        library
            .add_file(installed)
            .with_context(|| format!("{} is damaged, so delete it", installed.display()))?;
        library.remove(processor)?;
    }
    library.add(code)?;
    if library.len() == 1 {
        println!(
            "The library is for {processor} Macs alone. Before you export for all Macs, run this \
             again with the other one's --target: aarch64-apple-darwin or x86_64-apple-darwin."
        );
    }
    let mut joined = Vec::new();
    library.write_to(&mut joined)?;
    Ok(joined)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The header of a 64-bit Mach-O library, and then `text`.
    fn library(processor: u32, subtype: u32, text: &str) -> Vec<u8> {
        let header = [0xfeed_facf, processor, subtype, 6, 0, 0, 0, 0];
        let header = header.into_iter().flat_map(u32::to_le_bytes);
        header.chain(text.bytes()).collect()
    }

    #[test]
    fn each_build_replaces_its_own_half() -> anyhow::Result<()> {
        let folder = tempfile::tempdir()?;
        let installed = folder.path().join("library");
        let arm = |text| library(0x0100_000c, 0, text);
        let intel = library(0x0100_0007, 3, "intel");
        for (code, processor) in [
            (arm("old"), "arm64"),
            (intel.clone(), "x86_64"),
            (arm("new"), "arm64"),
        ] {
            std::fs::write(&installed, join(&installed, code, processor)?)?;
        }
        let joined = std::fs::read(&installed)?;
        let halves = fat_macho::FatReader::new(&joined)?;
        assert_eq!(halves.extract("arm64"), Some(&arm("new")[..]));
        assert_eq!(halves.extract("x86_64"), Some(&intel[..]));
        Ok(())
    }
}
