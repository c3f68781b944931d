//! Grows three crops over three game days, with no window.

use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use bevy_app::{App, Startup, Update};
use bevy_ecs::prelude::*;
use bevy_example::{Agenda, AgendaPlugin, ClockPlugin, Clocks, Fired, FrameSource};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use clock_host::{CatchUp, GameCalendar, GameClock, HoursTime, Micros, Recurrence, Scheduler};

#[derive(Clone, Debug)]
enum Farm {
    Dawn,
    Ripe(Entity),
}

fn main() {
    let mut app = App::new();
    app.add_plugins((
        TimePlugin,
        ClockPlugin(FrameSource::Virtual),
        AgendaPlugin::<Farm>::default(),
    ))
    // A game with a window leaves this out, and calls `app.run()`.
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
        20,
    )))
    .add_systems(Startup, plant)
    .add_systems(Update, report);
    for _ in 0..13_000 {
        app.update();
    }
}

fn plant(mut commands: Commands, mut clocks: ResMut<Clocks>) -> Result {
    let calendar = GameCalendar::four_seasons();
    let clock = clocks.add_clock("world", GameClock::new(calendar.clone()))?;
    let now = clocks[clock].now();

    let mut events = Scheduler::new(calendar);
    events.schedule_every(
        now,
        Recurrence::daily(HoursTime::new(6, 0, 0)),
        CatchUp::Each,
        Farm::Dawn,
    )?;
    for (name, hours) in [("cress", 20), ("radish", 45), ("turnip", 70)] {
        let crop = commands.spawn(Name::new(name)).id();
        events.schedule_at(now + Micros::from_secs(hours * 3600), Farm::Ripe(crop));
    }
    commands.insert_resource(Agenda { clock, events });
    Ok(())
}

fn report(
    mut fired: MessageReader<Fired<Farm>>,
    agenda: Res<Agenda<Farm>>,
    names: Query<&Name>,
) -> Result {
    for Fired(due) in fired.read() {
        let when = agenda.events.calendar().date_time(due.at());
        let news = match *due.payload() {
            Farm::Dawn => "dawn".into(),
            Farm::Ripe(crop) => format!("the {} is ripe", names.get(crop)?),
        };
        match writeln!(io::stdout(), "{when}  {news}") {
            // A closed pipe only means that the reader has seen enough.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => return Err(error.into()),
            _ => {}
        }
    }
    Ok(())
}
