//! An idle frame of a whole Bevy app, with crops that grow by our plugin or by Bevy's timers.

mod mode;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use bevy_app::{App, TaskPoolPlugin, Update};
use bevy_ecs::prelude::{Component, Query, Res, Schedule, Schedules};
use bevy_ecs::schedule::{MultiThreadedExecutor, SingleThreadedExecutor};
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy, Timer, TimerMode};
use clock_bevy::prelude::{ClockPlugin, Growth, SpanParts, Stages};

const ROUNDS: usize = 1_000;
const FRAMES_IN_A_TURN: usize = 10;
const TARGET: f64 = 0.05;
const CROPS: usize = 100_000;
const DAYS_TO_RIPEN: u64 = 1_000_000;

type SetExecutor = fn(&mut Schedule);

const EXECUTORS: [(&str, SetExecutor); 2] = [
    ("single-threaded", |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    }),
    ("multi-threaded", |schedule| {
        schedule.set_executor(MultiThreadedExecutor::new());
    }),
];

#[derive(Component)]
struct Ripening(Timer);

fn main() -> Result<()> {
    let rounds = if mode::is_measuring() { ROUNDS } else { 1 };
    println!("| Executor | A bare `App` | The plugin adds | Timers add | Ratio | Target |");
    println!("| --- | --: | --: | --: | --: | --- |");
    for (executor, set_executor) in EXECUTORS {
        let mut apps = [bare(), with_growths()?, with_timers()];
        apps.iter_mut()
            .for_each(|app| choose_executor(app, set_executor));
        let [bare, ours, timers] = median_micros(&mut apps, rounds);
        let (ours, timers) = (ours - bare, timers - bare);
        let ratio = ours / timers;
        let verdict = if ratio <= TARGET { "met" } else { "**missed**" };
        println!(
            "| {executor} | {bare:.1} µs | {ours:.1} µs | {timers:.0} µs | {ratio:.3} | {TARGET}, {verdict} |"
        );
    }
    Ok(())
}

/// The cost of waking threads shifts from second to second, by more than the plugin adds. So the
/// apps take short turns in a random order, and each shift reaches them all.
fn median_micros(apps: &mut [App; 3], rounds: usize) -> [f64; 3] {
    let mut random = fastrand::Rng::with_seed(7);
    let mut times: [Vec<Duration>; 3] = Default::default();
    let mut order = [0, 1, 2];
    for _ in 0..rounds {
        random.shuffle(&mut order);
        for index in order {
            for _ in 0..FRAMES_IN_A_TURN {
                let start = Instant::now();
                apps[index].update();
                times[index].push(start.elapsed());
            }
        }
    }
    times.map(|mut times| {
        times.sort_unstable();
        times[times.len() / 2].as_secs_f64() * 1e6
    })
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
