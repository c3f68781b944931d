//! Settings and calendars as assets.
//!
//! Each file is loaded as bytes, and all are read together whenever one changes. The settings can
//! only be checked against their calendars, and this way mending any file is noticed.

use std::io;

use bevy_app::App;
use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetApp, AssetEvent, AssetLoader, AssetPath, AssetServer, Assets, AsyncReadExt, Handle,
    LoadContext,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use clock_host::{GameCalendar, HostSettings};

use super::ClockPlugin;
use crate::clocks::Clocks;
use crate::error::ClockError;
use crate::events::trigger_and_flush;
use crate::jumps::patch;
use crate::schedules::{ClockSystems, RunClocks};
use crate::today::Today;

/// The limit of a settings file, which is the larger kind.
const MOST_BYTES: u64 = HostSettings::MAX_FILE_BYTES as u64;

/// Assets.
impl ClockPlugin {
    /// Takes the settings from the asset at `path`, in place of those from
    /// [`with_settings`](Self::with_settings). Add Bevy's `AssetPlugin` first.
    ///
    /// There is no [`Clocks`] resource until every file has loaded. Then [`ClocksStarted`] is
    /// triggered, so set a new game up in an observer of that, and not in `Startup`.
    ///
    /// Whenever Bevy reloads a file, the running game is
    /// [patched](clock_host::Timekeeper::patch) with what has changed, and so is each save as it is
    /// restored. A faulty file logs its error and changes nothing.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, bevy_asset::AssetPlugin, clock_bevy::prelude::*};
    /// let plugin = ClockPlugin::default()
    ///     .with_settings_asset("time.toml")
    ///     .with_calendar_asset("valley", "calendars/valley.toml");
    /// # let files = AssetPlugin { watch_for_changes_override: Some(false), ..Default::default() };
    /// let mut app = App::new();
    /// # app.add_plugins((TaskPoolPlugin::default(), files));
    /// app.add_plugins(plugin);
    /// assert!(!app.world().contains_resource::<Clocks>());
    /// ```
    pub fn with_settings_asset(mut self, path: impl Into<AssetPath<'static>>) -> Self {
        self.settings_path = Some(path.into());
        self
    }

    /// Loads the calendar file at `path`, for the clocks of the
    /// [settings asset](Self::with_settings_asset) to use as `name`. Without a settings asset, the
    /// plugin panics as it is added.
    pub fn with_calendar_asset(
        mut self,
        name: impl Into<String>,
        path: impl Into<AssetPath<'static>>,
    ) -> Self {
        self.calendar_paths.push((name.into(), path.into()));
        self
    }
}

/// An event that says that the settings asset has loaded, and a new game's [`Clocks`] have been
/// made from it. It is not triggered if a save was restored first: the settings are then applied to
/// that game.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// use clock_bevy::ClocksStarted;
///
/// fn start_in_the_menu(_: On<ClocksStarted>, mut clocks: ResMut<Clocks>) {
///     clocks.pause("menu");
/// }
/// # let folder = tempfile::tempdir()?;
/// # std::fs::write(folder.path().join("time.toml"), "pacing = 60")?;
/// # let file_path = folder.path().display().to_string();
/// # let files = bevy_asset::AssetPlugin { file_path, watch_for_changes_override: Some(false), ..Default::default() };
/// let mut app = App::new();
/// # app.add_plugins((TaskPoolPlugin::default(), files));
/// app.add_plugins(ClockPlugin::default().with_settings_asset("time.toml"));
/// app.add_observer(start_in_the_menu);
/// while !app.world().contains_resource::<Clocks>() {
///     app.update();
/// }
/// assert!(app.world().resource::<Clocks>().is_paused());
/// # Ok::<(), bevy_ecs::error::BevyError>(())
/// ```
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClocksStarted;

#[derive(Asset, TypePath)]
struct ClockFile(Vec<u8>);

#[derive(TypePath)]
struct ClockFileLoader;

impl AssetLoader for ClockFileLoader {
    type Asset = ClockFile;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _settings: &(),
        _context: &mut LoadContext<'_>,
    ) -> io::Result<ClockFile> {
        // One byte more tells a file at the limit from one past it.
        let mut bytes = Vec::new();
        reader.take(MOST_BYTES + 1).read_to_end(&mut bytes).await?;
        Ok(ClockFile(bytes))
    }

    /// Bevy's asset processor finds a loader by this alone.
    fn extensions(&self) -> &[&str] {
        &["toml"]
    }
}

