//! Settings and calendars in real files, under Bevy's own file watcher.

use std::fs;
use std::time::Duration;

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::processor::{AssetProcessor, FileTransactionLogFactory};
use bevy_asset::{AssetMode, AssetPlugin};
use bevy_ecs::prelude::*;
use clock_bevy::prelude::*;
use tempfile::TempDir;

use crate::designer::{Designer, SETTINGS, valley};
use crate::game::{DAY, Game, Log, times_logged};

fn pacing(game: &mut Game) -> Rate {
    game.clocks().pacing().delta_multiplier()
}

fn date(game: &mut Game) -> String {
    let clocks = game.clocks();
    clocks
        .main()
        .date_time()
        .format("%-d %B")
        .unwrap()
        .to_string()
}

#[test]
fn saved_settings_reach_the_running_game() {
    let mut designer = Designer::started();
    designer.game.frames(10, 100);
    designer.save("time.toml", &SETTINGS.replace("60", "600"));
    designer.wait_until(|game| pacing(game) == Rate::from(600));
    let game = &mut designer.game;
    game.frames(10, 100);
    assert_eq!((game.now(), game.take_log()), (660, vec!["started".into()]));
}

#[test]
fn a_saved_calendar_keeps_the_date_and_takes_events_along() {
    let mut designer = Designer::started();
    designer.game.pass(4 * DAY);
    designer
        .game
        .schedule(When::each(Recurrence::each_year()), "new year");
    designer.save("valley.toml", &valley("{ name = 'Sow', days = 10 }"));
    designer.wait_until(|game| game.now() != 4 * DAY);
    let game = &mut designer.game;
    assert_eq!((date(game), game.now()), ("2 Reap".into(), 11 * DAY));
    game.pass(4 * DAY);
    assert_eq!(game.take_log(), ["started", "new year 1296000"]);
}

#[test]
fn a_faulty_file_is_logged_and_changes_nothing_until_it_is_mended() {
    let mut designer = Designer::started();
    let before = designer.game.save();
    designer.save("valley.toml", &valley("{ name = 'Sow', dayz = 3 }"));
    designer.wait_until(|_| times_logged("dayz") > 0);
    assert!(times_logged("valley.toml is not applied: line 1") > 0);
    assert_eq!(designer.game.save(), before);

    designer.save("valley.toml", &valley("{ name = 'Plough', days = 3 }"));
    designer.wait_until(|game| date(game) == "1 Plough");
}

#[test]
fn a_game_waits_for_settings_that_were_faulty_from_the_start() {
    let mut designer = Designer::new(b"# caf\xe9\n");
    designer.wait_until(|_| times_logged("time.toml is not applied: save it as UTF-8") > 0);
    assert!(!designer.game.world().contains_resource::<Clocks>());

    let as_windows_saves = SETTINGS.replace('\n', "\r\n").replace("60", "60.0");
    designer.save("time.toml", &format!("\u{feff}{as_windows_saves}"));
    designer.wait_until(|game| game.world().contains_resource::<Clocks>());
    assert_eq!(pacing(&mut designer.game), Rate::from(60));
}

#[test]
fn a_file_that_is_emptied_on_its_way_to_being_saved_loses_nothing() {
    let mut designer = Designer::started();
    let before = designer.game.save();
    let warnings = || times_logged("`calendar = \"valley\"`, so it is not used");
    let earlier = warnings();
    designer.save("time.toml", "");
    designer.wait_until(|_| warnings() > earlier);
    assert_eq!(designer.game.save(), before);
}

#[test]
fn a_reload_changes_only_what_the_designer_changed() {
    let mut designer = Designer::started();
    designer
        .game
        .clocks()
        .set_pacing(ClockPacing::new(Rate::from(7)));
    designer.save("valley.toml", &valley("{ name = 'Plough', days = 3 }"));
    designer.wait_until(|game| date(game) == "1 Plough");
    assert_eq!(pacing(&mut designer.game), Rate::from(7));

    let keys = "speed_multiplier = 3, day_shares = [{ from = '6:00', share = 1 }]";
    let more = SETTINGS.replace("}]", &format!(", {keys} }}, {{ name = 'cave' }}]"));
    designer.save(
        "time.toml",
        &format!("drive_mode = 'manual'\nmax_delta_ms = 9\n{more}"),
    );
    designer.wait_until(|game| game.clocks().clock_id("cave").is_some());
    let clocks = designer.game.clocks();
    assert_eq!(clocks.drive_mode(), DriveMode::Manual);
    assert_eq!(clocks.max_delta(), Some(Duration::from_millis(9)));
    assert_eq!(clocks.main().speed_multiplier(), Rate::from(3));
    assert!(clocks.main().day_shares().is_some());
}

