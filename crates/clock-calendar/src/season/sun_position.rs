//! Where the sun stands, for lighting.
//!
//! A calendar has no latitude, so this is a plausible path through its sunrises and sunsets, made
//! of polynomials. Times here are in days since today's midnight.

use core::f64::consts::{PI, TAU};

use clock_core::__private::sorting::sort_by;

use super::sun_event::SunEvent;
use crate::calendar::compiled::Model;
use crate::date::date_time::{ALMOST_ONE, DateTime};

/// The furthest that the sun gets from the horizon.
const FURTHEST: f64 = PI / 3.0;
/// How near the midnight sun comes to the horizon, and the sun of polar night at noon.
const NEAREST: f64 = PI / 18.0;

/// Where the sun stands at some moment, from [`DateTime::sun_position`].
///
/// It moves without a jump through midnight, from day to day, and into and out of polar stretches.
/// It is for display: a later release may refine its path, so take game rules from
/// [`sunrise`](DateTime::sunrise) and [`sunset`](DateTime::sunset).
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, SunPosition};
///
/// let calendar = GameCalendar::four_seasons();
/// let noon: SunPosition =
///     calendar.date_time(calendar.parse("%F %R", "1-1-1 12:00")?).sun_position();
/// assert_eq!(noon.elevation().to_degrees().round(), 45.0);
/// assert_eq!(noon.azimuth().to_degrees().round(), 180.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SunPosition {
    elevation: f64,
    azimuth: f64,
}

impl SunPosition {
    /// Returns the sun's angle above the horizon in radians, which is negative at night.
    ///
    /// It is 0 at sunrise and sunset. A longer day has a higher noon: 45° if the sun is up for half
    /// the day, and at most 60°. The midnight sun swings between 10° and 60°, and stays up through
    /// the sunset before it and the sunrise after it. Polar night is its mirror image.
    pub const fn elevation(&self) -> f64 {
        self.elevation
    }

    /// Returns the sun's compass bearing in radians, from 0 towards 2π: north is 0, and east is
    /// π/2.
    ///
    /// It goes round once a day, and is in the south about halfway from sunrise to sunset.
    pub const fn azimuth(&self) -> f64 {
        self.azimuth
    }

    /// Returns the angles about x, y and z, in radians, that turn a light to shine from the sun.
    ///
    /// They suit a light that shines along its −z, in a world where y is up and north is −z, and
    /// are applied in the order YXZ. So they are the `rotation` of a `DirectionalLight3D` in Godot.
    pub const fn light_rotation(&self) -> [f64; 3] {
        [-self.elevation, PI - self.azimuth, 0.0]
    }

    /// The direction at `elevation` that is `turns` behind this one, which is from 0 to 1.
    pub(crate) fn trailed_by(self, turns: f64, elevation: f64) -> Self {
        let azimuth = TAU * ((self.azimuth / TAU - turns + 1.0) % 1.0).min(ALMOST_ONE);
        Self { elevation, azimuth }
    }
}

