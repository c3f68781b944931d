//! Plays the real program. Its clock runs in real time too, so the times of typed lines vary, and
//! only their day is compared.
#![allow(clippy::unwrap_used, reason = "a test may panic")]

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// Returns each line as its weekday and its news.
fn play(folder: &Path, words: &str) -> Vec<String> {
    let mut game = Command::new(env!("CARGO_BIN_EXE_bevy-example"))
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let typed = words.replace(' ', "\n");
    game.stdin
        .take()
        .unwrap()
        .write_all(typed.as_bytes())
        .unwrap();
    let output = game.wait_with_output().unwrap();
    assert!(output.status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    let without_time =
        |line: &str| Some(format!("{} {}", line.get(..3)?, line.split_once("  ")?.1));
    text.lines().skip(1).filter_map(without_time).collect()
}

#[test]
fn a_saved_farm_goes_on_to_pay_its_rent() {
    let folder = TempDir::new().unwrap();
    play(folder.path(), "sow sow sow water sleep water save");
    let afternoon = "rest ".repeat(9);
    let week = "sleep ".repeat(6);
    let news = play(
        folder.path(),
        &format!("sow load rest rest rest rest {afternoon}pick sleep rest rest rest rest {week}"),
    );
    let expected = [
        "Mon You sow a turnip. It needs water each day.",
        "Tue Loaded.",
        "Tue A turnip is ripe.",
        "Tue A turnip is ripe.",
        "Tue A turnip is ripe.",
        "Tue Turnips in your basket: 3.",
        "Wed The market buys your turnips. You have 30 gold.",
        "Sun You pay the rent, and keep the farm.",
    ];
    assert_eq!(news[..expected.len()], expected);
}

#[test]
fn a_crow_wakes_a_lazy_farmer() {
    let folder = TempDir::new().unwrap();
    let news = play(folder.path(), "load sow water sleep look water sleep look");
    assert!(news[0].starts_with("Mon turnips.json: "));
    let expected = [
        "Tue A turnip in dry soil: sprout.",
        "Tue You have 0 gold.",
        "Tue You water the field.",
        "Tue A turnip is ripe.",
        "Wed A crow eats a turnip!",
        "Wed You have 0 gold.",
    ];
    assert_eq!(news[3..], expected);
}
