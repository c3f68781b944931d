//! What rustdoc does not check: that every page is listed and short, and that its examples and
//! tables are true.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

use clock_host::{GameCalendar, HostSettings, Rate, Recurrence};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

fn folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

fn pages() -> Vec<PathBuf> {
    entries(folder())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect()
}

fn readmes_of(group: &str) -> Vec<PathBuf> {
    entries(&folder().join("..").join(group))
        .map(|member| member.join("README.md"))
        .filter(|path| path.exists())
        .collect()
}

fn doctested_files() -> Vec<PathBuf> {
    [
        pages(),
        readmes_of("crates"),
        vec![folder().join("../README.md")],
    ]
    .concat()
}

/// Each code block's language and text.
fn blocks(path: &Path) -> Vec<(String, String)> {
    let text = fs::read_to_string(path).unwrap();
    let events: Vec<_> = pulldown_cmark::TextMergeStream::new(Parser::new(&text)).collect();
    let block = |pair: &[Event<'_>]| match pair {
        [
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))),
            Event::Text(code),
        ] => Some((language.to_string(), code.to_string())),
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}

#[test]
fn every_page_is_listed() {
    let contents = include_str!("../README.md");
    assert!(pages().len() > 1);
    for page in pages() {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(
            name == "README.md" || contents.contains(&format!(": {name}\n")),
            "README.md lacks {name}"
        );
    }
}

#[test]
fn every_rust_block_is_run() {
    for path in doctested_files() {
        for (language, _) in blocks(&path) {
            let is_known = ["rust", "toml", "sh", "text", "json", "gdscript", "csharp"]
                .contains(&language.as_str());
            assert!(
                is_known,
                "{} has a block marked {language:?}",
                path.display()
            );
        }
    }
    for path in readmes_of("examples") {
        let has_rust = blocks(&path)
            .iter()
            .any(|(language, _)| language.is_empty() || language.starts_with("rust"));
        assert!(!has_rust, "{} has Rust that nothing runs", path.display());
    }
}

#[test]
fn no_page_is_too_long() {
    let words = |page: &PathBuf| fs::read_to_string(page).unwrap().split_whitespace().count();
    let long: Vec<_> = pages()
        .into_iter()
        .map(|page| (words(&page), page))
        .filter(|(words, _)| *words > 2_000)
        .collect();
    assert!(long.is_empty(), "split these pages: {long:?}");
}

/// The cells in one column of each row of the table that starts with `heading`.
fn column<'a>(text: &'a str, heading: &str, index: usize) -> Vec<&'a str> {
    let rows = text[text.find(heading).unwrap()..].lines().skip(2);
    rows.map_while(|row| row.split('|').nth(index + 1))
        .map(str::trim)
        .collect()
}

#[test]
fn each_rule_of_the_table_is_read() {
    let forms = column(include_str!("../events.md"), "| [`Recurrence`] |", 1);
    assert!(forms.len() > 10);
    for form in forms {
        let json = form.split('`').nth(1).unwrap();
        assert!(serde_json::from_str::<Recurrence>(json).is_ok(), "{json}");
    }
}

#[test]
fn the_manual_and_the_api_list_the_same_codes() {
    let api = include_str!("../../crates/clock-calendar/src/format/write.rs");
    let codes = |text| column(text, "| Code | Gives |", 0);
    assert!(codes(api).len() > 10);
    assert_eq!(codes(include_str!("../text.md")), codes(api));
}

#[test]
fn the_sample_files_load() {
    let sample = |page: &str| {
        blocks(&folder().join(page))
            .into_iter()
            .find(|(language, _)| language == "toml")
            .unwrap()
            .1
    };
    assert_eq!(
        GameCalendar::from_toml(&sample("calendar-file.md"))
            .unwrap()
            .days_in_year(4),
        Ok(81)
    );
    let host = HostSettings::from_toml(&sample("settings.md"))
        .unwrap()
        .build()
        .unwrap();
    assert_eq!(
        host[host.clock_id("world").unwrap()]
            .date_time()
            .to_string(),
        "0001-01-01 06:00:00"
    );
}

#[test]
fn the_sample_settings_leave_a_loaded_game_its_speed() {
    let (_, sample) = &blocks(&folder().join("settings.md"))[0];
    let settings = HostSettings::from_toml(sample).unwrap();
    let mut host = settings.build().unwrap();
    let world = host.clock_id("world").unwrap();
    let triple = Rate::new(3, 1).unwrap();
    host[world].set_speed_multiplier(triple);
    _ = settings.apply_on_load(&mut host).unwrap();
    assert_eq!(host[world].speed_multiplier(), triple);
}
