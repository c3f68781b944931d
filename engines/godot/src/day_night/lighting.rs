//! Reading the clock, and lighting the service's nodes by it.

use clock_host::{DateTime, MoonPosition, SunPosition};
use godot::prelude::*;

use super::looks::Look;
use super::paint::{self, DimmedSun};
use super::property_writer::Brush;
use super::{DayNightCycleService, sky};
use crate::clock::GameClock;
use crate::fault::{Fault, Outcome};

impl DayNightCycleService {
    /// Reads the clock's moment, or else the one that the editor previews.
    pub(super) fn read<T>(&self, reading: impl FnOnce(&DateTime<'_>) -> T) -> Option<T> {
        let place = GameClock::place_of(self.clock.as_ref()?);
        Some(place.with(|clock| reading(&self.preview.shown(clock.clock().date_time()))))
    }

    pub(super) fn look_of(&self, name: &str) -> Look {
        Look::of(name, &self.colors, &self.energies)
    }

    pub(super) fn look_at(&self, moment: &DateTime<'_>) -> Look {
        let look = sky::look(moment, |name| self.look_of(name));
        if self.moon_tint == 0.0 {
            return look;
        }
        look.lifted(self.moon_color, self.moon_tint * self.moonlight_at(moment))
    }

    pub(super) fn moon_at(&self, moment: &DateTime<'_>) -> Outcome<MoonPosition> {
        let found = match (self.moon_name.is_empty(), moment.moons().len()) {
            (true, 0) => Ok(MoonPosition::opposite(moment.sun_position())),
            (true, _) => moment.moon_position(1),
            (false, _) => moment.moon_position(self.moon_name.to_string()),
        };
        found.map_err(Fault::argument)
    }

    pub(super) fn moonlight_at(&self, moment: &DateTime<'_>) -> f64 {
        self.moon_at(moment).map_or(0.0, |moon| moon.brightness())
    }

    /// Its nodes may run scripts that read this service, so it is open meanwhile.
    pub(super) fn light(&mut self, brush: Brush) {
        let (target, sun, moon) = (self.get_target(), self.get_sun(), self.get_moon());
        let world = self.get_world_environment();
        let needs_moon = moon.is_some() || !self.moon_name.is_empty();
        let Some((look, sun_position, moon_position)) = self.read(|moment| {
            let sun = sun.as_ref().map(|_| moment.sun_position());
            let moon = needs_moon.then(|| self.moon_at(moment));
            (self.look_at(moment), sun, moon.transpose())
        }) else {
            return;
        };
        let fault = moon_position.as_ref().err().cloned();
        let is_new_fault = fault != std::mem::replace(&mut self.moon_fault, fault.clone());
        let moon_position = moon_position.ok().flatten();
        let moonlight = Look {
            color: self.moon_color,
            energy: self.moon_energy * moon_position.map_or(0.0, |it| it.brightness()),
        };
        let is_down = sun_position.is_some_and(|position| position.elevation() < 0.0);
        let mut dimmed = self.dimmed_sun.take();
        {
            let _open = self.base_mut();
            if let Some(fault) = fault.filter(|_| is_new_fault && brush == Brush::Lasting) {
                fault.report("DayNightCycleService.moon_name");
            }
            let is_still_down = |it: &mut DimmedSun| is_down && it.is_of(sun.as_ref());
            if let Some(risen) = dimmed.take_if(|it| !is_still_down(it)) {
                risen.restore();
            }
            if let Some(target) = target.filter(Gd::is_instance_valid) {
                paint::paint(brush, &target, look);
            }
            if let Some((sun, position)) = sun.zip(sun_position) {
                dimmed = light_sun(brush, sun, position, dimmed);
            }
            if let Some(moon) = moon.filter(|it| it.is_instance_valid() && paint::can_be_moon(it)) {
                light_moon(brush, moon, moon_position, moonlight);
            }
            if let Some(environment) = world.and_then(paint::environment_of) {
                brush.set(&environment, "background_energy_multiplier", look.energy);
            }
        }
        self.dimmed_sun = dimmed;
    }
}

fn light_sun(
    brush: Brush,
    sun: Gd<Node3D>,
    position: SunPosition,
    dimmed: Option<DimmedSun>,
) -> Option<DimmedSun> {
    brush.turn(sun.clone(), position.light_rotation());
    (position.elevation() < 0.0).then(|| DimmedSun::dim(brush, sun, dimmed))?
}

fn light_moon(brush: Brush, moon: Gd<Node>, position: Option<MoonPosition>, look: Look) {
    let in_space = moon.clone().try_cast::<Node3D>().ok();
    paint::paint(brush, &moon, look);
    if let Some((mut moon, position)) = in_space.filter(Gd::is_instance_valid).zip(position) {
        paint::keep_out_of_plain_sky(brush, &mut moon);
        brush.turn(moon, position.light_rotation());
    }
}
