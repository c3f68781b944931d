//! The rules: turnips grow while they are wet, crows eat ripe ones, and the rent ends the game.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use clock_bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::terminal::{Screen, tell};

const RENT: u32 = 30;
const PRICE: u32 = 10;
const CROWS_PATIENCE: Micros = Micros::from_secs(10 * 3_600);

#[derive(Resource, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Farmer {
    pub(crate) turnips: u32,
    pub(crate) gold: u32,
    pub(crate) hours_since_meal: u32,
}

#[derive(Component)]
pub(crate) struct Turnip;

#[derive(Clone, Serialize, Deserialize, MapEntities)]
struct SoilDries;

#[derive(Clone, Serialize, Deserialize, MapEntities)]
struct CrowLands;

#[derive(Clone, Serialize, Deserialize, MapEntities)]
struct RentFallsDue;

pub(crate) fn plugin(app: &mut App) {
    let market = Timetable::new().hours(HoursTime::new(9, 0, 0), HoursTime::new(17, 0, 0));
    app.init_resource::<Farmer>()
        .register_saved_event::<SoilDries>("soil dries")
        .register_saved_event::<CrowLands>("crow lands")
        .register_saved_event::<RentFallsDue>("rent")
        .add_systems(GameTick::every(1.hours()), get_hungry)
        .add_systems(
            GameTick::every(1.minutes()),
            sell.run_if(timetable_open(market)),
        )
        .add_observer(begin_the_week)
        .add_observer(dry_the_soil)
        .add_observer(ripen)
        .add_observer(feed_the_crow)
        .add_observer(pay_the_rent);
}

fn begin_the_week(
    _: On<ClocksStarted>,
    old_turnips: Query<Entity, With<Turnip>>,
    mut clocks: ResMut<Clocks>,
    mut commands: Commands,
) -> Result {
    for turnip in &old_turnips {
        commands.entity(turnip).despawn();
    }
    commands.insert_resource(Farmer::default());
    let sunday_evening = Recurrence::weekly("Sunday", HoursTime::new(18, 0, 0));
    clocks.schedule(When::next(sunday_evening), RentFallsDue)?;
    clocks.schedule(When::each(Recurrence::each_day()), SoilDries)?;
    tell(&clocks, &format!("Earn {RENT} gold by Sunday evening."))
}

fn get_hungry(mut farmer: ResMut<Farmer>, time: GameTime) -> Result {
    farmer.hours_since_meal += 1;
    match farmer.hours_since_meal {
        20 => tell(time.clocks(), "Your stomach growls."),
        _ => Ok(()),
    }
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

fn sell(mut farmer: ResMut<Farmer>, time: GameTime) -> Result {
    if farmer.turnips == 0 {
        return Ok(());
    }
    farmer.gold += PRICE * std::mem::take(&mut farmer.turnips);
    let news = format!(
        "The market buys your turnips. You have {} gold.",
        farmer.gold
    );
    tell(time.clocks(), &news)
}

fn pay_the_rent(
    _: On<Fired<RentFallsDue>>,
    farmer: Res<Farmer>,
    mut clocks: ResMut<Clocks>,
    mut next: ResMut<NextState<Screen>>,
) -> Result {
    clocks.cancel_frames();
    next.set(Screen::Title);
    match farmer.gold {
        RENT.. => tell(&clocks, "You pay the rent, and keep the farm."),
        _ => tell(&clocks, "You cannot pay the rent, and lose the farm."),
    }
}
