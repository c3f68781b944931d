//! Putting the add-on's files into a project.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::build::Platform;
use crate::universal;

const MANIFEST: &str = "clock.gdextension";
const MANIFEST_IN_PROJECT: &str = "res://addons/clock/clock.gdextension";
const SHOWN_DATA_FOLDER: &str = "config/use_hidden_project_data_directory=false";

#[derive(Debug)]
pub(crate) struct Project {
    folder: PathBuf,
}

impl Project {
    pub(crate) fn open(path: &Path) -> anyhow::Result<Self> {
        let mut folder = path.to_owned();
        if folder.ends_with("project.godot") {
            folder.pop();
        }
        ensure!(
            folder.join("project.godot").is_file(),
            "{} is not a Godot project: it has no project.godot",
            path.display()
        );
        let project = Self { folder };
        let addon = project.addon();
        let has_files = fs::read_dir(&addon).is_ok_and(|mut files| files.next().is_some());
        ensure!(
            !has_files || addon.join(MANIFEST).is_file(),
            "{} holds another add-on, so move that first",
            addon.display()
        );
        Ok(project)
    }

    fn addon(&self) -> PathBuf {
        self.folder.join("addons").join("clock")
    }

    /// Returns the add-on's folder. Files that are not ours stay, such as Godot's `.uid` files.
    pub(crate) fn install(
        &self,
        addon_source: &Path,
        library: &Path,
        platform: &Platform,
    ) -> anyhow::Result<PathBuf> {
        let addon = self.addon();
        copy_folder(addon_source, &addon)?;
        let bin = addon.join("bin").join(platform.folder());
        let mut code = read(library)?;
        if platform.is_universal() {
            code = universal::join(&bin.join(platform.library_name), code, platform.processor)?;
        }
        replace_file(&code, &bin, platform.library_name.as_ref())?;
        self.list_extension()
            .context("the project's data folder could not be written")?;
        Ok(addon)
    }

    /// Without this line a game does not find the extension until the editor has opened it.
    fn list_extension(&self) -> std::io::Result<()> {
        let settings = fs::read(self.folder.join("project.godot"))?;
        let is_shown = (String::from_utf8_lossy(&settings).lines())
            .any(|line| line.split_whitespace().collect::<String>() == SHOWN_DATA_FOLDER);
        let cache = self.folder.join(if is_shown { "godot" } else { ".godot" });
        let list = cache.join("extension_list.cfg");
        let text = match fs::read_to_string(&list) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            text => text?,
        };
        let mut lines: Vec<&str> = text.lines().collect();
        if !lines.contains(&MANIFEST_IN_PROJECT) {
            lines.push(MANIFEST_IN_PROJECT);
            fs::create_dir_all(cache)?;
            fs::write(list, lines.join("\n") + "\n")?;
        }
        Ok(())
    }
}

fn copy_folder(source: &Path, destination: &Path) -> anyhow::Result<()> {
    for entry in
        fs::read_dir(source).with_context(|| format!("{} could not be read", source.display()))?
    {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &destination.join(entry.file_name()))?;
        } else {
            replace_file(
                &read(&entry.path())?,
                destination,
                entry.file_name().as_ref(),
            )?;
        }
    }
    Ok(())
}

fn read(file: &Path) -> anyhow::Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("{} could not be read", file.display()))
}

/// Renames a copy into place. Writing over a library that an open editor has loaded would crash it.
fn replace_file(contents: &[u8], folder: &Path, name: &Path) -> anyhow::Result<()> {
    let (draft, destination) = (folder.join(".installing"), folder.join(name));
    let replaced = fs::create_dir_all(folder)
        .and_then(|()| fs::write(&draft, contents))
        .and_then(|()| fs::rename(&draft, &destination));
    replaced.with_context(|| {
        _ = fs::remove_file(&draft);
        format!(
            "{} could not be written. If Godot is open, close it",
            destination.display()
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn empty_project() -> anyhow::Result<tempfile::TempDir> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("project.godot"), "")?;
        Ok(folder)
    }

    #[test]
    fn installing_twice_keeps_what_is_not_ours() -> anyhow::Result<()> {
        let folder = empty_project()?;
        let path = |name: &str| folder.path().join(name);
        fs::create_dir(path(".godot"))?;
        fs::write(path(".godot/extension_list.cfg"), "res://other.gdextension")?;
        let addon = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../engines/godot/addon");

        for triple in ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-gnu"] {
            fs::write(path("built"), triple)?;
            let platform = Platform::of_triple(triple)?;
            Project::open(&path("project.godot"))?.install(&addon, &path("built"), &platform)?;
        }

        let read = |name: &str| fs::read_to_string(path(name));
        assert_eq!(
            read(".godot/extension_list.cfg")?,
            "res://other.gdextension\nres://addons/clock/clock.gdextension\n"
        );
        assert_eq!(
            read("addons/clock/bin/linux.x86_64/libclock_godot.so")?,
            "x86_64-unknown-linux-gnu"
        );
        assert_eq!(
            read("addons/clock/bin/windows.x86_64/clock_godot.dll")?,
            "x86_64-pc-windows-gnu"
        );
        assert!(path("addons/clock/scenes/month_view.tscn").is_file());
        Ok(())
    }

    #[test]
    fn the_extension_is_listed_in_the_data_folder_that_the_project_uses() -> anyhow::Result<()> {
        let key = "config/use_hidden_project_data_directory";
        for (line, used, unused) in [
            (format!("{key}=false"), "godot", ".godot"),
            (format!("{key} = false"), "godot", ".godot"),
            (format!("{key}=true"), ".godot", "godot"),
            (format!(";{key}=false"), ".godot", "godot"),
        ] {
            let folder = tempfile::tempdir()?;
            let path = |name: &str| folder.path().join(name);
            let settings = format!("\u{feff}[application]\r\n{line}\r\n");
            fs::write(path("project.godot"), settings)?;
            Project::open(folder.path())?.list_extension()?;
            assert!(path(used).join("extension_list.cfg").is_file(), "{line}");
            assert!(!path(unused).exists(), "{line}");
        }
        Ok(())
    }

    #[test]
    fn a_folder_that_is_no_project_is_refused() -> anyhow::Result<()> {
        let folder = tempfile::tempdir()?;
        let refusal = Project::open(folder.path()).expect_err("it is empty");
        assert!(refusal.to_string().ends_with("it has no project.godot"));
        Ok(())
    }

    #[test]
    fn another_add_on_of_the_same_name_is_refused() -> anyhow::Result<()> {
        let folder = empty_project()?;
        fs::create_dir_all(folder.path().join("addons/clock"))?;
        fs::write(folder.path().join("addons/clock/plugin.cfg"), "")?;
        let refusal = Project::open(folder.path()).expect_err("the name is taken");
        assert!(refusal.to_string().contains("holds another add-on"));
        Ok(())
    }
}
