//! The class `DayNightCycleService`.

mod inspector;
mod looks;
pub(crate) mod moons;
mod paint;

use clock_host::CurrentTimeOfDay;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use self::looks::Look;
use self::paint::DimmedSun;
use crate::clock::GameClock;
use crate::edits;
use crate::values::containers::Table;
use crate::values::warning_list;

/// Lights a scene by the time of day on a `GameClock`.
///
/// Each of the calendar's `times_of_day` has a colour and an energy, and blends in from the one
/// before over its `transition`. Those with usual names, such as Dawn, Evening, Dusk and Night,
/// have fitting ones to start with. Nothing is lit in the editor, so your scene stays as you set
/// it.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct DayNightCycleService {
    /// The clock whose time of day it follows.
    #[export]
    clock: Option<Gd<GameClock>>,
    /// The node that takes the colour: a `CanvasModulate`, a `Light2D`, a `Light3D`, or any other
    /// `CanvasItem`, which is modulated. Lights also take the energy.
    #[export]
    #[var(get = get_target)]
    target: Option<Gd<Node>>,
    /// A node to turn with the sun, usually a `DirectionalLight3D`. A light's energy is 0 while the
    /// sun is below the horizon.
    #[export]
    #[var(get = get_sun)]
    sun: Option<Gd<Node3D>>,
    /// The colour of each time of day, under its name.
    #[var(usage_flags = [STORAGE])]
    colors: Table,
    /// The energy of each time of day, under its name.
    #[var(usage_flags = [STORAGE])]
    energies: Table,
    /// The name of the present time of day, or an empty string if there is none.
    #[var(get = get_time_of_day, no_set)]
    time_of_day: PhantomVar<GString>,
    /// How far the time of day has come from the previous one: 0 at its start, and 1 from the end
    /// of its transition on.
    #[var(get = get_transition_progress, no_set)]
    transition_progress: PhantomVar<f64>,
    /// The present blend of colours, for a sky or a shader of your own.
    #[var(get = get_color, no_set)]
    color: PhantomVar<Color>,
    /// The present blend of energies.
    #[var(get = get_energy, no_set)]
    energy: PhantomVar<f64>,

    dimmed_sun: Option<DimmedSun>,
    /// The times of day for which the Inspector is showing fields.
    shown_names: Vec<String>,
    shown_warnings: Vec<String>,
    base: Base<Node>,
}

#[godot_api]
impl INode for DayNightCycleService {
    // Internal processing comes after the hosts have moved, and no script's `_process` replaces it.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY | NodeNotification::INTERNAL_PROCESS
                if !edits::is_in_editor() =>
            {
                self.base_mut().set_process_internal(true);
                self.light();
            }
            NodeNotification::READY => self.base_mut().set_process_internal(true),
            NodeNotification::INTERNAL_PROCESS => self.update_inspector(),
            _ => {}
        }
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        self.fields()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        Self::field(&property.to_string(), |name| self.look_of(name))
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        self.set_field(&property.to_string(), &value)
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        Self::field(&property.to_string(), Look::usual)
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warning_list(&self.warnings())
    }
}

#[godot_api]
impl DayNightCycleService {
    // A script may have freed either node.
    #[func]
    fn get_target(&self) -> Option<Gd<Node>> {
        self.target
            .as_ref()
            .filter(|target| target.is_instance_valid())
            .cloned()
    }

    #[func]
    fn get_sun(&self) -> Option<Gd<Node3D>> {
        self.sun
            .as_ref()
            .filter(|sun| sun.is_instance_valid())
            .cloned()
    }

    #[func]
    fn get_time_of_day(&self) -> GString {
        self.read(|part| part.name().into()).unwrap_or_default()
    }

    #[func]
    fn get_transition_progress(&self) -> f64 {
        self.read(|part| part.transition_progress()).unwrap_or(1.0)
    }

    #[func]
    fn get_color(&self) -> Color {
        self.look().unwrap_or(Look::DAYLIGHT).color
    }

    #[func]
    fn get_energy(&self) -> f64 {
        self.look().unwrap_or(Look::DAYLIGHT).energy
    }
}

impl DayNightCycleService {
    fn read<T>(&self, reading: impl FnOnce(CurrentTimeOfDay<'_>) -> T) -> Option<T> {
        let place = GameClock::place_of(self.clock.as_ref()?);
        place.with(|clock| clock.clock().date_time().time_of_day().map(reading))
    }

    fn look_of(&self, name: &str) -> Look {
        Look::of(name, &self.colors, &self.energies)
    }

    fn look(&self) -> Option<Look> {
        self.read(|part| {
            let (before, after) = (
                self.look_of(part.previous_name()),
                self.look_of(part.name()),
            );
            before.toward(after, part.transition_progress())
        })
    }

    /// The target and the sun may run scripts that read this service, so it is open meanwhile.
    fn light(&mut self) {
        let Some(place) = self.clock.as_ref().map(GameClock::place_of) else {
            return;
        };
        let (look, target, sun) = (self.look(), self.get_target(), self.get_sun());
        let position =
            (sun.as_ref()).map(|_| place.with(|it| it.clock().date_time().sun_position()));
        let is_down = position.is_some_and(|position| position.elevation() < 0.0);
        let mut dimmed = self.dimmed_sun.take();
        {
            let _open = self.base_mut();
            let is_still_down = |it: &mut DimmedSun| is_down && it.is_of(sun.as_ref());
            if let Some(risen) = dimmed.take_if(|it| !is_still_down(it)) {
                risen.restore();
            }
            if let (Some(look), Some(mut target)) = (look, target) {
                paint::paint(&mut target, look);
            }
            if let Some((mut sun, position)) = sun.filter(Gd::is_instance_valid).zip(position) {
                let rotation = position.light_rotation().map(real::from_f64);
                sun.set_rotation(Vector3::from_array(rotation));
                if is_down {
                    dimmed = DimmedSun::dim(sun, dimmed);
                }
            }
        }
        self.dimmed_sun = dimmed;
    }

    fn update_inspector(&mut self) {
        let names = self.times_of_day();
        if names != self.shown_names {
            self.shown_names = names;
            self.base_mut().notify_property_list_changed();
        }
        let warnings = self.warnings();
        if warnings != self.shown_warnings {
            self.shown_warnings = warnings;
            self.base_mut().update_configuration_warnings();
        }
    }
}
