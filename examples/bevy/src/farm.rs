//! The rules: turnips grow while they are wet, crows eat ripe ones, and the rent ends the game.

use std::io::{self, Write};

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use clock_bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) const RENT: u32 = 30;
const PRICE: u32 = 10;
const CROWS_PATIENCE: Micros = Micros::from_secs(10 * 3_600);

#[derive(Resource, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Purse {
    pub(crate) turnips: u32,
    pub(crate) gold: u32,
}

#[derive(Clone, Serialize, Deserialize, MapEntities)]
struct SoilDries;

#[derive(Clone, Serialize, Deserialize, MapEntities)]
struct CrowLands;

#[derive(Clone, Serialize, Deserialize, MapEntities)]
struct RentFallsDue;

pub(crate) fn plugin(app: &mut App) {
    let market = Timetable::new().hours(HoursTime::new(9, 0, 0), HoursTime::new(17, 0, 0));
    app.init_resource::<Purse>()
        .register_saved_event::<SoilDries>("soil dries")
        .register_saved_event::<CrowLands>("crow lands")
        .register_saved_event::<RentFallsDue>("rent")
        .add_systems(Startup, schedule_the_week)
        .add_systems(Update, sell.run_if(timetable_open(market)))
        .add_observer(dry_the_soil)
        .add_observer(ripen)
        .add_observer(feed_the_crow)
        .add_observer(pay_the_rent);
}

/// Prints `news` with the time. A closed pipe only means that nobody is reading.
pub(crate) fn tell(clocks: &Clocks, news: &str) -> Result {
    let now = clocks.main().date_time();
    let _ = writeln!(io::stdout(), "{}  {news}", now.format("%a %R")?);
    Ok(())
}

fn schedule_the_week(mut clocks: ResMut<Clocks>) -> Result {
    let sunday_evening = Recurrence::weekly("Sunday", HoursTime::new(18, 0, 0));
    clocks.schedule(When::next(sunday_evening), RentFallsDue)?;
    clocks.schedule(When::each(Recurrence::each_day()), SoilDries)?;
    Ok(())
}

fn dry_the_soil(
    _: On<Fired<SoilDries>>,
    crops: Query<Entity, With<Growth>>,
    mut commands: Commands,
) {
    for crop in &crops {
        commands.entity(crop).set_growth_rate(Rate::ZERO);
    }
}

fn ripen(stage: On<StageChanged>, mut clocks: ResMut<Clocks>) -> Result {
    if stage.name() != "ripe" {
        return Ok(());
    }
    // Picking despawns the turnip, which cancels its crow.
    clocks.schedule_for(stage.entity, When::after(CROWS_PATIENCE), CrowLands)?;
    tell(&clocks, "A turnip is ripe.")
}

fn feed_the_crow(
    crow: On<Fired<CrowLands>>,
    mut clocks: ResMut<Clocks>,
    mut commands: Commands,
) -> Result {
    commands.entity(crow.event_target()).despawn();
    // The noise ends a sleep, at this very moment.
    clocks.cancel_frames();
    tell(&clocks, "A crow eats a turnip!")
}

fn sell(mut purse: ResMut<Purse>, time: GameTime) -> Result {
    if purse.turnips == 0 {
        return Ok(());
    }
    purse.gold += PRICE * std::mem::take(&mut purse.turnips);
    let news = format!(
        "The market buys your turnips. You have {} gold.",
        purse.gold
    );
    tell(time.clocks(), &news)
}

fn pay_the_rent(
    _: On<Fired<RentFallsDue>>,
    purse: Res<Purse>,
    mut clocks: ResMut<Clocks>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    clocks.cancel_frames();
    exit.write(AppExit::Success);
    match purse.gold {
        RENT.. => tell(&clocks, "You pay the rent, and keep the farm."),
        _ => tell(&clocks, "You cannot pay the rent, and lose the farm."),
    }
}
