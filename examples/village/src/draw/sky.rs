//! The sky: its colours, the stars, the sun, the moons and the clouds.

use std::f64::consts::{PI, TAU};

use clock_host::{DateTime, HoursTime};

use super::canvas::{Canvas, Rgb, lit, mix, noise};

#[derive(Clone, Copy)]
pub(super) struct Light {
    zenith: Rgb,
    pub(super) horizon: Rgb,
    /// What falls on the land.
    pub(super) ambient: Rgb,
    /// From 0 by day to 1 at night.
    pub(super) darkness: f64,
}

impl Light {
    fn named(time_of_day: &str, sun_is_up: bool) -> Self {
        let (zenith, horizon, ambient, darkness) = match time_of_day {
            "Dawn" => (0x4d5fa8, 0xffb88c, 0xd8b4b0, 0.3),
            "Dusk" => (0x3f3478, 0xff8a54, 0xd89c8c, 0.45),
            "Morning" => (0x4a97e6, 0xc8ecff, 0xffffff, 0.0),
            "Afternoon" => (0x3580dc, 0xb4dcf0, 0xfff6e0, 0.0),
            "Night" => (0x070a24, 0x232e62, 0x4c5890, 1.0),
            _ => return Self::named(if sun_is_up { "Morning" } else { "Night" }, sun_is_up),
        };
        Self {
            zenith,
            horizon,
            ambient,
            darkness,
        }
    }

    /// Each time of day fades in from the one before, over the `transition` that the settings give
    /// it.
    fn at(now: DateTime<'_>, sun_is_up: bool) -> Self {
        let Some(time) = now.time_of_day() else {
            return Self::named("", sun_is_up);
        };
        let (from, to) = (
            Self::named(time.previous_name(), sun_is_up),
            Self::named(time.name(), sun_is_up),
        );
        let share = time.transition_progress();
        Self {
            zenith: mix(from.zenith, to.zenith, share),
            horizon: mix(from.horizon, to.horizon, share),
            ambient: mix(from.ambient, to.ambient, share),
            darkness: from.darkness + (to.darkness - from.darkness) * share,
        }
    }
}

/// Game days since the epoch. Whatever moves goes by this, so it follows the speed and stops with a
/// pause.
pub(super) fn days(now: DateTime<'_>) -> f64 {
    let seconds = now.timestamp().as_micros() as f64 / 1e6;
    seconds / now.calendar().units().seconds_per_day() as f64
}

pub(super) fn paint(canvas: &mut Canvas, now: DateTime<'_>, ground: i32) -> Light {
    let sunrise = now.sunrise().map_or(0.25, |time| share_of_day(now, time));
    let sunset = now.sunset().map_or(0.75, |time| share_of_day(now, time));
    let daylight = (sunset - sunrise).rem_euclid(1.0);
    let since_sunrise = (now.day_fraction() - sunrise).rem_euclid(1.0);
    let sun_is_up = since_sunrise < daylight;
    let light = Light::at(now, sun_is_up);

    for y in 0..canvas.height {
        let depth = f64::from(y) / (f64::from(ground.max(1)) * 0.85);
        canvas.fill(
            0..canvas.width,
            y..y + 1,
            mix(light.zenith, light.horizon, depth * depth),
        );
    }
    stars(canvas, now, ground, light);
    let radius = (f64::from(ground) / 9.0).clamp(2.4, 4.4);
    if sun_is_up {
        sun(
            canvas,
            on_arc(canvas, ground, since_sunrise / daylight),
            radius,
            light,
        );
    } else {
        // As in a picture book, moons cross the sky between sunset and sunrise in any phase.
        for (index, current) in (0..).zip(now.moons()) {
            let (x, y) = on_arc(
                canvas,
                ground,
                (since_sunrise - daylight) / (1.0 - daylight),
            );
            moon(
                canvas,
                (x - index * 11, y + index * 2),
                radius,
                current.fraction(),
            );
        }
    }
    clouds(canvas, now, ground, light);
    light
}

fn share_of_day(now: DateTime<'_>, time: HoursTime) -> f64 {
    let units = now.calendar().units();
    let minutes =
        f64::from(time.hour()) * f64::from(units.minutes_per_hour()) + f64::from(time.minute());
    (minutes * units.seconds_per_minute() as f64 + f64::from(time.second()))
        / units.seconds_per_day() as f64
}

/// Rises from behind the hills on the left at 0, and sets on the right at 1.
fn on_arc(canvas: &Canvas, ground: i32, progress: f64) -> (i32, i32) {
    let height = (progress * PI).sin().max(0.0).powf(0.55) * f64::from(ground) * 0.84;
    (canvas.across(0.1 + 0.8 * progress), ground - height as i32)
}

fn sun(canvas: &mut Canvas, centre: (i32, i32), radius: f64, light: Light) {
    let colour = mix(0xfff3a8, 0xffd070, light.darkness * 2.0);
    canvas.around(centre, 14, |x, y| {
        (
            colour,
            0.55 * (1.0 - x.hypot(y) / (radius * 3.0)).max(0.0).powi(2),
        )
    });
    canvas.around(centre, 5, |x, y| {
        (colour, (radius - x.hypot(y)) * 2.0 + 0.5)
    });
}

/// `fraction` is 0 at new and 0.5 at full. The light comes in from the right, and leaves to the
/// left.
fn moon(canvas: &mut Canvas, centre: (i32, i32), radius: f64, fraction: f64) {
    canvas.around(centre, 5, |x, y| {
        let shadow_edge = (fraction * TAU).cos() * (radius * radius - y * y).max(0.0).sqrt();
        let is_lit = if fraction < 0.5 {
            x > shadow_edge
        } else {
            -x > shadow_edge
        };
        (
            if is_lit { 0xf4f1d8 } else { 0x262e58 },
            (radius - x.hypot(y)) * 2.0 + 0.5,
        )
    });
}

fn stars(canvas: &mut Canvas, now: DateTime<'_>, ground: i32, light: Light) {
    let visibility = (light.darkness - 0.35).max(0.0) / 0.65;
    for y in 0..ground {
        for x in 0..canvas.width {
            if noise(x, y) < 0.018 {
                let twinkle = 0.55 + 0.3 * (days(now) * 90.0 + noise(y, x) * TAU).sin();
                canvas.blend(
                    x,
                    y,
                    0xe8ecff,
                    visibility * twinkle * (1.0 - f64::from(y) / f64::from(ground)),
                );
            }
        }
    }
}

fn clouds(canvas: &mut Canvas, now: DateTime<'_>, ground: i32, light: Light) {
    let colour = mix(lit(0xffffff, light.ambient), light.horizon, 0.25);
    for cloud in 0..canvas.width / 24 {
        let drift =
            (f64::from(cloud) * 0.382 + days(now) * (0.4 + 0.4 * noise(cloud, 2))).rem_euclid(1.0);
        let x = (drift * f64::from(canvas.width + 24)) as i32 - 12;
        let y = (f64::from(ground) * (0.12 + 0.35 * (f64::from(cloud) * 0.618).fract())) as i32;
        for (row, columns) in (0..).zip([-2..2, -5..4, -7..7]) {
            columns
                .for_each(|dx| canvas.blend(x + dx, y + row, colour, 0.8 - 0.6 * light.darkness));
        }
    }
}
