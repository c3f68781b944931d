//! Which files `--html` replaces, and how.

use std::fs;
use std::path::Path;
use std::process::Output;

use tempfile::tempdir;

use crate::{almanac, error, page};

const FIRST_RELEASE: &str = include_str!("../fixtures/first_release.html");

fn write(folder: impl AsRef<Path>, name: &str) -> Output {
    let mut command = almanac(&["four_seasons", "--html", name]);
    command.current_dir(folder).output().unwrap()
}

fn is_new_page(path: impl AsRef<Path>) -> bool {
    let text = fs::read_to_string(path).unwrap();
    text.contains("Winter") && text.ends_with("</html>\n")
}

#[test]
fn a_file_that_the_almanac_did_not_write_is_never_replaced() {
    let folder = tempdir().unwrap();
    page(write(&folder, "own.html"));
    let own = fs::read_to_string(folder.path().join("own.html")).unwrap();
    let head = &FIRST_RELEASE[..FIRST_RELEASE.find("<style>").unwrap()];
    for (name, text) in [
        ("level.tmx", "<?xml version=\"1.0\"?>\n<map/>"),
        ("art.svg", "<svg/>"),
        ("index.html", "<!DOCTYPE html><title>My game</title>"),
        ("notes.htm", "plain"),
        ("world.toml", "months = []"),
        ("alike.html", &format!("{head}<style>p {{}}</style>")),
        ("quoting.html", &format!("<h1>Mine</h1>{own}")),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        let refusal = error(write(&folder, name));
        assert!(
            refusal.contains("is not a page that the almanac wrote"),
            "{refusal}"
        );
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
    assert!(error(write(&folder, ".")).contains("is not a file"));
    assert!(error(write(&folder, "missing/page.html")).contains("cannot write"));
    let mut itself = almanac(&["world.toml", "--html", "./world.toml"]);
    fs::write(folder.path().join("world.toml"), "pacing = 2").unwrap();
    assert!(error(itself.current_dir(&folder).output().unwrap()).contains("is the input"));
}

#[test]
fn its_own_pages_of_any_release_are_replaced_under_any_name() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("page");
    let from_windows = format!("\u{feff}{}", FIRST_RELEASE.replace('\n', "\r\n"));
    for old in [FIRST_RELEASE, &from_windows, ""] {
        fs::write(&path, old).unwrap();
        page(write(&folder, "page"));
        page(write(&folder, "page"));
        assert!(is_new_page(&path));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_page_whole() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("old.html"), FIRST_RELEASE).unwrap();
    for name in ["old.html", "new.html"] {
        let output = crate::run_after(
            "trap '' XFSZ; ulimit -f 4",
            &folder,
            &["gregorian", "--html", name],
        );
        assert!(error(output).contains("cannot write"));
    }
    let old = fs::read_to_string(folder.path().join("old.html")).unwrap();
    assert!(old == FIRST_RELEASE && fs::read_dir(&folder).unwrap().count() == 1);
}

#[cfg(unix)]
#[test]
fn modes_and_links_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let mode = || path("site/page").metadata().unwrap().permissions().mode() & 0o777;
    let set_mode = |mode| fs::set_permissions(path("site/page"), PermissionsExt::from_mode(mode));
    fs::create_dir(path("site")).unwrap();
    symlink("site/next", path("link")).unwrap();
    symlink("page", path("site/next")).unwrap();
    page(crate::run_after(
        "umask 022",
        &folder,
        &["gregorian", "--html", "link"],
    ));
    assert_eq!(mode(), 0o644);

    set_mode(0o640).unwrap();
    page(write(&folder, "link"));
    assert!(is_new_page(path("site/page")) && mode() == 0o640);
    assert!(path("link").is_symlink() && path("site/next").is_symlink());

    set_mode(0o444).unwrap();
    assert!(error(write(&folder, "link")).contains("is read-only"));
    set_mode(0o644).unwrap();
    fs::write(path("site/page"), "<svg/>").unwrap();
    assert!(error(write(&folder, "link")).contains("is not a page"));
    assert!(page(write(&folder, "/dev/stdout")).starts_with("<!DOCTYPE html>"));
}
