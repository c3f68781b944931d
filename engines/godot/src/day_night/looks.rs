//! The colour and the energy of each time of day.

use godot::prelude::*;

use crate::values::containers::Table;
use crate::values::{names, text_of};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Look {
    pub(super) color: Color,
    pub(super) energy: f64,
}

impl Look {
    pub(super) const DAYLIGHT: Self = Self::new(1.0, 1.0, 1.0, 1.0);

    const USUAL: [([&str; 2], Self); 4] = [
        (["dawn", "sunrise"], Self::new(1.0, 0.8, 0.7, 0.6)),
        (["evening", "sunset"], Self::new(1.0, 0.75, 0.55, 0.6)),
        (["dusk", "twilight"], Self::new(0.8, 0.6, 0.65, 0.4)),
        (["night", "midnight"], Self::new(0.3, 0.35, 0.6, 0.1)),
    ];

    const fn new(red: f32, green: f32, blue: f32, energy: f64) -> Self {
        let color = Color::from_rgb(red, green, blue);
        Self { color, energy }
    }

    /// How a time of day looks until the designer says otherwise.
    pub(super) fn usual(name: &str) -> Self {
        let mut usual = Self::USUAL.into_iter();
        let found = usual.find(|(names, _)| names.iter().any(|it| it.eq_ignore_ascii_case(name)));
        found.map_or(Self::DAYLIGHT, |(_, look)| look)
    }

    pub(super) fn of(name: &str, colors: &Table, energies: &Table) -> Self {
        let usual = Self::usual(name);
        Self {
            color: entry(colors, name).unwrap_or(usual.color),
            energy: entry(energies, name).unwrap_or(usual.energy),
        }
    }

    pub(super) fn toward(self, other: Self, progress: f64) -> Self {
        Self {
            color: self.color.lerp(other.color, progress),
            energy: self.energy + (other.energy - self.energy) * progress,
        }
    }

    /// Goes `share` of the way to `light` in each channel in which that is brighter.
    pub(super) fn lifted(self, light: Color, share: f64) -> Self {
        let Color { r, g, b, a } = self.color;
        let brighter = Color::from_rgba(r.max(light.r), g.max(light.g), b.max(light.b), a);
        let color = self.color.lerp(brighter, share);
        Self { color, ..self }
    }
}

pub(super) fn is_key_for(key: &Variant, name: &str) -> bool {
    text_of(key).is_some_and(|key| key.to_lowercase() == name.to_lowercase())
}

/// Names match in any letter case, as they do in a calendar.
fn entry<T: FromGodot>(table: &Table, name: &str) -> Option<T> {
    if table.0.is_empty() {
        return None;
    }
    let in_any_case = || {
        Some(
            table
                .0
                .iter_shared()
                .find(|(key, _)| is_key_for(key, name))?
                .1,
        )
    };
    let value = table.0.get(&names::name(name)).or_else(in_any_case)?;
    value.try_to_relaxed().ok()
}