#[test]
fn the_plugins_own_pacing_outlasts_a_reload() {
    let plugin = ClockPlugin::default().with_pacing(ClockPacing::new(Rate::from(5)));
    let mut designer = Designer::with_plugin(plugin, SETTINGS.as_bytes());
    designer.wait_until(|game| game.world().contains_resource::<Clocks>());
    designer.save(
        "time.toml",
        "pacing = 20\nclocks = [{ name = 'mine', calendar = 'valley' }]",
    );
    designer.wait_until(|game| game.clocks().clock_id("mine").is_some());
    assert_eq!(pacing(&mut designer.game), Rate::from(5));
}

#[test]
fn a_patch_reaches_a_save_that_is_restored_after_the_files_have_loaded() {
    let save = ClockSave::capture(Designer::started().game.world()).unwrap();
    let mut patched = Designer::new(SETTINGS.replace("60", "90").as_bytes());
    patched.wait_until(|game| game.world().contains_resource::<Clocks>());
    save.restore(patched.game.world(), &Default::default())
        .unwrap();
    assert_eq!(pacing(&mut patched.game), Rate::from(90));
}

#[test]
fn saved_stages_reach_what_grows() {
    let settings = |lasts: &str| {
        format!(
            "{SETTINGS}stages.rye = [{{ name = 'seed', lasts = '{lasts}' }}, {{ name = 'ripe' }}]"
        )
    };
    let mut designer = Designer::new(settings("4d").as_bytes());
    designer.wait_until(|game| game.world().contains_resource::<Clocks>());
    let rye = Growth::named("rye", &designer.game.clocks()).unwrap();
    designer.game.world().spawn(rye);
    designer.game.pass(2 * DAY);
    designer.save("time.toml", &settings("1d"));
    designer.wait_until(|game| game.world().resource::<Log>().0.len() > 1);
    assert_eq!(designer.game.take_log(), ["started", "ripe 172800"]);
}

#[test]
fn a_save_that_is_restored_before_the_files_have_loaded_is_patched_when_they_do() {
    let save = Designer::started().game.save();
    let mut patched = Designer::new(b"pacing = 'not yet'");
    save.restore(patched.game.world(), &Default::default())
        .unwrap();
    assert_eq!(pacing(&mut patched.game), Rate::from(60));
    patched.save("time.toml", &SETTINGS.replace("60", "90"));
    patched.wait_until(|game| pacing(game) == Rate::from(90));
    assert_eq!(patched.game.take_log(), [""; 0]);
}

#[test]
fn a_file_replaces_the_pacing_of_a_version_1_save() {
    let mut designer = Designer::started();
    let save: ClockSave = serde_json::from_str(include_str!("../fixtures/v1/sleep.json")).unwrap();
    let entities = save
        .entities()
        .map(|it| (it, Entity::PLACEHOLDER))
        .collect();
    save.restore(designer.game.world(), &entities).unwrap();
    assert_eq!(pacing(&mut designer.game), Rate::from(60));
}

#[test]
fn the_settings_load_through_bevys_asset_processor() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::create_dir(path("assets")).unwrap();
    fs::write(path("assets/time.toml"), "pacing = 61").unwrap();
    let files = AssetPlugin {
        file_path: path("assets"),
        processed_file_path: path("processed"),
        mode: AssetMode::Processed,
        use_asset_processor_override: Some(true),
        watch_for_changes_override: Some(false),
        ..Default::default()
    };
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), files));
    let processor = app.world().resource::<AssetProcessor>();
    let log = FileTransactionLogFactory {
        file_path: path("log").into(),
    };
    processor.data().set_log_factory(Box::new(log)).unwrap();
    let game = Game::in_app(app, ClockPlugin::default().with_settings_asset("time.toml"));
    let mut designer = Designer { game, folder };
    designer.wait_until(|game| game.world().contains_resource::<Clocks>());
    assert_eq!(pacing(&mut designer.game), Rate::from(61));
}

#[test]
fn a_follower_waits_for_the_file_and_its_routine_reloads() {
    let text = format!("{SETTINGS}routines.cook = [{{ steps = [['5:00', 'oven']] }}]");
    let mut designer = Designer::new(text.as_bytes());
    let world = designer.game.world();
    let log = |step: On<StepChanged>, mut log: ResMut<Log>| log.0.push(step.name().into());
    let cook = world
        .spawn(RoutineFollower::named("cook"))
        .observe(log)
        .id();
    designer.wait_until(|game| game.world().contains_resource::<Clocks>());
    designer.save("time.toml", &text.replace("oven", "grill"));
    designer.wait_until(|game| game.world().resource::<Log>().0.contains(&"grill".into()));
    let world = designer.game.world();
    let step = world
        .get::<RoutineFollower>(cook)
        .unwrap()
        .step(world.resource());
    assert_eq!(step.unwrap().name(), "grill");
}
