//! Telling the formats apart, in files and in folders.

use clock_compat::{ErrorKind, Import, Migration, migrate, seasons_and_stars};

use crate::support::{fixture, fixture_text, project, through_toml};

const FORMATS: [&str; 3] = ["calendaria", "fantasy_calendar", "seasons_and_stars"];
const VARIANTS: &str =
    r#"{ "baseCalendar": "tide", "variants": { "new": { "name": "New Tide" } } }"#;

fn text(format: &str) -> String {
    fixture_text(&format!("worlds/{format}.json"))
}

fn names(migration: &Migration) -> Vec<&str> {
    migration.imports().iter().map(Import::name).collect()
}

#[test]
fn each_format_is_recognised_in_a_folder() {
    let migration = migrate(fixture("worlds")).unwrap();
    assert_eq!(
        names(&migration),
        ["Tide", "Tide & Moor", "Gezeiten", "Old Tide"]
    );
    for import in migration.imports() {
        assert_eq!(&through_toml(import), import.settings());
    }
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    for format in FORMATS {
        let saved = text(format).replace('\n', "\r\n").replace(": 8", ": 8.0");
        let folder = project(&[("WORLD.JSON", &format!("\u{feff}{saved}"))]);
        let [clean, saved] = [
            fixture(&format!("worlds/{format}.json")),
            folder.path().into(),
        ]
        .map(|path| migrate(path).unwrap().imports()[0].settings().clone());
        assert_eq!(saved, clean, "{format}");
    }
}

#[test]
fn a_cut_file_in_a_folder_is_an_error_and_a_lookalike_is_not() {
    for format in FORMATS {
        let whole = text(format);
        let folder = project(&[("world.json", &whole[..whole.len() - 9])]);
        let refusal = migrate(folder).unwrap_err();
        assert_eq!(
            (refusal.kind(), refusal.file()),
            (ErrorKind::Parse, Some("world.json"))
        );
    }
    let words = r#"{ "id": "ui", "translations": {}, "months": ["Thaw"], "static_data": 3 }"#;
    let folder = project(&[("ui.json", words), ("world.json", &text("calendaria"))]);
    assert_eq!(names(&migrate(folder).unwrap()), ["Tide"]);
}

#[test]
fn variants_find_their_base_beside_them_or_in_the_folder() {
    let base = text("seasons_and_stars");
    let folder = project(&[
        ("a.json", VARIANTS),
        ("broken.json", "{"),
        ("z.json", &base),
    ]);
    assert_eq!(
        names(&migrate(folder.path().join("a.json")).unwrap()),
        ["New Tide"]
    );

    let folder = project(&[("a/variants.json", VARIANTS), ("z/base.json", &base)]);
    assert_eq!(
        names(&migrate(&folder).unwrap()),
        ["Gezeiten", "Old Tide", "New Tide"]
    );
    let refusal = migrate(folder.path().join("a/variants.json")).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::MissingReference);
    assert!(refusal.to_string().contains("\"tide\""), "{refusal}");
}

#[test]
fn variants_refuse_another_base() {
    let other = text("seasons_and_stars").replace("\"tide\"", "\"moor\"");
    let refusal = seasons_and_stars::import_variants(VARIANTS, &other).unwrap_err();
    assert_eq!(refusal.key_path().as_deref(), Some("baseCalendar"));
}

#[test]
fn names_stay_text() {
    let name = "\"]\n[x] = <b>%Y\\ ☾";
    for format in FORMATS {
        let renamed = text(format).replace("\"Pale\"", &serde_json::to_string(name).unwrap());
        let migration = migrate(project(&[("world.json", &renamed)])).unwrap();
        let settings = through_toml(&migration.imports()[0]);
        assert!(
            settings
                .calendars()
                .next()
                .unwrap()
                .1
                .moon_names()
                .eq([name]),
            "{format}"
        );
    }
}
