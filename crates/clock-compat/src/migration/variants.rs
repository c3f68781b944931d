//! Finds the base calendar of each file of Seasons & Stars variants.

use std::fs;
use std::path::{Path, PathBuf};

use clock_calendar::__private::names::quote;

use crate::error::{Error, ErrorKind};
use crate::import::Import;
use crate::input::folder::{extension, relative_name};
use crate::input::json::Json;
use crate::input::origin::Origin;
use crate::input::parse::parse_json;
use crate::input::text;
use crate::place::Place;
use crate::seasons_and_stars::{import_variants, is_recognised};

#[derive(Default)]
pub(super) struct Variants {
    /// The calendars that have been met, each after its id.
    calendars: Vec<(String, PathBuf)>,
    /// The files of variants, each after the id of its base. That may be met later.
    files: Vec<(String, PathBuf)>,
}

impl Variants {
    /// Remembers a file, if it may be a base.
    pub(super) fn note(&mut self, file: &Json<'_>, path: &Path) {
        self.calendars
            .extend(id_of(file).map(|id| (id.into(), path.into())));
    }

    pub(super) fn add(&mut self, file: &Json<'_>, path: &Path) -> Result<(), Error> {
        let id = file.get("baseCalendar").text()?;
        self.files.push((id.into(), path.into()));
        Ok(())
    }

    /// Messages name files from `root`.
    pub(super) fn convert(&self, root: &Path) -> Result<Vec<Import>, Error> {
        let mut all: Vec<Import> = Vec::new();
        for (id, path) in &self.files {
            let name = relative_name(path, root);
            let imports = self
                .base_of(id, path)
                .and_then(|base| import_variants(&text::read(path)?, &text::read(&base)?))
                .map_err(|error| error.at(&Place::file(&name)))?;
            all.extend(imports.into_iter().map(|import| import.in_file(&name)));
        }
        Ok(all)
    }

    /// One beside the variants comes first.
    fn base_of(&self, id: &str, variants: &Path) -> Result<PathBuf, Error> {
        let met = self.calendars.iter().filter(|(own, _)| own == id);
        let nearest = met.min_by_key(|(_, path)| path.parent() != variants.parent());
        let found = nearest.map(|(_, path)| path.clone());
        found.or_else(|| look_in(variants.parent()?, id)).ok_or_else(|| {
            let message = format!(
                "these are variants of the calendar whose id is {}; put its file beside this one",
                quote(id)
            );
            Error::new(ErrorKind::MissingReference, message).with_key_path("baseCalendar")
        })
    }
}

fn id_of<'a>(file: &Json<'a>) -> Option<&'a str> {
    let id = file.get("id").text().ok();
    id.filter(|_| is_recognised(file, Origin::Found))
}

/// The folder's other files were not asked for, so a fault in one does no harm.
fn look_in(folder: &Path, id: &str) -> Option<PathBuf> {
    let paths = fs::read_dir(folder)
        .ok()?
        .flatten()
        .map(|entry| entry.path());
    let is_base = |path: &PathBuf| {
        let tree = text::read(path).and_then(|text| parse_json(&text));
        tree.is_ok_and(|tree| id_of(&Json::root(&tree)) == Some(id))
    };
    let files = paths.filter(|path| extension(path) == "json" && path.is_file());
    files.filter(is_base).min()
}
