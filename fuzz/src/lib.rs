//! What the fuzz targets share.

use std::fs;
use std::path::{Path, PathBuf};

use clock_compat::{HostSettings, Import, Timestamp, migrate};

/// Whatever was imported must survive the settings file, and give a date for any timestamp.
pub fn check(import: &Import) {
    let text = import
        .settings()
        .to_toml()
        .expect("an import can be written");
    assert_eq!(
        HostSettings::from_toml(&text).as_ref(),
        Ok(import.settings())
    );
    import.settings().build().expect("an import gives a host");
    let report = import.report();
    assert_eq!(
        report.to_string().lines().count(),
        report.changes().len() + report.warnings().len()
    );
    for timestamp in [Timestamp::MIN, Timestamp::EPOCH, Timestamp::MAX] {
        let now = import.calendar().date_time(timestamp);
        assert_eq!(
            import.calendar().timestamp(now.date(), now.time()),
            Ok(timestamp)
        );
    }
}

/// Writes `files` to this process's scratch project for `target`, and migrates the first.
pub fn migrate_files(target: &str, files: &[(&str, &[u8])]) {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(format!("target/projects/{target}-{}", std::process::id()));
    let write = |name: &str, bytes: &[u8]| -> PathBuf {
        let path = project.join(name);
        if fs::read(&path).ok().as_deref() != Some(bytes) {
            fs::create_dir_all(path.parent().expect("it is in the project"))
                .expect("the target folder is writable");
            fs::write(&path, bytes).expect("the target folder is writable");
        }
        path
    };
    write("project.godot", b"");
    let paths: Vec<PathBuf> = files
        .iter()
        .map(|(name, bytes)| write(name, bytes))
        .collect();
    match migrate(&paths[0]) {
        Ok(migration) => migration.imports().iter().for_each(check),
        Err(error) => assert!(error.file().is_some(), "the error names no file: {error}"),
    }
}
