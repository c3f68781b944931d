//! Building the extension's library.

use std::env::consts;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, bail, ensure};
use serde_json::Value;

/// A system and a processor, by the names that `clock.gdextension` has for them.
#[derive(Debug)]
pub(crate) struct Platform {
    system: &'static str,
    pub(crate) processor: &'static str,
    pub(crate) library_name: &'static str,
}

impl Platform {
    pub(crate) fn this_one() -> anyhow::Result<Self> {
        Self::of_triple(&format!("{}-{}", consts::ARCH, consts::OS))
    }

    pub(crate) fn of_triple(triple: &str) -> anyhow::Result<Self> {
        let parts: Vec<&str> = triple.split('-').collect();
        let processor = match parts.first() {
            Some(&"x86_64") => "x86_64",
            Some(&"aarch64") => "arm64",
            _ => bail!("the installer builds for x86_64 and aarch64, and {triple} is neither"),
        };
        let has = |word: &str| parts.contains(&word);
        let (system, library_name) = if has("windows") {
            ("windows", "clock_godot.dll")
        } else if has("macos") || has("darwin") {
            ("macos", "libclock_godot.dylib")
        } else if has("linux") && !has("android") {
            ("linux", "libclock_godot.so")
        } else {
            bail!("the installer builds for Linux, Windows and macOS, and {triple} is none of them")
        };
        Ok(Self {
            system,
            processor,
            library_name,
        })
    }

    /// Whether one library holds the code of all its system's processors.
    pub(crate) fn is_universal(&self) -> bool {
        self.system == "macos"
    }

    /// Its folder in the add-on's `bin`.
    pub(crate) fn folder(&self) -> String {
        if self.is_universal() {
            self.system.to_owned()
        } else {
            self.to_string()
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.system, self.processor)
    }
}

/// Builds the package in `extension`, and returns where cargo put its library.
pub(crate) fn library(
    extension: &Path,
    platform: &Platform,
    target: Option<&str>,
    is_debug: bool,
) -> anyhow::Result<PathBuf> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo
        .args([
            "build",
            "--message-format=json-render-diagnostics",
            "--manifest-path",
        ])
        .arg(extension.join("Cargo.toml"))
        .args(["--profile", if is_debug { "dev" } else { "release" }])
        .stderr(Stdio::inherit());
    if let Some(target) = target {
        cargo.args(["--target", target]);
    }
    let output = cargo.output().context("cargo could not be run")?;
    ensure!(output.status.success(), "the extension did not build");

    for message in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
        let message = message.context("cargo's output could not be read")?;
        let files = message["filenames"].as_array().into_iter().flatten();
        let mut paths = files.filter_map(Value::as_str).map(PathBuf::from);
        if let Some(library) = paths.find(|path| path.ends_with(platform.library_name)) {
            return Ok(library);
        }
    }
    bail!("cargo made no {}", platform.library_name)
}

#[cfg(test)]
mod tests {
    use super::Platform;

    #[test]
    fn each_desktop_has_its_line_in_the_gdextension() -> anyhow::Result<()> {
        let manifest = include_str!("../../../engines/godot/addon/clock.gdextension");
        for processor in ["x86_64", "aarch64"] {
            for system in ["unknown-linux-gnu", "pc-windows-msvc", "apple-darwin"] {
                let platform = Platform::of_triple(&format!("{processor}-{system}"))?;
                let (folder, name) = (platform.folder(), platform.library_name);
                let line = format!("{folder} = \"res://addons/clock/bin/{folder}/{name}\"");
                assert!(manifest.lines().any(|listed| listed == line), "{line}");
            }
        }
        Ok(())
    }

    #[test]
    fn other_platforms_are_refused_by_name() {
        for triple in [
            "wasm32-unknown-emscripten",
            "aarch64-linux-android",
            "aarch64-apple-ios",
        ] {
            let refusal = Platform::of_triple(triple).expect_err("it is no desktop");
            assert!(refusal.to_string().contains(triple));
        }
    }
}
