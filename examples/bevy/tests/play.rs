//! Plays the real program. Its clock runs in real time too, so the times of typed lines vary, and
//! only their day is compared.
#![allow(clippy::unwrap_used, reason = "a test may panic")]

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// Types `lines`, which commas divide, and returns what the game prints.
fn play(folder: &Path, lines: &str) -> String {
    let mut game = Command::new(env!("CARGO_BIN_EXE_bevy-example"))
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let typed = lines.replace(',', "\n");
    game.stdin
        .take()
        .unwrap()
        .write_all(typed.as_bytes())
        .unwrap();
    let output = game.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// Returns each line that has a time, as its weekday and its news.
fn news(text: &str) -> Vec<String> {
    let without_time =
        |line: &str| Some(format!("{} {}", line.get(..3)?, line.split_once("  ")?.1));
    text.lines().filter_map(without_time).collect()
}

#[test]
fn a_saved_farm_goes_on_to_pay_its_rent_and_a_second_game_follows() {
    let folder = TempDir::new().unwrap();
    play(
        folder.path(),
        "new,sow,sow,sow,water,sleep,water,pause,save 1",
    );
    let (afternoon, week) = ("rest,".repeat(13), "sleep,".repeat(6));
    let text = play(
        folder.path(),
        &format!("load 1,{afternoon}pick,{week}new,look"),
    );
    let expected = [
        "Tue Loaded.",
        "Tue A turnip is ripe.",
        "Tue A turnip is ripe.",
        "Tue A turnip is ripe.",
        "Tue Turnips in your basket: 3.",
        "Wed The market buys your turnips. You have 30 gold.",
        "Sun You pay the rent, and keep the farm.",
        "Mon Earn 30 gold by Sunday evening.",
        "Mon Gold: 0. Hours since a meal: 0.",
    ];
    assert_eq!(news(&text), expected);
    assert!(text.contains("Wed 09:00  The market"));
    assert_eq!(text.matches("TURNIPS").count(), 2);
}

#[test]
fn a_lazy_farmer_gets_hungry_in_bed_and_is_woken_by_a_crow() {
    let folder = TempDir::new().unwrap();
    let text = play(
        folder.path(),
        "load 2,new,sow,water,sleep,look,water,sleep,look",
    );
    assert!(text.contains("turnips-2.json is not loaded: "));
    assert!(text.contains("Tue 02:00  Your stomach growls."));
    let expected = [
        "Tue A turnip in dry soil: sprout.",
        "Tue Gold: 0. Hours since a meal: 24.",
        "Tue You water the field.",
        "Tue A turnip is ripe.",
        "Wed A crow eats a turnip!",
    ];
    assert_eq!(news(&text)[4..9], expected);
}

#[test]
fn two_slots_hold_two_games_and_no_time_passes_in_a_menu() {
    let folder = TempDir::new().unwrap();
    // Each line takes a frame, which on the farm is 12 game seconds.
    let dawdle = "?,".repeat(10);
    let text = play(
        folder.path(),
        &format!("new,sow,pause,save 1,{dawdle}save 2"),
    );
    let saved: Vec<&str> = text.lines().filter(|it| it.ends_with("Saved.")).collect();
    assert_eq!(saved, [saved[0]; 2]);

    let second_game = "load 1,pause,new,sleep,eat,pause,save 2,title";
    let text = play(
        folder.path(),
        &format!("{second_game},load 1,look,pause,load 2,look"),
    );
    let expected = [
        "Mon Loaded.",
        "Mon A turnip in dry soil: seed.",
        "Mon Gold: 0. Hours since a meal: 0.",
        "Tue Loaded.",
        "Tue Gold: 0. Hours since a meal: 0.",
    ];
    assert_eq!(news(&text)[5..], expected);
}
