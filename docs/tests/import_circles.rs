//! No Rust file in the repository imports itself by way of others.
//!
//! A parent that uses or re-exports its child imports it. Declaring it with `mod` does not.

#![allow(missing_docs, clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each `a::b::c` in `code`, with `a::{b, c}` spelt out as `a::b` and `a::c`.
fn paths_in(code: &str) -> Vec<String> {
    let (mut paths, mut prefixes, mut path) = (Vec::new(), vec![String::new()], String::new());
    for c in code.chars() {
        if c.is_alphanumeric() || "_:$*".contains(c) {
            path.push(c);
            continue;
        }
        let whole = format!("{}{path}", prefixes.last().unwrap());
        match c {
            '{' if path.ends_with("::") => prefixes.push(whole),
            _ if whole.contains("::") && !path.is_empty() => paths.push(whole),
            _ => {}
        }
        if c == '}' && prefixes.len() > 1 {
            prefixes.pop();
        }
        path.clear();
    }
    paths
}

/// The module that defines what `path` names in `module`. A module is its file less `.rs`, or the
/// folder of its `mod.rs`, `lib.rs` or `main.rs`.
fn resolve(path: &str, module: &Path) -> Option<PathBuf> {
    let is_root = |dir: &&Path| dir.join("lib.rs").exists() || dir.join("main.rs").exists();
    let mut found = module.to_owned();
    for name in path.split("::") {
        let child = found.join(name);
        match name {
            "crate" => found = module.ancestors().find(is_root)?.to_owned(),
            "super" => found = found.parent()?.to_owned(),
            "self" => {}
            _ if child.with_extension("rs").exists() || child.join("mod.rs").exists() => {
                found = child
            }
            // A module that lies elsewhere, by `#[path]`, is no item of this one.
            _ if name != path.rsplit("::").next()? && name.starts_with(char::is_lowercase) => {
                return None;
            }
            _ => break,
        }
    }
    Some(found).filter(|found| found != module)
}

fn gather(path: &Path, imports: &mut BTreeMap<PathBuf, BTreeSet<PathBuf>>) {
    let name = path.file_name().unwrap().to_string_lossy();
    if path.is_dir() && name != "target" && !name.starts_with('.') {
        fs::read_dir(path)
            .unwrap()
            .for_each(|entry| gather(&entry.unwrap().path(), imports));
    } else if let Some(stem) = name.strip_suffix(".rs") {
        let is_folder = ["mod", "lib", "main"].contains(&stem);
        let module = path
            .parent()
            .unwrap()
            .join(if is_folder { "" } else { stem });
        let text = fs::read_to_string(path).unwrap();
        // An indented `use super` is in an inline module, and means this file.
        let lines = text
            .lines()
            .filter(|line| !line.starts_with("    use super::"));
        let code = Vec::from_iter(lines.filter_map(|line| line.split("//").next())).join("\n");
        let paths = paths_in(&code.replace("(in crate::", "(").replace("(in super::", "("));
        let used = Vec::from_iter(paths.iter().filter_map(|path| resolve(path, &module)));
        imports.entry(module).or_default().extend(used);
    }
}

#[test]
fn no_files_import_each_other() {
    let mut imports = BTreeMap::new();
    for folder in ["benches", "crates", "engines", "examples", "tools"] {
        gather(
            &Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(folder),
            &mut imports,
        );
    }
    assert!(
        imports.values().flatten().count() > 1_000,
        "the imports were not found"
    );
    // Peel off what imports nothing that is left, or is imported by nothing. Circles remain.
    loop {
        let before = imports.clone();
        let imported = BTreeSet::from_iter(before.values().flatten());
        imports.retain(|module, used| {
            used.retain(|other| before.contains_key(other));
            !used.is_empty() && imported.contains(module)
        });
        if imports == before {
            break;
        }
    }
    assert!(imports.is_empty(), "these import in a circle: {imports:#?}");
}
