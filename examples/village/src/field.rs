//! Crops, which grow by stages while their soil is wet. Nothing here runs each frame.

use anyhow::{Context, Result};
use clock_host::{GrowthRef, Micros, Rate, Timekeeper, Timestamp, ToSpan, When};

use crate::event::Event;

/// Each crop, by the name of its stages in the settings, and the coins that it sells for.
pub(crate) const CROPS: [(&str, u32); 4] = [
    ("radishes", 8),
    ("beans", 20),
    ("wheat", 39),
    ("pumpkins", 84),
];
pub(crate) const RIPE: &str = "ripe";

pub(crate) fn sow(time: &mut Timekeeper<Event>, crop: &str) -> Result<()> {
    time.grow(time.main_id(), crop, Event::Crop(crop.into()))?;
    water(time, crop)
}

pub(crate) fn water(time: &mut Timekeeper<Event>, crop: &str) -> Result<()> {
    let dry = Event::Dry(crop.into());
    time.retain(|_, event| *event != dry);
    time.schedule(When::after(48.hours()), dry)?;
    set_rate(time, crop, Rate::ONE)
}

pub(crate) fn set_rate(time: &mut Timekeeper<Event>, crop: &str, rate: Rate) -> Result<()> {
    time.growth_mut(growth(time, crop)?.id())?.set_rate(rate);
    Ok(())
}

/// Four crops are quick to search. A larger farm would keep each `GrowthId` with its plot.
pub(crate) fn growth<'a>(time: &'a Timekeeper<Event>, crop: &str) -> Result<GrowthRef<'a, Event>> {
    time.growths(time.main_id())?
        .find(|growth| matches!(growth.payload(), Event::Crop(name) if name == crop))
        .with_context(|| format!("it lacks the {crop}"))
}

pub(crate) fn ripe_age(time: &Timekeeper<Event>, crop: &str) -> Result<Micros> {
    let (stages, units) = (growth(time, crop)?.stages(), time.main().calendar().units());
    stages
        .start_of(RIPE, units)
        .with_context(|| format!("the {crop} never ripen"))
}

/// When the crop will be ripe if its soil stays wet. It is `None` for a ripe or a dry one.
pub(crate) fn ripens_at(time: &Timekeeper<Event>, crop: &str) -> Result<Option<Timestamp>> {
    let growth = growth(time, crop)?;
    let left = ripe_age(time, crop)?.saturating_sub(growth.age());
    let is_ripening = left > Micros::ZERO && growth.rate() == Rate::ONE;
    Ok(is_ripening.then(|| time.main().now().saturating_add(left)))
}
