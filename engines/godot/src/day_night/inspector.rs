//! What the editor shows of the service: a colour and an energy for each time of day, and warnings.

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use super::looks::{Look, is_key_for};
use super::{DayNightCycleService, paint, sky};
use crate::edits;
use crate::values::containers::Table;
use crate::values::inspector::editor_field;

const COLOR: &str = "color_at/";
const ENERGY: &str = "energy_at/";

impl DayNightCycleService {
    fn times_of_day(&self) -> Vec<String> {
        let names = self.read(|moment| match moment.calendar().time_of_day_names() {
            names if names.len() == 0 => sky::SUN_TIMES.map(String::from).into(),
            names => names.map(String::from).collect(),
        });
        names.unwrap_or_default()
    }

    fn moon_names(&self) -> Vec<String> {
        let names = self.read(|moment| moment.calendar().moon_names().map(String::from).collect());
        names.unwrap_or_default()
    }

    /// Runs in each of the editor's frames, since what it shows may lie in any resource.
    pub(super) fn update_inspector(&mut self) {
        let fields = (self.times_of_day(), self.moon_names(), self.slider_ends());
        if fields != self.shown.fields {
            self.shown.fields = fields;
            self.base_mut().notify_property_list_changed();
        }
        let warnings = self.warnings();
        if warnings != self.shown.warnings {
            self.shown.warnings = warnings;
            self.base_mut().update_configuration_warnings();
        }
    }

    pub(super) fn describe(&self, property: &mut PropertyInfo) {
        let hint = &mut property.hint_info;
        match property.property_name.to_string().as_str() {
            "world_environment" => hint.hint_string = "WorldEnvironment".into(),
            "moon" => hint.hint_string = "Node3D,Light2D".into(),
            // A game has no use for these, and would have to read its clock while it is loaded.
            _ if !edits::is_in_editor() => {}
            "moon_name" => {
                let mut names = self.moon_names();
                names.retain(|name| !name.contains(','));
                hint.hint = PropertyHint::ENUM_SUGGESTION;
                hint.hint_string = GString::from(&names.join(","));
            }
            _ => self.describe_slider(property),
        }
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
        let mut warnings = self.calendar_warnings();
        let (target, moon) = (self.get_target(), self.get_moon());
        let sun = self.get_sun().map(Gd::upcast);
        let checks = [
            (
                target.as_ref().is_some_and(|it| !paint::can_paint(it)),
                "The target must be a light, a CanvasModulate or another CanvasItem.",
            ),
            (
                moon.as_ref().is_some_and(|it| !paint::can_be_moon(it)),
                "The moon must be a Light2D, a Light3D or another Node3D.",
            ),
            (
                moon.is_some() && (moon == target || moon == sun),
                "The moon needs a light of its own, which is neither the target nor the sun.",
            ),
            (
                (self.get_world_environment())
                    .is_some_and(|it| paint::environment_of(it).is_none()),
                "The world environment must be a WorldEnvironment that has an Environment.",
            ),
        ];
        let failed = checks.into_iter().filter(|&(is_wrong, _)| is_wrong);
        warnings.extend(failed.map(|(_, warning)| warning.to_owned()));
        warnings
    }

    fn calendar_warnings(&self) -> Vec<String> {
        let Some(clock) = &self.clock else {
            return vec!["It has no clock, so it does nothing until a script sets one.".into()];
        };
        if let Err(fault) = clock.bind().require_sound_calendar() {
            return vec![format!("Its clock is faulty: {fault}")];
        }
        let names = self.times_of_day();
        let entries = (self.colors.0.iter_shared()).chain(self.energies.0.iter_shared());
        let strays = entries.filter(|(key, _)| !names.iter().any(|name| is_key_for(key, name)));
        let moon_fault = self.read(|moment| self.moon_at(moment).err()).flatten();
        strays
            .map(|(key, _)| format!("The clock's calendar has no time of day called {key}."))
            .chain(moon_fault.map(|fault| format!("The moon's name is wrong: {fault}")))
            .collect()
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
