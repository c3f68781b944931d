use std::fs;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use clock_host::{ClockPacing, Micros, Rate, Recurrence, Timestamp, ToSpan, When};

use super::{app, hours, press, reading, ripens_at, settings, village};
use crate::event::Event;
use crate::game::{MENU, Village};
use crate::{field, files, pace, town};

/// Saves at 5,000 s on the wall clock, and loads at `loaded_at` under edited settings.
fn reload(village: &Village, loaded_at: u64, edits: &[(&str, &str)]) -> Result<Village> {
    let folder = tempfile::tempdir()?;
    let (path, wall) = (folder.path().join("save"), |secs| {
        SystemTime::UNIX_EPOCH + Duration::from_secs(secs)
    });
    files::save(&path, &mut village.clone(), wall(5_000))?;
    let mut loaded = super::village();
    files::load(&path, &mut loaded, &settings(edits), wall(loaded_at))?;
    Ok(loaded)
}

#[test]
fn time_away_plays_out_like_an_unbroken_run_even_if_saved_while_paused() {
    let mut unbroken = village();
    unbroken.pass(Duration::from_nanos(12_345_678_901)).unwrap();
    let mut paused = unbroken.clone();
    paused.time.pause(MENU);
    unbroken.pass(Duration::from_secs(60)).unwrap();
    unbroken.time.see_wall_clock(Duration::from_secs(5_060));
    let mut loaded = reload(&paused, 5_060, &[]).unwrap();
    // An empty frame clears each clock's delta, which is the length of the last frame.
    for village in [&mut loaded, &mut unbroken] {
        village.update(Duration::ZERO).unwrap();
    }
    assert_eq!(loaded, unbroken);
}

#[test]
fn time_away_is_capped_at_five_days() {
    assert_eq!(
        reading(&reload(&village(), 1_000_000_000, &[]).unwrap()),
        "0001-01-17 05:30:00"
    );
}

#[test]
fn the_longest_absence_at_the_highest_pacing_is_played_in_full() {
    let edit = ("game_seconds = 86400", "game_seconds = 41472000");
    let loaded = reload(&village(), 1_000_000_000, &[edit]).unwrap();
    // 2,400 days are 21 years of 112 days, a month of 28, and 20 days.
    assert_eq!(reading(&loaded), "0022-03-04 05:30:00");
}

#[test]
fn a_wall_clock_that_went_back_credits_nothing() {
    let mut village = village();
    village.time.see_wall_clock(Duration::from_secs(5_000));
    assert_eq!(reload(&village, 4_000, &[]).unwrap(), village);
}

#[test]
fn time_away_passes_at_the_patched_pacing() {
    let loaded = reload(
        &village(),
        5_048,
        &[("real_seconds = 48", "real_seconds = 24")],
    )
    .unwrap();
    assert_eq!(reading(&loaded), "0001-01-14 05:30:00");
}

#[test]
fn a_patched_calendar_keeps_the_date_and_the_crops_time_left() {
    let mut village = village();
    village.pass(hours(24 * 21)).unwrap();
    village.water().unwrap();
    let loaded = reload(
        &village,
        5_000,
        &[("\"Blossom\", days = 28", "\"Blossom\", days = 40")],
    )
    .unwrap();
    assert_eq!(reading(&loaded), "0001-02-05 05:30:00");
    assert_eq!(
        loaded.clock().now() - village.clock().now(),
        Micros::from_secs(12 * 86_400)
    );
    let left = |village: &Village| ripens_at(village, "pumpkins").unwrap() - village.clock().now();
    assert_eq!(left(&loaded), left(&village));
    let age = field::growth(&loaded.time, "pumpkins").unwrap().age();
    assert_eq!(age, Micros::from_secs(48 * 3_600));
    assert_eq!(loaded.log, village.log);
}

#[test]
fn a_patch_that_removes_the_saved_date_moves_to_the_nearest_and_says_so() {
    let mut village = village();
    village.pass(hours(24 * 15)).unwrap();
    let edit = ("\"Blossom\", days = 28", "\"Blossom\", days = 20");
    let loaded = reload(&village, 5_000, &[edit]).unwrap();
    assert_eq!(reading(&loaded), "0001-01-20 05:30:00");
    let (_, news) = loaded.log.back().unwrap();
    assert_eq!(news, "The new calendar has no Blossom 27 05:30.");
}

#[test]
fn a_patch_that_removes_the_festivals_is_reported_in_the_log() {
    let file = include_str!("../../village.toml");
    let festivals = &file[file.find("festivals = [").unwrap()..];
    let festivals = &festivals[..festivals.find("\n]").unwrap()];
    let loaded = reload(&village(), 5_000, &[(festivals, "festivals = [")]).unwrap();
    let (_, news) = loaded.log.back().unwrap();
    assert_eq!(news, "The new calendar has no Festival.");
    let count = |village: &Village| village.time.events(village.time.main_id()).unwrap().count();
    assert_eq!(count(&loaded), count(&village()) - 1);
}

