//! Starting and restarting from a settings asset, and hearing why that failed.

use std::fs;
use std::mem::take;

use clock_bevy::prelude::*;

use crate::designer::{Designer, Failures, SETTINGS, valley};
use crate::game::{FRAME_RATES, Game, HOUR, times_logged};

fn has_clocks(game: &mut Game) -> bool {
    game.world().contains_resource::<Clocks>()
}

fn next_failure(designer: &mut Designer) -> ClocksFailed {
    designer.wait_until(|game| !game.world().resource::<Failures>().0.is_empty());
    assert!(!has_clocks(&mut designer.game));
    let mut failures = take(&mut designer.game.world().resource_mut::<Failures>().0);
    failures.remove(0)
}

#[test]
fn each_kind_of_bad_file_says_why_and_starts_once_it_is_mended() {
    type Make = fn(&std::path::Path);
    let cases: [(Make, &str); 4] = [
        (|_| {}, "not found"),
        (|path| fs::create_dir(path).unwrap(), "directory"),
        (|path| fs::write(path, b"\xff\xfe").unwrap(), "UTF-8"),
        (|path| fs::write(path, "\npaceing = 3").unwrap(), "line 2"),
    ];
    for (make, reason) in cases {
        let mut designer = Designer::set_up(ClockPlugin::default(), true, make);
        let failed = next_failure(&mut designer);
        assert_eq!(failed.path(), "time.toml");
        // Windows has other words for a folder that is read as a file.
        assert!(
            failed.reason().contains(reason) || cfg!(windows),
            "{failed}"
        );

        _ = fs::remove_dir(designer.folder.path().join("time.toml"));
        designer.save("time.toml", SETTINGS);
        designer.wait_until(has_clocks);
        assert_eq!(designer.game.take_log(), ["started"]);
    }
}

#[test]
fn without_a_watcher_a_restart_reads_the_files_again() {
    let mut designer = Designer::set_up(ClockPlugin::default(), false, |_| {});
    assert_eq!(next_failure(&mut designer).path(), "time.toml");

    designer.save("time.toml", SETTINGS);
    designer.save("valley.toml", "months = 3");
    designer.game.command(|commands| commands.restart_clocks());
    assert_eq!(next_failure(&mut designer).path(), "valley.toml");

    designer.save("valley.toml", &valley("{ name = 'Dig', days = 3 }"));
    designer.game.command(|commands| commands.restart_clocks());
    designer.wait_until(has_clocks);
    assert_eq!(
        designer.game.clocks().main().date_time().month_name(),
        "Dig"
    );
    assert_eq!(designer.game.world().resource::<Failures>().0, []);
}

#[test]
fn a_second_game_starts_from_the_last_good_file() {
    let mut designer = Designer::started();
    designer.game.play(1, 20);
    let edited = SETTINGS
        .replace("60", "120")
        .replace(" }", ", start = { time = '6:00' } }");
    designer.save("time.toml", &edited);
    designer.wait_until(|game| game.clocks().pacing().delta_multiplier() == Rate::from(120));
    designer.save("time.toml", "second_thoughts = 1");
    designer.wait_until(|_| times_logged("second_thoughts") > 0);
    assert_eq!(designer.game.now(), 60);

    let game = &mut designer.game;
    for rate in FRAME_RATES {
        game.command(|commands| commands.restart_clocks());
        game.play(1, rate);
        assert_eq!(game.now(), 6 * HOUR + 120);
    }
    assert_eq!(game.take_log(), ["started"; 3]);
    assert_eq!(game.world().resource::<Failures>().0, []);
}

#[test]
fn settings_that_could_not_patch_the_old_game_start_the_next() {
    let mut designer = Designer::started();
    let shares = [(HoursTime::new(6, 0, 0), 1), (HoursTime::new(22, 0, 0), 1)];
    let shares = clock_bevy::clock_host::DayShares::new(shares).unwrap();
    designer
        .game
        .clocks()
        .main_mut()
        .set_day_shares(Some(shares))
        .unwrap();
    let short_days =
        "[calendars.short]\nunits = { hours_per_day = 10 }\nmonths = [{ name = 'Wink', days = 9 }]";
    designer.save(
        "time.toml",
        &format!("clocks = [{{ name = 'farm', calendar = 'short' }}]\n{short_days}"),
    );
    designer.wait_until(|_| times_logged("time.toml is not applied: clock \"farm\"") > 0);
    designer.game.command(|commands| commands.restart_clocks());
    assert_eq!(
        designer.game.clocks().main().date_time().month_name(),
        "Wink"
    );
}

#[test]
fn a_restart_before_the_file_has_loaded_drops_a_restored_game() {
    let mut old = Game::manual();
    old.pass(HOUR);
    let mut designer = Designer::set_up(ClockPlugin::default(), true, |_| {});
    designer.game.command(|commands| commands.restart_clocks());
    designer.game.load(&old.save()).unwrap();
    let crop = designer.game.plant();
    designer.game.command(|commands| commands.restart_clocks());
    assert!(!has_clocks(&mut designer.game));

    designer.save("time.toml", SETTINGS);
    designer.wait_until(has_clocks);
    let game = &mut designer.game;
    assert_eq!((game.now(), game.take_log()), (0, vec!["started".into()]));
    assert!(game.world().get::<Growth>(crop).is_none());
}
