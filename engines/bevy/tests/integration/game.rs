//! An app whose frames last as long as a test says.

use std::sync::{Mutex, Once};
use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_time::TimeUpdateStrategy;
use clock_bevy::prelude::*;

pub(crate) const HOUR: i64 = 3_600;
pub(crate) const DAY: i64 = 24 * HOUR;

/// Frames a second.
pub(crate) const FRAME_RATES: [u32; 2] = [20, 240];

/// What observers have seen, each with its time in game seconds.
#[derive(Resource, Default)]
pub(crate) struct Log(pub(crate) Vec<String>);

pub(crate) fn secs(seconds: i64) -> Micros {
    Micros::from_secs(seconds)
}

pub(crate) fn at(seconds: i64) -> Timestamp {
    Timestamp::EPOCH + secs(seconds)
}

pub(crate) fn whole_secs(time: Timestamp) -> i64 {
    time.as_micros() / 1_000_000
}

/// Seed for an hour, sprout for two, and then ripe.
pub(crate) fn cress() -> Stages {
    let hours = |count| SpanParts::new(0, count, 0, 0);
    Stages::new([("seed", hours(1)), ("sprout", hours(2))], "ripe").unwrap()
}

pub(crate) struct Game {
    pub(crate) app: App,
}

impl Game {
    /// Logs each `&str` event and each change of stage.
    pub(crate) fn new(plugin: ClockPlugin) -> Self {
        Self::in_app(App::new(), plugin)
    }

    pub(crate) fn manual() -> Self {
        Self::new(ClockPlugin::default().with_drive_mode(DriveMode::Manual))
    }

    pub(crate) fn in_app(mut app: App, plugin: ClockPlugin) -> Self {
        listen_to_the_logger();
        app.add_plugins(plugin).init_resource::<Log>();
        app.add_observer(|fired: On<Fired<&'static str>>, mut log: ResMut<Log>| {
            let time = whole_secs(fired.at());
            log.0.push(format!("{} {time}", fired.payload()));
        });
        app.add_observer(|stage: On<StageChanged>, mut log: ResMut<Log>| {
            let time = whole_secs(stage.at());
            log.0.push(format!("{} {time}", stage.name()));
        });
        let mut game = Self { app };
        // Bevy's first update only starts its clock.
        game.frame(Duration::ZERO);
        game
    }

    pub(crate) fn frame(&mut self, length: Duration) {
        let strategy = TimeUpdateStrategy::ManualDuration(length);
        self.app.insert_resource(strategy).update();
    }

    pub(crate) fn frames(&mut self, count: u32, millis: u64) {
        for _ in 0..count {
            self.frame(Duration::from_millis(millis));
        }
    }

    /// Plays so many real seconds at `rate` frames a second, and not a nanosecond more or less.
    pub(crate) fn play(&mut self, seconds: u32, rate: u32) {
        (0..seconds * rate).for_each(|index| _ = self.nth_frame(index, rate));
    }

    /// Plays a frame, and returns its length. At `rate` frames a second, these add up to whole seconds.
    pub(crate) fn nth_frame(&mut self, index: u32, rate: u32) -> Duration {
        let end_of = |frame| Duration::from_secs(1) * frame / rate;
        let length = end_of(index + 1) - end_of(index);
        self.frame(length);
        length
    }

    /// Lets so many game seconds pass in one frame.
    pub(crate) fn pass(&mut self, seconds: i64) {
        self.clocks().run_for(secs(seconds)).unwrap();
        self.frame(Duration::ZERO);
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub(crate) fn clocks(&mut self) -> Mut<'_, Clocks> {
        self.world().resource_mut()
    }

    /// The main clock's reading, in whole seconds.
    pub(crate) fn now(&mut self) -> i64 {
        whole_secs(self.clocks().main().now())
    }

    pub(crate) fn schedule(&mut self, when: When, name: &'static str) -> ScheduledId {
        self.clocks().schedule(when, name).unwrap()
    }

    pub(crate) fn plant(&mut self) -> Entity {
        let growth = Growth::new(cress(), &self.clocks());
        self.world().spawn(growth).id()
    }

    /// The entity's age, in whole seconds.
    pub(crate) fn age(&self, entity: Entity) -> i64 {
        let world = self.app.world();
        let age = world.get::<Growth>(entity).unwrap().age(world.resource());
        age.unwrap().as_micros() / 1_000_000
    }

    pub(crate) fn command(&mut self, give: impl FnOnce(&mut Commands)) {
        give(&mut self.world().commands());
        self.world().flush();
    }

    /// All that the plugin holds. No `&str` event may be pending.
    pub(crate) fn save(&mut self) -> ClockSave {
        ClockSave::capture(self.world()).unwrap()
    }

    /// Lets the main clock alone skip so many seconds, when the clocks next run.
    pub(crate) fn skip(&mut self, seconds: i64) {
        let main = self.clocks().main_id();
        self.clocks().skip_by(main, secs(seconds)).unwrap();
    }

    pub(crate) fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.world().resource_mut::<Log>().0)
    }
}

/// The warnings and errors of all tests, since a process has one logger.
static LOGGED: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        LOGGED.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

fn listen_to_the_logger() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        log::set_logger(&Logger).unwrap();
        log::set_max_level(log::LevelFilter::Warn);
    });
}

/// How many messages hold `text`, which no other test may log.
pub(crate) fn times_logged(text: &str) -> usize {
    let logged = LOGGED.lock().unwrap();
    logged.iter().filter(|line| line.contains(text)).count()
}
