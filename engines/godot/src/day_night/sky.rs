//! What the service reads from a moment: its time of day, and the look of that.

use clock_host::{DateTime, SunPosition};

use super::looks::Look;

/// The times of day that the sun gives to a calendar that has none.
pub(super) const SUN_TIMES: [&str; 4] = [DAWN, DAY, DUSK, NIGHT];

const DAWN: &str = "Dawn";
const DAY: &str = "Day";
const DUSK: &str = "Dusk";
const NIGHT: &str = "Night";

/// Twilight reaches this far above and below the horizon.
const TWILIGHT: f64 = 15_f64.to_radians();

/// Returns the name of the time of day, and how far it has blended in.
pub(super) fn time_of_day<'a>(moment: &DateTime<'a>) -> (&'a str, f64) {
    if let Some(part) = moment.time_of_day() {
        return (part.name(), part.transition_progress());
    }
    let sun = moment.sun_position();
    match (sun.azimuth().sin() >= 0.0, height(sun)) {
        (true, -1.0) => (NIGHT, 1.0),
        (true, height @ ..0.0) => (DAWN, 1.0 + height),
        (true, height) | (false, height @ 1.0) => (DAY, height),
        (false, height @ 0.0..) => (DUSK, 1.0 - height),
        (false, height) => (NIGHT, -height),
    }
}

/// Blends the looks that `look_of` gives for the times of day.
pub(super) fn look(moment: &DateTime<'_>, look_of: impl Fn(&str) -> Look) -> Look {
    if let Some(part) = moment.time_of_day() {
        return match (look_of(part.name()), part.transition_progress()) {
            (look, 1.0) => look,
            (look, progress) => look_of(part.previous_name()).toward(look, progress),
        };
    }
    let sun = moment.sun_position();
    let height = height(sun);
    let plain = look_of(if height < 0.0 { NIGHT } else { DAY });
    if height.abs() == 1.0 {
        return plain;
    }
    // Near the poles the sun may turn within the twilight, where dawn must not jump to dusk.
    let eastness = (0.5 + 2.0 * sun.azimuth().sin()).clamp(0.0, 1.0);
    let twilight = look_of(DUSK).toward(look_of(DAWN), eastness);
    twilight.toward(plain, height.abs())
}

/// The sun's place in the twilight, from −1 at its bottom to 1 at its top.
fn height(sun: SunPosition) -> f64 {
    (sun.elevation() / TWILIGHT).clamp(-1.0, 1.0)
}
