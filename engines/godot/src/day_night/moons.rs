//! The moons of a moment, as scripts get them.

use clock_host::DateTime;
use godot::prelude::*;

pub(crate) fn describe(moment: &DateTime<'_>) -> Array<VarDictionary> {
    let moons = moment.moons().filter_map(|moon| {
        let position = moment.moon_position(moon.position()).ok()?;
        Some(vdict! {
            "name" => moon.name(),
            "phase" => moon.phase_name().unwrap_or_default(),
            "fraction" => moon.fraction(),
            "elevation" => position.elevation(),
            "azimuth" => position.azimuth(),
            "illumination" => position.illumination(),
            "brightness" => position.brightness(),
        })
    });
    moons.collect()
}