#[test]
fn a_damaged_save_shows_a_message_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save");
    let mut app = app(&path);
    press(&mut app, "s");
    let good = fs::read_to_string(&path).unwrap();
    let now = app.village.clock().now().as_micros().to_string();
    let edited = |edit: fn(&mut Village)| {
        let mut village = village();
        edit(&mut village);
        serde_json::to_vec(&village).unwrap()
    };
    press(&mut app, "zz+ ");
    let before = app.village.clone();

    for (damaged, cause) in [
        (good.as_bytes()[..good.len() / 2].to_vec(), "EOF"),
        (
            good.replace(r#""Crop": "wheat""#, r#""Crop": "rye""#)
                .into(),
            "lacks the wheat",
        ),
        (vec![0xff; 100], "not UTF-8"),
        (good.replace("\"v1\"", "\"v9\"").into(), "v9"),
        (
            good.replacen("\"world\"", "\"other\"", 1).into(),
            "to be named \"world\"",
        ),
        (
            edited(|village| village.time.run_for(9_000_000.days()).unwrap()),
            "owes time",
        ),
        (
            edited(|village| village.time.retain(|_, event| *event != Event::Miller)),
            "lacks the miller",
        ),
        (
            edited(|village| field::set_rate(&mut village.time, "beans", Rate::from(2)).unwrap()),
            "too fast",
        ),
        (
            edited(|village| {
                village
                    .time
                    .set_pacing(ClockPacing::new(Rate::from(1_800_000_000)));
                village.time.set_fast_forward(Rate::constant(1, 1_000_000));
            }),
            "its day must take",
        ),
        (
            edited(|village| {
                let flood = When::each(Recurrence::every(Micros::from_micros(1)));
                village.time.schedule(flood, Event::Miller).unwrap();
            }),
            "too many events",
        ),
        (
            edited(|village| {
                village
                    .time
                    .schedule(When::at(Timestamp::EPOCH), Event::Sunset)
                    .unwrap();
            }),
            "ahead of its events",
        ),
        (
            good.replacen(&now, "9000000000000000000", 1).into(),
            "ahead of its events",
        ),
    ] {
        fs::write(&path, damaged).unwrap();
        press(&mut app, "l");
        let notice = app.notice.take().unwrap();
        assert!(
            notice.is_error && notice.text.contains(cause),
            "{}",
            notice.text
        );
        assert_eq!(app.village, before);
    }
}

#[test]
fn saving_replaces_the_file_instead_of_writing_into_it() {
    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("save"), folder.path().join("link"));
    fs::write(&path, "old").unwrap();
    fs::hard_link(&path, &link).unwrap();
    let (mut saved, mut loaded) = (village(), village());
    saved.sleep().unwrap();
    files::save(&path, &mut saved, SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(fs::read_to_string(link).unwrap(), "old");
    files::load(&path, &mut loaded, &settings(&[]), SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(loaded, saved);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_failed_save_shows_a_message_for_a_while() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = app(&folder.path().join("missing/save"));
    press(&mut app, "s ");
    app.update(Duration::from_secs(5)).unwrap();
    assert!(app.notice.as_ref().unwrap().is_error);
    app.update(Duration::from_secs(1)).unwrap();
    assert!(app.notice.is_none());
}

#[test]
fn setting_the_wall_clock_forwards_again_earns_nothing_more() {
    let once = reload(&village(), 5_048, &[]).unwrap();
    assert_eq!(reading(&once), "0001-01-13 05:30:00");
    assert_eq!(reload(&once, 5_048, &[]).unwrap(), once);
}

#[test]
fn with_longer_hours_the_crops_take_longer() {
    let edit = ("moons = [", "units = { minutes_per_hour = 90 }\nmoons = [");
    let loaded = reload(&village(), 5_000, &[edit]).unwrap();
    let left = ripens_at(&loaded, "radishes").unwrap() - loaded.clock().now();
    assert_eq!(left, Micros::from_secs(8 * 90 * 60));
}

#[test]
fn a_patch_reaches_growing_crops_and_the_miller() {
    let mut village = village();
    village.pass(hours(9)).unwrap();
    let edits = [
        (r#""ear", lasts = "15h""#, r#""ear", lasts = "5h""#),
        (r#""flower", lasts = "8h""#, r#""flower", lasts = "1m""#),
        (r#""sprout", lasts = "8h""#, r#""sprout", lasts = "1h""#),
        (r#"["13:00", "shop"]"#, r#"["13:00", "tavern"]"#),
    ];
    let loaded = reload(&village, 5_000, &edits).unwrap();
    // The wheat has grown for 9 of its 29 hours, and the beans need only 5 h 1 min now.
    let left = ripens_at(&loaded, "wheat").unwrap() - loaded.clock().now();
    assert_eq!(left, Micros::from_secs(20 * 3_600));
    assert_eq!(loaded.log.back().unwrap().1, "Ready to pick: beans.");
    assert_eq!(town::millers_walk(&loaded.time).unwrap().to, "tavern");
}

#[test]
fn a_load_keeps_the_saved_speed_if_the_pacing_has_room_for_it() {
    let mut village = village();
    pace::change(&mut village.time, Rate::from(256));
    let loaded = reload(&village, 5_048, &[]).unwrap();
    assert_eq!(loaded.time.fast_forward(), Rate::from(256));
    assert_eq!(reading(&loaded), "0001-01-13 05:30:00");
    // A 256th of 24 s is less than 0.1 s.
    let edit = ("real_seconds = 48", "real_seconds = 24");
    assert_eq!(
        reload(&village, 5_000, &[edit])
            .unwrap()
            .time
            .fast_forward(),
        Rate::ONE
    );
}

#[test]
fn a_game_that_is_paused_stays_so_through_a_load() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = app(&folder.path().join("save"));
    press(&mut app, "s l");
    assert!(!app.notice.unwrap().is_error && app.village.time.is_paused());
}
