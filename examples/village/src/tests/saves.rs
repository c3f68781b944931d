use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use clock_host::{Micros, Timestamp};

use super::{app, built_in, hours, press, reading, ripens_at, settings, village};
use crate::files;
use crate::game::{MENU, Village};

/// Saves at 5,000 s on the wall clock, and loads at `loaded_at` under edited settings.
fn reload(village: &Village, loaded_at: u64, edits: &[(&str, &str)]) -> Result<Village> {
    let folder = tempfile::tempdir()?;
    let (path, wall) = (folder.path().join("save"), |secs| {
        SystemTime::UNIX_EPOCH + Duration::from_secs(secs)
    });
    files::save(&path, &mut village.clone(), wall(5_000))?;
    Ok(files::load(&path, &settings(edits), wall(loaded_at))?.0)
}

#[test]
fn time_away_plays_out_like_an_unbroken_run_even_if_saved_while_paused() {
    let mut unbroken = village();
    unbroken.pass(Duration::from_nanos(12_345_678_901)).unwrap();
    let mut paused = unbroken.clone();
    paused.host.pause(MENU);
    unbroken.pass(Duration::from_secs(60)).unwrap();
    unbroken.last_seen.see(Duration::from_secs(5_060));
    assert_eq!(reload(&paused, 5_060, &[]).unwrap(), unbroken);
}

#[test]
fn time_away_is_capped_at_five_days() {
    assert_eq!(
        reading(&reload(&village(), 1_000_000_000, &[]).unwrap()),
        "0001-01-17 05:30:00"
    );
}

#[test]
fn a_wall_clock_that_went_back_credits_nothing() {
    let mut village = village();
    village.last_seen.see(Duration::from_secs(5_000));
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
    let age = |village: &Village| {
        village
            .field
            .age("pumpkins")
            .unwrap()
            .at(village.clock().now())
    };
    assert_eq!(age(&loaded), Ok(Micros::from_secs(48 * 3_600)));
    assert_eq!(loaded.log, village.log);
}

#[test]
fn a_patch_that_removes_the_saved_date_keeps_the_timestamp() {
    let mut village = village();
    village.pass(hours(24 * 15)).unwrap();
    let edit = ("\"Blossom\", days = 28", "\"Blossom\", days = 20");
    let loaded = reload(&village, 5_000, &[edit]).unwrap();
    assert_eq!(loaded.clock().now(), village.clock().now());
    assert_eq!(reading(&loaded), "0001-02-07 05:30:00");
}

#[test]
fn a_patch_that_removes_the_festivals_is_reported_in_the_log() {
    let file = include_str!("../../village.toml");
    let festivals = &file[file.find("festivals = [").unwrap()..];
    let festivals = &festivals[..festivals.find("\n]").unwrap()];
    let loaded = reload(&village(), 5_000, &[(festivals, "festivals = [")]).unwrap();
    let (_, news) = loaded.log.back().unwrap();
    assert_eq!(news, "The new calendar has no Festival.");
    assert_eq!(loaded.agenda.len(), village().agenda.len() - 1);
}

#[test]
fn a_damaged_save_shows_a_message_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save");
    let mut app = app(&path);
    press(&mut app, "s");
    let good = fs::read_to_string(&path).unwrap();
    let now = app.village.clock().now().as_micros().to_string();
    press(&mut app, "zz+ ");
    let before = app.village.clone();

    for (damaged, cause) in [
        (good.as_bytes()[..good.len() / 2].to_vec(), "EOF"),
        (
            good.replace("\"wheat\": {", "\"rye\": {").into(),
            "lacks the wheat",
        ),
        (vec![0xff; 100], "not UTF-8"),
        (good.replace("\"v1\"", "\"v9\"").into(), "v9"),
        (
            good.replacen("\"world\"", "\"other\"", 1).into(),
            "lacks the world's clock",
        ),
        (
            good.replacen("Alder Vale", "Elsewhere", 1).into(),
            "another calendar",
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
    files::save(&path, &mut village(), SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(fs::read_to_string(link).unwrap(), "old");
    assert_eq!(
        files::load(&path, &settings(&[]), SystemTime::UNIX_EPOCH)
            .unwrap()
            .0,
        village()
    );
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
    let mut once = reload(&village(), 5_048, &[]).unwrap();
    assert_eq!(reading(&once), "0001-01-13 05:30:00");
    // An empty frame clears each clock's delta, as the load's will.
    once.pass(Duration::ZERO).unwrap();
    assert_eq!(reload(&once, 5_048, &[]).unwrap(), once);
}

#[test]
fn with_longer_hours_the_crops_take_longer() {
    let edit = ("moons = [", "units = { minutes_per_hour = 90 }\nmoons = [");
    let loaded = reload(&village(), 5_000, &[edit]).unwrap();
    let left = ripens_at(&loaded, "radishes").unwrap() - loaded.clock().now();
    assert_eq!(left, Micros::from_secs(8 * 90 * 60));
}

/// The released village wrote this file while paused, with its radishes and beans ripe. Never edit
/// it.
#[test]
fn a_save_in_the_first_format_goes_on() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tests/fixtures/first_format.json");
    let saved_at = SystemTime::UNIX_EPOCH + Duration::new(1_798_216_712, 924_188_696);
    let (settings, _) = built_in();
    let (village, _) = files::load(&path, &settings, saved_at).unwrap();
    // The reading is kept. Timestamps count from the start of the first date, which is now at 6:00.
    let later = |at: Timestamp| at.as_micros() + 6 * 3_600_000_000;
    assert_eq!(reading(&village), "0001-01-13 06:12:42");
    assert_eq!(later(village.clock().now()), 1_059_162_202_485);
    assert_eq!(village.log.back().unwrap().1, "You wake, well rested.");
    let ripening = ["beans", "wheat", "pumpkins"].map(|crop| ripens_at(&village, crop));
    assert_eq!(
        ripening.map(|at| at.map(later)),
        [None, Some(1_110_600_000_000), Some(1_272_600_000_000)]
    );

    // Ten seconds away are four hours of today's daytime, in which the shop opens.
    let (village, _) = files::load(&path, &settings, saved_at + Duration::from_secs(10)).unwrap();
    assert_eq!(reading(&village), "0001-01-13 10:12:42");
    assert_eq!(village.coins, 8 + 20);
}
