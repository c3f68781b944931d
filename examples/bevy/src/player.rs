//! What the player types.

use std::io;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use bevy::prelude::*;
use clock_bevy::prelude::*;

use crate::farm::{Purse, RENT, tell};
use crate::save::{load, save};

const HELP: &str = "Type sow, water, pick, look, rest, sleep, save, load or quit.";

#[derive(Resource)]
struct TypedLines(Mutex<Receiver<String>>);

pub(crate) fn plugin(app: &mut App) {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut lines = io::stdin().lines().map_while(Result::ok);
        lines.try_for_each(|line| sender.send(line))
    });
    app.insert_resource(TypedLines(Mutex::new(receiver)))
        .add_systems(Startup, greet)
        .add_systems(PreUpdate, obey);
}

fn greet(time: GameTime) -> Result {
    tell(
        time.clocks(),
        &format!("Earn {RENT} gold by Sunday evening. {HELP}"),
    )
}

fn obey(mut lines: ResMut<TypedLines>, time: GameTime, mut commands: Commands) -> Result {
    let lines = lines.0.get_mut().map_err(|error| error.to_string())?;
    let line = match lines.try_recv() {
        Ok(line) => line,
        Err(TryRecvError::Empty) => return Ok(()),
        Err(TryRecvError::Disconnected) => "quit".into(),
    };
    match line.trim().to_lowercase().as_str() {
        "sow" => commands.run_system_cached(sow),
        "water" => commands.run_system_cached(water),
        "pick" => commands.run_system_cached(pick),
        "look" => commands.run_system_cached(look),
        "rest" => commands.run_system_cached_with(wait_for, Recurrence::each_hour()),
        "sleep" => {
            commands.run_system_cached_with(wait_for, Recurrence::daily(HoursTime::new(6, 0, 0)))
        }
        "save" => commands.queue(save),
        "load" => commands.queue(load),
        "quit" => _ = commands.write_message(AppExit::Success),
        _ => tell(time.clocks(), HELP)?,
    }
    Ok(())
}

fn sow(time: GameTime, mut commands: Commands) -> Result {
    let hours = |count: u32| SpanParts::new(0, count, 0, 0);
    let turnip = Stages::new([("seed", hours(10)), ("sprout", hours(20))], "ripe")?;
    commands
        .spawn(Growth::new(turnip, time.clocks()))
        .set_growth_rate(Rate::ZERO);
    tell(time.clocks(), "You sow a turnip. It needs water each day.")
}

fn water(crops: Query<Entity, With<Growth>>, time: GameTime, mut commands: Commands) -> Result {
    for crop in &crops {
        commands.entity(crop).set_growth_rate(Rate::ONE);
    }
    tell(time.clocks(), "You water the field.")
}

fn pick(
    crops: Query<(Entity, &Growth)>,
    time: GameTime,
    mut purse: ResMut<Purse>,
    mut commands: Commands,
) -> Result {
    for (crop, growth) in &crops {
        if growth.stage(time.clocks())?.name() == "ripe" {
            commands.entity(crop).despawn();
            purse.turnips += 1;
        }
    }
    tell(
        time.clocks(),
        &format!("Turnips in your basket: {}.", purse.turnips),
    )
}

fn look(crops: Query<&Growth>, time: GameTime, purse: Res<Purse>) -> Result {
    for growth in &crops {
        let stage = growth.stage(time.clocks())?;
        let soil = if growth.rate() == Rate::ZERO {
            "dry"
        } else {
            "wet"
        };
        tell(
            time.clocks(),
            &format!("A turnip in {soil} soil: {}.", stage.name()),
        )?;
    }
    tell(time.clocks(), &format!("You have {} gold.", purse.gold))
}

/// Everything on the way still happens, each at its own time.
fn wait_for(In(rule): In<Recurrence>, mut clocks: ResMut<Clocks>) -> Result {
    let clock = clocks.main();
    let until = clock.calendar().next_occurrence(&rule, clock.now())?;
    let span = until.ok_or("time has run out")? - clock.now();
    Ok(clocks.run_for(span)?)
}
