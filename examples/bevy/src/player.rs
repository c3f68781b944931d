//! What the player does on the farm.

use bevy::prelude::*;
use clock_bevy::prelude::*;

use crate::farm::{Farmer, Turnip};
use crate::terminal::{Screen, Typed, say, tell};

const HELP: &str = "Type sow, water, pick, eat, look, rest, sleep, pause or quit.";

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Farm), || say(HELP))
        .add_observer(obey.run_if(in_state(Screen::Farm)));
}

fn obey(typed: On<Typed>, mut next: ResMut<NextState<Screen>>, mut commands: Commands) {
    let morning = Recurrence::daily(HoursTime::new(6, 0, 0));
    match typed.0.as_str() {
        "sow" => commands.run_system_cached(sow),
        "water" => commands.run_system_cached(water),
        "pick" => commands.run_system_cached(pick),
        "eat" => commands.run_system_cached(eat),
        "look" => commands.run_system_cached(look),
        "rest" => commands.run_system_cached_with(wait_for, Recurrence::each_hour()),
        "sleep" => commands.run_system_cached_with(wait_for, morning),
        "pause" => next.set(Screen::PauseMenu),
        _ => say(HELP),
    }
}

fn sow(time: GameTime, mut commands: Commands) -> Result {
    let turnip = Stages::new([("seed", 10.hours()), ("sprout", 20.hours())], "ripe")?;
    commands
        .spawn((Turnip, Growth::new(turnip, time.clocks())))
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
    mut farmer: ResMut<Farmer>,
    mut commands: Commands,
) -> Result {
    for (crop, growth) in &crops {
        if growth.stage(time.clocks())?.name() == "ripe" {
            commands.entity(crop).despawn();
            farmer.turnips += 1;
        }
    }
    tell(
        time.clocks(),
        &format!("Turnips in your basket: {}.", farmer.turnips),
    )
}

fn eat(time: GameTime, mut farmer: ResMut<Farmer>) -> Result {
    farmer.hours_since_meal = 0;
    tell(time.clocks(), "You eat some porridge.")
}

fn look(crops: Query<&Growth>, time: GameTime, farmer: Res<Farmer>) -> Result {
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
    let (gold, hours) = (farmer.gold, farmer.hours_since_meal);
    tell(
        time.clocks(),
        &format!("Gold: {gold}. Hours since a meal: {hours}."),
    )
}

/// Everything on the way still happens, each at its own time.
fn wait_for(In(rule): In<Recurrence>, mut clocks: ResMut<Clocks>) -> Result {
    let clock = clocks.main();
    let until = clock.calendar().next_occurrence(&rule, clock.now())?;
    let span = until.ok_or("time has run out")? - clock.now();
    Ok(clocks.run_for(span)?)
}
