//! The table of importers. A further format in JSON or TOML is one folder, and one row here.
//!
//! Godot's scenes and scripts have no row, since they are told by their extension and converted a
//! project at a time.

use crate::error::Error;
use crate::godot::save;
use crate::godot::save::Save;
use crate::import::Import;
use crate::input::json::Json;
use crate::input::origin::Origin;
use crate::{calendaria, fantasy_calendar, old_settings, seasons_and_stars, simple_calendar};

/// One format of JSON or TOML file.
pub(crate) struct Importer {
    /// What messages call its files.
    pub(crate) name: &'static str,
    /// Every file of the format has one of these in its text. A folder's other files are not
    /// parsed, so a fault in them does no harm.
    telltales: &'static [&'static str],
    /// A file that has all of these is of this format even if it cannot be parsed. It is empty if
    /// no words are that sure a sign.
    signature: &'static [&'static str],
    is_recognised: fn(&Json<'_>, Origin) -> bool,
    pub(crate) contents: Contents,
}

/// What the files of a format hold.
#[derive(Clone, Copy)]
pub(crate) enum Contents {
    /// Calendars or settings, which this function converts with no other file.
    Imports(fn(&Json<'_>) -> Result<Vec<Import>, Error>),
    /// Changes to a Seasons & Stars calendar, which is in another file.
    Variants,
    /// A position in time, which means something only with the Godot project around it.
    GodotSave,
}

/// The first that recognises a file reads it, so the loosest test comes last.
const IMPORTERS: &[Importer] = &[
    Importer {
        name: "World Time 1.x saves (JSON)",
        telltales: save::TELLTALES,
        signature: save::SIGNATURE,
        is_recognised: Save::is_recognised,
        contents: Contents::GodotSave,
    },
    Importer {
        name: "Simple Calendar calendars and exports (JSON)",
        telltales: simple_calendar::TELLTALES,
        signature: simple_calendar::SIGNATURE,
        is_recognised: simple_calendar::is_recognised,
        contents: Contents::Imports(simple_calendar::convert_file),
    },
    Importer {
        name: "Fantasy-Calendar exports (JSON)",
        telltales: fantasy_calendar::TELLTALES,
        signature: fantasy_calendar::SIGNATURE,
        is_recognised: fantasy_calendar::is_recognised,
        contents: Contents::Imports(fantasy_calendar::convert_file),
    },
    Importer {
        name: "Calendaria calendars (JSON)",
        telltales: calendaria::TELLTALES,
        signature: calendaria::SIGNATURE,
        is_recognised: calendaria::is_recognised,
        contents: Contents::Imports(calendaria::convert_file),
    },
    Importer {
        name: "Seasons & Stars variants (JSON)",
        telltales: seasons_and_stars::VARIANT_TELLTALES,
        signature: seasons_and_stars::VARIANT_SIGNATURE,
        is_recognised: seasons_and_stars::is_variants,
        contents: Contents::Variants,
    },
    Importer {
        name: "Seasons & Stars calendars (JSON)",
        telltales: seasons_and_stars::TELLTALES,
        signature: seasons_and_stars::SIGNATURE,
        is_recognised: seasons_and_stars::is_recognised,
        contents: Contents::Imports(seasons_and_stars::convert_file),
    },
    Importer {
        name: "old TimeScale settings (JSON or TOML)",
        telltales: old_settings::TELLTALES,
        signature: &[],
        is_recognised: old_settings::is_recognised,
        contents: Contents::Imports(old_settings::convert_file),
    },
];

/// Whether a file in a folder is worth parsing.
pub(crate) fn has_telltale(text: &str) -> bool {
    let mut telltales = IMPORTERS.iter().flat_map(|importer| importer.telltales);
    telltales.any(|word| text.contains(word))
}

/// Whether a file that cannot be parsed is clearly a damaged one of ours.
pub(crate) fn has_signature(text: &str) -> bool {
    let mut signatures = IMPORTERS.iter().map(|importer| importer.signature);
    signatures.any(|words| !words.is_empty() && words.iter().all(|word| text.contains(word)))
}

/// The end of a message about input that is in none of the formats.
pub(crate) fn formats_read() -> String {
    let names: Vec<&str> = IMPORTERS.iter().map(|importer| importer.name).collect();
    format!(
        "the formats that are read are Godot scenes, resources and scripts (.tscn, .tres, .gd), {}",
        names.join(", ")
    )
}

pub(crate) fn importer_for(file: &Json<'_>, origin: Origin) -> Option<&'static Importer> {
    IMPORTERS
        .iter()
        .find(|importer| (importer.is_recognised)(file, origin))
}
