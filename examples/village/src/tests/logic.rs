use std::time::Duration;

use super::{hours, reading, village};
use crate::game::Village;

fn when<'a>(village: &'a Village, news: &str) -> Vec<&'a str> {
    village
        .log
        .iter()
        .filter(|entry| entry.1 == news)
        .map(|entry| entry.0.as_str())
        .collect()
}

#[test]
fn one_jump_plays_out_like_many_frames() {
    let (mut jumped, mut watched) = (village(), village());
    jumped.pass(hours(100)).unwrap();
    for _ in 0..5_000 {
        watched.update(Duration::from_millis(40)).unwrap();
    }
    assert_eq!(reading(&watched), "0001-01-16 09:30:00");
    assert_eq!(
        (jumped.log, jumped.agenda, jumped.coins),
        (watched.log, watched.agenda, watched.coins)
    );
}

#[test]
fn ripe_crops_are_sold_and_sown_again_when_the_shop_opens() {
    let mut village = village();
    village.pass(hours(27)).unwrap();
    assert_eq!((village.coins, village.ripens_at("beans")), (0, None));
    village.pass(hours(10)).unwrap();
    assert_eq!(village.coins, 8 + 20);
    assert_eq!(
        when(&village, "Ready to pick: radishes."),
        ["Blossom 12 13:30", "Blossom 13 17:00"]
    );
}

#[test]
fn sleep_lasts_until_morning_unless_a_festival_starts() {
    let mut village = village();
    village.pass(hours(5)).unwrap();
    village.sleep().unwrap();
    assert_eq!(reading(&village), "0001-01-13 06:00:00");
    assert_eq!(when(&village, "The shop closes."), ["Blossom 12 17:00"]);
    village.sleep().unwrap();
    assert_eq!(reading(&village), "0001-01-14 00:00:00");
    assert_eq!(when(&village, "Lantern Fair begins!"), ["Blossom 14 00:00"]);
}

#[test]
fn a_stalled_frame_counts_for_a_quarter_of_a_second() {
    let mut village = village();
    village.update(Duration::from_secs(3_600)).unwrap();
    assert_eq!(reading(&village), "0001-01-12 05:37:30");
}

#[test]
fn the_log_keeps_only_its_newest_lines() {
    let mut village = village();
    village.pass(hours(24 * 105)).unwrap();
    assert_eq!(village.log.len(), 100);
    assert_eq!(when(&village, "Spring has come."), ["Blossom  1 00:00"]);
}
