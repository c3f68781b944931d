//! An idle frame of a whole Bevy app, with crops that grow by our plugin or by Bevy's timers.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use bevy_app::{App, TaskPoolPlugin, Update};
use bevy_ecs::prelude::{Component, Query, Res, Schedule, Schedules};
use bevy_ecs::schedule::{MultiThreadedExecutor, SingleThreadedExecutor};
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy, Timer, TimerMode};
use clock_bevy::prelude::{ClockPlugin, Growth, SpanParts, Stages};

use crate::runner::Runner;

const CROPS: usize = 100_000;
const DAYS_TO_RIPEN: u64 = 1_000_000;

type SetExecutor = fn(&mut Schedule);

pub(crate) const EXECUTORS: [(&str, SetExecutor); 2] = [
    ("single-threaded", |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    }),
    ("multi-threaded", |schedule| {
        schedule.set_executor(MultiThreadedExecutor::new());
    }),
];

#[derive(Component)]
struct Ripening(Timer);

pub(crate) fn run(runner: &mut Runner) -> Result<()> {
    for (executor, set_executor) in EXECUTORS {
        let apps = [
            ("bare", bare()),
            ("ours", with_growths()?),
            ("timers", with_timers()),
        ];
        for (kind, mut app) in apps {
            choose_executor(&mut app, set_executor);
            let name = format!("app_{kind}_{executor}");
            runner.time(&name, &mut app, &[()], |app, ()| app.update())?;
        }
    }
    Ok(())
}

/// Every game has a system in `Update`, so the timers are not charged for starting that schedule.
fn bare() -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_micros(
            16_667,
        )))
        .add_systems(Update, || {});
    app
}

fn with_growths() -> Result<App> {
    let mut app = bare();
    app.add_plugins(ClockPlugin::default());
    let stages = Stages::new([("seed", SpanParts::new(DAYS_TO_RIPEN, 0, 0, 0))], "ripe")?;
    let growth = Growth::new(Arc::new(stages), app.world().resource());
    app.world_mut().spawn_batch(vec![growth; CROPS]);
    Ok(app)
}

fn with_timers() -> App {
    let mut app = bare();
    app.add_systems(
        Update,
        |time: Res<Time>, mut crops: Query<&mut Ripening>| {
            for mut crop in &mut crops {
                assert!(!crop.0.tick(time.delta()).just_finished());
            }
        },
    );
    let timer = Timer::new(Duration::from_secs(DAYS_TO_RIPEN * 86_400), TimerMode::Once);
    app.world_mut()
        .spawn_batch((0..CROPS).map(|_| Ripening(timer.clone())));
    app
}

/// Sets it where a game would. Schedules that only run others, and the plugin's, choose their own.
fn choose_executor(app: &mut App, set_executor: SetExecutor) {
    let keeps_its_own = [
        "Main",
        "FixedMain",
        "RunFixedMainLoop",
        "RunClocks",
        "FixedRunClocks",
    ];
    for (label, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        if !keeps_its_own.contains(&format!("{label:?}").as_str()) {
            set_executor(schedule);
        }
    }
}
