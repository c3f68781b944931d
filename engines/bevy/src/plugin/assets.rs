//! Settings and calendars as assets.
//!
//! Each file is loaded as bytes, and all are read together whenever one changes. The settings can
//! only be checked against their calendars, and this way mending any file is noticed.

use std::io;
use std::mem::take;

use bevy_app::App;
use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetApp, AssetEvent, AssetLoadFailedEvent, AssetLoader, AssetPath, AssetServer, Assets,
    AsyncReadExt, Handle, LoadContext,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use clock_host::{GameCalendar, HostSettings};

use super::ClockPlugin;
use crate::clocks::Clocks;
use crate::current_settings::Today;
use crate::error::ClockError;
use crate::events::trigger_and_flush;
use crate::patches::patch;
use crate::schedules::{ClockSystems, RunClocks};
use crate::starting::{ClocksStarted, Starter};

/// The limit of a settings file, which is the larger kind.
const MOST_BYTES: u64 = HostSettings::MAX_FILE_BYTES as u64;

/// Assets.
impl ClockPlugin {
    /// Takes the settings from the asset at `path`, in place of those from
    /// [`with_settings`](Self::with_settings). Add Bevy's `AssetPlugin` first.
    ///
    /// There is no [`Clocks`] resource until every file has loaded. Then [`ClocksStarted`] is
    /// triggered, so set a new game up in an observer of that, and not in `Startup`. If a file is
    /// missing or faulty, [`ClocksFailed`] says why.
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

/// An event that says why the settings asset cannot start the clocks: a file is missing, unreadable
/// or faulty. It is also logged as an error, and prints as that message.
///
/// The clocks start once the file is mended, if Bevy watches its assets. Otherwise
/// [`restart_clocks`](crate::ClockCommandsExt::restart_clocks) has the files read again. Once the
/// settings have been read well, a later fault is only logged, and the game goes on.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// #[derive(Resource)]
/// struct ErrorScreen(String);
///
/// fn show_the_fault(failed: On<ClocksFailed>, mut commands: Commands) {
///     commands.insert_resource(ErrorScreen(failed.to_string()));
/// }
/// # let files = bevy_asset::AssetPlugin { watch_for_changes_override: Some(false), ..Default::default() };
/// let mut app = App::new();
/// # app.add_plugins((TaskPoolPlugin::default(), files));
/// app.add_plugins(ClockPlugin::default().with_settings_asset("missing.toml"));
/// app.add_observer(show_the_fault);
/// while !app.world().contains_resource::<ErrorScreen>() {
///     app.update();
/// }
/// assert!(app.world().resource::<ErrorScreen>().0.starts_with("missing.toml"));
/// ```
#[derive(Event, Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path} is not applied: {reason}")]
pub struct ClocksFailed {
    path: String,
    reason: String,
}

impl ClocksFailed {
    /// Returns the asset path of the file that is at fault.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Returns what is wrong with the file, in words for its author.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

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
    /// Whether the last attempt to start the clocks failed.
    has_failed: bool,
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
        app.world_mut().resource_mut::<Starter>().has_asset = true;
        let read = (read_failed_files_again, read_changed_files).chain();
        app.init_asset::<ClockFile>()
            .register_asset_loader(ClockFileLoader)
            .add_systems(RunClocks, read.before(ClockSystems));
        let load = |(name, path)| (name, server.load(path));
        app.insert_resource(Files {
            plugin: self.clone(),
            settings: server.load(settings),
            calendars: calendars.into_iter().map(load).collect(),
            has_failed: false,
        });
        true
    }
}

impl Files {
    fn all(&self) -> impl Iterator<Item = &Handle<ClockFile>> {
        let calendars = self.calendars.iter().map(|(_, file)| file);
        calendars.chain([&self.settings])
    }
}

/// Lets a game that waits for its clocks try again, with no file watcher.
fn read_failed_files_again(
    mut starter: ResMut<'_, Starter>,
    mut files: ResMut<'_, Files>,
    mut assets: ResMut<'_, Assets<ClockFile>>,
    server: Res<'_, AssetServer>,
) {
    if take(&mut starter.is_awaited) && take(&mut files.has_failed) {
        for file in files.all() {
            // So that none is judged by its old text while the others arrive.
            assets.remove(file);
            file.path().inspect(|&path| server.reload(path.clone()));
        }
    }
}

fn read_changed_files(
    mut events: MessageReader<'_, '_, AssetEvent<ClockFile>>,
    mut failures: MessageReader<'_, '_, AssetLoadFailedEvent<ClockFile>>,
    files: Res<'_, Files>,
    assets: Res<'_, Assets<ClockFile>>,
    mut commands: Commands<'_, '_>,
) {
    for failure in failures.read() {
        let (path, reason) = (failure.path.to_string(), failure.error.to_string());
        commands.queue(|world: &mut World| report(world, ClocksFailed { path, reason }));
    }
    let is_new_text = |change: &&AssetEvent<ClockFile>| {
        matches!(
            change,
            AssetEvent::Added { .. } | AssetEvent::Modified { .. }
        )
    };
    let has_new_text = events.read().filter(is_new_text).count() > 0;
    if !has_new_text || !files.all().all(|file| assets.contains(file)) {
        return;
    }
    let (settings, file) = (read_settings(&files, &assets), files.settings.clone());
    commands.queue(move |world: &mut World| {
        let adopted = settings.and_then(|it| adopt(world, it).map_err(|error| fault(&file, error)));
        if let Err(failed) = adopted {
            report(world, failed);
        }
    });
}

fn report(world: &mut World, failed: ClocksFailed) {
    log::error!("{failed}");
    if !world.get_resource::<Today>().is_some_and(|it| it.is_asset) {
        world.resource_mut::<Files>().has_failed = true;
        trigger_and_flush(world, failed);
    }
}

fn read_settings(files: &Files, assets: &Assets<ClockFile>) -> Result<HostSettings, ClocksFailed> {
    let mut calendars: Vec<(&str, GameCalendar)> = Vec::new();
    for (name, file) in &files.calendars {
        let calendar = GameCalendar::from_toml(text(file, assets)?);
        calendars.push((name, calendar.map_err(|error| fault(file, error))?));
    }
    HostSettings::from_toml_with(text(&files.settings, assets)?, calendars)
        .map_err(|error| fault(&files.settings, error))
}

fn text<'a>(
    file: &Handle<ClockFile>,
    assets: &'a Assets<ClockFile>,
) -> Result<&'a str, ClocksFailed> {
    let ClockFile(bytes) = assets
        .get(file)
        .ok_or_else(|| fault(file, "it is not loaded"))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(fault(file, "it is larger than the limit of 8 MiB"));
    }
    str::from_utf8(bytes).map_err(|error| fault(file, format!("save it as UTF-8: {error}")))
}

fn fault(file: &Handle<ClockFile>, error: impl std::fmt::Display) -> ClocksFailed {
    let path = file.path().map(ToString::to_string).unwrap_or_default();
    let reason = error.to_string();
    ClocksFailed { path, reason }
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
        world.resource_mut::<Starter>().unapplied = None;
        let patched = patch(world, today.clone(), &today.stated);
        return patched.inspect_err(|_| world.resource_mut::<Starter>().unapplied = Some(today));
    }
    let clocks = world.resource::<Starter>().start(&today)?;
    world.resource_mut::<Starter>().unapplied = None;
    world.insert_resource(clocks);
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
