//! No Rust file in the repository imports itself by way of others. A parent that uses or re-exports
//! its child imports it. Declaring it with `mod` does not.
#![allow(missing_docs, clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

type Imports = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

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
    let is_module = |it: &Path| it.with_extension("rs").exists() || it.join("mod.rs").exists();
    let declares = |file: &Path, name| read(file).contains(&format!("mod {name};"));
    let mut found = module.to_owned();
    for name in path.split("::") {
        let child = found.join(name);
        match name {
            "crate" => found = module.ancestors().find(is_root)?.to_owned(),
            "super" => found = found.parent()?.to_owned(),
            "self" => {}
            _ if is_module(&child) => found = child,
            // It lies elsewhere, by `#[path]`.
            _ if declares(&found.join("main.rs"), name) => return None,
            _ => break,
        }
    }
    Some(found).filter(|found| found != module)
}

fn read(file: &Path) -> String {
    fs::read_to_string(file).unwrap_or_default()
}

fn gather(path: &Path, imports: &mut Imports) {
    let name = path.file_name().unwrap().to_string_lossy();
    if path.is_dir() && name != "target" && !name.starts_with('.') {
        let entries = fs::read_dir(path).unwrap();
        entries.for_each(|entry| gather(&entry.unwrap().path(), imports));
    } else if let Some(stem) = name.strip_suffix(".rs") {
        let is_folder = ["mod", "lib", "main"].contains(&stem);
        let module = path.with_file_name(if is_folder { "" } else { stem });
        // An indented `use super` is in an inline module, and means this file.
        let text = read(path)
            .replace("    use super", "//")
            .replace("(in ", "($");
        let code = Vec::from_iter(text.lines().filter_map(|line| line.split("//").next()));
        let paths = paths_in(&code.join(
            "
",
        ));
        let used = paths.iter().filter_map(|path| resolve(path, &module));
        imports.entry(module.clone()).or_default().extend(used);
    }
}

/// Follows every import from `module`, which `way` has led to.
fn follow(module: PathBuf, way: &mut Vec<PathBuf>, unvisited: &mut Imports) {
    let circle = Vec::from_iter(way.iter().skip_while(|it| **it != module));
    assert!(circle.is_empty(), "these import in a circle: {circle:#?}");
    let used = unvisited.remove(&module).unwrap_or_default();
    way.push(module);
    used.into_iter().for_each(|it| follow(it, way, unvisited));
    way.pop();
}

#[test]
fn no_files_import_each_other() {
    let (docs, mut imports) = (Path::new(env!("CARGO_MANIFEST_DIR")), Imports::new());
    gather(docs.parent().unwrap(), &mut imports);
    assert!(imports.values().flatten().count() > 1_000, "too few found");
    while let Some(module) = imports.keys().next().cloned() {
        follow(module, &mut Vec::new(), &mut imports);
    }
}
