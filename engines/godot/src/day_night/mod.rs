//! The class `DayNightCycleService`.

mod inspector;
mod kind;
mod lighting;
mod looks;
pub(crate) mod moons;
mod paint;
mod preview;
mod property_writer;
mod sky;
mod sliders;

use std::ops::RangeInclusive;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use self::looks::Look;
use self::paint::DimmedSun;
use self::preview::Preview;
use self::property_writer::Brush;
use crate::clock::GameClock;
use crate::edits;
use crate::fault::Fault;
use crate::values::containers::Table;
use crate::values::warning_list;

/// Lights a scene by the time of day on a `GameClock`.
///
/// Each of the calendar's `times_of_day` has a colour and an energy, and blends in from the one
/// before over its `transition`. Those with usual names, such as Dawn, Evening, Dusk and Night,
/// have fitting ones to start with. If the calendar has no times of day, as the presets have none,
/// the sun's height gives Dawn, Day, Dusk and Night.
///
/// In the editor, the preview's sliders show the light of any day and hour. Your scene stays as you
/// set it.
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
    /// A `WorldEnvironment` whose background takes the energy, so that its sky and the light from
    /// that go dark at night.
    #[export]
    #[var(get = get_world_environment)]
    world_environment: Option<Gd<Node>>,
    /// A light that shines as the moon does, usually a `DirectionalLight3D` or a
    /// `DirectionalLight2D`. It takes `moon_color`, and `moon_energy` times `moonlight`. Any `Node3D`
    /// is turned with the moon.
    #[export]
    #[var(get = get_moon)]
    moon: Option<Gd<Node>>,
    /// Which of the calendar's moons to follow. If this is empty, it is the first, and a calendar
    /// with no moons has a full one every night.
    #[export]
    moon_name: GString,
    /// The colour of moonlight.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.7, 0.8, 1.0))]
    moon_color: Color,
    /// The energy of the `moon` light under a high full moon.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    #[var(set = set_moon_energy)]
    #[init(val = 0.25)]
    moon_energy: f64,
    /// How far a high full moon brightens `color` towards `moon_color`, from 0 to 1. It gives
    /// moonlit nights to a `CanvasModulate`, with no light.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set = set_moon_tint)]
    moon_tint: f64,
    /// Whether the editor shows the light of `preview_day` and `preview_hour`. The nodes are lit only
    /// while a frame is drawn, so they keep their own values. It is not saved, and does nothing in a
    /// running game.
    #[export_group(name = "Preview", prefix = "preview_")]
    #[var(get = is_preview_enabled, set = set_preview_enabled, usage_flags = [EDITOR])]
    preview_enabled: PhantomVar<bool>,
    /// The day to preview, where 1 is the first of the year in which the clock starts. Setting it
    /// turns the preview on.
    #[var(get = get_preview_day, set = set_preview_day, usage_flags = [EDITOR])]
    preview_day: PhantomVar<f64>,
    /// The hour to preview, such as 18.5 for 18:30. Setting it turns the preview on.
    #[var(get = get_preview_hour, set = set_preview_hour, usage_flags = [EDITOR])]
    preview_hour: PhantomVar<f64>,
    /// The date, the time and the time of day at which the preview's sliders stand.
    #[var(get = get_preview_date, no_set, usage_flags = [EDITOR, READ_ONLY])]
    preview_date: PhantomVar<GString>,
    /// The colour of each time of day, under its name.
    #[var(usage_flags = [STORAGE])]
    colors: Table,
    /// The energy of each time of day, under its name.
    #[var(usage_flags = [STORAGE])]
    energies: Table,
    /// The name of the present time of day, or an empty string if there is no clock.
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
    /// How much light the moon gives, from 0 to 1, by its phase and its height. It is 0 below the
    /// horizon and in daylight.
    #[var(get = get_moonlight, no_set)]
    moonlight: PhantomVar<f64>,

    dimmed_sun: Option<DimmedSun>,
    /// What was wrong with `moon_name` in the last frame.
    moon_fault: Option<Fault>,
    preview: Preview,
    shown: Shown,
    base: Base<Node>,
}

#[godot_api]
impl INode for DayNightCycleService {
    // Internal processing comes after the hosts have moved, and no script's `_process` replaces it.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY => {
                self.base_mut().set_process_internal(true);
                if !edits::is_in_editor() {
                    self.light(Brush::Lasting);
                }
            }
            NodeNotification::INTERNAL_PROCESS if edits::is_in_editor() => self.update_inspector(),
            NodeNotification::INTERNAL_PROCESS => self.light(Brush::Lasting),
            NodeNotification::ENTER_TREE => self.update_drawing(true),
            NodeNotification::EXIT_TREE => self.update_drawing(false),
            NodeNotification::EDITOR_PRE_SAVE => self.wipe_preview(),
            _ => {}
        }
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        self.fields()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.describe(property);
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        Self::field(&property.to_string(), |name| self.look_of(name))
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        self.set_field(&property.to_string(), &value)
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        let property = property.to_string();
        let start = self.slider_start(&property).map(Variant::from);
        start.or_else(|| Self::field(&property, Look::usual))
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warning_list(&self.warnings())
    }
}

