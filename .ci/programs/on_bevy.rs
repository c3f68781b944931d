//! A Bevy game whose one further dependency is clock-bevy.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use clock_bevy::prelude::*;

#[derive(Clone)]
struct Closing;

fn open(mut clocks: ResMut<Clocks>) -> Result {
    clocks.schedule(When::next(Recurrence::each_minute()), Closing)?;
    Ok(())
}

fn close(_: On<Fired<Closing>>, time: GameTime, mut exit: MessageWriter<AppExit>) {
    assert_eq!(time.date_time().to_string(), "1970-01-01 00:01:00");
    println!("clock-bevy works");
    exit.write(AppExit::Success);
}

fn main() -> AppExit {
    App::new()
        .add_plugins((
            bevy_app::ScheduleRunnerPlugin::default(),
            ClockPlugin::default(),
        ))
        .add_systems(Startup, open)
        .add_observer(close)
        .run()
}