impl DateTime<'_> {
    /// Returns where the sun stands, for lighting a scene. It allocates nothing.
    ///
    /// If the calendar gives only sunrises or only sunsets, the sun is up for half of each day. If
    /// it gives neither, that is the middle half.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Date, GameCalendar, HoursTime};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let noon = calendar.timestamp(Date::new(1, 1, 1), HoursTime::new(12, 0, 0))?;
    /// let sun = calendar.date_time(noon).sun_position();
    /// assert_eq!(sun.elevation().to_degrees().round(), 45.0);
    /// assert_eq!(sun.azimuth().to_degrees().round(), 180.0);
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[inline]
    pub fn sun_position(&self) -> SunPosition {
        self.sun_position_after(0.0)
    }

    /// Where the sun stands `days` later, which is under a day either way.
    #[inline]
    pub(crate) fn sun_position_after(&self, days: f64) -> SunPosition {
        let model = self.model();
        let (today, micros) = model.dial.split_at_midnight(self.timestamp());
        let now = micros as f64 / model.units.micros_per_day() as f64 + days;
        let step = i32::from(now >= 1.0) - i32::from(now < 0.0);
        let (today, now) = (today + i64::from(step), now - f64::from(step));
        // No other day's light comes within a day of now.
        let days = [-2, -1, 0, 1, 2].map(|step| Daylight::on(model, today, step));

        // Noon's place in the day moves evenly from the middle of one day to that of the next.
        let neighbour = if now < 0.5 { &days[1] } else { &days[3] };
        let noon = days[2].noon + (neighbour.noon - days[2].noon) * (now - 0.5).abs();
        let turn = ((now - noon + 2.5) % 1.0).min(ALMOST_ONE);

        let (is_up, since, until) = crossings_around(now, days.map(|day| day.span));
        // A parabola from one crossing to the next, which leaves the horizon at a turn a day.
        let arc = TAU * since * until / (since + until).max(f64::MIN_POSITIVE);
        // That flattens out where crossings are far apart, so a daily wave holds it in.
        let from_midnight = 1.0 - (2.0 * turn - 1.0).abs();
        let wave = smooth_step(from_midnight);
        let height = |share: f64| arc.min(NEAREST + (FURTHEST - NEAREST) * share);
        SunPosition {
            elevation: if is_up {
                height(wave)
            } else {
                -height(1.0 - wave)
            },
            azimuth: TAU * turn,
        }
    }
}

/// Goes from 0 to 1 as `share` does, and is level at both ends.
pub(crate) fn smooth_step(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

/// One day's light.
struct Daylight {
    /// When the sun is up. It is empty if it does not end after it starts.
    span: [f64; 2],
    /// Halfway from sunrise to sunset, from that day's own midnight.
    noon: f64,
}

impl Daylight {
    /// Of the day that is `step` days after `today`.
    #[inline]
    fn on(model: &Model, today: i64, step: i32) -> Self {
        let (sun, cycle, day) = (&model.seasons.sun, &model.cycle, today + i64::from(step));
        let day_length = model.units.micros_per_day() as f64;
        let times = SunEvent::BOTH.map(|event| sun.micros_on(event, cycle, day));
        let [mut start, mut end] = match times.map(|micros| Some(micros? as f64 / day_length)) {
            [Some(rise), Some(set)] => [rise, set],
            [Some(rise), None] => [rise, rise + 0.5],
            [None, Some(set)] => [set - 0.5, set],
            [None, None] if sun.stays_up(cycle, day) => [0.0, 1.0],
            [None, None] if sun.has_entries() => [0.5, 0.5],
            [None, None] => [0.25, 0.75],
        };
        let noon = start.midpoint(end);
        if times[0].is_some() && sun.grazes(SunEvent::Rise, cycle, day) {
            start = 0.0;
        }
        if times[1].is_some() && sun.grazes(SunEvent::Set, cycle, day) {
            end = end.max(1.0);
        }
        Self {
            span: [start, end].map(|time| time + f64::from(step)),
            noon,
        }
    }
}

/// Whether the sun is up at `now`, and the time since and until it crosses the horizon, each cut to
/// a day. Spans of light that touch or overlap are one.
#[inline]
fn crossings_around(now: f64, mut spans: [[f64; 2]; 5]) -> (bool, f64, f64) {
    sort_by(&mut spans, |one, other| one[0].total_cmp(&other[0]).is_lt());
    // The latest joined span that has started, and the start of the one after it.
    let [mut rose, mut sets] = [f64::NEG_INFINITY; 2];
    let mut rises = f64::INFINITY;
    for [start, end] in spans.into_iter().filter(|[start, end]| start < end) {
        if start <= sets {
            sets = sets.max(end);
        } else if start <= now {
            [rose, sets] = [start, end];
        } else {
            rises = rises.min(start);
        }
    }
    let is_up = now < sets;
    let [last, next] = if is_up { [rose, sets] } else { [sets, rises] };
    (is_up, (now - last).min(1.0), (next - now).min(1.0))
}
