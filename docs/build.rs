//! Prepares the pages for rustdoc. They are written for a file browser, so their links name files,
//! and rustdoc copies no files into its output.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=.");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut modules = String::new();
    for file in page_files()? {
        let page = for_rustdoc(&fs::read_to_string(&file)?);
        fs::write(
            out.join(&file),
            page.map_err(|error| format!("{file}: {error}"))?,
        )?;
        if let Some(module) = module_of(&file) {
            writeln!(modules, "#[doc = include_str!({file:?})]")?;
            writeln!(modules, "pub mod {module} {{}}")?;
        }
    }
    Ok(fs::write(out.join("pages.rs"), modules)?)
}

fn page_files() -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(".")? {
        files.extend(entry?.file_name().into_string());
    }
    files.retain(|file| file.ends_with(".md"));
    files.sort();
    Ok(files)
}

/// The index has no module, since it is the crate's own page.
fn module_of(page: &str) -> Option<String> {
    (page != "README.md").then(|| page.trim_end_matches(".md").replace('-', "_"))
}

/// The page, with each link and picture rewritten.
fn for_rustdoc(page: &str) -> Result<String> {
    let mut events = Parser::new_ext(page, Options::ENABLE_TABLES).into_offset_iter();
    let (mut result, mut copied) = (String::new(), 0);
    while let Some((event, whole)) = events.next() {
        let (target, end) = match event {
            Event::Start(Tag::Link { dest_url, .. }) => (dest_url, TagEnd::Link),
            Event::Start(Tag::Image { dest_url, .. }) => (dest_url, TagEnd::Image),
            _ => continue,
        };
        if target.starts_with('#') || target.contains("://") {
            continue;
        }
        let inside = events
            .by_ref()
            .take_while(|(event, _)| *event != Event::End(end));
        let text = inside
            .map(|(_, range)| range)
            .reduce(|first, last| first.start..last.end)
            .map_or("", |range| &page[range]);
        result += &page[copied..whole.start];
        result += &match end {
            TagEnd::Image => picture(text, &target)?,
            _ => link(text, &target),
        };
        copied = whole.end;
    }
    Ok(result + &page[copied..])
}

fn picture(text: &str, file: &str) -> Result<String> {
    if Path::new(file).extension() != Some("png".as_ref()) {
        return Err(format!("the picture {file} is not a PNG").into());
    }
    let bytes = fs::read(file).map_err(|error| format!("{file}: {error}"))?;
    let data = BASE64_STANDARD.encode(bytes);
    Ok(format!("![{text}](data:image/png;base64,{data})"))
}

/// A file that rustdoc does not show is named in place of a link.
fn link(text: &str, target: &str) -> String {
    let (file, anchor) = target.split_at(target.find('#').unwrap_or(target.len()));
    if file.ends_with(".md") && !file.contains('/') {
        let module = module_of(file).map_or(String::new(), |module| format!("::{module}"));
        return format!("[{text}](crate{module}{anchor})");
    }
    if let Some(item) = api_item(text, file) {
        return format!("[{text}]({item})");
    }
    let path = file
        .strip_prefix("../")
        .map_or_else(|| format!("docs/{file}"), str::to_owned);
    if text.contains(&path) {
        text.to_owned()
    } else {
        format!("{text} (`{path}`)")
    }
}

/// The item that a link means, if its text is a Rust name and its file is a source of a library.
fn api_item(text: &str, file: &str) -> Option<String> {
    let name = text.strip_prefix('`')?.strip_suffix('`')?;
    let (folder, _) = file.split_once("/src/")?;
    let library = match folder {
        "../engines/bevy" => "clock_bevy".to_owned(),
        _ => folder.strip_prefix("../crates/")?.replace('-', "_"),
    };
    name.chars()
        .all(|letter| letter.is_alphanumeric() || "_:".contains(letter))
        .then(|| format!("{library}::{name}"))
}
