//! Where a moon stands, for lighting.
//!
//! A moon trails the sun by the share of its period that has passed. So it is where the sun was that
//! share of a day ago, and also opposite where the sun is half a day from then. Those two paths
//! differ by the season's tilt, and a moon goes over from the first when new to the second when full.

use core::f64::consts::PI;

use crate::date::date_time::DateTime;
use crate::error::{Error, Locate};
use crate::names::NameRef;
use crate::season::sun_position::{SunPosition, smooth_step};

/// How high a moon must be to give all its light, and the sun to drown all of that.
const CLEAR_OF_HORIZON: f64 = PI / 12.0;

/// Where a moon stands at some moment, and how bright it is, from [`DateTime::moon_position`].
///
/// Its angles are as the [sun's](SunPosition). A new moon is beside the sun, a full one is opposite
/// it, and a first quarter is highest a quarter of a day after it, which is near sunset. It moves
/// without a jump, and is for display: a later release may refine its path.
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, Moon, MoonPosition};
///
/// let calendar = GameCalendar::four_seasons().to_builder().moon(Moon::new("Pale", 28)).build()?;
/// let midnight = calendar.date_time(calendar.parse("%F %R", "1-1-15 0:00")?);
/// let full: MoonPosition = midnight.moon_position("Pale")?;
/// assert_eq!(full.elevation().to_degrees().round(), 45.0);
/// assert_eq!(full.azimuth().to_degrees().round(), 180.0);
/// assert_eq!((full.illumination(), full.brightness()), (1.0, 1.0));
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoonPosition {
    direction: SunPosition,
    illumination: f64,
    sun_elevation: f64,
}

impl MoonPosition {
    /// Returns a full moon opposite `sun`, to light the nights of a calendar that has no moons.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, MoonPosition, Timestamp};
    ///
    /// let sun = GameCalendar::gregorian().date_time(Timestamp::EPOCH).sun_position();
    /// assert_eq!(MoonPosition::opposite(sun).elevation(), -sun.elevation());
    /// ```
    pub fn opposite(sun: SunPosition) -> Self {
        Self {
            direction: sun.trailed_by(0.5, -sun.elevation()),
            illumination: 1.0,
            sun_elevation: sun.elevation(),
        }
    }

    /// Returns the moon's angle above the horizon in radians, which is negative while it is down.
    ///
    /// A full moon rides high in winter and low in summer, and is at most 60° up.
    pub const fn elevation(&self) -> f64 {
        self.direction.elevation()
    }

    /// Returns the moon's compass bearing in radians, from 0 towards 2π: north is 0, and east is
    /// π/2.
    pub const fn azimuth(&self) -> f64 {
        self.direction.azimuth()
    }

    /// Returns the angles that turn a light to shine from the moon, as
    /// [`SunPosition::light_rotation`] does for the sun.
    pub const fn light_rotation(&self) -> [f64; 3] {
        self.direction.light_rotation()
    }

    /// Returns the share of the moon's disc that is lit: 0 when new, 0.5 at a quarter, and 1 when
    /// full.
    pub const fn illumination(&self) -> f64 {
        self.illumination
    }

    /// Returns how much moonlight there is, from 0 to 1, by which to multiply a light's energy.
    ///
    /// It is the [illumination](Self::illumination) of a moon that is at least 15° up at night. It
    /// fades to 0 as the moon sinks to the horizon, and as the sun climbs from there to 15°.
    pub fn brightness(&self) -> f64 {
        let risen = |elevation: f64| smooth_step((elevation / CLEAR_OF_HORIZON).clamp(0.0, 1.0));
        self.illumination * risen(self.elevation()) * (1.0 - risen(self.sun_elevation))
    }
}

impl DateTime<'_> {
    /// Returns where a moon stands, for lighting a scene. `moon` is its name or its position from 1.
    /// With a position, this allocates nothing.
    ///
    /// A moon that [resets](crate::Moon::reset_every) glides to its new place during the day before.
    ///
    /// # Errors
    /// Returns an error if the calendar has no such moon.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Moon};
    ///
    /// let calendar = GameCalendar::four_seasons().to_builder().moon(Moon::new("Pale", 27)).build()?;
    /// let sunset = calendar.date_time(calendar.parse("%F %R", "1-1-7 18:00")?);
    /// let first_quarter = sunset.moon_position(1)?;
    /// assert_eq!(first_quarter.azimuth().to_degrees().round(), 180.0);
    /// assert!(sunset.moon_position("Blood").is_err());
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn moon_position(&self, moon: impl Into<NameRef>) -> Result<MoonPosition, Error> {
        let model = self.model();
        let index = (moon.into().find(self.calendar().moon_names())).at("moon")?;
        let orbit = &model.orbits[index];
        let lag = orbit.gliding_fraction(&model.cycle, self.day_number(), self.date_fraction());

        // Each of the two paths has a seam where it has no weight.
        let from_new = if lag < 0.5 { lag } else { lag - 1.0 };
        let illumination = sine(PI * from_new.abs()).min(1.0);
        let illumination = illumination * illumination;
        let as_new = self.sun_position_after(-from_new).elevation();
        let as_full = -self.sun_position_after(0.5 - lag).elevation();
        let sun = self.sun_position();
        Ok(MoonPosition {
            direction: sun.trailed_by(lag, as_new + (as_full - as_new) * illumination),
            illumination,
            sun_elevation: sun.elevation(),
        })
    }
}

/// For up to a right angle, at which it is 6·10⁻¹⁰ too much. `core` has no sine.
fn sine(angle: f64) -> f64 {
    let divisors = [156.0, 110.0, 72.0, 42.0, 20.0, 6.0];
    let series = |rest: f64, divisor: f64| 1.0 - angle * angle / divisor * rest;
    angle * divisors.into_iter().fold(1.0, series)
}