#[godot_api]
impl DayNightCycleService {
    #[func]
    fn get_target(&self) -> Option<Gd<Node>> {
        unless_freed(self.target.as_ref())
    }

    #[func]
    fn get_sun(&self) -> Option<Gd<Node3D>> {
        unless_freed(self.sun.as_ref())
    }

    #[func]
    fn get_world_environment(&self) -> Option<Gd<Node>> {
        unless_freed(self.world_environment.as_ref())
    }

    #[func]
    fn get_moon(&self) -> Option<Gd<Node>> {
        unless_freed(self.moon.as_ref())
    }

    #[func]
    fn set_moon_energy(&mut self, moon_energy: f64) {
        if self.accepts("moon_energy", moon_energy, 0.0..=f64::MAX) {
            self.moon_energy = moon_energy;
        }
    }

    #[func]
    fn set_moon_tint(&mut self, moon_tint: f64) {
        if self.accepts("moon_tint", moon_tint, 0.0..=1.0) {
            self.moon_tint = moon_tint;
        }
    }

    #[func]
    fn get_time_of_day(&self) -> GString {
        (self.read(|moment| sky::time_of_day(moment).0.into())).unwrap_or_default()
    }

    #[func]
    fn get_transition_progress(&self) -> f64 {
        (self.read(|moment| sky::time_of_day(moment).1)).unwrap_or(1.0)
    }

    #[func]
    fn get_color(&self) -> Color {
        self.look().color
    }

    #[func]
    fn get_energy(&self) -> f64 {
        self.look().energy
    }

    #[func]
    fn get_moonlight(&self) -> f64 {
        (self.read(|moment| self.moonlight_at(moment))).unwrap_or(0.0)
    }

    #[func]
    fn is_preview_enabled(&self) -> bool {
        self.preview.is_on
    }

    #[func]
    fn set_preview_enabled(&mut self, enabled: bool) {
        self.preview.is_on = enabled && edits::is_in_editor();
        let is_in_tree = self.base().is_inside_tree();
        self.update_drawing(is_in_tree);
    }

    #[func]
    fn get_preview_day(&self) -> f64 {
        let start = || self.read_start(preview::day_of);
        self.preview.day.or_else(start).unwrap_or(1.0)
    }

    #[func]
    fn set_preview_day(&mut self, day: f64) {
        if self.accepts("preview_day", day, f64::MIN..=f64::MAX) {
            self.preview.day = Some(day.round());
            self.set_preview_enabled(true);
        }
    }

    #[func]
    fn get_preview_hour(&self) -> f64 {
        let start = || self.read_start(preview::hour_of);
        self.preview.hour.or_else(start).unwrap_or(0.0)
    }

    #[func]
    fn set_preview_hour(&mut self, hour: f64) {
        if self.accepts("preview_hour", hour, 0.0..=f64::MAX) {
            self.preview.hour = Some(hour);
            self.set_preview_enabled(true);
        }
    }

    #[func]
    fn get_preview_date(&self) -> GString {
        GString::from(&self.previewed_date())
    }

    // The Inspector asks this, so that undoing a slider also ends the preview that it began.
    #[func]
    fn _get_linked_undo_properties(&self, name: String, _value: Variant) -> PackedStringArray {
        match name.as_str() {
            "preview_day" | "preview_hour" => ["preview_enabled".into()].into(),
            _ => PackedStringArray::new(),
        }
    }
}

impl DayNightCycleService {
    fn look(&self) -> Look {
        (self.read(|moment| self.look_at(moment))).unwrap_or(Look::DAYLIGHT)
    }

    /// Reports a number that is out of range with the service open, since a logger may read it.
    fn accepts(&mut self, property: &str, number: f64, range: RangeInclusive<f64>) -> bool {
        let rule = match (*range.start(), *range.end()) {
            _ if range.contains(&number) => return true,
            _ if !number.is_finite() => "finite".to_owned(),
            (least, _) if number < least => format!("at least {least}"),
            (_, most) => format!("at most {most}"),
        };
        let _open = self.base_mut();
        Fault::argument(format_args!("it is {number}, but must be {rule}"))
            .report(&format!("DayNightCycleService.{property}"));
        false
    }
}

fn unless_freed<T: GodotClass>(node: Option<&Gd<T>>) -> Option<Gd<T>> {
    node.filter(|node| node.is_instance_valid()).cloned()
}

/// What the editor was last told of.
#[derive(Default)]
struct Shown {
    /// The times of day, the moons and the ends of the sliders.
    fields: (Vec<String>, Vec<String>, (u32, u32)),
    warnings: Vec<String>,
}
