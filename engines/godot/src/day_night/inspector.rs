//! What the editor shows of the service: a colour and an energy for each time of day, and warnings.

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use super::looks::{Look, is_key_for};
use super::{DayNightCycleService, paint};
use crate::clock::GameClock;
use crate::values::containers::Table;
use crate::values::inspector::editor_field;

const COLOR: &str = "color_at/";
const ENERGY: &str = "energy_at/";

impl DayNightCycleService {
    pub(super) fn times_of_day(&self) -> Vec<String> {
        let Some(clock) = &self.clock else {
            return Vec::new();
        };
        GameClock::place_of(clock).with(|clock| {
            let names = clock.clock().calendar().time_of_day_names();
            names.map(String::from).collect()
        })
    }

    pub(super) fn fields(&self) -> Vec<PropertyInfo> {
        let names = self.times_of_day();
        let colors = names.iter().map(|name| {
            let mut field = editor_field::<Color>(&format!("{COLOR}{name}"));
            field.hint_info.hint = PropertyHint::COLOR_NO_ALPHA;
            field
        });
        let energies = names.iter().map(|name| {
            let mut field = editor_field::<f64>(&format!("{ENERGY}{name}"));
            field.hint_info.hint = PropertyHint::RANGE;
            field.hint_info.hint_string = "0,4,0.01,or_greater".into();
            field
        });
        colors.chain(energies).collect()
    }

    /// Returns the value of one of those fields, given how each time of day looks.
    pub(super) fn field(property: &str, look_of: impl Fn(&str) -> Look) -> Option<Variant> {
        match property.strip_prefix(COLOR) {
            Some(name) => Some(look_of(name).color.to_variant()),
            None => Some(look_of(property.strip_prefix(ENERGY)?).energy.to_variant()),
        }
    }

    pub(super) fn set_field(&mut self, property: &str, value: &Variant) -> bool {
        if let Some(name) = property.strip_prefix(COLOR) {
            self.colors = with_entry(&self.colors, name, value);
        } else if let Some(name) = property.strip_prefix(ENERGY) {
            self.energies = with_entry(&self.energies, name, value);
        } else {
            return false;
        }
        true
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let names = self.times_of_day();
        let mut warnings = Vec::new();
        if self.clock.is_none() {
            warnings.push("It has no clock, so it does nothing until a script sets one.".into());
        } else if names.is_empty() {
            warnings.push(
                "The clock's calendar has no times_of_day, so the light never changes.".into(),
            );
        } else {
            for (key, _) in self
                .colors
                .0
                .iter_shared()
                .chain(self.energies.0.iter_shared())
            {
                if !names.iter().any(|name| is_key_for(&key, name)) {
                    warnings.push(format!(
                        "The clock's calendar has no time of day called {key}."
                    ));
                }
            }
        }
        if self
            .get_target()
            .is_some_and(|target| !paint::can_paint(&target))
        {
            warnings
                .push("The target must be a light, a CanvasModulate or another CanvasItem.".into());
        }
        warnings
    }
}

/// Other nodes may share the dictionary itself, so this makes a copy.
fn with_entry(table: &Table, name: &str, value: &Variant) -> Table {
    let others = table
        .0
        .iter_shared()
        .filter(|(key, _)| !is_key_for(key, name));
    let mut copy: VarDictionary = others.collect();
    copy.set(name, value);
    Table((*copy).clone())
}
