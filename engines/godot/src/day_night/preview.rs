//! Showing the light of any day and hour in the editor.
//!
//! The nodes are lit just before each frame is drawn, and get their own values back just after. So
//! whatever saves, copies or edits them finds nothing of the preview.

use clock_host::{DateTime, HoursTime};
use godot::classes::RenderingServer;
use godot::obj::Singleton;
use godot::prelude::*;

use super::property_writer;
use crate::values::callable;

#[derive(Default)]
pub(super) struct Preview {
    pub(super) is_on: bool,
    /// Until a slider is moved, it stands where the clock starts.
    pub(super) day: Option<f64>,
    pub(super) hour: Option<f64>,
    connections: Vec<(Signal, Callable)>,
}

impl Preview {
    /// Returns the moment to light, for a clock that reads `now`.
    pub(super) fn shown<'a>(&self, now: DateTime<'a>) -> DateTime<'a> {
        if self.is_on { self.chosen(now) } else { now }
    }

    /// Returns the moment at which the sliders stand.
    pub(super) fn chosen<'a>(&self, now: DateTime<'a>) -> DateTime<'a> {
        let (calendar, units) = (now.calendar(), now.calendar().units());
        let days = self.day.map_or(0.0, |day| day - day_of(&now));
        let time = self.hour.map_or(now.time(), |hour| {
            let per_hour = f64::from(units.minutes_per_hour());
            let last = f64::from(units.hours_per_day()) * per_hour - 1.0;
            let minutes = (hour * per_hour).round().min(last);
            HoursTime::new((minutes / per_hour) as u32, (minutes % per_hour) as u32, 0)
        });
        let date = now.add_days(days as i64);
        let at = date.and_then(|date| calendar.timestamp(date.date(), time));
        at.map_or(now, |at| calendar.date_time(at))
    }

    /// Has `light` called for each drawn frame, unless it is already.
    pub(super) fn start_drawing(&mut self, light: impl Fn() + Send + Sync + 'static) {
        if !self.connections.is_empty() {
            return;
        }
        let steps = [
            ("frame_pre_draw", callable("day and night preview", light)),
            (
                "frame_post_draw",
                callable("end of preview", property_writer::wipe),
            ),
        ];
        for (name, step) in steps {
            let signal = Signal::from_object_signal(&RenderingServer::singleton(), name);
            signal.connect(&step);
            self.connections.push((signal, step));
        }
    }

    pub(super) fn stop_drawing(&mut self) {
        for (signal, step) in self.connections.drain(..) {
            signal.disconnect(&step);
        }
    }
}

pub(super) fn day_of(moment: &DateTime<'_>) -> f64 {
    moment.day_of_year().into()
}

pub(super) fn hour_of(moment: &DateTime<'_>) -> f64 {
    let per_hour = moment.calendar().units().minutes_per_hour();
    f64::from(moment.hour()) + f64::from(moment.minute()) / f64::from(per_hour)
}
