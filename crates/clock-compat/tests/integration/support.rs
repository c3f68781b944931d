use std::fs;
use std::path::{Path, PathBuf};

use clock_compat::{Error, HostSettings, Import, Migration, migrate};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(name)
}

pub fn fixture_text(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A Godot project in a temporary folder.
pub fn project(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("project.godot", "config_version=5\n")]
        .iter()
        .chain(files)
    {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The 1.x fixture, with `edit` applied to the text of each file.
pub fn farm(edit: impl Fn(&str, String) -> String) -> TempDir {
    let names = ["farm.tscn", "time/calendar.tres", "save.json"];
    let texts = names.map(|name| edit(name, fixture_text(&format!("godot/v1/{name}"))));
    project(&[0, 1, 2].map(|index| (names[index], texts[index].as_str())))
}

/// The 1.x fixture, with the first `old` of one file replaced.
pub fn farm_with(old: &str, new: &str) -> Result<Migration, Error> {
    let texts = ["farm.tscn", "time/calendar.tres", "save.json"]
        .map(|name| fixture_text(&format!("godot/v1/{name}")));
    assert_eq!(
        texts.iter().filter(|text| text.contains(old)).count(),
        1,
        "{old}"
    );
    migrate(farm(|_, text| text.replacen(old, new, 1)))
}

/// A scene or resource whose `ExtResource("name")` is the script `name.gd`, for each of the
/// add-on's scripts.
pub fn godot_file(header: &str, body: &str) -> String {
    let scripts = "time_host time_scale game_clock game_calendar game_year game_month event_day game_time_system";
    let used = scripts
        .split(' ')
        .filter(|name| body.contains(&format!("(\"{name}\")")));
    let declared = used.map(|name| {
        format!("[ext_resource type=\"Script\" path=\"res://{name}.gd\" id=\"{name}\"]\n")
    });
    format!(
        "[{header} format=3]\n{}{body}\n",
        declared.collect::<String>()
    )
}

pub fn scene(body: &str) -> String {
    godot_file("gd_scene", body)
}

/// A scene of `resources` and one host with `properties`.
pub fn host_scene(resources: &str, properties: &str) -> String {
    scene(&format!(
        "{resources}\n[node name=\"Host\" type=\"Node\"]\nscript = ExtResource(\"time_host\")\n{properties}"
    ))
}

pub fn sub_resource(id: &str, script: &str, properties: &str) -> String {
    format!(
        "[sub_resource type=\"Resource\" id=\"{id}\"]\nscript = ExtResource(\"{script}\")\n{properties}\n"
    )
}

#[track_caller]
pub fn only(migration: Result<Migration, Error>) -> Import {
    let [import] = migration.unwrap().imports().to_vec().try_into().unwrap();
    import
}

pub fn pacing(import: &Import) -> String {
    import
        .settings()
        .build()
        .unwrap()
        .pacing()
        .delta_multiplier()
        .to_string()
}

pub fn warns(import: &Import, text: &str) -> bool {
    import
        .warnings()
        .iter()
        .any(|warning| warning.to_string().contains(text))
}

/// The settings, once they have been written and read back unchanged.
#[track_caller]
pub fn through_toml(import: &Import) -> HostSettings {
    let settings = HostSettings::from_toml(&import.settings().to_toml().unwrap()).unwrap();
    assert_eq!(&settings, import.settings());
    settings
}

pub fn described(import: &Import) -> String {
    format!(
        "# {import}\n{}\n{}",
        through_toml(import).to_toml().unwrap(),
        import.report()
    )
}
