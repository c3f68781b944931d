//! A host's pacing: the resource that holds it, and the property `day_length` that shows it.

use std::time::Duration;

use clock_host::{CalendarUnits, ClockPacing, Rate, SpanParts};
use godot::prelude::*;

use super::TimeHost;
use crate::clock::GameClock;
use crate::edits;
use crate::fault::{Fault, Outcome};

impl TimeHost {
    pub(super) fn chosen_pacing(&self) -> ClockPacing {
        let rate = self.pacing.as_ref().map(|pacing| pacing.bind().rate);
        (rate.or_else(|| self.scale_slot.rate()))
            .map_or_else(ClockPacing::default, ClockPacing::new)
    }

    /// Puts `pacing` into the resource that the host reads, and returns that.
    pub(super) fn write_pacing(&mut self, pacing: ClockPacing) -> Option<Gd<Resource>> {
        edits::note();
        let Some(resource) = &mut self.pacing else {
            self.scale_slot.fill();
            return self.scale_slot.set_rate(pacing.delta_multiplier());
        };
        resource.bind_mut().rate = pacing.delta_multiplier();
        Some(resource.clone().upcast())
    }

    /// The speed and the units of the first clock. The pacing is a client's own, so the speed is too.
    fn first_clock(&self) -> Option<(Rate, CalendarUnits)> {
        let place = GameClock::place_of(self.roster.listed().first()?);
        place.with(|it| {
            let speed = it.time.own_speed_multiplier(it.id()).ok()?;
            Some((speed, it.clock().calendar().units()))
        })
    }

    pub(super) fn describe_day_length(&self) -> String {
        let Some((speed, units)) = self.first_clock() else {
            return "no clock".into();
        };
        let rate = self.chosen_pacing().delta_multiplier();
        match ClockPacing::new(rate.saturating_mul(speed)).day_length(units) {
            Some(length) => in_words(length.as_secs_f64()),
            None => "stopped".into(),
        }
    }

    /// Returns the resource that it has changed.
    pub(super) fn choose_day_length(&mut self, text: &str) -> Outcome<Option<Gd<Resource>>> {
        let (speed, units) = (self.first_clock()).unwrap_or((Rate::ONE, CalendarUnits::EARTH));
        let rate = if text.trim() == "stopped" {
            Rate::ZERO
        } else {
            let slowness = Rate::new(speed.denominator(), speed.numerator())
                .map_err(|_| Fault::argument("the first clock's speed is 0"))?;
            let pacing = ClockPacing::from_day_length(from_words(text)?, units)?;
            pacing.delta_multiplier().saturating_mul(slowness)
        };
        if self.pacing.is_none() && self.scale_slot.rate().is_none() {
            self.pacing = Some(crate::pacing::ClockPacing::new_gd());
        }
        Ok(self.write_pacing(ClockPacing::new(rate)))
    }

    pub(crate) fn is_day_length(text: &str) -> bool {
        from_words(text).is_ok()
    }
}

/// Reads real time such as `20m`, `1h 30m`, or what [`in_words`] gives.
fn from_words(text: &str) -> Outcome<Duration> {
    let read = || {
        let parts: SpanParts = serde_json::from_value(text.into()).ok()?;
        let length = Duration::try_from(CalendarUnits::EARTH.join(parts).ok()?).ok();
        length.filter(|length| !length.is_zero())
    };
    read().ok_or_else(|| {
        Fault::argument(format_args!(
            "{text:?} is not a length of real time above 0, such as \"20m\" or \"1h 30m\""
        ))
    })
}

/// Gives text such as `1 min 26.4 s`, to a hundredth of a second.
fn in_words(seconds: f64) -> String {
    let hundredths = (seconds * 100.0).round();
    let parts = [
        ((hundredths / 360_000.0).floor(), "h"),
        ((hundredths % 360_000.0 / 6_000.0).floor(), "min"),
        (hundredths % 6_000.0 / 100.0, "s"),
    ];
    let shown: Vec<String> = parts
        .into_iter()
        .filter(|&(count, _)| count > 0.0)
        .map(|(count, unit)| format!("{count} {unit}"))
        .collect();
    if shown.is_empty() {
        "under 0.01 s".into()
    } else {
        shown.join(" ")
    }
}
