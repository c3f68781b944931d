//! The links of every Markdown file in the repository, as a file browser follows them.
//! `.ci/rendered-links.py` checks those of the rendered manual.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag, TagEnd};

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "md")
}

fn markdown_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let is_generated = name.starts_with('.') || ["target", "addons"].contains(&name.as_str());
        if entry.file_type().unwrap().is_dir() && !is_generated {
            files.extend(markdown_under(&entry.path()));
        } else if is_markdown(&entry.path()) {
            files.push(entry.path());
        }
    }
    files
}

/// The anchors of a text's headings, as GitHub makes them.
fn anchors(text: &str) -> Vec<String> {
    let (mut anchors, mut words) = (Vec::new(), String::new());
    for event in Parser::new(text) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words += &text.to_lowercase(),
            Event::End(TagEnd::Heading(_)) => {
                let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
                anchors.push(words.replace(' ', "-").chars().filter(is_kept).collect());
            }
            _ => {}
        }
    }
    anchors
}

/// The links and pictures of `text`, a file in `folder`, that lead nowhere.
fn dead_links(folder: &Path, text: &str) -> Vec<String> {
    let is_alive = |target: &str| {
        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        let path = folder.join(file);
        let has_anchor = |text: &str| anchors(text).iter().any(|known| known == anchor);
        match (file, anchor) {
            (_, "") => path.exists(),
            ("", _) => has_anchor(text),
            _ => fs::read_to_string(path).is_ok_and(|text| has_anchor(&text)),
        }
    };
    let undefined =
        |link: BrokenLink<'_>| Some((format!("[{}]", link.reference).into(), "".into()));
    Parser::new_with_broken_link_callback(text, Options::ENABLE_TABLES, Some(undefined))
        .filter_map(|event| match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                Some(dest_url.to_string())
            }
            _ => None,
        })
        .filter(|target| !target.contains("://") && !is_alive(target))
        .collect()
}

#[test]
fn every_link_leads_somewhere() {
    let files = markdown_under(repository());
    assert!(files.contains(&repository().join("engines/bevy/README.md")));
    let mut faults = Vec::new();
    for path in files {
        let text = fs::read_to_string(&path).unwrap();
        let dead = dead_links(path.parent().unwrap(), &text).into_iter();
        faults.extend(dead.map(|target| format!("{}: {target}", path.display())));
    }
    assert!(faults.is_empty(), "dead links:\n{}", faults.join("\n"));
}

#[test]
fn dead_links_are_found() {
    let text = "# Why `f64`, then?
[a](#why-f64-then) [b](README.md#licence) [c](docs) ![d](docs/village.png)
[e](#why) [f](README.md#gone) [g](gone.md) ![h](gone.png) [i][gone]";
    let dead = ["#why", "README.md#gone", "gone.md", "gone.png", "[gone]"];
    assert_eq!(dead_links(repository(), text), dead);
}
