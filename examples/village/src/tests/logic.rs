use std::time::Duration;

use super::{built_in, hours, reading, ripens_at, village};
use crate::field;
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
    let (mut jumped, mut watched) = (built_in().1, built_in().1);
    jumped.pass(Duration::from_secs(200)).unwrap();
    for _ in 0..5_000 {
        watched.update(Duration::from_millis(40)).unwrap();
    }
    // Four days, and 8 s of daytime.
    assert_eq!(reading(&watched), "0001-01-16 08:42:00");
    // An empty frame clears each clock's delta, which is the length of the last frame.
    for village in [&mut jumped, &mut watched] {
        village.update(Duration::ZERO).unwrap();
    }
    assert_eq!(jumped, watched);
}

#[test]
fn ripe_crops_are_sold_and_sown_again_when_the_shop_opens() {
    let mut village = village();
    village.pass(hours(27)).unwrap();
    assert_eq!((village.coins, ripens_at(&village, "beans")), (0, None));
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
    assert_eq!(
        when(&village, "The shop closes."),
        ["Blossom 12 12:00", "Blossom 12 17:00"]
    );
    village.sleep().unwrap();
    assert_eq!(reading(&village), "0001-01-14 00:00:00");
    assert_eq!(when(&village, "Lantern Fair begins!"), ["Blossom 14 00:00"]);
    assert_eq!(
        when(&village, "You wake, well rested."),
        ["Blossom 13 06:00"]
    );
    assert_eq!(
        when(&village, "Festival bells wake you."),
        ["Blossom 14 00:00"]
    );
    // A seventh of 42½ hours is 6:04:17, and a day under the hill has 13 hours.
    let faerie = village.time.clock_id("faerie").unwrap();
    assert_eq!(
        village.time[faerie].date_time().to_string(),
        "0900-01-04 02:04:17"
    );
}

#[test]
fn a_festival_that_starts_at_six_wakes_the_sleeper_too() {
    let (_, mut village) = built_in();
    for _ in 0..4 {
        village.sleep().unwrap();
    }
    assert_eq!(
        when(&village, "Festival bells wake you."),
        ["Blossom 14 06:00"]
    );
    assert_eq!(when(&village, "You wake, well rested.").len(), 3);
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

#[test]
fn the_night_takes_a_sixth_of_the_day_and_the_date_turns_at_six() {
    let (_, mut village) = built_in();
    village.pass(Duration::from_millis(38_750)).unwrap();
    assert_eq!(reading(&village), "0001-01-12 21:00:00");
    village.pass(Duration::from_secs(8)).unwrap();
    assert_eq!(reading(&village), "0001-01-12 05:00:00");
    village.pass(Duration::from_millis(2_500)).unwrap();
    assert_eq!(reading(&village), "0001-01-13 06:00:00");
}

#[test]
fn a_crop_grows_by_stages_and_stops_while_it_is_dry() {
    let mut village = village();
    let stage_after = |village: &mut Village, count| {
        village.pass(hours(count)).unwrap();
        let stage = field::growth(&village.time, "pumpkins").unwrap().stage();
        format!("{} {}", stage.name(), stage.progress())
    };
    assert_eq!(stage_after(&mut village, 6), "seed 0.5");
    assert_eq!(stage_after(&mut village, 6), "vine 0");
    assert_eq!(stage_after(&mut village, 36), "flower 0.25");
    assert_eq!(stage_after(&mut village, 48), "flower 0.25");
    assert_eq!(
        when(&village, "Dry soil under the pumpkins."),
        ["Blossom 14 05:30"]
    );

    // It has grown 48 of its 84 hours. Watering wet soil changes nothing of that.
    village.water().unwrap();
    assert_eq!(stage_after(&mut village, 12), "flower 0.5");
    village.water().unwrap();
    assert_eq!(stage_after(&mut village, 24), "ripe 1");
    assert_eq!(
        when(&village, "Ready to pick: pumpkins."),
        ["Blossom 17 17:30"]
    );
}
