//! A game whose settings and calendar are real files, which a test edits.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use bevy_app::{App, TaskPoolPlugin, Update};
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use clock_bevy::prelude::*;
use tempfile::TempDir;

use crate::game::{Game, Log};

#[derive(Resource, Default)]
pub(crate) struct Failures(pub(crate) Vec<ClocksFailed>);

pub(crate) const SETTINGS: &str =
    "pacing = 60\nclocks = [{ name = 'farm', calendar = 'valley' }]\n";

pub(crate) fn valley(first_month: &str) -> String {
    format!("months = [{first_month}, {{ name = 'Reap', days = 5 }}]\n")
}

pub(crate) struct Designer {
    pub(crate) game: Game,
    pub(crate) folder: TempDir,
}

impl Designer {
    pub(crate) fn new(settings: &[u8]) -> Self {
        Self::with_plugin(ClockPlugin::default(), settings)
    }

    pub(crate) fn with_plugin(plugin: ClockPlugin, settings: &[u8]) -> Self {
        Self::set_up(plugin, true, |path| fs::write(path, settings).unwrap())
    }

    pub(crate) fn set_up(
        plugin: ClockPlugin,
        watches: bool,
        make_settings: impl FnOnce(&Path),
    ) -> Self {
        let folder = TempDir::new().unwrap();
        make_settings(&folder.path().join("time.toml"));
        let calendar = valley("{ name = 'Sow', days = 3 }");
        fs::write(folder.path().join("valley.toml"), calendar).unwrap();
        let files = AssetPlugin {
            file_path: folder.path().to_str().unwrap().into(),
            watch_for_changes_override: Some(watches),
            ..Default::default()
        };
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), files));
        app.add_systems(Update, |_: If<GameTime>| {});
        app.add_observer(|_: On<ClocksStarted>, mut log: ResMut<Log>| {
            log.0.push("started".into());
        });
        app.init_resource::<Failures>();
        app.add_observer(|failed: On<ClocksFailed>, mut all: ResMut<Failures>| {
            all.0.push(failed.clone())
        });
        let plugin = plugin
            .with_settings_asset("time.toml")
            .with_calendar_asset("valley", "valley.toml");
        let game = Game::in_app(app, plugin);
        Self { game, folder }
    }

    pub(crate) fn started() -> Self {
        let mut designer = Self::new(SETTINGS.as_bytes());
        designer.wait_until(|game| game.world().contains_resource::<Clocks>());
        designer
    }

    pub(crate) fn save(&self, name: &str, text: &str) {
        // In one step, so that the watcher never sees the file empty.
        let draft = self.folder.path().join("draft");
        fs::write(&draft, text).unwrap();
        fs::rename(draft, self.folder.path().join(name)).unwrap();
    }

    /// Runs frames in which no game time passes. The deadline only ends a test that has failed.
    pub(crate) fn wait_until(&mut self, mut is_done: impl FnMut(&mut Game) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_done(&mut self.game) {
            assert!(Instant::now() < deadline, "the file was never read");
            std::thread::sleep(Duration::from_millis(5));
            self.game.frames(1, 0);
        }
    }
}