#[derive(Resource)]
struct Files {
    plugin: ClockPlugin,
    settings: Handle<ClockFile>,
    calendars: Vec<(String, Handle<ClockFile>)>,
}

impl ClockPlugin {
    /// Returns whether the settings are an asset, which is then on its way.
    pub(super) fn start_loading(&self, app: &mut App) -> bool {
        let (settings, calendars) = (self.settings_path.clone(), self.calendar_paths.clone());
        let Some(settings) = settings else {
            let advice = "ClockPlugin has a calendar asset, so it needs with_settings_asset too";
            assert!(calendars.is_empty(), "{advice}");
            return false;
        };
        let Some(server) = app.world().get_resource::<AssetServer>().cloned() else {
            panic!("ClockPlugin has a settings asset, so it must be added after AssetPlugin");
        };
        app.init_asset::<ClockFile>()
            .register_asset_loader(ClockFileLoader)
            .add_systems(RunClocks, read_changed_files.before(ClockSystems));
        let load = |(name, path)| (name, server.load(path));
        app.insert_resource(Files {
            plugin: self.clone(),
            settings: server.load(settings),
            calendars: calendars.into_iter().map(load).collect(),
        });
        true
    }
}

fn read_changed_files(
    mut events: MessageReader<'_, '_, AssetEvent<ClockFile>>,
    files: Res<'_, Files>,
    assets: Res<'_, Assets<ClockFile>>,
    mut commands: Commands<'_, '_>,
) {
    let is_new_text = |change: &&AssetEvent<ClockFile>| {
        matches!(
            change,
            AssetEvent::Added { .. } | AssetEvent::Modified { .. }
        )
    };
    let calendars = files.calendars.iter().map(|(_, file)| file);
    let mut all = calendars.chain([&files.settings]);
    if events.read().filter(is_new_text).count() == 0 || !all.all(|file| assets.contains(file)) {
        return;
    }
    match read_settings(&files, &assets) {
        Ok(settings) => commands.queue(|world: &mut World| {
            if let Err(error) = adopt(world, settings) {
                log::error!("{}", fault(&world.resource::<Files>().settings, error));
            }
        }),
        Err(fault) => log::error!("{fault}"),
    }
}

fn read_settings(files: &Files, assets: &Assets<ClockFile>) -> Result<HostSettings, String> {
    let mut calendars: Vec<(&str, GameCalendar)> = Vec::new();
    for (name, file) in &files.calendars {
        let calendar = GameCalendar::from_toml(text(file, assets)?);
        calendars.push((name, calendar.map_err(|error| fault(file, error))?));
    }
    HostSettings::from_toml_with(text(&files.settings, assets)?, calendars)
        .map_err(|error| fault(&files.settings, error))
}

fn text<'a>(file: &Handle<ClockFile>, assets: &'a Assets<ClockFile>) -> Result<&'a str, String> {
    let ClockFile(bytes) = assets
        .get(file)
        .ok_or_else(|| fault(file, "it is not loaded"))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(fault(file, "it is larger than the limit of 8 MiB"));
    }
    str::from_utf8(bytes).map_err(|error| fault(file, format!("save it as UTF-8: {error}")))
}

fn fault(file: &Handle<ClockFile>, error: impl std::fmt::Display) -> String {
    let path = file.path().map(ToString::to_string).unwrap_or_default();
    format!("{path} is not applied: {error}")
}

fn adopt(world: &mut World, settings: HostSettings) -> Result<(), ClockError> {
    let files = world.resource::<Files>();
    warn_of_unused_calendars(files, &settings);
    // An editor may empty a file on its way to saving it, which is no wish for every default.
    let is_empty = text(&files.settings, world.resource()).is_ok_and(str::is_empty);
    if is_empty && world.contains_resource::<Today>() {
        return Ok(());
    }
    let today = files.plugin.today(settings, true)?;
    if world.contains_resource::<Clocks>() {
        let stated = today.stated.clone();
        return patch(world, today, &stated);
    }
    world.insert_resource(files.plugin.start(&today)?);
    world.insert_resource(today);
    trigger_and_flush(world, ClocksStarted);
    Ok(())
}

fn warn_of_unused_calendars(files: &Files, settings: &HostSettings) {
    for (name, _) in &files.calendars {
        // Settings hold each name in the spelling under which its calendar was added.
        if !settings
            .clocks()
            .any(|clock| clock.calendar() == Some(name.trim()))
        {
            log::warn!("no clock of the settings has `calendar = {name:?}`, so it is not used");
        }
    }
}
